"""Finds the rows and columns that cards lie in, leaving stray cards out and gaps empty."""

import numpy as np

from pokergrid.scoring.grid import SIDE
from pokergrid.vision.arrays import Numbers, Points
from pokergrid.vision.layout.perspective import CARD_HEIGHT, to_table
from pokergrid.vision.layout.polygons import sides, transform
from pokergrid.vision.thresholds import Thresholds

Lattice = dict[tuple[int, int], int]
"""(row, column) to the card that lies there."""

_AROUND = [(row, column) for row in (-1, 0, 1) for column in (-1, 0, 1) if row or column]


def fit_lattices(corners: Points, thresholds: Thresholds) -> list[Lattice]:
    """Returns every lattice of two cards or more, the largest first, with rows and columns as in the picture."""
    if len(corners) < 2:
        return []
    flat = transform(to_table(corners), corners)
    centres, free, lattices = flat.mean(1), set(range(len(corners))), []
    while len(free) > 1:
        cards = sorted(free)
        distances = np.linalg.norm(centres[cards, None] - centres[cards], axis=2)
        seed = cards[int(np.sort(distances, axis=1)[:, :9].sum(1).argmin())]
        lattice = _grow(centres, free, seed, _spacing(flat, cards, seed), thresholds)
        free -= set(lattice.values())
        if len(lattice) > 1:
            lattices.append(orient_as_photographed(lattice, corners))
    return sorted(lattices, key=len, reverse=True)


def _spacing(flat: Points, cards: list[int], seed: int) -> Numbers:
    """Returns one step along each axis of the lattice round the seed, as the rows of a matrix."""
    near = flat[[card for card in cards if np.linalg.norm(flat[card].mean(0) - flat[seed].mean(0)) < 3.6]]
    across, _ = sides(near)
    angles = np.arctan2(across[:, 1], across[:, 0])
    # The mean is taken modulo 90 degrees, so that a card laid sideways agrees with the rest.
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


def _grow(centres: Points, free: set[int], seed: int, spacing: Numbers, thresholds: Thresholds) -> Lattice:
    """Returns the lattice round the seed. The best-fitting cards go first, so a stray card takes no place of theirs."""
    lattice = {(0, 0): seed}
    while cards := sorted(free - set(lattice.values())):
        cells = sorted(
            {(row + down, column + across) for row, column in lattice for down, across in _AROUND} - lattice.keys()
        )
        expected, steps = predict_cells(lattice, centres, np.array(cells), spacing)
        misses = np.abs((centres[cards] - expected[:, None]) @ np.linalg.inv(steps)).max(2)
        if misses.min() > thresholds.loose_fit:
            break
        for cell, card in np.argwhere(misses <= max(thresholds.snug_fit, misses.min())):
            if misses[cell, card] == misses[cell].min() and cards[card] not in lattice.values():
                lattice[cells[cell]] = cards[card]
    return lattice


def predict_cells(lattice: Lattice, centres: Points, cells: Numbers, spacing: Numbers) -> tuple[Points, Numbers]:
    """Returns each cell's likely centre and spacing, weighting near cards most, since rows bend and drift."""
    offsets = np.array(list(lattice))[None] - cells[:, None]
    terms = np.concatenate([offsets, np.ones((*offsets.shape[:2], 1))], axis=2)
    weighted = (terms / np.square(offsets).sum(2, keepdims=True) ** 1.5).swapaxes(1, 2)
    prior = np.diag([1.0, 1.0, 0.0])
    fit = np.linalg.solve(
        weighted @ terms + prior, weighted @ centres[list(lattice.values())] + prior @ np.vstack([spacing, [0, 0]])
    )
    return fit[:, 2], fit[:, :2]


def orient_as_photographed(lattice: Lattice, corners: Points) -> Lattice:
    """Returns the lattice turned so that rows run left to right and follow each other down, from (0, 0)."""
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
    """Returns the outline that a card would have in an empty cell."""
    homography = to_table(corners)
    flat, cells, cards = transform(homography, corners), np.array(list(lattice)), list(lattice.values())
    centres = flat.mean(1)
    spacing = np.linalg.lstsq(cells - cells.mean(0), centres[cards] - centres[cards].mean(0), rcond=None)[0]
    nearest = cards[int(np.square(cells - cell).sum(1).argmin())]
    expected, _ = predict_cells(lattice, centres, np.array([cell]), spacing)
    return transform(np.linalg.inv(homography), flat[nearest] - centres[nearest] + expected[0])


def gap_outlines(corners: Points, thresholds: Thresholds) -> Points:
    """Returns the outlines that cards would have in the gaps of large lattices."""
    outlines = []
    for lattice in fit_lattices(corners, thresholds) if len(corners) >= thresholds.search_gaps_from else []:
        if len(lattice) >= thresholds.search_gaps_from:
            rows, columns = map(_lines_to_fill, np.array(list(lattice)).T)
            gaps = [(row, column) for row in rows for column in columns if (row, column) not in lattice]
            outlines += [outline_at(lattice, corners, gap) for gap in gaps]
    return np.array(outlines).reshape(-1, 4, 2)


def _lines_to_fill(lines_of_cards: Numbers) -> list[int]:
    """Returns the well-filled rows or columns; if they are too few for a grid, also those beside them."""
    filled = np.flatnonzero(np.bincount(lines_of_cards) >= 3).tolist()
    if len(filled) >= SIDE or not filled:
        return filled
    reach = int(filled[-1] - filled[0] + 1 < SIDE)
    return list(range(filled[0] - reach, filled[-1] + reach + 1))
