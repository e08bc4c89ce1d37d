"""Finds the legal turns that lead from one table to another."""

from collections import Counter
from collections.abc import Iterator, Sequence
from operator import ne

from pokergrid.scoring.cards import label_of
from pokergrid.scoring.grid import PLACES, Place
from pokergrid.scoring.sudoku import Stealing
from pokergrid.scoring.table import GRID, STEAL, Table, Turn

PLACES_A_TURN_CHANGES = 3
"""Its own, the one that it swaps with or steals from, and that of a reply."""


def flips_between(before: Table, after: Table) -> list[int]:
    return [was - now for was, now in zip(before.face_down, after.face_down, strict=True)]


def newly_flipped(before: Table, after: Table) -> tuple[int, Place] | None:
    """Returns the player and the place of a card that is now face up, if nothing else in the grids has changed."""
    changed = [
        (player, at) for player, grid in enumerate(before.grids) for at in PLACES if grid[at] != after.grids[player][at]
    ]
    return changed[0] if len(changed) == sum(flips_between(before, after)) == 1 else None


def agrees(table: Table, seen: Table) -> bool:
    """Whether a table is the one that was seen, of whose middle cards some may have been out of view."""
    return table.grids == seen.grids and Counter(seen.middle) <= Counter(table.middle)


def can_search(before: Table, after: Table) -> bool:
    """Whether few enough turns lie between two tables for every way to be tried.

    Two turns of one player always have several explanations, and so have two turns with stealing.
    """
    flips = flips_between(before, after)
    return set(flips) <= {0, 1} and (sum(flips) < 2 or before.options.stealing is Stealing.OFF)


def ways_between(before: Table, after: Table, first: int | None = None) -> list[tuple[Turn, ...]]:
    """Returns each sequence of legal turns that leads from one table to the other; none unless `can_search`.

    `first` is the player who is known to go first. A card that was flipped and swapped with a face-down one counts as
    flipped where it lies.
    """
    if not can_search(before, after):
        return []
    players = [player for player, flips in enumerate(flips_between(before, after)) if flips]
    orders = {tuple(players), tuple(players[::-1])}
    return [
        way
        for order in sorted(orders)
        if not order[1:] or first in (None, order[0])
        for way in _ways(before, after, order)
    ]


def _ways(table: Table, goal: Table, players: Sequence[int]) -> Iterator[tuple[Turn, ...]]:
    if not players:
        yield from [()] if agrees(table, goal) else []
        return
    if _places_that_differ(table, goal) > PLACES_A_TURN_CHANGES * len(players):
        return
    player, new_cards = players[0], Counter(goal.face_up) - Counter(table.face_up)
    for at in (at for at in PLACES if goal.grids[player][at] and not table.grids[player][at]):
        for card in new_cards:
            for turn in variants(table, Turn(player, at, card), goal):
                if turn.move.card or turn.move.kind != GRID:
                    yield from ((turn, *rest) for rest in _ways(table.after(turn), goal, players[1:]))


def variants(table: Table, flip: Turn, goal: Table | None = None) -> Iterator[Turn]:
    """Yields the flip with each legal move and reply. With a `goal`, only those at places that differ from it."""
    for move in table.flipped(flip).moves(flip.player, flip.at):
        owner = 1 - flip.player if move.kind == STEAL else flip.player
        places = [at for at in PLACES if not goal or table.grids[owner][at] != goal.grids[owner][at]]
        if not move.place or move.place in places:
            yield flip._replace(move=move, reply=None)
            for reply in places if move.kind == STEAL else ():
                if reply != move.place and table.grids[owner][reply] != flip.flipped:
                    yield flip._replace(move=move, reply=reply)


def _places_that_differ(table: Table, other: Table) -> int:
    return sum(sum(map(ne, ours.cells, theirs.cells)) for ours, theirs in zip(table.grids, other.grids, strict=True))


def why_impossible(before: Table, after: Table) -> str:
    """Returns why no number of legal turns can lead from one table to the other; "" if some may."""
    if min(flips := flips_between(before, after)) < 0:
        return "A card that was face up is face down again."
    gone = Counter(before.face_up) - Counter(after.face_up)
    if after.has_both_grids and gone.total() > after.middle_size - len(after.middle):
        return f"{label_of(next(iter(gone)))} has gone from the table."
    for player, (old, new) in enumerate(zip(before.grids, after.grids, strict=True)):
        moved = sum(cell is not None and cell != new[place] for place, cell in old.items())
        by_steals = 0 if before.options.stealing is Stealing.OFF else 2 * (sum(flips) - flips[player] + 1)
        # One more move may have finished the turn that was under way.
        if moved > flips[player] + 2 + by_steals:
            return "More cards have moved than these turns allow."
    return ""
