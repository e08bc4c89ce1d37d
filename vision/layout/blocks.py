"""Measures out where cards would lie round those that are known, for cards whose own edges cannot be seen."""

import numpy as np

from pokergrid.scoring.grid import PLACES, SIDE
from pokergrid.vision.arrays import Numbers, Points
from pokergrid.vision.layout.lattice import predict_cells
from pokergrid.vision.layout.polygons import UNIT_SQUARE, sides, transform

REACH = SIDE - 1
STEPS = np.arange(0.96, 1.5, 0.01)
"""The spacings that are tried, in a card's own lengths."""
TOUCHING = 1.01
FACE_WEIGHT = 3
"""How many backs a face counts for, since only its outline is exact."""
FACE_FIT, BACK_FIT = 0.3, 0.14
"""How far from its place a card may lie, as a share of the spacing."""
MAX_MISSING = 4


def places_round(
    corners: Points, homography: Numbers, faces: Numbers, backs: Numbers, touching: bool
) -> tuple[Points, Numbers]:
    """Returns every place that a grid could have, round the face that lies deepest among these backs, or faces.

    The outlines are shaped (9, 9, 4, 2). With them comes the card that lies in each, or -1. The spacing is the one
    that fits the cards best. If they are taken to be `touching`, the backs' outlines play no part.
    """
    flat, cards = transform(homography, corners), faces if touching else np.concatenate([faces, backs])
    centres, weights = flat.mean(1), np.where(np.isin(cards, faces), FACE_WEIGHT, 1)
    around = centres[backs if len(backs) else faces]
    seed = faces[np.exp(-np.linalg.norm(centres[faces, None] - around, axis=2)).sum(1).argmax()]
    frame = _card_frame(flat[seed], flat[cards], weights / (1 + np.linalg.norm(centres[cards] - centres[seed], axis=1)))
    offsets = (centres[cards] - centres[seed]) @ np.linalg.inv(frame)
    votes = weights * (np.abs(offsets).max(1) < SIDE * 1.2) * (not touching)
    steps = np.array([_step(along, votes) for along in offsets.T])
    cells = np.round(offsets / steps).astype(int)
    misses = np.abs(offsets / steps - cells).max(1)
    fits = (misses < np.where(weights > 1, FACE_FIT, BACK_FIT)) & (np.abs(cells).max(1) <= REACH)
    # Where two claim a place, the one that is written last has it.
    lattice = {tuple(cells[at].tolist()): int(cards[at]) for at in np.lexsort([-misses, weights]) if fits[at]}

    every = np.array(list(np.ndindex(2 * REACH + 1, 2 * REACH + 1))) - REACH
    held = np.array([lattice.get(tuple(cell), -1) for cell in every.tolist()])
    middles = centres[held]
    middles[held < 0] = predict_cells(lattice, centres, every[held < 0], frame * steps[:, None])[0]
    outlines = transform(np.linalg.inv(homography), middles[:, None] + (UNIT_SQUARE - 0.5) @ frame)
    return outlines.reshape(2 * REACH + 1, -1, 4, 2), held.reshape(2 * REACH + 1, -1)


def _card_frame(seed: Points, others: Points, weights: Numbers) -> Numbers:
    """Returns the seed's short and long sides as a matrix's rows, turned to lie as the others mostly do."""
    (across,), (down,) = sides(seed[None])
    turns = np.arctan2(*sides(others)[0].T[::-1]) - np.arctan2(*across[::-1])
    turn = np.angle((weights * np.exp(4j * turns)).sum()) / 4
    return np.array([across, down]) @ np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])


def _step(offsets: Numbers, weights: Numbers) -> float:
    """Returns the spacing that most of these offsets are multiples of; failing that, one at which cards touch."""
    multiples = offsets / STEPS[:, None]
    support = np.exp(-np.square((multiples - multiples.round()) / BACK_FIT)) @ weights
    return float(STEPS[(support - np.abs(STEPS - TOUCHING) * 4).argmax()])


def best_window(scores: Numbers, lead: float) -> tuple[slice, slice] | None:
    """Returns the 5x5 part with the highest sum of scores up to 1, if it is nearly full and leads by this much."""
    sums = np.lib.stride_tricks.sliding_window_view(scores, (SIDE, SIDE)).sum((2, 3))
    second, first = np.sort(sums, axis=None)[-2:]
    if first < len(PLACES) - MAX_MISSING or first - second < lead:
        return None
    top, left = np.unravel_index(sums.argmax(), sums.shape)
    return slice(top, top + SIDE), slice(left, left + SIDE)
