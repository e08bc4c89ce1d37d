"""Finds cards by their index alone, which is all that shows of one in a fan or under another."""

import cv2
import numpy as np

from pokergrid.vision.arrays import Numbers, Points
from pokergrid.vision.crops import UNIT_SQUARE, Cutter
from pokergrid.vision.runtime import Network

CARD_SIZE = 76
"""The root of a card's area, in the pixels that the spotter sees."""
CELL = 8
INDEX_MIDDLE = (0.1, 0.14)
LONGEST_SIDE = 1280
LEAST_LOGIT = 0
MOST_SPOTS = 120
LEAST_AREA = 0.35


def card_size(corners: Points) -> float:
    return float(np.median([np.sqrt(cv2.contourArea(card.astype(np.float32))) for card in corners]))


def cell_middles(rows: int, columns: int) -> Points:
    return np.stack(np.meshgrid(np.arange(columns), np.arange(rows)), axis=2) * CELL


def spot_indices(spotter: Network, cutter: Cutter, size: float) -> tuple[Points, Numbers]:
    """For each index, its card's likely outline, starting at that corner, and a score. `size` is a typical card's."""
    whole = np.array(cutter.picture.shape[1::-1])
    shrink = max(size / CARD_SIZE, whole.max() / LONGEST_SIDE)
    width, height = np.maximum(whole / shrink, CELL).round().astype(int).tolist()
    answers = spotter(cv2.resize(cutter.at_least(max(width, height)), (width, height))[None])[0]
    logits = np.ascontiguousarray(answers[..., 0])
    is_peak = (logits > LEAST_LOGIT) & (logits == cv2.dilate(logits, np.ones((3, 3), np.uint8)))
    # Unsure which way up a mark is, the spotter answers with a shrunken card.
    is_peak &= answers[..., 3] * answers[..., 6] - answers[..., 4] * answers[..., 5] > LEAST_AREA
    best = np.argsort(-logits[is_peak])[:MOST_SPOTS]
    offset, across, down = (answers[is_peak][best, 1:] * CARD_SIZE).reshape(-1, 3, 2).swapaxes(0, 1)
    middles = cell_middles(*logits.shape)[is_peak][best] + offset
    outlines = middles[:, None] + (UNIT_SQUARE - INDEX_MIDDLE) @ np.stack([across, down], axis=1)
    return (outlines + 0.5) * whole / (width, height) - 0.5, 1 / (1 + np.exp(-logits[is_peak][best]))
