"""What sheets need beyond their own fonts and ReportLab: text in any script as a picture, and a PDF as a PNG."""

from typing import NamedTuple, Protocol

EM, ASCENT, HEIGHT = 80, 76, 98
"""In pixels: the size at which text is painted, and the height of its picture above the baseline and in all."""
STAND_IN = "□"


class TextPicture(NamedTuple):
    width: int
    rgb: bytes


class Painter(Protocol):
    def paint_text(self, text: str, bold: bool, ink: str, paper: str) -> TextPicture: ...

    def missing_letters(self, text: str) -> list[str]:
        """Returns the letters that would be painted as `STAND_IN`."""

    def pdf_to_png(self, pdf: bytes) -> bytes:
        """Returns the first page, without the empty paper at the bottom."""


def font_warnings(text: str, painter: Painter) -> tuple[str, ...]:
    """Returns a warning if the text has letters that cannot be printed."""
    if text.isascii() or not (letters := " ".join(painter.missing_letters(text))):
        return ()
    return (f"No font here has {letters}, so {STAND_IN} stands in on the PDF and PNG. XLSX, CSV and JSON keep them.",)
