"""`vision.photo.decode`, by the browser's decoders. A JPEG that is made here is a name, whose bytes the worker has."""

import zlib

import browser
import numpy as np

from pokergrid.scoring.limits import MAX_PHOTO_BYTES, PHOTO_TOO_LARGE
from pokergrid.vision.arrays import Pixels
from pokergrid.vision.errors import PhotoError, PhotoTooLargeError
from pokergrid.vision.photo.sizes import WORKING_SIDE, Photo, stretch
from pokergrid.webapp.phone.in_browser.opencv import address
from pokergrid.webapp.phone.needs import Needs
from pokergrid.webapp.phone.storage import PREFIX, new_photo_name


def open_photo(data: bytes, long_side: int = WORKING_SIDE) -> Photo:
    if len(data) > MAX_PHOTO_BYTES:
        raise PhotoTooLargeError(PHOTO_TOO_LARGE)
    is_stored = data.startswith(PREFIX) and data.isascii()
    name = data.decode() if is_stored else f"upload {len(data)} {zlib.crc32(data)}"
    if not browser.hasPicture(name):
        raise Needs("picture", [name], None if is_stored else data)
    width, height = browser.pictureSize(name)
    if not width:
        raise PhotoError("This browser cannot open that photo. Take it again with the camera, or choose a JPEG or PNG.")
    factor = max(1, max(width, height) // round(long_side * stretch((width, height))))
    pixels = np.empty((-(-height // factor), -(-width // factor), 3), np.uint8)
    browser.drawPicture(name, *address(pixels))
    return Photo(pixels, (width, height))


def small_jpeg(pixels: Pixels, long_side: int) -> bytes:
    pixels = np.ascontiguousarray(pixels)
    scale = min(1, long_side * stretch(pixels.shape[:2]) / max(pixels.shape))
    browser.encode(name := new_photo_name(), *address(pixels), scale)
    return name.encode()
