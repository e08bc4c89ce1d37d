"""Crops cards from a picture for the small networks, in training and in use."""

from dataclasses import dataclass

import numpy as np

from pokergrid.vision.arrays import Pixels, Points
from pokergrid.vision.backend import Backend
from pokergrid.vision.layout.polygons import UNIT_SQUARE, area

GREY = 114
"""What the networks see beyond the edge of a picture."""


@dataclass(frozen=True)
class Window:
    """The part of a card that a network sees, in card widths and heights, and its size in pixels."""

    left: float
    top: float
    right: float
    bottom: float
    width: int
    height: int

    @property
    def card_corners(self) -> Points:
        """Where the card's own corners fall in the crop."""
        scale = (self.width / (self.right - self.left), self.height / (self.bottom - self.top))
        return ((UNIT_SQUARE - (self.left, self.top)) * scale - 0.5).astype(np.float32)


SURROUNDINGS = Window(-0.3, -0.3, 1.3, 1.3, 96, 96)
INDEX = Window(-0.12, -0.09, 0.52, 0.47, 80, 96)
CORNER = Window(-0.42, -0.3, 0.38, 0.38, 80, 96)
FACE = Window(-0.06, -0.05, 1.06, 1.05, 64, 80)


class Cropper:
    """Crops from a pyramid of the picture, so that large cards are reduced without aliasing."""

    def __init__(self, picture: Pixels, backend: Backend) -> None:
        self.picture, self._backend = picture, backend
        self._levels = [picture]

    def at_least(self, long_side: int) -> Pixels:
        """Returns the smallest level of the pyramid whose long side is no shorter than this."""
        return self._level(int(np.log2(max(1, max(self._levels[0].shape) / long_side))))

    def crop(self, corners: Points, window: Window) -> Pixels:
        return self.crop_all(corners[None], window)[0]

    def crop_all(self, cards: Points, window: Window) -> Pixels:
        """Returns the window of each card, seen from above, shaped (cards, height, width, 3)."""
        target, size = window.card_corners, (window.width, window.height)
        levels = np.log2(np.maximum(1, np.sqrt(area(cards) / area(target)) * 1.3)).astype(int)
        sources = ((cards + 0.5) / 2 ** levels[:, None, None] - 0.5).astype(np.float32, order="C")
        return self._backend.warp([self._level(level) for level in levels.tolist()], sources, target, size, GREY)

    def _level(self, level: int) -> Pixels:
        while len(self._levels) <= level and min(self._levels[-1].shape[:2]) > 1:
            last = self._levels[-1]
            height, width = last.shape[0] // 2, last.shape[1] // 2
            self._levels.append(self._backend.resize(last[: height * 2, : width * 2], (width, height), False))
        return self._levels[min(level, len(self._levels) - 1)]
