"""One seeded source of every random choice in a scene."""

import colorsys
import random

import cv2
import numpy as np

from pokergrid.vision.arrays import Numbers

Colour = tuple[int, int, int]


class Rng(random.Random):
    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self.arrays = np.random.default_rng(self.getrandbits(64))

    def one_in(self, count: float) -> bool:
        return self.random() * count < 1

    def colour(
        self,
        hue: tuple[float, float] = (0, 1),
        saturation: tuple[float, float] = (0, 1),
        value: tuple[float, float] = (0.05, 1),
    ) -> Colour:
        red, green, blue = colorsys.hsv_to_rgb(self.uniform(*hue) % 1, self.uniform(*saturation), self.uniform(*value))
        return int(red * 255), int(green * 255), int(blue * 255)

    def smooth_noise(self, size: tuple[int, int], cells: tuple[int, int]) -> Numbers:
        """Returns smooth noise with a standard deviation near 1; both arguments are (across, down)."""
        coarse = self.arrays.standard_normal(cells[::-1], np.float32)
        return cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC)
