"""Finds the faults of a photo, so that a player knows how to retake it."""

import numpy as np

from pokergrid.scoring.photo_faults import Doubt, PhotoFault
from pokergrid.vision.arrays import Numbers, Pixels, Points
from pokergrid.vision.layout.perspective import tilt_degrees
from pokergrid.vision.layout.polygons import both_ends, card_width
from pokergrid.vision.photo.crops import FACE, INDEX, Cropper
from pokergrid.vision.thresholds import Thresholds


def find_faults(
    cropper: Cropper, corners: Points, is_back: Numbers, reduction: float, thresholds: Thresholds
) -> tuple[PhotoFault, ...]:
    """Returns the photo's faults, judged by a sample of its cards. `reduction` is how far it was shrunk in decoding."""
    if not len(corners):
        return (PhotoFault.DARK,) if np.percentile(cropper.at_least(100), 98) < thresholds.darkest_paper else ()
    # A back may be dark, and have nothing sharp on it. A few may be faces that blur has wiped out, so those count.
    faces = corners[~is_back] if 0.25 < is_back.mean() < 1 else corners
    sample, width = faces[:: max(1, len(faces) // 6)], card_width(corners)
    is_small = width * reduction < thresholds.narrowest_card
    is_blurred = np.median(sharpness(cropper.crop_all(sample, INDEX))) < thresholds.min_sharpness
    faults = {
        PhotoFault.DARK: np.percentile(cropper.crop_all(sample, FACE)[:, ::3, ::3], 95) < thresholds.darkest_paper,
        PhotoFault.BLURRED: is_blurred and not is_small,
        PhotoFault.SMALL: is_small,
        PhotoFault.STEEP: tilt_degrees(corners) > thresholds.steepest,
        PhotoFault.CUT_OFF: not is_in_frame(cropper, corners, thresholds).all(),
    }
    return tuple(fault for fault, applies in faults.items() if applies)


def find_doubts(cropper: Cropper, corners: Points, thresholds: Thresholds) -> list[Doubt | None]:
    """Returns, for each of these cards, whether it is cut off or has glare on an index."""
    green = cropper.crop_all(both_ends(corners).reshape(-1, 4, 2), INDEX)[:, 18:66, 18:48, 1]
    ink, paper = green.min((1, 2)), green.max((1, 2))
    has_glare = ((ink > paper * thresholds.washed_out) & (paper > thresholds.glaring)).reshape(-1, 2).any(1)
    return [
        Doubt.CUT_OFF if not is_whole else Doubt.GLARE if glare else None
        for is_whole, glare in zip(is_in_frame(cropper, corners, thresholds), has_glare, strict=True)
    ]


def sharpness(crops: Pixels) -> Numbers:
    """Returns each crop's steepest step between neighbouring pixels, as a share of its whole contrast."""
    grey = np.pad((crops @ np.array([0.299, 0.587, 0.114], np.float32)).round(), ((0, 0), (1, 0), (1, 0)), "reflect")
    grey = (grey[:, 1:, 1:] + grey[:, 1:, :-1] + grey[:, :-1, 1:] + grey[:, :-1, :-1]) / 4
    steps = (np.sort(np.abs(np.diff(grey, axis=axis)).reshape(len(crops), -1)) for axis in (1, 2))
    return np.min([ranked[:, ranked.shape[1] * 99 // 100] for ranked in steps], axis=0) / (np.ptp(grey, (1, 2)) + 1)


def is_in_frame(cropper: Cropper, corners: Points, thresholds: Thresholds) -> Numbers:
    """Returns whether each card lies within the photo."""
    overhang = np.maximum(-corners, corners - cropper.picture.shape[1::-1]).max((1, 2))
    return overhang <= np.linalg.norm(corners[:, 1] - corners[:, 0], axis=1) * thresholds.max_overhang
