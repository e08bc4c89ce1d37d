"""`vision.photo.opencv`, by the worker's own loops, which read and write NumPy's memory."""

import browser
import numpy as np

from pokergrid.vision.arrays import Pixels, Points
from pokergrid.vision.layout.polygons import card_homography


def address(pixels: Pixels) -> tuple[int, int, int]:
    """Returns where a contiguous picture lies in memory, and its width and height."""
    return pixels.__array_interface__["data"][0], pixels.shape[1], pixels.shape[0]


def resize(picture: Pixels, size: tuple[int, int], average: bool = False) -> Pixels:
    picture, result = np.ascontiguousarray(picture), np.empty((size[1], size[0], 3), np.uint8)
    if average:
        browser.average(*address(picture), *address(result))
    else:
        across, down = picture.shape[1] / size[0], picture.shape[0] / size[1]
        browser.warp(
            *address(picture), *address(result), -1, across, 0, across / 2 - 0.5, 0, down, down / 2 - 0.5, 0, 0, 1
        )
    return result


def warp(picture: Pixels, source: Points, target: Points, size: tuple[int, int], outside: int) -> Pixels:
    picture, result = np.ascontiguousarray(picture), np.empty((size[1], size[0], 3), np.uint8)
    to_picture, to_crop = card_homography(np.array([source, target]))
    browser.warp(*address(picture), *address(result), outside, *(to_picture @ np.linalg.inv(to_crop)).ravel().tolist())
    return result
