"""Paints text with HarfBuzz, in whichever of this computer's fonts have its letters."""

import io
import os
import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path

import uharfbuzz as hb
from bidi import get_display  # type: ignore[import-untyped]
from PIL import Image, ImageColor

from pokergrid.webapp.exports.painter import ASCENT, EM, HEIGHT, STAND_IN, TextPicture

OWN_FONTS = Path(__file__).with_name("fonts")
FONT_FOLDERS = (
    *("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts"),
    *("/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts", os.environ.get("WINDIR", "C:/Windows") + "/Fonts"),
)
FIRST_EMOJI = "\U0001f000"
_JOINED = "[\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]"
_EMOJI = re.compile(
    f"[\U0001f1e6-\U0001f1ff]{{2}}|(?:[\U0001f000-\U0001faff]|.(?={_JOINED})){_JOINED}*(?:\u200d.{_JOINED}*)*"
)
# Whole words of a script that runs right to left, without its digits, or else one emoji.
_WORD_OR_EMOJI = re.compile(
    "([\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u200c]+|[\U0001f000-\U0001faff])"
)


def missing_letters(text: str) -> list[str]:
    return [letter for letter in dict.fromkeys(text) if not _is_attached(letter) and not _font_for(letter, False)]


def paint_text(text: str, bold: bool, ink: str, paper: str) -> TextPicture:
    runs = [(font, _shaped(font, letters)) for font, letters in runs_from_the_left(text, bold)]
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


def runs_from_the_left(text: str, bold: bool) -> Iterator[tuple[hb.Font, str]]:
    """Yields the pieces of a line as a left-to-right page lays them out, each with its letters in reading order."""
    emoji = list(dict.fromkeys(_EMOJI.findall(text)))
    # One character stands for each emoji meanwhile, so that its parts are not reordered.
    shown = get_display(_EMOJI.sub(lambda found: chr(0x1F300 + emoji.index(found[0])), text), base_dir="L")
    for number, part in enumerate(_WORD_OR_EMOJI.split(str(shown))):
        if not number % 2:
            yield from _runs(part, bold)
        elif part < FIRST_EMOJI:
            # A vowel mark still follows its letter.
            starts = [at for at, letter in enumerate(part) if not (at and unicodedata.combining(letter))]
            letters = [part[start:end] for start, end in pairwise([*starts, len(part)])]
            yield from reversed(_runs("".join(reversed(letters)), bold))
        elif font := _font_for((whole := emoji[ord(part) - 0x1F300])[0], bold, is_emoji=True):
            yield font, whole
        else:
            yield _own_font(bold), STAND_IN


def _is_attached(letter: str) -> bool:
    """Whether a character belongs with the one before it, or has no shape of its own."""
    return letter.isspace() or unicodedata.category(letter) in ("Cf", "Mn", "Me", "Cc")


def _runs(text: str, bold: bool) -> list[tuple[hb.Font, str]]:
    runs: list[tuple[hb.Font, str]] = []
    for letter in text:
        before = runs[-1] if runs else None
        if before and (_is_attached(letter) or _has(before[0], letter)):
            runs[-1] = before[0], before[1] + letter
        elif font := _font_for(letter, bold):
            runs.append((font, letter))
        else:
            runs.append((_own_font(bold), STAND_IN))
    return runs


def _shaped(font: hb.Font, text: str) -> hb.Buffer:
    glyphs = hb.Buffer()
    glyphs.add_str(text)
    glyphs.direction = "rtl" if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text) else "ltr"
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
def _font_for(letter: str, bold: bool, is_emoji: bool = False) -> hb.Font | None:
    """Returns our own font if it has the letter, or else an installed one. An emoji prefers a font of emoji."""
    if not is_emoji and _has(_own_font(bold), letter):
        return _own_font(bold)
    paths = sorted(_installed(), key=lambda path: ("emoji" in path.name.lower()) != is_emoji)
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
