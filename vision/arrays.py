"""Names for the arrays that pass between the steps of the reader."""

from typing import Any

from numpy.typing import NDArray

Pixels = NDArray[Any]
"""An RGB picture, uint8, shaped (height, width, 3); or a batch of them."""

Points = NDArray[Any]
"""Float (x, y) pairs in the last axis. A card's four corners run clockwise, from an index corner along a short side."""

Numbers = NDArray[Any]
