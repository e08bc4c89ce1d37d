"""Classifies each card three times: by one index, by the other, and by the whole face."""

import numpy as np

from pokergrid.vision.arrays import Numbers, Pixels, Points, softmax
from pokergrid.vision.backend import Network
from pokergrid.vision.layout.polygons import rolled
from pokergrid.vision.networks.model import Model
from pokergrid.vision.photo.crops import FACE, INDEX, Cropper
from pokergrid.vision.reading import NAMES, VIEWS

FEATURES = 128
LETTER_GROUPS = {"V": 1, "B": 2, "В": 2, "H": 2, "D": 3, "R": 3}
"""V is a queen in a deck with B and H, and a jack in one with D and R. Group 0 is any other index.

The Russian В looks just like B, so it is in the same group.
"""
TRAITS = 5
"""What the index network says besides a name: a logit for each letter group, and one for "mirrored"."""


def classify(model: Model, cropper: Cropper, corners: Points) -> tuple[Numbers, Numbers, Numbers]:
    """Returns the evidence, as a `Reading` holds it; each view's features; and each view's trait logits."""
    if not len(corners):
        return np.zeros((0, VIEWS, len(NAMES))), np.zeros((0, VIEWS, FEATURES)), np.zeros((0, VIEWS, TRAITS))
    indices = _predict(model.index, cropper.crop_all(np.concatenate([corners, rolled(corners, 2)]), INDEX))
    faces = _predict(model.face, cropper.crop_all(corners, FACE))
    evidence, features, traits = (
        np.stack([*np.split(ends, 2), face], 1) for ends, face in zip(indices, faces, strict=True)
    )
    return evidence, features, traits


def classify_indices(model: Model, cropper: Cropper, outlines: Points) -> tuple[Numbers, Numbers, Numbers]:
    """Returns the same for lone indices, with each one's three outlines for its views."""
    crops = cropper.crop_all(outlines.reshape(-1, 4, 2), INDEX)
    evidence, features, traits = (part.reshape(len(outlines), VIEWS, -1) for part in _predict(model.index, crops))
    return evidence, features, traits


def _predict(network: Network, crops: Pixels) -> tuple[Numbers, Numbers, Numbers]:
    logits, features, traits = network.outputs(crops)
    return softmax(logits[:, [network.classes.index(name) for name in NAMES]]), features, traits
