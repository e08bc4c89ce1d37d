"""Follows a frame's cards into the next by the detector alone, which takes a quarter of the time of reading them."""

import numpy as np

from pokergrid.vision.arrays import Pixels, Points
from pokergrid.vision.layout.polygons import card_width
from pokergrid.vision.networks.detector import find_boxes
from pokergrid.vision.networks.model import Model
from pokergrid.vision.reading import Reading


def follow(model: Model, before: Reading, picture: Pixels) -> dict[int, Points]:
    """Returns the new outline of each card of a reading that is found again, in the reading's own pixels."""
    boxes, _ = find_boxes(model, picture)
    if not len(boxes) or not len(before):
        return {}
    steps = boxes.mean(1) * before.size[0] / picture.shape[1] - before.corners.mean(1)[:, None]
    steps = steps[np.arange(len(before)), np.linalg.norm(steps, axis=2).argmin(1)]
    is_found = np.linalg.norm(steps - np.median(steps, axis=0), axis=1) < card_width(before.corners) / 2
    return {card: before.corners[card] + steps[card] for card in np.flatnonzero(is_found).tolist()}
