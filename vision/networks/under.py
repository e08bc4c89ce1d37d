"""Looks just outside a card's corners for the edge of another that lies under it."""

import numpy as np

from pokergrid.vision.arrays import Numbers, Points, sigmoid
from pokergrid.vision.layout.polygons import both_ends
from pokergrid.vision.networks.model import Model
from pokergrid.vision.photo.crops import CORNER, Cropper


def look_under(model: Model, cropper: Cropper, corners: Points) -> tuple[Numbers, Numbers]:
    """Returns, each shaped (cards, 2 ends), the probabilities of a card under it, and of one whose index is hidden."""
    crops = cropper.crop_all(both_ends(corners).reshape(-1, 4, 2), CORNER)
    any_card, hidden_card = np.moveaxis(sigmoid(model.under.outputs(crops)[0]).reshape(-1, 2, 2), 2, 0)
    return any_card, hidden_card
