"""Finds the rows and columns that cards lie in, leaving strays out and gaps empty. Geometry only."""

import numpy as np

from pokergrid.scoring.grid import SIDE
from pokergrid.vision.arrays import Numbers, Points
from pokergrid.vision.plane import CARD_HEIGHT, sides, to_table, transform

Lattice = dict[tuple[int, int], int]
"""(row, column) to the card that lies there."""

SNUG = 0.2
LOOSE = 0.42
"""How far from its expected place a card may lie, as a share of the spacing."""

LOOKS_AGAIN_FROM = 10
_AROUND = [(row, column) for row in (-1, 0, 1) for column in (-1, 0, 1) if row or column]


def fit_lattices(corners: Points) -> list[Lattice]:
    """Every lattice of two cards or more, the largest first, with rows and columns as the picture shows them."""
    if len(corners) < 2:
        return []
    flat = transform(to_table(corners), corners)
    centres, free, lattices = flat.mean(1), set(range(len(corners))), []
    while len(free) > 1:
        cards = sorted(free)
        distances = np.linalg.norm(centres[cards, None] - centres[cards], axis=2)
        seed = cards[int(np.sort(distances, axis=1)[:, :9].sum(1).argmin())]
        lattice = _grow(centres, free, seed, _spacing(flat, cards, seed))
        free -= set(lattice.values())
        if len(lattice) > 1:
            lattices.append(as_seen(lattice, corners))
    return sorted(lattices, key=len, reverse=True)


def _spacing(flat: Points, cards: list[int], seed: int) -> Numbers:
    """One step along each axis of the lattice round the seed, as the rows of a matrix."""
    near = flat[[card for card in cards if np.linalg.norm(flat[card].mean(0) - flat[seed].mean(0)) < 3.6]]
    across, _ = sides(near)
    angles = np.arctan2(across[:, 1], across[:, 0])
    # Taken four times over, so that a card laid sideways agrees with the rest.
    angle = np.angle(np.exp(4j * angles).sum()) / 4
    axes = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    is_upright = np.abs(np.cos(angles - angle)).mean() > np.sqrt(0.5)
    steps = (near.mean(1)[None] - near.mean(1)[:, None]) @ axes.T
    spacing = np.diag([1.2, CARD_HEIGHT + 0.2] if is_upright else [CARD_HEIGHT + 0.2, 1.2])
    for axis in (0, 1):
        ahead = np.where((steps[..., axis] > 0.6) & (np.abs(steps[..., 1 - axis]) < 0.55), steps[..., axis], np.inf)
        nearest = steps[np.arange(len(near)), ahead.argmin(1)][np.isfinite(ahead.min(1))]
        if len(nearest):
            spacing[axis] = np.median(nearest[nearest[:, axis] < nearest[:, axis].min() * 1.75], axis=0)
    return spacing @ axes


def _grow(centres: Points, free: set[int], seed: int, spacing: Numbers) -> Lattice:
    """Adds the cards that fit best first, so that a stray never takes the place of one that belongs."""
    lattice = {(0, 0): seed}
    while cards := sorted(free - set(lattice.values())):
        cells = sorted(
            {(row + down, column + across) for row, column in lattice for down, across in _AROUND} - lattice.keys()
        )
        expected, steps = _expect(lattice, centres, np.array(cells), spacing)
        misses = np.abs((centres[cards] - expected[:, None]) @ np.linalg.inv(steps)).max(2)
        if misses.min() > LOOSE:
            break
        for cell, card in np.argwhere(misses <= max(SNUG, misses.min())):
            if misses[cell, card] == misses[cell].min() and cards[card] not in lattice.values():
                lattice[cells[cell]] = cards[card]
    return lattice


def _expect(lattice: Lattice, centres: Points, cells: Numbers, spacing: Numbers) -> tuple[Points, Numbers]:
    """Each cell's likely centre and spacing, judged mostly by its neighbours: people's rows bend and drift."""
    offsets = np.array(list(lattice))[None] - cells[:, None]
    terms = np.concatenate([offsets, np.ones((*offsets.shape[:2], 1))], axis=2)
    weighted = (terms / np.square(offsets).sum(2, keepdims=True) ** 1.5).swapaxes(1, 2)
    trust = np.diag([1.0, 1.0, 0.0])
    fit = np.linalg.solve(
        weighted @ terms + trust, weighted @ centres[list(lattice.values())] + trust @ np.vstack([spacing, [0, 0]])
    )
    return fit[:, 2], fit[:, :2]


def as_seen(lattice: Lattice, corners: Points) -> Lattice:
    """The same lattice, turned so that rows run left to right and follow each other down, from (0, 0)."""
    cells, centres = np.array(list(lattice)), corners[list(lattice.values())].mean(1)
    steps = np.linalg.lstsq(cells - cells.mean(0), centres - centres.mean(0), rcond=None)[0]
    for axis in (0, 1):
        if np.ptp(cells[:, axis]) == 0:
            steps[axis] = steps[1 - axis, ::-1] * (1, -1)
    steps /= np.linalg.norm(steps, axis=1, keepdims=True) + 1e-9
    if abs(steps[0, 0]) > abs(steps[1, 0]):
        cells, steps = cells[:, ::-1], steps[::-1]
    cells = cells * np.where([steps[0, 1] > 0, steps[1, 0] > 0], 1, -1)
    return dict(zip(map(tuple, (cells - cells.min(0)).tolist()), lattice.values(), strict=True))


def outline_at(lattice: Lattice, corners: Points, cell: tuple[int, int]) -> Points:
    """Where a card would lie in an empty cell."""
    homography = to_table(corners)
    flat, cells, cards = transform(homography, corners), np.array(list(lattice)), list(lattice.values())
    centres = flat.mean(1)
    spacing = np.linalg.lstsq(cells - cells.mean(0), centres[cards] - centres[cards].mean(0), rcond=None)[0]
    nearest = cards[int(np.square(cells - cell).sum(1).argmin())]
    expected, _ = _expect(lattice, centres, np.array([cell]), spacing)
    return transform(np.linalg.inv(homography), flat[nearest] - centres[nearest] + expected[0])


def expected_outlines(corners: Points) -> Points:
    """The gaps in large lattices: places worth a second look."""
    outlines = []
    for lattice in fit_lattices(corners) if len(corners) >= LOOKS_AGAIN_FROM else []:
        if len(lattice) >= LOOKS_AGAIN_FROM:
            rows, columns = map(_lines_to_fill, np.array(list(lattice)).T)
            gaps = [(row, column) for row in rows for column in columns if (row, column) not in lattice]
            outlines += [outline_at(lattice, corners, gap) for gap in gaps]
    return np.array(outlines).reshape(-1, 4, 2)


def _lines_to_fill(lines_of_cards: Numbers) -> list[int]:
    """The well-filled rows or columns; if they are too few for a grid, also those beside them."""
    filled = np.flatnonzero(np.bincount(lines_of_cards) >= 3).tolist()
    if len(filled) >= SIDE or not filled:
        return filled
    reach = int(filled[-1] - filled[0] + 1 < SIDE)
    return list(range(filled[0] - reach, filled[-1] + reach + 1))
