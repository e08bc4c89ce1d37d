"""Lets the table define its back: faceless cards that look alike are backs, since no face occurs twice."""

from dataclasses import replace

import numpy as np

from pokergrid.vision.arrays import Numbers, Pixels
from pokergrid.vision.naming.candidates import Candidates
from pokergrid.vision.photo.crops import Cropper, Window
from pokergrid.vision.photo.quality import is_in_frame
from pokergrid.vision.reading import BACK, NAMES

_MIDDLE = Window(0.04, 0.03, 0.96, 0.97, 32, 48)
_BACK = NAMES.index(BACK)
_PATCH = 8
_BLACK = 10
"""Added to each level, so that noise in the dark does not pass for colour."""


def find_backs(cropper: Cropper, cards: Candidates) -> Numbers:
    """Returns whether each card is in the largest group of like cards, if the face network takes those for backs."""
    thresholds, is_back = cards.thresholds, np.zeros(len(cards), bool)
    is_faceless = cards.evidence[..., :_BACK].max((1, 2)) < thresholds.objection
    faceless = np.flatnonzero(is_faceless & ~cards.is_clear_face & is_in_frame(cropper, cards.corners, thresholds))
    if len(faceless) < 2:
        return is_back
    is_linked = _differences(cropper.crop_all(cards.corners[faceless], _MIDDLE), cards.only(faceless)) < 1
    # Light changes across a table, so a chain of like cards is enough.
    for _ in range(len(faceless).bit_length()):
        is_linked = is_linked @ is_linked
    votes = cards.evidence[faceless, 2, _BACK]
    group = is_linked[(is_linked @ votes).argmax()]
    is_back[faceless[group]] = group.sum() > 1 and np.median(votes[group]) > thresholds.back_vote
    return is_back


def with_backs(cards: Candidates, is_back: Numbers) -> Candidates:
    """Returns the cards with every view of these ones showing a back."""
    return replace(cards, evidence=np.where(is_back[:, None, None], np.eye(len(NAMES))[_BACK], cards.evidence))


def _differences(crops: Pixels, cards: Candidates) -> Numbers:
    """Returns how unlike each two cards are, either way up, whatever the brightness. Below 1, they are alike."""
    patches = crops.reshape(len(crops), _MIDDLE.height // _PATCH, _PATCH, -1, _PATCH, 3) + np.float32(_BLACK)
    levels, grey = np.log(patches.mean((2, 4))), patches.mean(5)
    colour = (levels - levels.mean(3, keepdims=True)) / cards.thresholds.back_colour
    texture = np.log(grey.std((2, 4)) / grey.mean((2, 4)) + 0.04)[..., None] / cards.thresholds.back_texture
    looks = np.concatenate([colour, texture], axis=3)
    by_pixels = np.min(
        [np.square(looks[:, None] - way).sum(4).mean((2, 3)) for way in (looks, looks[:, ::-1, ::-1])], 0
    )
    by_corners = _cosine_distances(cards.features[:, :2].sum(1)) / cards.thresholds.back_corners
    by_face = _cosine_distances(cards.features[:, 2]) / cards.thresholds.back_face
    return by_pixels + by_corners**2 + by_face**2


def _cosine_distances(features: Numbers) -> Numbers:
    unit = features / (np.linalg.norm(features, axis=1, keepdims=True) + 1e-9)
    return 1 - unit @ unit.T
