"""Finds the backs of an unknown deck: cards with no index that look alike are backs, since no face occurs twice."""

from dataclasses import replace

import numpy as np

from pokergrid.vision.arrays import Numbers, Points
from pokergrid.vision.layout.polygons import area, covered_share
from pokergrid.vision.naming.candidates import Candidates
from pokergrid.vision.photo.crops import Cropper, Window
from pokergrid.vision.photo.quality import is_in_frame
from pokergrid.vision.reading import BACK, NAMES

TABLE_SAMPLES = 8
FEW_GAPS = 3
_MIDDLE = Window(0.04, 0.03, 0.96, 0.97, 32, 48)
_BACK = NAMES.index(BACK)
_PATCH = 8
_BLACK = 10
"""Added to each level, so that noise in the dark does not pass for colour."""


def find_backs(cropper: Cropper, cards: Candidates) -> Numbers:
    """Returns whether each card is in the group of like cards in which the networks see most backs."""
    thresholds, is_back = cards.thresholds, np.zeros(len(cards), bool)
    # One view may see an index in a back's pattern, but two seldom see the same.
    is_faceless = cards.evidence[..., :_BACK].mean(1).max(1) < 0.5
    faceless = np.flatnonzero(is_faceless & is_in_frame(cropper, cards.corners, thresholds))
    if len(faceless) < 2:
        return is_back
    is_linked = _linked(differences := _differences(cropper, cards.only(faceless)))
    # A tablecloth has a back's pattern but not its edges, so the squaring network has a say too.
    has_vote = (cards.evidence[faceless, 2, _BACK] > 0.5) & (cards.outline_score[faceless] > thresholds.back_edges)
    votes = (is_linked & has_vote).sum(1)
    # The networks may miss most of an unfamiliar back, so two votes are enough.
    group = is_linked[votes.argmax()] & (votes.max() >= 2)
    is_near = (differences[:, group] < thresholds.back_reach).any(1) & cards.is_face_down[faceless]
    is_back[faceless] = group | is_near
    return is_back


def difference_from_backs(cropper: Cropper, cards: Candidates, backs: Candidates) -> Numbers:
    """Returns how unlike each card is to the likest of these backs. Below 1, they are alike."""
    return _differences(cropper, cards + backs)[: len(cards), len(cards) :].min(1)


def table_outlines(cropper: Cropper, cards: Candidates) -> Points:
    """Returns card-sized outlines on the bare table, just outside the cards."""
    outwards = cards.corners.mean(1) - cards.corners.mean((0, 1))
    outwards /= np.linalg.norm(outwards, axis=1, keepdims=True) + 1e-9
    moved = cards.corners + (outwards * np.sqrt(area(cards.corners))[:, None] * 1.25)[:, None]
    moved = moved[is_in_frame(cropper, moved, cards.thresholds)]
    free = moved[[covered_share(each, cards.corners) < cards.thresholds.touching_share for each in moved]]
    return free[:: len(free) // TABLE_SAMPLES + 1]


def is_cloth(cropper: Cropper, backs: Candidates, table: Candidates, is_grid: bool) -> bool:
    """Whether these backs look like the bare table, and so are only its pattern."""
    is_like = _linked(_differences(cropper, backs + table))[: len(backs), len(backs) :].any(0)
    if len(table) < 3:
        # With hardly any table in view, most must show edges. A few may be gaps, edged by the cards round them.
        may_be_gaps = is_grid and not len(table) and len(backs) <= FEW_GAPS
        return bool(is_like.any() or np.median(backs.outline_score) < 0.5 or may_be_gaps)
    return bool(is_like.sum() > 1)


def _linked(differences: Numbers) -> Numbers:
    """Returns, for each two cards, whether a chain of like ones joins them, as light changes across a table."""
    is_linked = differences < 1
    for _ in range(len(differences).bit_length()):
        is_linked = is_linked @ is_linked
    return is_linked


def with_backs(cards: Candidates, is_back: Numbers) -> Candidates:
    """Returns the cards with every view of these ones showing a back."""
    return replace(cards, evidence=np.where(is_back[:, None, None], np.eye(len(NAMES))[_BACK], cards.evidence))


def _differences(cropper: Cropper, cards: Candidates) -> Numbers:
    """Returns how unlike each two cards are, either way up, whatever the brightness. Below 1, they are alike."""
    crops = cropper.crop_all(cards.corners, _MIDDLE)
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
