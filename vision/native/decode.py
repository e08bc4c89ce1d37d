"""Opens a photo by its content, upright, and no larger than the reader needs."""

import io
import threading
import warnings
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress

import numpy as np
import pillow_heif
from PIL import Image, ImageOps, UnidentifiedImageError

from pokergrid.scoring.limits import MAX_PHOTO_BYTES, PHOTO_TOO_LARGE
from pokergrid.scoring.text import identify
from pokergrid.vision.arrays import Pixels
from pokergrid.vision.errors import DAMAGED_PHOTO, PhotoError, PhotoTooLargeError
from pokergrid.vision.native import opencv
from pokergrid.vision.sizes import WORKING_SIDE, Photo, stretch

MAX_BASELINE_MEGAPIXELS = 210
MAX_OTHER_MEGAPIXELS = 52
UNDER_TRANSPARENCY = (90, 110, 95)

_NOT_A_PHOTO = "This file is not a photo that can be read, so choose a JPEG, PNG, WebP, AVIF or HEIC."
FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF")
_MEDIA_TYPES = ("image/jpeg", "image/png", "image/webp", "image/heic", "image/heif", "image/avif")

pillow_heif.register_heif_opener()
# Pillow refuses a picture of twice this size, and its default would refuse a 200 MP photo.
Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS and max(Image.MAX_IMAGE_PIXELS, MAX_BASELINE_MEGAPIXELS * 10**6)
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)
# Only a baseline JPEG can be decoded at reduced size. The others need much memory, so they go one at a time.
_full_size_decoding = threading.Lock()


def open_photo(data: bytes, long_side: int = WORKING_SIDE) -> Photo:
    """Returns the photo, reduced by a whole factor to no less than `long_side`. Raises `PhotoError`."""
    return open_with_preview(data, long_side, None)


def open_with_preview(data: bytes, long_side: int, on_preview: Callable[[Pixels], object] | None) -> Photo:
    """Returns the same. While a large JPEG is decoded, `on_preview` is given a quarter-size copy to work on."""
    if not data:
        raise PhotoError("This file is empty, so take the photo again.")
    if len(data) > MAX_PHOTO_BYTES:
        raise PhotoTooLargeError(PHOTO_TOO_LARGE)
    try:
        return _open(data, long_side, on_preview)
    except PhotoError:
        raise
    except Image.DecompressionBombError:
        raise PhotoTooLargeError(f"This photo is past the limit of {MAX_BASELINE_MEGAPIXELS} megapixels.") from None
    except Exception as error:  # The decoders report damage in a dozen types, from SyntaxError to struct.error.
        is_other_format = (
            isinstance(error, UnidentifiedImageError) and identify(data[:4096]).media_type not in _MEDIA_TYPES
        )
        raise PhotoError(_NOT_A_PHOTO if is_other_format else DAMAGED_PHOTO) from error


def _open(data: bytes, long_side: int, on_preview: Callable[[Pixels], object] | None) -> Photo:
    file = Image.open(io.BytesIO(data), formats=FORMATS)
    size, is_baseline = file.size, file.format in ("JPEG", "MPO") and not file.info.get("progressive")
    _check_size(size, MAX_BASELINE_MEGAPIXELS if is_baseline else MAX_OTHER_MEGAPIXELS)
    enough = round(long_side * stretch(size))
    factor = max(1, max(size) // enough)
    if is_baseline and file.mode == "RGB":
        # This is what phones make, and OpenCV gives its pixels without a further copy.
        with ThreadPoolExecutor(1) as pool:
            # If the preview fails, the reader does that work on the photo itself.
            if on_preview and max(size) >= enough * 1.5:
                pool.submit(lambda: on_preview(opencv.decode_jpeg(data, factor * 4)))
            pixels = opencv.decode_jpeg(data, factor)
        return Photo(pixels, size if (pixels.shape[1] > pixels.shape[0]) == (size[0] > size[1]) else size[::-1])
    smaller = (max(1, size[0] // factor), max(1, size[1] // factor))
    with nullcontext() if is_baseline else _full_size_decoding:
        if file.format == "WEBP" and factor > 1:
            # Pillow holds four full-size copies of a WebP, over 800 MB at the limit, and two as soon as it is opened.
            metadata = file.info
            del file
            image = Image.fromarray(opencv.decode_reduced(data, smaller))
            image.info = metadata
            return _upright(image, size)
        file.draft(None, smaller)
        file.load()
        return _upright(_reduced(file, max(1, max(file.size) // enough)), size)


def _check_size(size: tuple[int, int], limit: int) -> None:
    if (megapixels := size[0] * size[1] / 1e6) > limit:
        raise PhotoTooLargeError(
            f"This photo has {megapixels:.1f} megapixels, past the limit of {limit} for its format, "
            "so take a smaller one."
        )


def _upright(image: Image.Image, size: tuple[int, int]) -> Photo:
    """Returns the photo turned as its EXIF says. `size` is the stored one, before it was reduced."""
    stored_size = image.size
    # Damaged metadata is no reason to refuse sound pixels.
    with suppress(Exception), warnings.catch_warnings(action="ignore"):
        ImageOps.exif_transpose(image, in_place=True)
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, UNDER_TRANSPARENCY), image.convert("RGBA"))
    pixels = np.asarray(image if image.mode == "RGB" else image.convert("RGB"))
    return Photo(pixels, size if image.size == stored_size else size[::-1])


def _reduced(image: Image.Image, factor: int) -> Image.Image:
    if image.mode.startswith("I"):
        image = image.point(lambda level: level / 257 + 0.5).convert("L")
    elif image.mode in ("P", "1") or "transparency" in image.info:
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    return image.reduce(factor) if factor > 1 else image


def small_jpeg(pixels: Pixels, long_side: int) -> bytes:
    """Returns a JPEG to keep or show. It is made from pixels alone, so it has no EXIF and no location."""
    image = Image.fromarray(pixels)
    long_side = round(long_side * stretch(image.size))
    image.thumbnail((long_side, long_side), Image.Resampling.HAMMING)
    stream = io.BytesIO()
    image.save(stream, "JPEG", quality=85)
    return stream.getvalue()
