"""The embedded fonts, and a visible stand-in for the letters that they cannot show."""

import io
import unicodedata
from functools import cache
from importlib.resources import files

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

REGULAR, BOLD = "DejaVuSans", "DejaVuSans-Bold"
STAND_IN = "□"


@cache
def _printable() -> frozenset[int]:
    folder = files("pokergrid.webapp") / "exports" / "fonts"
    fonts = [TTFont(name, io.BytesIO((folder / f"{name}.ttf").read_bytes())) for name in (REGULAR, BOLD)]
    for font in fonts:
        pdfmetrics.registerFont(font)
    return frozenset.intersection(*(frozenset(font.face.charToGlyph) for font in fonts))


class Typeface:
    """Replaces the letters that the fonts lack, and remembers them for one document's warnings."""

    def __init__(self) -> None:
        self._printable = _printable()
        self.lacking: dict[str, None] = {}

    def shown(self, text: str) -> str:
        return "".join(map(self._letter, " ".join(text.split())))

    def _letter(self, letter: str) -> str:
        # Right-to-left scripts would come out backwards, which is worse than a box.
        if ord(letter) in self._printable and unicodedata.bidirectional(letter) not in ("R", "AL"):
            return letter
        self.lacking[letter] = None
        return STAND_IN

    @property
    def warnings(self) -> tuple[str, ...]:
        if not self.lacking:
            return ()
        return (
            f"The sheet's font lacks {' '.join(self.lacking)}, so {STAND_IN} stands in. XLSX, CSV and JSON keep them.",
        )


def fitting_size(text: str, font: str, size: float, width: float) -> float:
    """Returns the largest size, up to the given one, at which the text fits the width."""
    return min(size, size * width / max(1, pdfmetrics.stringWidth(text, font, size)))
