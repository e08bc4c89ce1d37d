"""Looks at each card three times: at one index, at the other, and at the whole face."""

import numpy as np

from pokergrid.vision.arrays import Numbers, Pixels, Points
from pokergrid.vision.crops import FACE, INDEX, Cutter, turned
from pokergrid.vision.reading import NAMES, WITNESSES
from pokergrid.vision.runtime import Network, Networks

FEATURES = 128


def testimony(networks: Networks, cutter: Cutter, corners: Points) -> tuple[Numbers, Numbers]:
    """The evidence, as a `Reading` holds it, and the looks behind it, shaped (cards, 3, `FEATURES`)."""
    if not len(corners):
        return np.zeros((0, WITNESSES, len(NAMES))), np.zeros((0, WITNESSES, FEATURES))
    indices = _ask(networks.index, cutter.cut_all(np.concatenate([corners, turned(corners, 2)]), INDEX))
    faces = _ask(networks.face, cutter.cut_all(corners, FACE))
    evidence, looks = (np.stack([*np.split(ends, 2), face], axis=1) for ends, face in zip(indices, faces, strict=True))
    return evidence, looks


def softmax(logits: Numbers) -> Numbers:
    odds = np.exp(logits - logits.max(-1, keepdims=True))
    return odds / odds.sum(-1, keepdims=True)


def _ask(network: Network, crops: Pixels) -> tuple[Numbers, Numbers]:
    logits, looks = network.outputs(crops)
    return softmax(logits[:, [network.classes.index(name) for name in NAMES]]), looks
