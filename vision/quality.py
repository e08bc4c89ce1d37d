"""Says what is wrong with a photo as a photo, so that a player knows how to retake it."""

import cv2
import numpy as np

from pokergrid.scoring.cards import DECK
from pokergrid.vision.arrays import Numbers, Pixels, Points
from pokergrid.vision.crops import FACE, INDEX, Cutter
from pokergrid.vision.decode import Photo
from pokergrid.vision.plane import tilt_degrees

DARK = "The photo is dark: turn on a light."
BLURRED = "The photo is blurred: hold the phone still."
SMALL = "The cards are small in the photo: move closer."
STEEP = "The photo is taken from too low: hold the phone over the cards."
CUT_OFF = "Some cards are cut off at the edge: step back a little."

DARKEST_PAPER = 55
LEAST_SHARPNESS = 0.095
"""Just above where blurred suits begin to fool all three witnesses. Measure it again for new weights."""
NARROWEST_CARD = 50
STEEPEST = 52
SUIT_DOUBT = 0.2

_TWINS = [[card.code for card in DECK].index(card.code.translate(str.maketrans("SCHD", "CSDH"))) for card in DECK]


def card_width(corners: Points) -> float:
    """Of a typical card, in pixels."""
    return float(np.median(np.linalg.norm(corners[:, 1] - corners[:, 0], axis=1)))


def advice_for(cutter: Cutter, corners: Points, photo: Photo) -> tuple[str, ...]:
    if not len(corners):
        return (DARK,) if np.percentile(cutter.at_least(100), 98) < DARKEST_PAPER else ()
    some = corners[:: max(1, len(corners) // 6)]
    width = card_width(corners)
    is_small = width * photo.reduction < NARROWEST_CARD
    overhang = np.maximum(-corners, corners - photo.pixels.shape[1::-1]).max()
    faults = {
        DARK: np.percentile(cutter.cut_all(some, FACE)[:, ::3, ::3], 95) < DARKEST_PAPER,
        BLURRED: not is_small and np.median(sharpness(cutter.cut_all(some, INDEX))) < LEAST_SHARPNESS,
        SMALL: is_small,
        STEEP: tilt_degrees(corners) > STEEPEST,
        CUT_OFF: overhang > width * 0.15,
    }
    return tuple(advice for advice, applies in faults.items() if applies)


def humbled(evidence: Numbers, advice: tuple[str, ...]) -> Numbers:
    """Without detail a club looks like a spade, and a heart like a diamond, to all three witnesses at once."""
    if BLURRED not in advice and SMALL not in advice:
        return evidence
    evidence = evidence.copy()
    evidence[..., : len(DECK)] += (evidence[..., _TWINS] - evidence[..., : len(DECK)]) * SUIT_DOUBT
    return evidence


def sharpness(crops: Pixels) -> Numbers:
    """Each crop's steepest step between neighbouring pixels, as a share of its whole contrast."""
    grey = np.stack([cv2.blur(cv2.cvtColor(crop, cv2.COLOR_RGB2GRAY).astype(np.float32), (2, 2)) for crop in crops])
    steps = (np.sort(np.abs(np.diff(grey, axis=axis)).reshape(len(crops), -1)) for axis in (1, 2))
    return np.min([ranked[:, ranked.shape[1] * 99 // 100] for ranked in steps], axis=0) / (np.ptp(grey, (1, 2)) + 1)
