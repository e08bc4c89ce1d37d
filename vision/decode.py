"""Opens a photo by its content, upright, and no larger than the reader needs."""

import io
import threading
import warnings
from contextlib import nullcontext
from dataclasses import dataclass

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageFile, JpegImagePlugin, PngImagePlugin, WebPImagePlugin

from pokergrid.vision.arrays import Pixels
from pokergrid.vision.errors import PhotoError, PhotoTooLargeError

MAX_BYTES = 100_000_000
MAX_BASELINE_MEGAPIXELS = 210
MAX_OTHER_MEGAPIXELS = 52
WORKING_SIDE = 2000
UNDER_TRANSPARENCY = (90, 110, 95)

_DAMAGED = "This photo is cut off or damaged, so take it again or send it once more."
_UPRIGHTING = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
# Only a baseline JPEG can be decoded at reduced size. All else takes its full size in memory, so those take turns.
_full_size_decoding = threading.Lock()


@dataclass(frozen=True)
class Photo:
    pixels: Pixels
    size: tuple[int, int]
    """(width, height) of the upright photo before it was reduced."""

    @property
    def reduction(self) -> float:
        return max(self.size) / max(self.pixels.shape[:2])


def open_photo(data: bytes, long_side: int = WORKING_SIDE) -> Photo:
    """Reduces by a whole factor, keeping at least `long_side` pixels."""
    if not data:
        raise PhotoError("This file is empty, so take the photo again.")
    if len(data) > MAX_BYTES:
        raise PhotoTooLargeError("This photo is larger than the limit of 100 MB, so take a smaller one.")
    try:
        return _decode(_open(data), long_side)
    except PhotoError:
        raise
    except Exception as error:  # The decoders report damage in a dozen types, from SyntaxError to struct.error.
        raise PhotoError(_DAMAGED) from error


def _open(data: bytes) -> ImageFile.ImageFile:
    """Reads the header alone. `Image.open` is passed by, since its own pixel limit would refuse a 200 MP photo."""
    stream = io.BytesIO(data)
    if data.startswith(b"\xff\xd8"):
        return JpegImagePlugin.JpegImageFile(stream)
    if data.startswith(b"\x89PNG"):
        return PngImagePlugin.PngImageFile(stream)
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        return WebPImagePlugin.WebPImageFile(stream)
    if data[4:8] == b"ftyp" and data[8:11] in (b"hei", b"hev", b"mif", b"msf"):
        from pillow_heif import HeifImageFile

        return HeifImageFile(stream)
    raise PhotoError("This file is not a photo that can be read, so choose a JPEG, PNG, WebP or HEIC.")


def _decode(file: ImageFile.ImageFile, long_side: int) -> Photo:
    width, height = file.size
    is_baseline = file.format == "JPEG" and not file.info.get("progressive")
    limit = MAX_BASELINE_MEGAPIXELS if is_baseline else MAX_OTHER_MEGAPIXELS
    if width * height > limit * 1_000_000:
        raise PhotoTooLargeError(
            f"This photo has {width * height / 1e6:.1f} megapixels, past the limit of {limit} for its format, "
            "so take a smaller one."
        )
    factor = max(1, max(width, height) // long_side)
    file.draft(None, (max(1, width // factor), max(1, height // factor)))
    with nullcontext() if is_baseline else _full_size_decoding, file:
        file.load()
        uprighting = _uprighting(file)
        image = _reduced_rgb(file, max(1, max(file.size) // long_side))
        if uprighting is not None:
            image = image.transpose(uprighting)
        pixels = np.asarray(image)
    is_turned = uprighting in [_UPRIGHTING[orientation] for orientation in range(5, 9)]
    return Photo(pixels, (height, width) if is_turned else (width, height))


def _uprighting(image: Image.Image) -> Image.Transpose | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return _UPRIGHTING.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    except Exception:  # Damaged metadata is no reason to refuse sound pixels.
        return None


def _reduced_rgb(image: Image.Image, factor: int) -> Image.Image:
    if image.mode.startswith("I"):
        image = Image.fromarray(cv2.convertScaleAbs(np.asarray(image), alpha=1 / 257))
    elif image.mode in ("P", "1") or "transparency" in image.info:
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    if factor > 1:
        image = image.reduce(factor)
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, UNDER_TRANSPARENCY), image.convert("RGBA"))
    return image if image.mode == "RGB" else image.convert("RGB")


def small_jpeg(pixels: Pixels, long_side: int) -> bytes:
    """A copy to keep or show. It is made from pixels alone, so it carries no EXIF and no location."""
    image = Image.fromarray(pixels)
    image.thumbnail((long_side, long_side), Image.Resampling.HAMMING)
    stream = io.BytesIO()
    image.save(stream, "JPEG", quality=85)
    return stream.getvalue()
