"""Finds where a frame lies on the table, by the cards that it shares with earlier frames."""

from collections.abc import Sequence
from itertools import combinations, islice

import numpy as np

from pokergrid.scoring.grid import SIDE
from pokergrid.vision.arrays import Numbers, Points
from pokergrid.vision.layout.polygons import transform

SAME_PLACE = 0.5
"""In card widths."""
MAX_TRIES = 60
MEETING_SHARE = 0.9
"""More than would meet if a grid slipped by one row."""


def register(outlines: Points, known: Points, same_names: Sequence[tuple[int, int]]) -> Numbers | None:
    """Returns the affine map that lays outlines on the known ones; `None` unless most pairs of one name then meet.

    Both are seen from above, in card widths. Cards that were moved, and misreads, are the pairs that do not meet.
    """
    if len(same_names) < 2:
        return _register_by_one(outlines, known, *same_names[0]) if same_names else None
    pairs = np.array(same_names)
    here, there = (each.mean(1) @ (1, 1j) for each in (outlines[pairs[:, 0]], known[pairs[:, 1]]))
    tries = sorted(combinations(range(len(pairs)), 2), key=lambda two: -abs(here[two[0]] - here[two[1]]))
    best_count, best = 0, np.eye(3)
    for first, second in islice(tries, 0, None, len(tries) // MAX_TRIES + 1):
        turn = (there[second] - there[first]) / (here[second] - here[first] + 1e-9)
        shift = there[first] - turn * here[first]
        count = int((abs(turn * here + shift - there) < SAME_PLACE).sum())
        if 0.75 < abs(turn) < 1.33 and count > best_count:
            best_count = count
            best = _as_matrix(turn, shift)
    return refined(best, outlines, known) if best_count >= 2 and best_count * 2 > len(pairs) else None


def _register_by_one(outlines: Points, known: Points, card: int, same: int) -> Numbers | None:
    """Returns the map for a game just begun, with one face among backs; `None` unless nearly all the cards meet."""
    here, there = outlines[card] @ (1, 1j), known[same] @ (1, 1j)
    turn = np.vdot(here - here.mean(), there - there.mean())
    # A card looks the same both ways up, and the camera has not turned that far.
    turn = turn / (abs(turn) + 1e-9) * np.sign(turn.real)
    motion = refined(_as_matrix(turn, there.mean() - turn * here.mean()), outlines, known)
    meeting = len(nearest(transform(motion, outlines), known))
    return motion if meeting >= max(SIDE, MEETING_SHARE * min(len(outlines), len(known))) else None


def _as_matrix(turn: complex, shift: complex) -> Numbers:
    return np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag], [0, 0, 1]])


def refined(best: Numbers, outlines: Points, known: Points) -> Numbers:
    """Returns the map fitted to all the cards that it makes meet."""
    for _ in range(2):
        moved = transform(best, outlines)
        if len(meeting := nearest(moved, known)) < 2:
            break
        targets = np.array([turned_like(known[other], moved[card]) for card, other in meeting.items()])
        sources = outlines[list(meeting)].reshape(-1, 2)
        best[:2] = np.linalg.lstsq(
            np.column_stack([sources, np.ones(len(sources))]), targets.reshape(-1, 2), rcond=None
        )[0].T
    return best


def nearest(outlines: Points, known: Points) -> dict[int, int]:
    """Returns, for each outline that lies on a known one, which that is. No known one is given twice."""
    if not len(outlines) or not len(known):
        return {}
    distances = np.linalg.norm(outlines.mean(1)[:, None] - known.mean(1), axis=2)
    return {
        card: int(other)
        for card, other in enumerate(distances.argmin(1))
        if distances[card, other] < SAME_PLACE and distances[:, other].argmin() == card
    }


def turned_like(outline: Points, other: Points) -> Points:
    """Returns the outline starting at the corner where the other starts, since a card reads either way up."""
    return min((np.roll(outline, turns, axis=0) for turns in range(4)), key=lambda each: np.abs(each - other).sum())
