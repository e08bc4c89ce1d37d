"""Sets a line of text in the embedded fonts, and in the machine's own for letters that those lack."""

import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.resources import files
from itertools import groupby
from pathlib import Path
from threading import RLock
from typing import cast

from reportlab.pdfbase import pdfmetrics, ttfonts

REGULAR, BOLD = "DejaVuSans", "DejaVuSans-Bold"
STAND_IN = "□"
FONT_FOLDERS = (
    *(
        Path(folder)
        for folder in ("/usr/share/fonts", "/usr/local/share/fonts", "/System/Library/Fonts", "/Library/Fonts")
    ),
    *(Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts"), Path("~/.local/share/fonts").expanduser()),
)
# ReportLab's fonts may not be used from two threads.
font_lock = RLock()

_RIGHT_TO_LEFT = "\u0590-\u065f\u066a-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_NEEDS_SHAPING = re.compile(f"[{_RIGHT_TO_LEFT}\u0900-\u109f\u1780-\u17ff]")
_RIGHT_TO_LEFT_SPAN = re.compile(f"([{_RIGHT_TO_LEFT}](?:[{_RIGHT_TO_LEFT} \u200c\u200d'.-]*[{_RIGHT_TO_LEFT}])?)")
_INVISIBLE = "\u200c\u200d\ufe0e\ufe0f"
# The phone edition has no HarfBuzz.
_HARFBUZZ = vars(ttfonts)["uharfbuzz"]
_fallbacks: list[str] = []
Run = tuple[str, str]
"""A font's name, and text to draw in it from left to right."""


class Typeface:
    """Remembers the letters that no font had, for one document's warnings."""

    def __init__(self) -> None:
        self.lacking: dict[str, None] = {}
        for name in (REGULAR, BOLD):
            _load(Path(str(files("pokergrid.webapp") / "exports" / "fonts" / f"{name}.ttf")))

    def runs(self, text: str, bold: bool, size: float) -> Iterator[Run]:
        """Yields the text in runs of one font, from left to right, with joined and reordered scripts shaped."""
        own = BOLD if bold else REGULAR
        for is_reversed, span in enumerate(_RIGHT_TO_LEFT_SPAN.split(text)):
            font = own
            letters: list[Run] = []
            for letter in span:
                # A joiner or an accent stays with the letter before it.
                is_attached = unicodedata.category(letter) in ("Cf", "Mn") and (
                    _has(font, letter) or letter in _INVISIBLE
                )
                font = font if is_attached else self._font_for(letter, own)
                letters += [(font, letter)] if font and _has(font, letter) else [] if is_attached else [(own, STAND_IN)]
                font = font or own
            runs = [
                (name, "".join(letter for _, letter in run)) for name, run in groupby(letters, lambda each: each[0])
            ]
            for name, run in runs[:: -1 if is_reversed % 2 else 1]:
                yield name, ttfonts.shapeStr(run, name, size) if _NEEDS_SHAPING.search(run) else run

    def _font_for(self, letter: str, own: str) -> str:
        """Returns the name of a font that shows the letter properly, or "" after noting that there is none."""
        if (_HARFBUZZ or not _NEEDS_SHAPING.match(letter)) and (
            font := own if _has(own, letter) else _fallback(letter)
        ):
            return font
        self.lacking[letter] = None
        return ""

    @property
    def warnings(self) -> tuple[str, ...]:
        letters = " ".join(self.lacking)
        told = f"No font here has {letters}, so {STAND_IN} stands in on the PDF and PNG. XLSX, CSV and JSON keep them."
        return (told,) if letters else ()


def warnings_for(text: str) -> tuple[str, ...]:
    """Returns the warnings that a sheet with this text would give."""
    with font_lock:
        list((typeface := Typeface()).runs(" ".join(text.split()), True, 10))
    return typeface.warnings


def width_of(run: Run, size: float) -> float:
    font, text = run
    if shapes := getattr(text, "__shapeData__", None):
        return sum(shape.x_advance for shape in shapes) * size / 1000
    return pdfmetrics.stringWidth(text, font, size)


def _has(font: str, letter: str) -> bool:
    return ord(letter) in cast(ttfonts.TTFont, pdfmetrics.getFont(font)).face.charToGlyph


@cache
def _load(path: Path) -> str:
    pdfmetrics.registerFont(ttfonts.TTFont(path.stem, str(path)))
    return path.stem


@cache
def _fallback(letter: str) -> str:
    """Returns the name of an installed TrueType font that has the letter, or ""."""
    if known := next((font for font in (REGULAR, *_fallbacks) if _has(font, letter)), ""):
        return known
    for path in _installed_fonts() if _HARFBUZZ else ():
        if _HARFBUZZ.Font(_HARFBUZZ.Face(_HARFBUZZ.Blob.from_file_path(str(path)))).get_nominal_glyph(ord(letter)):
            # ReportLab refuses fonts of other outlines, and those that forbid embedding.
            with suppress(Exception):
                if _has(font := _load(path), letter):
                    _fallbacks.append(font)
                    return font
    return ""


@cache
def _installed_fonts() -> list[Path]:
    """Returns the TrueType files on this machine, plain styles first."""
    paths = [path for folder in FONT_FOLDERS for path in folder.rglob("*.[tT][tT][fFcC]") if path.is_file()]
    return sorted(paths, key=lambda path: (bool(re.search("bold|ital|obli|light|thin|emoji", path.name, re.I)), path))
