"""Lays a table top, cards and other things into a picture."""

import cv2
import numpy as np

from pokergrid.models.training.scenes.layouts import Spot
from pokergrid.models.training.scenes.rng import Rng
from pokergrid.vision.arrays import Numbers, Pixels, Points
from pokergrid.vision.layout.polygons import UNIT_SQUARE, from_card, transform

PADDING = 0.08
"""Clear room round a pasted picture, as a share of its size, for its shadow and its bow."""


def bare_table(rng: Rng, view: Numbers, size: tuple[int, int], subject: Points, table: Pixels, floor: Pixels) -> Pixels:
    def spread(texture: Pixels) -> Pixels:
        covers = rng.choice([rng.uniform(1.5, 5), rng.uniform(3, 14)])
        spot = Spot(rng.uniform(-5, 5), rng.uniform(-5, 5), rng.choice([0, 90, rng.uniform(0, 360)]))
        corners = cv2.getPerspectiveTransform(
            (UNIT_SQUARE * texture.shape[1::-1]).astype(np.float32), spot.corners(covers, covers).astype(np.float32)
        )
        return cv2.warpPerspective(texture, view @ corners, size, borderMode=cv2.BORDER_REFLECT)

    if not rng.one_in(4):
        return spread(table)
    low, high = subject.min(0) - rng.arrays.uniform(0.2, 2, 2), subject.max(0) + rng.arrays.uniform(0.2, 2, 2)
    top = np.zeros(size[::-1], np.uint8)
    cv2.fillConvexPoly(top, transform(view, low + UNIT_SQUARE * (high - low)).astype(np.int32), 255)
    return cv2.copyTo(spread(table), top, spread(floor))


def padded(thing: Pixels) -> Pixels:
    y, x = (round(side * PADDING) for side in thing.shape[:2])
    wider = cv2.copyMakeBorder(thing, y, y, x, x, cv2.BORDER_REPLICATE)
    wider[:y, :, 3] = wider[-y:, :, 3] = wider[:, :x, 3] = wider[:, -x:, 3] = 0
    return wider


def card_picture(rng: Rng, face: Pixels, quad: Points, rounding: float, bow: float, wear: bool) -> Pixels:
    """Returns the face as an RGBA card with padding, at about the size that it will have in the picture."""
    sides = np.linalg.norm(quad[[1, 3]] - quad[0], axis=1) * 1.25
    # Multiples of 25 keep the padding a whole number of pixels.
    width, height = (np.clip(np.round(sides / 25), 1, (10, 14)) * 25).astype(int).tolist()
    card = cv2.cvtColor(cv2.resize(face, (width, height), interpolation=cv2.INTER_AREA), cv2.COLOR_RGB2RGBA)
    grime = 1 - np.abs(rng.smooth_noise((width, height), (6, 8)))[..., None] * 0.08 if wear else 1
    card[..., :3] = cv2.convertScaleAbs(card[..., :3] * grime, alpha=rng.uniform(0.93, 1))
    radius = max(2, round(width * rounding))
    steps = np.arange(radius, 0, -1) - 0.5
    corner = (np.clip(radius + 0.5 - np.hypot(steps[:, None], steps), 0, 1) * 255).astype(np.uint8)
    for flipped in (card, card[::-1], card[:, ::-1], card[::-1, ::-1]):
        flipped[:radius, :radius, 3] = corner
    card = padded(card)
    if not bow:
        return card
    x, y = np.meshgrid(*(np.arange(side, dtype=np.float32) for side in card.shape[1::-1]))
    arch_y, arch_x = (
        np.sin((along / side - PADDING) * np.pi) * rng.gauss(0, bow) * width
        for along, side in ((y[:, :1], height), (x[:1], width))
    )
    return cv2.remap(card, x + arch_y, y + arch_x / 2, cv2.INTER_LINEAR)


def paste(
    picture: Pixels, owners: Pixels, owner: int, thing: Pixels, corners: Points, shadow: tuple[float, float, float]
) -> None:
    """Draws a padded RGBA picture and its shadow, and records in `owners` which pixels it covers."""
    outer = from_card(corners, UNIT_SQUARE * (1 + 2 * PADDING) - PADDING)
    left, top = np.maximum(outer.min(0), 0).astype(int)
    right, bottom = np.minimum(outer.max(0) + 1, picture.shape[1::-1]).astype(int)
    if right <= left or bottom <= top or not cv2.isContourConvex(outer):
        return
    size = (int(right - left), int(bottom - top))
    frame = (UNIT_SQUARE * thing.shape[1::-1] - 0.5).astype(np.float32)
    warped = cv2.warpPerspective(
        thing, cv2.getPerspectiveTransform(frame, (outer - (left, top)).astype(np.float32)), size
    )
    alpha = warped[..., 3].astype(np.float32) / 255
    width = float(np.linalg.norm(corners[1] - corners[0]))
    softness = 3 + 2 * int(width / 90)
    cast = cv2.warpAffine(alpha, np.array([[1, 0, shadow[0] * width], [0, 1, shadow[1] * width]]), size)
    dimmed = cv2.convertScaleAbs(1 - cv2.blur(cast, (softness, softness)) * shadow[2], alpha=255)
    area = picture[top:bottom, left:right]
    beneath = cv2.multiply(area, cv2.cvtColor(dimmed, cv2.COLOR_GRAY2RGB), scale=1 / 255)
    area[:] = cv2.blendLinear(cv2.cvtColor(warped, cv2.COLOR_RGBA2RGB), beneath, alpha, 1 - alpha)
    owners[top:bottom, left:right][alpha > 0.5] = owner
