"""What following a game makes of cards in doubt, and how later pictures put them right."""

from collections.abc import Sequence
from typing import NamedTuple

from pokergrid.scoring.cards import JOKER, Cell
from pokergrid.scoring.grid import Place
from pokergrid.scoring.photo_faults import Doubt
from pokergrid.scoring.table import Table
from pokergrid.scoring.turn_record import TurnRecord
from pokergrid.webapp.games.sudoku.continuing import Continuation
from pokergrid.webapp.games.sudoku.game import SudokuGame
from pokergrid.webapp.games.sudoku.seat import NamedCard, Seat


class FilledTable(NamedTuple):
    table: Table
    hidden: int
    """How many places show nothing that can be believed."""
    unclear: int
    """Those, and the new cards that read worse than the rest of the picture."""


def filled_in(known: Table, found: Continuation) -> FilledTable:
    """Returns a picture's table, with the known card wherever one is in doubt and nothing shows that it has changed."""
    table, hidden, unclear = found.table, 0, 0
    for number, seat in found.seats.items():
        for place in seat.unsure:
            old, new = known.grids[number][place], seat.grid[place]
            is_faint = _is_faint(seat, place)
            is_gone = old is not None and old not in found.table.face_up
            is_hidden = is_gone or not (new or is_faint)
            table = table.with_card(number, place, old) if is_gone else table
            hidden += is_hidden
            unclear += is_hidden or (new != old and not is_faint)
    return FilledTable(table, hidden, unclear)


def _is_faint(seat: Seat, place: Place) -> bool:
    """Whether a card's doubt is about the whole picture, so that a later one will be no better."""
    return seat.named[place].doubt in (Doubt.SMALL, Doubt.BLURRED)


def doubted_cards(game: SudokuGame) -> set[Cell]:
    """Returns the cards of the record that have not yet been seen clearly."""
    table = game.turns_so_far.table
    in_grids = {grid[place] for seat, grid in zip(game.seats, table.grids, strict=False) for place in seat.unsure}
    return (in_grids | {card.cell for card in game.middle if card.unsure}) & {*table.face_up}


def never_clear(game: SudokuGame, found: Continuation, middle: Sequence[NamedCard], table: Table) -> set[Cell]:
    """Returns the table's cards that have read clearly neither in this picture nor in an earlier one."""
    new = {*table.face_up} - {*game.turns_so_far.table.face_up}
    return (new | doubted_cards(game)) - _clear_in_grids(found) - {card.cell for card in middle if not card.unsure}


def _clear_in_grids(found: Continuation) -> set[Cell]:
    return {cell for seat in found.seats.values() for place, cell in seat.grid.items() if place not in seat.unsure}


def mended(game: SudokuGame, found: Continuation) -> TurnRecord:
    """Returns the record, with the true name for each card that this picture shows to have been misread."""
    record, doubted, seen = game.turns_so_far, doubted_cards(game), found.table
    sure = _clear_in_grids(found)
    # A card that seems to be gone may have been moved to a place that is covered.
    if any(not (seat.grid[at] or _is_faint(seat, at)) for seat in found.seats.values() for at in seat.unsure):
        return record
    for number, seat in found.seats.items():
        for place, card in seat.named.items():
            old = record.table.grids[number][place]
            if not old or not card.cell or card.cell in record.table.face_up:
                continue
            reads_otherwise = old in doubted and old not in seen.face_up
            # The true card of that name has been turned up, and this one still looks like it.
            is_look_alike = (card.unsure or old in doubted) and old in sure and card.alternatives[:1] == (old,)
            if reads_otherwise or is_look_alike:
                record = record.renamed(old, card.cell)
    if not record.explaining(seen):
        gone, new = (doubted & {*record.table.face_up}) - {*seen.face_up}, {*seen.face_up} - {*record.table.face_up}
        # A card in doubt may be in the middle, or have been moved in the turn after which it first reads clearly.
        tries = [record.renamed(old, card) for old in gone - {JOKER} for card in new] if len(gone) == 1 else []
        if len(fitting := [each for each in tries if len(new) < 3 and each.explaining(seen)]) == 1:
            return fitting[0]
    return record
