"""Suit signs of many shapes, and where they sit on a number card."""

import numpy as np
from PIL import Image, ImageDraw

from pokergrid.models.training.scenes.lettering import installed_fonts, word_mask
from pokergrid.models.training.scenes.rng import Rng
from pokergrid.scoring.cards import Suit
from pokergrid.vision.arrays import Points

_FOUR = [(x, y) for x in (-1, 1) for y in (-1.0, 1.0)]
_SIX = [*_FOUR, (-1, 0), (1, 0)]
_EIGHT = [*_FOUR, *((x, y / 3) for x, y in _FOUR)]
PLACES: dict[int, list[tuple[int, float]]] = {
    2: [(0, -1), (0, 1)],
    3: [(0, -1), (0, 0), (0, 1)],
    4: _FOUR,
    5: [*_FOUR, (0, 0)],
    6: _SIX,
    7: [*_SIX, (0, -0.5)],
    8: [*_SIX, (0, -0.5), (0, 0.5)],
    9: [*_EIGHT, (0, 0)],
    10: [*_EIGHT, (0, -2 / 3), (0, 2 / 3)],
}
SIZE = 128


def pip_masks(rng: Rng) -> dict[Suit, Image.Image]:
    fonts = installed_fonts().with_suits
    if fonts and rng.one_in(4):
        font = rng.choice(fonts)
        return {suit: word_mask(suit.symbol, font) for suit in Suit}
    shapes = {
        Suit.SPADES: [_heart(rng) * (1, -0.8) - (0, 0.2), _stem(rng)],
        Suit.HEARTS: [_heart(rng)],
        Suit.DIAMONDS: [_diamond(rng)],
        Suit.CLUBS: [*_leaves(rng), _stem(rng)],
    }
    return {suit: _fill(outlines) for suit, outlines in shapes.items()}


def _fill(outlines: list[Points]) -> Image.Image:
    mask = Image.new("L", (SIZE, SIZE))
    for outline in outlines:
        ImageDraw.Draw(mask).polygon(((outline / 2.4 + 0.5) * SIZE).ravel().tolist(), 255)
    return mask.crop(mask.getbbox())


def _curve(*controls: tuple[float, float]) -> Points:
    t = np.linspace(0, 1, 14)[:, None]
    a, b, c, d = np.array(controls)
    return (1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t**2 * c + t**3 * d


def _mirrored(*curves: Points) -> Points:
    half = np.vstack(curves)
    return np.vstack([half, half[::-1] * (-1, 1)])


def _heart(rng: Rng) -> Points:
    cleft, widest = rng.uniform(-0.65, -0.35), rng.uniform(-0.5, -0.3)
    lobe = _curve((0, cleft), (rng.uniform(0.05, 0.25), -1.2), (1, -1.15), (1, widest))
    flank = _curve((1, widest), (1, widest + 0.45), (rng.uniform(0.15, 0.5), rng.uniform(0.3, 0.55)), (0, 1))
    return _mirrored(lobe, flank)


def _diamond(rng: Rng) -> Points:
    hollow = rng.uniform(-0.01, 0.11)
    edge = _curve((0, -1), (1 / 3 - hollow, -2 / 3 + hollow), (2 / 3 - hollow, -1 / 3 + hollow), (1, 0))
    return _mirrored(edge, edge[::-1] * (1, -1))


def _stem(rng: Rng) -> Points:
    neck, foot = rng.uniform(0.03, 0.11), rng.uniform(0.2, 0.5)
    return _mirrored(_curve((neck, -0.2), (neck, 0.5), (neck * 1.5, 0.85), (foot, 1)))


def _leaves(rng: Rng) -> list[Points]:
    radius, low = rng.uniform(0.39, 0.49), rng.uniform(0.1, 0.28)
    angles = np.linspace(0, 2 * np.pi, 28)
    circle = np.stack([np.cos(angles), np.sin(angles)], 1)
    centres = np.array([(0, radius - 1), (radius - 1, low), (1 - radius, low)])
    return [*(circle * radius + centre for centre in centres), circle * rng.uniform(0.2, 0.3)]
