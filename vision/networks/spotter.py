"""Finds cards by their index alone, which is all that shows of one in a fan or under another."""

import numpy as np

from pokergrid.vision.arrays import Numbers, Points, sigmoid
from pokergrid.vision.layout.polygons import INDEX_MIDDLE, UNIT_SQUARE
from pokergrid.vision.networks.model import Model
from pokergrid.vision.photo.crops import Cropper

CARD_SIZE = 76
"""The root of a card's area, in the pixels that the spotter sees."""
CELL = 8
LONGEST_SIDE = 1280
MAX_SPOTS = 120


def cell_middles(rows: int, columns: int) -> Points:
    return np.stack(np.meshgrid(np.arange(columns), np.arange(rows)), axis=2) * CELL


def spot_indices(model: Model, cropper: Cropper, size: float) -> tuple[Points, Numbers]:
    """Returns, for each index, its card's outline from that corner, and a score. `size` is from `card_size`."""
    whole = np.array(cropper.picture.shape[1::-1])
    shrink = max(size / CARD_SIZE, whole.max() / LONGEST_SIDE)
    width, height = np.maximum(whole / shrink, CELL).round().astype(int).tolist()
    picture = model.backend.resize(cropper.at_least(max(width, height)), (width, height), False)
    answers = model.spotter.outputs(picture[None])[0][0]
    logits = answers[..., 0]
    highest_near = np.lib.stride_tricks.sliding_window_view(np.pad(logits, 1, "edge"), (3, 3)).max((2, 3))
    is_peak = (sigmoid(logits) > model.thresholds.min_spot_score) & (logits == highest_near)
    is_peak &= answers[..., 3] * answers[..., 6] - answers[..., 4] * answers[..., 5] > model.thresholds.min_spot_area
    best = np.argsort(-logits[is_peak])[:MAX_SPOTS]
    offset, across, down = (answers[is_peak][best, 1:] * CARD_SIZE).reshape(-1, 3, 2).swapaxes(0, 1)
    middles = cell_middles(*logits.shape)[is_peak][best] + offset
    outlines = middles[:, None] + (UNIT_SQUARE - INDEX_MIDDLE) @ np.stack([across, down], axis=1)
    return (outlines + 0.5) * whole / (width, height) - 0.5, sigmoid(logits[is_peak][best])
