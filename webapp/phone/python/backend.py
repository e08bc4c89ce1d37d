"""The reader's back end in the browser: its decoders, the worker's own loops, and the networks' worker."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

import numpy as np

from pokergrid.scoring.limits import MAX_PHOTO_BYTES, PHOTO_TOO_LARGE
from pokergrid.vision.arrays import Numbers, Pixels, Points
from pokergrid.vision.backend import Backend, Size
from pokergrid.vision.errors import DAMAGED_PHOTO, PhotoError, PhotoTooLargeError
from pokergrid.vision.layout.polygons import card_homography
from pokergrid.vision.reading import NAMES
from pokergrid.vision.sizes import Photo, stretch
from pokergrid.webapp.core.reader import KEPT_SIDE
from pokergrid.webapp.phone.python.browser import Buffer, Picture
from pokergrid.webapp.phone.python.storage import BrowserJpeg
from pokergrid.webapp.phone.python.waiting import BrowserRefused, Waiter, picture_key

_REPEAT_EDGE = -1


def _address(pixels: Pixels) -> tuple[int, int, int]:
    """Returns where a contiguous picture lies in memory, and its width and height."""
    return pixels.__array_interface__["data"][0], pixels.shape[1], pixels.shape[0]


def _key(pixels: Pixels) -> object:
    return "jpeg", hash(pixels[::16, ::16].tobytes())


def _is_cut_off_jpeg(data: bytes) -> bool:
    """Whether a JPEG lacks its end. Browsers show such a file as far as it goes."""
    at = 2
    while data[at : at + 1] == b"\xff" and data[at + 1 : at + 2] != b"\xda":
        at += 2 + int.from_bytes(data[at + 2 : at + 4])
    return data.startswith(b"\xff\xd8") and data.rfind(b"\xff\xd9", at) < 0


class BrowserNetwork:
    # That build cannot read a model's metadata. A test checks that the shipped weights have this order.
    classes = NAMES

    def __init__(self, waiter: Waiter, name: str) -> None:
        self._waiter, self._name = waiter, name

    def outputs(self, batch: Numbers) -> list[Numbers]:
        batch, browser = np.ascontiguousarray(batch), self._waiter.browser
        run = partial(browser.runNetwork, self._name, _address(batch)[0], batch.itemsize, *batch.shape)
        # Where the workers share no memory, the request is run again after each answer, which is much slower.
        try:
            answers = run() if browser.canWait else self._waiter.result((self._name, hash(batch.tobytes())), run)
        except Exception as error:
            raise BrowserRefused(error) from error
        return [np.frombuffer(answer.data.to_bytes(), np.float32).reshape(list(answer.shape)) for answer in answers]


def browser_backend(waiter: Waiter) -> Backend:
    # The latest photo's copy to keep, which the browser began as it decoded.
    encodings: dict[object, Awaitable[Buffer]] = {}

    def pixels_of(picture: Picture) -> Pixels:
        pixels = np.empty((picture.height, picture.width, 3), np.uint8)
        waiter.browser.copy(picture, _address(pixels)[0])
        return pixels

    def open_photo(data: bytes, long_side: int, on_preview: Callable[[Pixels], object] | None = None) -> Photo:
        if len(data) > MAX_PHOTO_BYTES:
            raise PhotoTooLargeError(PHOTO_TOO_LARGE)
        if _is_cut_off_jpeg(data):
            raise PhotoError(DAMAGED_PHOTO)
        side = max(long_side, KEPT_SIDE)
        picture = waiter.result(picture_key(data, side), lambda: waiter.browser.decode(data, side))
        if not picture.width:
            raise PhotoError(
                "This browser cannot open that photo. Take it again with the camera, or choose a JPEG or PNG."
            )
        pixels = pixels_of(picture)
        if on_preview and picture.preview:
            on_preview(pixels_of(picture.preview))
        if picture.jpeg:
            encodings.clear()
            encodings[_key(pixels)] = picture.jpeg
        return Photo(pixels, (picture.fullWidth, picture.fullHeight))

    def small_jpeg(pixels: Pixels, long_side: int) -> BrowserJpeg:
        pixels, key = np.ascontiguousarray(pixels), _key(pixels)
        scale = min(1, long_side * stretch(pixels.shape[:2]) / max(pixels.shape))
        encoding = encodings.pop(key) if key in encodings else waiter.browser.encode(*_address(pixels), scale)
        return BrowserJpeg(encoding, waiter, key)

    def resize(picture: Pixels, size: Size, average: bool) -> Pixels:
        picture, result = np.ascontiguousarray(picture), np.empty((size[1], size[0], 3), np.uint8)
        across, down = picture.shape[1] / size[0], picture.shape[0] / size[1]
        if across == down == 1:
            return picture
        if across == down == 2:
            waiter.browser.halve(*_address(picture)[:2], *_address(result))
        elif average:
            waiter.browser.average(*_address(picture), *_address(result))
        else:
            scaling = (across, 0, across / 2 - 0.5, 0, down, down / 2 - 0.5, 0, 0, 1)
            waiter.browser.warp(*_address(picture), *_address(result), _REPEAT_EDGE, *scaling)
        return result

    def warp(pictures: Sequence[Pixels], sources: Points, target: Points, size: Size, outside: int) -> Pixels:
        crops = np.empty((len(pictures), size[1], size[0], 3), np.uint8)
        to_pictures = card_homography(sources) @ np.linalg.inv(card_homography(target))
        for picture, crop, matrix in zip(pictures, crops, to_pictures.reshape(-1, 9).tolist(), strict=True):
            picture = np.ascontiguousarray(picture)
            waiter.browser.warp(*_address(picture), *_address(crop), outside, *matrix)
        return crops

    return Backend(
        open_photo, small_jpeg, resize, warp, lambda weights: BrowserNetwork(waiter, weights.stem), open_photo
    )
