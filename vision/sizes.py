"""A decoded photo, and how far it is reduced."""

from collections.abc import Sequence
from dataclasses import dataclass

from pokergrid.vision.arrays import Pixels

WORKING_SIDE = 2000


@dataclass(frozen=True)
class Photo:
    pixels: Pixels
    size: tuple[int, int]
    """(width, height) of the upright photo before it was reduced."""

    @property
    def reduction(self) -> float:
        return max(self.size) / max(self.pixels.shape[:2])


def stretch(size: Sequence[int]) -> float:
    """Returns how much longer than usual a panorama must stay, for its cards to keep their size; 1 for other photos."""
    return min(max(1, max(size) / min(size) / 1.8), 5)
