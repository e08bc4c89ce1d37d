"""Hands and thumbs, as RGBA pictures with the fingertips at the top. Lengths are in card widths."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from pokergrid.models.training.scenes.rng import Rng
from pokergrid.vision.arrays import Pixels

PIXELS_A_CARD = 64
Point = tuple[float, float]


class Limb(NamedTuple):
    start: Point
    end: Point
    radius: float
    has_nail: bool = False


def thumb(rng: Rng) -> tuple[Pixels, tuple[float, float]]:
    """Returns a thumb and its size."""
    width, length = rng.uniform(0.3, 0.45), rng.uniform(0.6, 1.3)
    limb = Limb((width / 2, length), (width / 2, width / 2), width * 0.48, not rng.one_in(5))
    return _draw(rng, [limb], (width, length), zoom=2.5), (width, length)


def hand(rng: Rng) -> tuple[Pixels, tuple[float, float]]:
    """Returns the back of a hand with its forearm, and its size. The longest finger ends at the middle of the top."""
    size, spread, radius = (3.2, 6.0), rng.uniform(0.02, 0.24), rng.uniform(0.12, 0.16)
    limbs = [Limb((1.6, 6), (1.6, 3.1), rng.uniform(0.42, 0.52))]
    for place, length in zip((-1, 0, 1, 2), (1.2, 1.35, 1.25, 0.95), strict=True):
        knuckle, angle = (1.6 + place * 0.31, 1.52 + abs(place) * 0.07), place * spread + rng.gauss(0, 0.03)
        length *= 1 if place == 0 or not rng.one_in(4) else rng.uniform(0.3, 0.9)
        tip = (knuckle[0] + math.sin(angle) * length, knuckle[1] - math.cos(angle) * length)
        limbs += [Limb((1.55 + place * 0.12, 2.9), knuckle, 0.23), Limb(knuckle, tip, radius, length > 0.8)]
    joint = (rng.uniform(0.85, 1.05), 2.25)
    limbs += [Limb((1.45, 2.9), joint, 0.24), Limb(joint, (rng.uniform(0.3, 0.95), 1.6), radius * 1.2, True)]
    picture = _draw(rng, limbs, size)
    if rng.one_in(2):
        sleeve = picture[round(rng.uniform(3.2, 5) * PIXELS_A_CARD) :, :, :3]
        sleeve[:] = (sleeve.mean(2, keepdims=True) / (int(sleeve.max()) + 1) * rng.colour()).astype(np.uint8)
    return (picture[:, ::-1].copy() if rng.one_in(2) else picture), size


def _draw(rng: Rng, limbs: list[Limb], size: tuple[float, float], zoom: float = 1) -> Pixels:
    """Returns the limbs as rounded skin, lit from one side."""
    scale = PIXELS_A_CARD * zoom
    width, height = (round(side * scale) for side in size)
    mask, nails, creases = (np.zeros((height, width), np.uint8) for _ in range(3))
    for limb in limbs:
        start, end = np.multiply(limb.start, scale), np.multiply(limb.end, scale)
        radius = limb.radius * scale
        cv2.line(mask, start.astype(int).tolist(), end.astype(int).tolist(), 255, round(2 * radius))
        if limb.has_nail:
            along = (end - start) / np.linalg.norm(end - start)
            ends = [(end + along * radius * share).astype(int).tolist() for share in (-0.5, 0.25)]
            cv2.line(nails, ends[0], ends[1], 255, round(radius * 1.15))
            for share in (0.35, 0.4, 0.45, 0.68, 0.72):
                middle, across = start + (end - start) * share, along[::-1] * (1, -1) * radius * 0.6
                cv2.line(creases, (middle - across).astype(int).tolist(), (middle + across).astype(int).tolist(), 255)
    depth = cv2.distanceTransform(np.pad(mask, ((1, 0), (1, 1))), cv2.DIST_L2, 3)[1:, 1:-1] / (0.17 * scale)
    bulge = cv2.GaussianBlur(np.sqrt(1 - (1 - depth.clip(0, 1)) ** 2), (0, 0), zoom)
    down, across = np.gradient(bulge * 0.17 * scale)
    slope = (down * rng.gauss(0, 0.15) + across * rng.gauss(0, 0.15)).clip(-0.3, 0.3)
    shade = 1 - (1 - bulge) * rng.uniform(0.15, 0.7) + slope + rng.smooth_noise((width, height), (9, 16)) * 0.04
    shade -= cv2.blur(creases, (2, 2)) / 255 * rng.uniform(0, 0.3)
    skin = np.array(rng.colour((0, 0.09), (0.18, 0.65), (0.3, 1)))
    nail = np.array(rng.colour() if rng.one_in(8) else rng.colour((-0.02, 0.06), (0.1, 0.35), (0.65, 1)))
    nail_share = cv2.blur(nails, (3, 3))[..., None] / 255 * rng.uniform(0.3, 1)
    # Skin reddens in its own shadow.
    colours = (skin * (1 - nail_share) + nail * nail_share) * shade.clip(0.05)[..., None] ** np.array([0.8, 1.1, 1.2])
    return np.dstack([colours.clip(0, 255).astype(np.uint8), cv2.blur(mask, (2, 2))])
