"""Paints text with HarfBuzz, in whichever of this computer's fonts have its letters."""

import io
import os
import re
import unicodedata
from functools import cache
from pathlib import Path

import uharfbuzz as hb
from PIL import Image, ImageColor

from pokergrid.webapp.exports.painter import ASCENT, EM, HEIGHT, STAND_IN, TextPicture

OWN_FONTS = Path(__file__).with_name("fonts")
FONT_FOLDERS = (
    *("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts"),
    *("/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts", os.environ.get("WINDIR", "C:/Windows") + "/Fonts"),
)
FIRST_EMOJI = "\U0001f000"


def missing_letters(text: str) -> list[str]:
    return [letter for letter in dict.fromkeys(text) if not _is_attached(letter) and not _font_for(letter, False)]


def paint_text(text: str, bold: bool, ink: str, paper: str) -> TextPicture:
    runs = [(font, _shaped(font, letters)) for font, letters in _runs(text, bold)]
    if unicodedata.bidirectional(text[0]) in ("R", "AL"):
        runs.reverse()
    width = sum(position.x_advance for _, glyphs in runs for position in glyphs.glyph_positions)
    picture, x = Image.new("RGB", (max(1, width), HEIGHT), paper), 0
    for font, glyphs in runs:
        for glyph, position in zip(glyphs.glyph_infos, glyphs.glyph_positions, strict=True):
            box = font.get_glyph_extents(glyph.codepoint)
            if box and box.width and box.height:
                image = _glyph_image(font, glyph.codepoint, box, ink)
                picture.paste(
                    image, (x + position.x_offset + box.x_bearing, ASCENT - position.y_offset - box.y_bearing), image
                )
            x += position.x_advance
    return TextPicture(picture.width, picture.tobytes())


def _is_attached(letter: str) -> bool:
    """Whether a character belongs with the one before it, or has no shape of its own."""
    return letter.isspace() or unicodedata.category(letter) in ("Cf", "Mn", "Me", "Cc")


def _runs(text: str, bold: bool) -> list[tuple[hb.Font, str]]:
    runs: list[tuple[hb.Font, str]] = []
    for letter in text:
        before = runs[-1] if runs else None
        if before and (_is_attached(letter) or before[1].endswith("\u200d") or _has(before[0], letter)):
            runs[-1] = before[0], before[1] + letter
        elif font := _font_for(letter, bold):
            runs.append((font, letter))
        else:
            runs.append((_own_font(bold), STAND_IN))
    return runs


def _shaped(font: hb.Font, text: str) -> hb.Buffer:
    glyphs = hb.Buffer()
    glyphs.add_str(text)
    glyphs.guess_segment_properties()
    hb.shape(font, glyphs)
    return glyphs


def _glyph_image(font: hb.Font, glyph: int, box: hb.GlyphExtents, ink: str) -> Image.Image:
    size = (box.width, -box.height)
    if png := font.get_glyph_color_png(glyph).data:
        return Image.open(io.BytesIO(png)).convert("RGBA").resize(size)
    raster = hb.RasterPaint()
    raster.extents = hb.RasterExtents(box.x_bearing, box.y_bearing + box.height, *size, 0)
    raster.foreground = hb.Color(*ImageColor.getrgb(ink), 255)
    raster.paint_glyph(font, glyph)
    return Image.frombytes("RGBA", size, raster.render().buffer, "raw", "BGRa", 0, -1)


def _has(font: hb.Font, letter: str) -> bool:
    return bool(font.get_nominal_glyph(ord(letter)))


@cache
def _font_for(letter: str, bold: bool) -> hb.Font | None:
    """Returns our own font if it has the letter, or else an installed one. An emoji prefers a font of emoji."""
    if letter < FIRST_EMOJI and _has(_own_font(bold), letter):
        return _own_font(bold)
    paths = sorted(_installed(), key=lambda path: ("emoji" in path.name.lower()) != (letter >= FIRST_EMOJI))
    return next((font for font in (*map(_load, paths), _own_font(bold)) if _has(font, letter)), None)


def _own_font(bold: bool) -> hb.Font:
    return _load(OWN_FONTS / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"))


@cache
def _load(path: Path) -> hb.Font:
    font = hb.Font(hb.Face(hb.Blob.from_file_path(str(path))))
    font.scale = (EM, EM)
    return font


@cache
def _installed() -> list[Path]:
    """Returns the readable font files, plain styles first."""
    paths = (path for folder in FONT_FOLDERS for path in Path(folder).expanduser().rglob("*.[oOtT][tT][fFcC]"))
    return sorted(
        (path for path in paths if os.access(path, os.R_OK) and "lastresort" not in path.name.lower()),
        key=lambda path: (bool(re.search("bold|ital|obli|light|thin|serif", path.name, re.IGNORECASE)), path),
    )
