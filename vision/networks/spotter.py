"""Finds cards by their index alone, which is all that shows of one in a fan or under another."""

from typing import NamedTuple

import numpy as np

from pokergrid.vision.arrays import Numbers, Points, sigmoid
from pokergrid.vision.layout.polygons import INDEX_MIDDLE, UNIT_SQUARE
from pokergrid.vision.networks.model import Model
from pokergrid.vision.photo.crops import Cropper

CARD_SIZE = 76
"""The root of a card's area, in the pixels that the spotter sees."""
CELL = 8
SPOTTER_ANSWERS = 8
"""For each cell: "an index is here", the way to it, its card's two sides, and "a hidden index is here"."""
LONGEST_SIDE = 1280
MAX_SPOTS = 120
ZOOM = 1.2
"""A little larger than in training, which parts the indices of a tight fan."""
SCALES = np.array([1, 1.07, 0.93])
"""Of each index's outlines. They differ, so that a reading that hangs on one exact crop shows as unsteady."""


class Spots(NamedTuple):
    outlines: Points
    """For each index, three outlines of its card from that corner."""
    scores: Numbers
    hidden: Points
    """Where an index seems to lie under a thumb or another card, the likeliest first."""


def cell_middles(rows: int, columns: int) -> Points:
    return np.stack(np.meshgrid(np.arange(columns), np.arange(rows)), axis=2) * CELL


def spot_indices(model: Model, cropper: Cropper, size: float) -> Spots:
    """Returns the indices in the picture. `size` is from `card_size`."""
    whole = np.array(cropper.picture.shape[1::-1])
    shrink = max(size / CARD_SIZE / ZOOM, whole.max() / LONGEST_SIDE)
    width, height = np.maximum(whole / shrink, CELL).round().astype(int).tolist()
    picture = model.backend.resize(cropper.at_least(max(width, height)), (width, height), False)
    answers = model.spotter.outputs(picture[None])[0][0]
    scores = sigmoid(answers[..., 0])
    is_index = scores > model.thresholds.min_spot_score
    is_index &= answers[..., 3] * answers[..., 6] - answers[..., 4] * answers[..., 5] > model.thresholds.min_spot_area
    best = np.argsort(-scores[is_index])[: MAX_SPOTS * 6]
    offset, across, down = (answers[is_index][best, 1:7] * CARD_SIZE).reshape(-1, 3, 2).swapaxes(0, 1)
    middles = cell_middles(*scores.shape)[is_index][best] + offset
    cells = _cells_of_each_index(middles, np.linalg.norm(across, axis=1) * model.thresholds.same_index)[:MAX_SPOTS]
    shapes = ((UNIT_SQUARE - INDEX_MIDDLE) @ np.stack([across, down], axis=1))[cells] * SCALES[:, None, None]
    outlines = middles[cells][:, :, None] + shapes
    hidden = _peaks(sigmoid(answers[..., 7]), model.thresholds.hidden_index)
    outlines, hidden = ((points + 0.5) * whole / (width, height) - 0.5 for points in (outlines, hidden))
    return Spots(outlines, scores[is_index][best][cells[:, 0]], hidden)


def _peaks(scores: Numbers, at_least: float) -> Points:
    """Returns the middle of the best cell of each patch that has this score, the highest first."""
    is_high = scores > at_least
    middles = cell_middles(*scores.shape)[is_high][np.argsort(-scores[is_high])]
    return middles[_cells_of_each_index(middles, np.full(len(middles), 3 * CELL))[:MAX_SPOTS, 0]]


def _cells_of_each_index(middles: Points, reach: Numbers) -> Numbers:
    """Returns the three best cells of each group that points at one place. The middles come the best first."""
    waiting, groups = np.arange(len(middles)), []
    while len(waiting):
        is_near = np.linalg.norm(middles[waiting] - middles[waiting[0]], axis=1) <= reach[waiting[0]]
        groups.append(np.resize(waiting[is_near], len(SCALES)))
        waiting = waiting[~is_near]
    return np.array(groups, int).reshape(-1, len(SCALES))
