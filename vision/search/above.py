"""Looks for further cards in a view from above, where far ones are as large as near ones."""

import numpy as np

from pokergrid.vision.layout.perspective import tilt_degrees, to_table
from pokergrid.vision.layout.polygons import UNIT_SQUARE, transform
from pokergrid.vision.naming.candidates import Candidates
from pokergrid.vision.networks.detector import find_boxes
from pokergrid.vision.networks.model import Model
from pokergrid.vision.photo.crops import Cropper, Window
from pokergrid.vision.search.examine import with_boxes

PIXELS_A_CARD = 30
LONGEST_SIDE = 768
REACH = 11
"""In card widths, beyond the known cards: room for the middle cards and another grid."""


def look_from_above(model: Model, cropper: Cropper, cards: Candidates) -> Candidates:
    """Returns the cards with any more that the detector finds once the known ones have given the scale and slant."""
    if not len(known := cards.corners[cards.is_known]):
        return cards
    if cards.is_plain_grid and tilt_degrees(known) < model.thresholds.slanted:
        return cards
    flat = transform(flatten := to_table(known), known).reshape(-1, 2)
    # The photo may reach the horizon, so the view's edges come from points that lie near the cards.
    lattice = np.stack(np.meshgrid(*[np.linspace(0, 1, 24)] * 2), 2).reshape(-1, 2) * cropper.picture.shape[1::-1]
    points = transform(flatten, lattice[lattice @ flatten[2, :2] + flatten[2, 2] > 0])
    points = np.vstack([flat, points[((points > flat.min(0) - REACH) & (points < flat.max(0) + REACH)).all(1)]])
    low, extent = points.min(0), np.ptp(points, axis=0)
    scale = min(PIXELS_A_CARD, LONGEST_SIDE / extent.max())
    middle, to_picture = flat.mean(0), np.linalg.inv(flatten)
    window = Window(*(low - middle), *(low + extent - middle), *(extent * scale).round().astype(int).tolist())
    view = cropper.crop(transform(to_picture, middle + UNIT_SQUARE), window)
    boxes = find_boxes(model, view, max(view.shape))[0]
    return with_boxes(model, cropper, cards, transform(to_picture, boxes / scale + low))
