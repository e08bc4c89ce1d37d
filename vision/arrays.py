"""Names for the arrays that pass between the steps of the reader."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[Any]
"""An RGB picture, uint8, shaped (height, width, 3); or a batch of them."""

Points = NDArray[Any]
"""Float (x, y) pairs in the last axis. A card's four corners run clockwise, from an index corner along a short side."""

Numbers = NDArray[Any]


def softmax(logits: Numbers) -> Numbers:
    """Returns probabilities along the last axis."""
    odds = np.exp(logits - logits.max(-1, keepdims=True))
    return odds / odds.sum(-1, keepdims=True)


def sigmoid(logits: Numbers) -> Numbers:
    return (1 + np.tanh(logits / 2)) / 2
