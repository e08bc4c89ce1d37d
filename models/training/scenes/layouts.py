"""How people lay cards on a table. Lengths are in card widths."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from pokergrid.models.training.scenes.rng import Rng
from pokergrid.vision.arrays import Points
from pokergrid.vision.layout.polygons import UNIT_SQUARE


@dataclass(frozen=True)
class Spot:
    x: float
    y: float
    degrees: float = 0
    cell: tuple[int, int, int] | None = None
    """(grid, row, column), for a card that is part of a grid."""

    def corners(self, width: float, height: float) -> Points:
        cos, sin = math.cos(math.radians(self.degrees)), math.sin(math.radians(self.degrees))
        return (UNIT_SQUARE - 0.5) * (width, height) @ np.array([[cos, sin], [-sin, cos]]) + (self.x, self.y)


Layout = Callable[[Rng, float], list[Spot]]
"""Takes the card's height and gives the spots, the lowest card first."""


def _lattice(rng: Rng, height: float, rows: int, columns: int, grid: int = 0, left: float = 0) -> list[Spot]:
    touching = rng.one_in(4)
    gaps = [rng.uniform(-0.03, 0.05) if touching else rng.uniform(0.06, 0.45) for _ in range(2)]
    mess = rng.choice([0.3, 0.6, 1, 1, 2.2]) * (0.5 if touching else 1)
    spots = []
    for row in range(rows):
        drift = rng.gauss(0, 0.04 * mess)
        for column in range(columns):
            x = left + drift + column * (1 + gaps[0]) + rng.gauss(0, 0.03 * mess)
            y = row * (height + gaps[1]) + rng.gauss(0, 0.035 * mess)
            spots.append(Spot(x, y, rng.gauss(0, 3 * mess), (grid, row, column)))
    rng.shuffle(spots)
    return spots


def _communal_pair(rng: Rng, height: float, x: float, spots: list[Spot]) -> list[Spot]:
    y = rng.uniform(0.2, 0.6) * max(spot.y for spot in spots)
    degrees = rng.choice([0, 0, 90])
    return [Spot(x, y + step * (height + 0.2), degrees + rng.gauss(0, 8)) for step in range(2)]


def one_grid(rng: Rng, height: float) -> list[Spot]:
    spots = _lattice(rng, height, 5, 5)
    if rng.one_in(3):
        spots += _communal_pair(rng, height, max(spot.x for spot in spots) + rng.uniform(1.35, 2.2), spots)
    return spots[rng.randint(1, 2) :] if rng.one_in(8) else spots


def two_grids(rng: Rng, height: float) -> list[Spot]:
    first = _lattice(rng, height, 5, 5)
    edge, has_pair = max(spot.x for spot in first), not rng.one_in(3)
    space = rng.uniform(3, 4.2) if has_pair else rng.uniform(1.5, 2.8)
    spots = first + _lattice(rng, height, 5, 5, grid=1, left=edge + space)
    if has_pair:
        spots += _communal_pair(rng, height, edge + space / 2, first)
    if rng.one_in(2):
        return spots
    # Facing players: the same plan with the table's axes exchanged.
    return [Spot(spot.y / height, spot.x * height, spot.degrees, _transposed(spot.cell)) for spot in spots]


def _transposed(cell: tuple[int, int, int] | None) -> tuple[int, int, int] | None:
    return (cell[0], cell[2], cell[1]) if cell else None


def any_lattice(rng: Rng, height: float) -> list[Spot]:
    rows = rng.choice([1, 1, 2, 2, 2, 3, 3, 4, 5])
    return _lattice(rng, height, rows, rng.randint(2, 13 if rows > 3 else rng.choice([3, 7])))


def scattered(rng: Rng, height: float) -> list[Spot]:
    count = rng.choice([1, 2, 3, 4, 4, 5, 5, 6, 8, 14])
    reach = math.sqrt(count) * rng.uniform(0.6, 1.3)
    apart = height * (0.65 if rng.one_in(4) else 1.1)
    twist = rng.choice([12, 180])
    spots: list[Spot] = []
    for _ in range(count * 8):
        spot = Spot(rng.uniform(-reach, reach), rng.uniform(-reach, reach) * 0.8, rng.uniform(-twist, twist))
        if len(spots) < count and all(math.hypot(spot.x - other.x, spot.y - other.y) > apart for other in spots):
            spots.append(spot)
    return spots


def fanned(rng: Rng, height: float) -> list[Spot]:
    """A hand spread so that each card shows its index."""
    count, turn = rng.randint(2, 5), rng.choice([0, rng.uniform(5, 18), rng.uniform(10, 26)])
    slide = rng.uniform(0.02, 0.3) if turn > 10 else rng.uniform(0.18, 0.8)
    return _fan(rng, height, count, turn, slide)


def _fan(rng: Rng, height: float, count: int, turn: float, slide: float, mess: float = 1) -> list[Spot]:
    spots = []
    for place in np.arange(count) - (count - 1) / 2:
        angle = math.radians(place * turn)
        x, y = place * slide + math.sin(angle) * height * 0.6, -math.cos(angle) * height * 0.6
        x, y = x + rng.gauss(0, 0.02 * mess), y + rng.gauss(0, 0.04 * mess)
        spots.append(Spot(x, y, place * turn + rng.gauss(0, 2 * mess)))
    return spots


def long_fan(rng: Rng, height: float) -> list[Spot]:
    """Up to a whole suit, with little more than each index showing."""
    count, turn = rng.randint(4, 13), rng.uniform(2, 8)
    slide = rng.uniform(0.16, 0.27) - math.radians(turn) * height * 0.95
    return _fan(rng, height, count, turn, slide, mess=0.4)


def long_fan_leftwards(rng: Rng, height: float) -> list[Spot]:
    """A fan that shows right-hand corners, which only a deck with four indices allows."""
    return [Spot(-spot.x, spot.y, -spot.degrees) for spot in rng.choice([fanned, long_fan])(rng, height)]


def tight_fan(rng: Rng, height: float) -> list[Spot]:
    """A hand with one more card, which lies so close under another that its index is hidden."""
    spots = fanned(rng, height)[:4]
    place = rng.randrange(len(spots))
    top, slide, turn = spots[place], rng.uniform(0.02, 0.09), rng.uniform(-1, 3)
    angle = math.radians(top.degrees)
    x, y = top.x - slide * math.cos(angle), top.y - slide * math.sin(angle)
    return [*spots[:place], Spot(x, y + rng.gauss(0, 0.03), top.degrees - turn), *spots[place:]]


def with_strays(layout: Layout, count: int, rng: Rng, height: float) -> list[Spot]:
    """The layout with further cards, each dropped on one of its own."""
    spots = layout(rng, height)
    for under in rng.sample(spots, min(len(spots), count)):
        slide, angle = rng.uniform(0.06, 0.4), rng.uniform(0, 2 * math.pi)
        x, y = under.x + slide * math.cos(angle), under.y + slide * math.sin(angle)
        spots.append(Spot(x, y, under.degrees + rng.gauss(0, 8)))
    return spots


def dealt_pairs(rng: Rng, height: float) -> list[Spot]:
    """Loose cards, some of them lying on another whose index still shows."""
    spots = []
    for spot in scattered(rng, height)[:8]:
        spots.append(spot)
        if rng.one_in(2):
            slide, angle = rng.uniform(0.08, 0.6), math.radians(spot.degrees)
            x, y = spot.x + slide * math.cos(angle), spot.y + slide * math.sin(angle)
            spots.append(Spot(x, y, spot.degrees + rng.uniform(0, 36)))
    return spots


def shingled(rng: Rng, height: float) -> list[Spot]:
    """Rows in which each card lies on the one before, and each row on the row above."""
    rows, columns = rng.choice([1, 2, 3, 4, 5]), rng.randint(4, 10)
    slide, drop, mess = rng.uniform(0.24, 0.55), rng.uniform(0.42, 0.8), rng.choice([0.4, 1, 2])
    return [
        Spot(
            column * slide + rng.gauss(0, 0.025 * mess), row * drop + rng.gauss(0, 0.04 * mess), rng.gauss(0, 4 * mess)
        )
        for row in range(rows)
        for column in range(columns)
    ]


def cascades(rng: Rng, height: float) -> list[Spot]:
    """Columns as in patience, in which each card shows its top edge."""
    step, drop = rng.uniform(1.15, 1.6), rng.uniform(0.26, 0.55)
    return [
        Spot(column * step + rng.gauss(0, 0.03), card * drop + rng.gauss(0, 0.025), rng.gauss(0, 2))
        for column in range(rng.randint(2, 7))
        for card in range(rng.randint(1, 6))
    ]


def bare_table(rng: Rng, height: float) -> list[Spot]:
    return []


TRAINING_MIX: dict[Layout, float] = {
    one_grid: 32,
    two_grids: 60,
    any_lattice: 18,
    scattered: 16,
    fanned: 22,
    long_fan: 8,
    long_fan_leftwards: 14,
    tight_fan: 20,
    partial(with_strays, one_grid, 8): 30,
    partial(with_strays, scattered, 2): 8,
    shingled: 14,
    cascades: 12,
    dealt_pairs: 12,
    bare_table: 10,
}
