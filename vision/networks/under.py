"""Looks just outside a card's corners for the edge of another that lies under it."""

import numpy as np

from pokergrid.vision.arrays import Numbers, Points, sigmoid
from pokergrid.vision.networks.model import Model
from pokergrid.vision.photo.crops import CORNER, Cropper


def look_under(model: Model, cropper: Cropper, ends: Points) -> tuple[Numbers, Numbers]:
    """Returns, each shaped (cards, 2 ends), the probabilities of a card under it, and of one whose index is hidden.

    `ends` are as `both_ends` gives them.
    """
    crops = cropper.crop_all(ends.reshape(-1, 4, 2), CORNER)
    any_card, hidden_card = np.moveaxis(sigmoid(model.under.outputs(crops)[0]).reshape(-1, 2, 2), 2, 0)
    return any_card, hidden_card
