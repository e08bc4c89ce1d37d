"""Classifies each card three times: by one index, by the other, and by the whole face."""

import numpy as np

from pokergrid.vision.arrays import Numbers, Pixels, Points, softmax
from pokergrid.vision.layout.polygons import rolled
from pokergrid.vision.networks.runtime import Model, Network
from pokergrid.vision.photo.crops import FACE, INDEX, Cropper
from pokergrid.vision.reading import NAMES, VIEWS

FEATURES = 128


def classify(model: Model, cropper: Cropper, corners: Points) -> tuple[Numbers, Numbers]:
    """Returns the evidence, as a `Reading` holds it, and the features behind it, shaped (cards, 3, `FEATURES`)."""
    if not len(corners):
        return np.zeros((0, VIEWS, len(NAMES))), np.zeros((0, VIEWS, FEATURES))
    indices = _predict(model.index, cropper.crop_all(np.concatenate([corners, rolled(corners, 2)]), INDEX))
    faces = _predict(model.face, cropper.crop_all(corners, FACE))
    evidence, features = (
        np.stack([*np.split(ends, 2), face], axis=1) for ends, face in zip(indices, faces, strict=True)
    )
    return evidence, features


def _predict(network: Network, crops: Pixels) -> tuple[Numbers, Numbers]:
    logits, features = network.outputs(crops)
    return softmax(logits[:, [network.classes.index(name) for name in NAMES]]), features
