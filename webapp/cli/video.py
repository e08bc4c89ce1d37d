"""Picks the frames of a video in which the table has changed and come to rest. static/js/follow.js does the same."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, UnidentifiedImageError
from pillow_heif import register_heif_opener

from pokergrid.scoring.errors import InputError
from pokergrid.vision.arrays import Pixels

LOOKS_A_SECOND = 6
LONG_SIDE = 160
STILL_LOOKS, SECOND_LOOK = 3, 7
"""After so many looks with no movement a picture is read, and then read once more if the first left a question."""
LEVELS, PIXELS = 22, 6
"""Two looks differ if so many of their pixels do by so many levels of a colour, allowing for a change of light."""


def is_video(path: Path) -> bool:
    """Whether a file is no kind of photo."""
    register_heif_opener()
    try:
        Image.open(path).close()
    except (OSError, Image.DecompressionBombError) as error:
        return isinstance(error, UnidentifiedImageError)
    return False


def frames_of(path: Path, progress: Callable[[float], object]) -> Iterator[Pixels]:
    """Yields `LOOKS_A_SECOND` frames for each second, as BGR. Raises `InputError` if the file is no video."""
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    video = cv2.VideoCapture(str(path.absolute()), cv2.CAP_FFMPEG)
    try:
        count, number, due = max(1, video.get(cv2.CAP_PROP_FRAME_COUNT)), 0, 0.0
        while video.grab():
            number, seconds = number + 1, video.get(cv2.CAP_PROP_POS_MSEC) / 1000
            if seconds >= due - 0.01:
                due = max(due + 1 / LOOKS_A_SECOND, seconds)
                progress(min(1, number / count))
                yield np.asarray(video.retrieve()[1], np.uint8)
        if not number:
            raise InputError("This file is neither a photo nor a video that can be played.")
    finally:
        video.release()


def _differ(first: Pixels, second: Pixels) -> bool:
    before, after = first.astype(float), second.astype(float)
    gains = np.median((after + 8) / (before + 8), axis=(0, 1))
    return bool((np.abs(after + 8 - gains * (before + 8)) > LEVELS).any(2).sum() >= PIXELS)


def follow_frames(frames: Iterable[Pixels], read: Callable[[bytes], bool]) -> None:
    """Calls `read` with a JPEG of each new table at rest. It returns whether it wants a second look at that one."""
    previous = last_read = None
    still, wants_another, frame = 0, False, None
    for frame in frames:
        scale = LONG_SIDE / max(frame.shape)
        look = np.asarray(cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), np.uint8)
        still = 0 if previous is None or _differ(previous, look) else still + 1
        previous = look
        is_new = still >= STILL_LOOKS - 1 and (last_read is None or _differ(last_read, look))
        if is_new or (wants_another and still >= SECOND_LOOK):
            wants_another, last_read = read(_jpeg(frame)) and is_new, look
    # The end of a video is the players' word that the table stays so.
    if frame is not None and read(picture := _jpeg(frame)):
        read(picture)


def _jpeg(frame: Pixels) -> bytes:
    return cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, 92])[1].tobytes()
