"""The operations on pixels that the reader needs of OpenCV."""

from collections.abc import Sequence

import numpy as np

from pokergrid.vision.arrays import Pixels, Points

try:
    import cv2
except ImportError as error:
    if "libGL" not in str(error) and "libg" not in str(error):
        raise
    raise ImportError(
        "Reading photos needs two system libraries. On Debian or Ubuntu: sudo apt install libgl1 libglib2.0-0"
    ) from error


def resize(picture: Pixels, size: tuple[int, int], average: bool = False) -> Pixels:
    """Returns the picture at (width, height), by bilinear sampling or by averaging areas."""
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA if average else cv2.INTER_LINEAR)


def warp(pictures: Sequence[Pixels], sources: Points, target: Points, size: tuple[int, int], outside: int) -> Pixels:
    """Returns a crop of (width, height) from each picture, in which its four `sources` points lie at `target`."""
    crops, flags = np.empty((len(pictures), size[1], size[0], 3), np.uint8), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    for picture, source, crop in zip(pictures, sources, crops, strict=True):
        to_picture = cv2.getPerspectiveTransform(target, source)
        cv2.warpPerspective(picture, to_picture, size, crop, flags, borderValue=(outside,) * 3)
    return crops


def decode_reduced(data: bytes, size: tuple[int, int]) -> Pixels:
    """Returns a file's RGB or RGBA pixels at (width, height), not turned. Raises `ValueError` if it is damaged."""
    whole = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)
    if whole is None:
        raise ValueError("The picture could not be decoded.")
    picture = resize(whole, size, average=True)
    return cv2.cvtColor(picture, cv2.COLOR_BGRA2RGBA if picture.shape[2] == 4 else cv2.COLOR_BGR2RGB)


def decode_jpeg(data: bytes, factor: int) -> Pixels:
    """Returns the pixels upright, reduced by a power of two up to `factor`. Raises `ValueError` if it is damaged."""
    flags = (0, cv2.IMREAD_REDUCED_GRAYSCALE_2, cv2.IMREAD_REDUCED_GRAYSCALE_4, cv2.IMREAD_REDUCED_GRAYSCALE_8)
    # These flags hold just the reduction; the other one asks for colour.
    pixels = cv2.imdecode(np.frombuffer(data, np.uint8), flags[min(factor, 8).bit_length() - 1] | cv2.IMREAD_COLOR_RGB)
    if pixels is None:
        raise ValueError("The picture could not be decoded.")
    return pixels
