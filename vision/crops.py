"""Cuts cards out of a picture for the small networks. Training cuts with the same code."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike

from pokergrid.vision.arrays import Pixels, Points

UNIT_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)

BACK = "BACK"
NOTHING = "NONE"
"""The readers' class for a crop that shows no card, or only another card lying on top."""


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
FACE = Window(-0.06, -0.05, 1.06, 1.05, 64, 80)


class Cutter:
    """Keeps a picture at halving sizes, so that a large card is never shrunk by sampling alone."""

    def __init__(self, picture: Pixels) -> None:
        self.picture = picture
        self._levels = [picture]

    def at_least(self, long_side: int) -> Pixels:
        """The smallest copy whose long side is no shorter than this."""
        return self._level(int(np.log2(max(1, max(self._levels[0].shape) / long_side))))

    def cut(self, corners: Points, window: Window) -> Pixels:
        target = window.card_corners
        source = corners.astype(np.float32)
        shrink = np.sqrt(cv2.contourArea(source) / cv2.contourArea(target))
        level = int(np.log2(max(1, shrink * 1.3)))
        to_picture = cv2.getPerspectiveTransform(target, (source + 0.5) / 2**level - 0.5)
        return cv2.warpPerspective(
            self._level(level),
            to_picture,
            (window.width, window.height),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderValue=(114, 114, 114),
        )

    def cut_all(self, cards: Points, window: Window) -> Pixels:
        return np.stack([self.cut(corners, window) for corners in cards])

    def _level(self, level: int) -> Pixels:
        while len(self._levels) <= level and min(self._levels[-1].shape[:2]) > 1:
            last = self._levels[-1]
            height, width = last.shape[0] // 2, last.shape[1] // 2
            self._levels.append(cv2.resize(last[: height * 2, : width * 2], (width, height)))
        return self._levels[min(level, len(self._levels) - 1)]


def turned(corners: Points, quarters: int) -> Points:
    """The same outline, starting so many corners further round."""
    return corners[..., (np.arange(4) + quarters) % 4, :]


def from_card(corners: Points, points: Points) -> Points:
    """Takes points given in card widths and heights to the picture."""
    homography = cv2.getPerspectiveTransform(UNIT_SQUARE, corners.astype(np.float32))
    return cv2.perspectiveTransform(points.astype(np.float32)[None], homography)[0]


def to_card(corners: Points, points: Points) -> Points:
    homography = cv2.getPerspectiveTransform(corners.astype(np.float32), UNIT_SQUARE)
    return cv2.perspectiveTransform(points.astype(np.float32)[None], homography)[0]


def box_corners(*box: ArrayLike) -> Points:
    """Four corners, a short side first, from x, y, width, height and radians: five numbers, or five arrays."""
    x, y, width, height, radians = (np.asarray(part, float)[..., None] for part in box)
    across, down = (UNIT_SQUARE[:, 0] - 0.5) * width, (UNIT_SQUARE[:, 1] - 0.5) * height
    cos, sin = np.cos(radians), np.sin(radians)
    corners = np.stack([x + across * cos - down * sin, y + across * sin + down * cos], axis=-1)
    return np.where((width > height)[..., None], turned(corners, 1), corners)
