"""The machine's fonts, and words set in them as masks."""

import logging
import os
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from fontTools.ttLib import TTFont, TTLibError
from PIL import Image, ImageDraw, ImageFont

FONT_FOLDERS = (
    "/usr/share/fonts",
    "/usr/share/texmf/fonts",
    "/Library/Fonts",
    "/System/Library/Fonts",
    os.environ.get("WINDIR", "C:/Windows") + "/Fonts",
)
# These map letters to symbols or are too faint to print an index in.
UNFIT = (
    "d050000l",
    "symbol",
    "dingbat",
    "ding",
    "emoji",
    "math",
    "initials",
    "thin",
    "hair",
    "extralight",
    "_i.",
    "_k.",
)
SIZE = 96


@dataclass(frozen=True)
class Fonts:
    upright: tuple[Path | None, ...]
    """`None` is Pillow's own font, which every machine has."""
    slanted: tuple[Path | None, ...]
    with_suits: tuple[Path, ...]
    cyrillic: tuple[Path, ...]


@cache
def installed_fonts() -> Fonts:
    logging.getLogger("fontTools").setLevel(logging.ERROR)
    upright: list[Path | None] = [None]
    slanted: list[Path | None] = [None]
    with_suits, cyrillic = [], []
    for path in sorted(path for folder in FONT_FOLDERS for path in Path(folder).rglob("*.[ot]tf")):
        if any(word in path.name.lower() for word in UNFIT):
            continue
        try:
            with TTFont(path, lazy=True) as font:
                letters, is_slanted = font.getBestCmap() or {}, font["post"].italicAngle != 0
        except (TTLibError, KeyError):
            continue
        if all(ord(letter) in letters for letter in "0123456789ABDEGJKOQRVWns"):
            (slanted if is_slanted else upright).append(path)
        if not is_slanted and all(ord(sign) in letters for sign in "♠♥♦♣"):
            with_suits.append(path)
        if path in upright and all(ord(letter) in letters for letter in "ТВДК"):
            cyrillic.append(path)
    return Fonts(tuple(upright), tuple(slanted), tuple(with_suits), tuple(cyrillic))


@cache
def _face(font: Path | None) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.truetype(font, SIZE) if font else ImageFont.load_default(SIZE)


@lru_cache(maxsize=20_000)
def word_mask(word: str, font: Path | None, boldness: int = 0) -> Image.Image:
    """The word's ink, cropped tight."""
    mask = Image.new("L", (SIZE * (len(word) + 2), SIZE * 2))
    ImageDraw.Draw(mask).text((SIZE // 2, SIZE // 4), word, 255, _face(font), stroke_width=boldness)
    return mask.crop(mask.getbbox())


def stamp(
    canvas: Image.Image,
    mask: Image.Image,
    colour: tuple[int, int, int],
    centre: tuple[float, float],
    size: tuple[float, float],
    upside_down: bool = False,
) -> None:
    sized = mask.resize((max(1, round(size[0])), max(1, round(size[1]))), Image.Resampling.BILINEAR)
    if upside_down:
        sized = sized.transpose(Image.Transpose.ROTATE_180)
    canvas.paste(colour, (round(centre[0] - sized.width / 2), round(centre[1] - sized.height / 2)), sized)
