"""Picks out the one or two 5x5 grids among the lattices in a photo, or says why there is none.

A window is a 5x5 part of a lattice.
"""

from collections import Counter
from itertools import combinations

import numpy as np

from pokergrid.scoring.grid import PLACES, SIDE
from pokergrid.vision.arrays import Points
from pokergrid.vision.errors import NoGridError, PhotoError
from pokergrid.vision.layout.lattice import Lattice, fit_lattices, orient_as_photographed
from pokergrid.vision.layout.perspective import to_table
from pokergrid.vision.layout.polygons import transform
from pokergrid.vision.reading import BACK, NAMES, Reading
from pokergrid.vision.thresholds import Thresholds

OVERHANG, WIDEST_STEP = 1.4, 1.6
"""In places: how far a line may reach past the grid, and how far apart two of its cards may lie."""


def find_windows(reading: Reading) -> list[Lattice]:
    """Returns the card in each place of each grid, left to right or top to bottom. Raises `PhotoError` if none."""
    lattices = fit_lattices(reading.table_corners, reading.thresholds)
    windows = [window for lattice in lattices for window in _best_windows(lattice, reading)]
    if len(windows) == 1:
        windows += _windows_beside(windows[0], reading)
    if not windows:
        raise NoGridError(" ".join([_no_grid_message(len(reading), lattices), *reading.advice]))
    if len(windows) > 2:
        raise PhotoError(f"This photo shows {len(windows)} grids, so take one that shows just your game's one or two.")
    for number, window in enumerate(windows):
        taken = {card for other in windows if other is not window for card in other.values()}
        windows[number] = _without_slips(window, sorted(set(range(len(reading))) - taken), reading)
    return [orient_as_photographed(window, reading.table_corners) for window in in_table_order(windows, reading)]


def in_table_order(lattices: list[Lattice], reading: Reading) -> list[Lattice]:
    """Returns the lattices left to right, or top to bottom if they lie further apart that way."""
    middles = np.array([reading.table_corners[list(lattice.values())].mean((0, 1)) for lattice in lattices])
    return [lattices[index] for index in np.argsort(middles[:, np.ptp(middles, axis=0).argmax()])]


def _extent(lattice: Lattice) -> tuple[int, int]:
    return max(row for row, _ in lattice) + 1, max(column for _, column in lattice) + 1


def _best_windows(lattice: Lattice, reading: Reading) -> list[Lattice]:
    rows, columns = _extent(lattice)
    candidates = [
        {(row, column): lattice[cell] for row, column in PLACES if (cell := (top + row, left + column)) in lattice}
        for top in range(rows - SIDE + 1)
        for left in range(columns - SIDE + 1)
    ]
    windows = [window for window in candidates if _is_grid(window, reading.thresholds)]
    pairs = [list(pair) for pair in combinations(windows, 2) if not set(pair[0].values()) & set(pair[1].values())]
    choices = pairs or [[window] for window in windows]
    most = max((sum(map(len, choice)) for choice in choices), default=0)
    if len(fullest := [choice for choice in choices if sum(map(len, choice)) == most]) > 1:
        fullest = _without_cloth(fullest, reading)
    if len(fullest) > 1:
        raise PhotoError(
            f"Found {len(lattice)} cards in {rows} rows and {columns} columns, and more than one 5x5 grid fits them, "
            "so move the other cards away from the grid."
        )
    return fullest[0] if fullest else []


def _windows_beside(window: Lattice, reading: Reading) -> list[Lattice]:
    """Returns any grid among the other cards, which may have been drawn into this one's rows out of step."""
    others = sorted(set(range(len(reading))) - set(window.values()))
    if len(window) < len(PLACES) or len(others) < reading.thresholds.min_grid_cards:
        return []
    lattices = fit_lattices(reading.table_corners[others], reading.thresholds)
    renumbered = [{cell: others[card] for cell, card in lattice.items()} for lattice in lattices]
    return [window for lattice in renumbered for window in _best_windows(lattice, reading)]


def _without_slips(window: Lattice, cards: list[int], reading: Reading) -> Lattice:
    """Returns the window with each line of five cards in its order, where that closes a gap.

    A line that is half a card out of step can join the wrong places: a gap at one end, and a card beyond the other.
    Raises `PhotoError` if it is so far out that the card beyond may not belong to it.
    """
    if len(window) in (len(PLACES), len(cards)):
        return window
    centres = transform(to_table(reading.table_corners), reading.table_corners).mean(1)
    own, places = centres[list(window.values())], np.array(list(window))
    steps = np.linalg.lstsq(places - places.mean(0), own - own.mean(0), rcond=None)[0]
    found_at = (centres - own.mean(0)) @ np.linalg.pinv(steps) + places.mean(0)
    for axis in (0, 1):
        lines = {number: _line(found_at, cards, axis, number) for number in range(SIDE)}
        middles = {number: found_at[line, 1 - axis].mean() for number, line in lines.items() if line}
        for number, middle in middles.items():
            kept = {place: card for place, card in window.items() if place[axis] != number}
            if len(window) - len(kept) == SIDE or set(lines[number]) & set(kept.values()):
                continue
            others = [abs(middle - middles[other]) for other in (number - 1, number + 1) if other in middles]
            # With no full line beside it, nothing shows where it belongs.
            if min(others, default=1) > reading.thresholds.slipped_fit:
                raise PhotoError(
                    "A row or column is out of step, or has a gap and a loose card at its end. "
                    "Straighten the grid, and move loose cards away from it."
                )
            window = kept | dict(zip([place for place in PLACES if place[axis] == number], lines[number], strict=True))
    return window


def _line(found_at: Points, cards: list[int], axis: int, number: int) -> list[int]:
    """Returns the cards along one row (axis 0) or column in order, if they are five with no space for another."""
    across, along = found_at[:, axis] - number, found_at[:, 1 - axis]
    near = [card for card in cards if abs(across[card]) < 0.5 and -OVERHANG < along[card] < SIDE - 1 + OVERHANG]
    line = sorted(near, key=along.__getitem__)
    return line if len(line) == SIDE and np.diff(along[line]).max() < WIDEST_STEP else []


def _without_cloth(choices: list[list[Lattice]], reading: Reading) -> list[list[Lattice]]:
    """Returns the choices that leave out only patterned cloth, which can pass for backs; all of them if none does.

    Cloth is told by the face view, which the reader blanks for what is unlike the table's backs. With no true backs to
    compare it with, it is what two finished grids leave over.
    """
    cards = [[card for window in choice for card in window.values()] for choice in choices]
    seen = reading.evidence > reading.thresholds.clear
    is_face = seen[..., : NAMES.index(BACK)].max((1, 2))
    is_back = seen[:, 2, NAMES.index(BACK)] & ~np.isin(np.arange(len(reading)), list(reading.doubts))
    is_card, in_any = is_face | is_back, set().union(*cards)
    kept = [
        choice
        for choice, own in zip(choices, cards, strict=True)
        if not is_card[list(in_any - set(own))].any() or (len(choice) == 2 and is_face[own].all())
    ]
    return kept or choices


def _is_grid(window: Lattice, thresholds: Thresholds) -> bool:
    lines = Counter(line for row, column in window for line in (("row", row), ("column", column)))
    has_every_line = len(lines) == 2 * SIDE and min(lines.values()) >= thresholds.min_line_cards
    return len(window) >= thresholds.min_grid_cards and has_every_line


def _no_grid_message(count: int, lattices: list[Lattice]) -> str:
    if not count:
        return "No cards were found in this photo, so take a sharp one from above with the whole grid in view."
    found = "Found 1 card" if count == 1 else f"Found {count} cards"
    if lattices and len(lattices[0]) > count / 2:
        found += " ({} by {})".format(*_extent(lattices[0]))
    return f"{found} but no 5x5 grid, so lay five rows of five and get them all in the photo."
