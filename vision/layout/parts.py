"""Joins photos of parts of one grid by the cards that they share."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pokergrid.scoring.grid import SIDE
from pokergrid.vision.errors import PhotoError

MIN_SHARED = 2
Cell = tuple[int, int]
"""(row, column), of any size or sign."""


class Motion(NamedTuple):
    """Quarter turns clockwise about (0, 0), then a shift."""

    quarters: int = 0
    down: int = 0
    across: int = 0

    def __call__(self, cell: Cell) -> Cell:
        row, column = cell
        for _ in range(self.quarters):
            row, column = column, -row
        return row + self.down, column + self.across


def align(known: Mapping[Cell, int], part: Mapping[Cell, int]) -> Motion | None:
    """Returns the motion that lays a part on the known cards, given the clear names in each; `None` if none does."""
    place_of, votes = {name: cell for cell, name in known.items()}, Counter[Motion]()
    for cell, name in part.items():
        for quarters in range(4) if name in place_of else ():
            row, column = Motion(quarters)(cell)
            votes[Motion(quarters, place_of[name][0] - row, place_of[name][1] - column)] += 1
    (best, shared), (_, rival), *_ = [*votes.most_common(2), (Motion(), 0), (Motion(), 0)]
    # Two different deals have cards in common too, but in other places.
    differing = sum(known.get(best(cell), name) != name for cell, name in part.items())
    moved = sum(name in place_of for name in part.values()) - shared
    return best if shared >= MIN_SHARED and shared > rival and shared >= 2 * max(differing, moved) else None


def join(cells: Sequence[Sequence[Cell]], names: Sequence[Mapping[Cell, int]]) -> list[Motion]:
    """Returns each part's motion into the grid, which lies as the first part does. Raises `PhotoError` if none fits.

    `cells` holds where each part has a card, and `names` the clear ones among them.
    """
    motions, known = {0: Motion()}, dict(names[0])
    while waiting := [number for number in range(len(names)) if number not in motions]:
        aligned = {number: motion for number in waiting if (motion := align(known, names[number]))}
        if not aligned:
            raise PhotoError(
                "These photos cannot be joined: each must share at least two face-up cards with another, "
                "lying as they did. Take them so that they overlap by a row."
            )
        for number, motion in aligned.items():
            motions[number] = motion
            known = {motion(cell): name for cell, name in names[number].items()} | known
    top, left = _fullest_corner({motions[number](cell) for number, part in enumerate(cells) for cell in part})
    return [Motion(quarters, down - top, across - left) for _, (quarters, down, across) in sorted(motions.items())]


def _fullest_corner(cells: set[Cell]) -> Cell:
    """Returns the top left of the 5x5 window with the most cards. Fewer than five lines go to the top or left."""
    tops, lefts = (range(min(line), max(min(line), max(line) - SIDE + 1) + 1) for line in zip(*cells, strict=True))
    counts = Counter(
        {
            (top, left): sum(0 <= row - top < SIDE and 0 <= column - left < SIDE for row, column in cells)
            for top in tops
            for left in lefts
        }
    )
    (corner, most), (_, next_most), *_ = [*counts.most_common(2), ((0, 0), 0)]
    if most == next_most:
        raise PhotoError("More than one 5x5 grid fits these cards, so move the other cards away from the grid.")
    return corner
