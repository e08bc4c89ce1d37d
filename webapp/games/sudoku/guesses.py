"""The cards that joined a followed game's record in doubt, and how later pictures put them right."""

from pokergrid.scoring.cards import JOKER, Cell
from pokergrid.scoring.turn_record import TurnRecord
from pokergrid.webapp.games.sudoku.continuing import Continuation
from pokergrid.webapp.games.sudoku.game import SudokuGame


def doubted_cards(game: SudokuGame) -> set[Cell]:
    """Returns the cards of the record that have not yet been seen clearly."""
    in_grids = {seat.grid[place] for seat in game.seats for place in seat.doubted}
    return (in_grids | {card.cell for card in game.middle if card.unsure}) & {*game.turns_so_far.table.face_up}


def mended(game: SudokuGame, found: Continuation) -> TurnRecord:
    """Returns the record, with the true name for each card that this picture shows to have been misread."""
    record, doubted, seen = game.turns_so_far, doubted_cards(game), found.table
    sure = {cell for seat in found.seats.values() for at, cell in seat.grid.items() if at not in seat.unsure}
    for number, seat in found.seats.items():
        for place, card in seat.named.items():
            old = record.table.grids[number][place]
            if not old or not card.cell or card.cell in record.table.face_up:
                continue
            is_now_clear = old in doubted and not card.unsure and old not in seen.face_up
            # The true card of that name has been turned up, and this one still looks like it.
            is_look_alike = (card.unsure or old in doubted) and old in sure and card.alternatives[:1] == (old,)
            if is_now_clear or is_look_alike:
                record = record.renamed(old, card.cell)
    if not record.explaining(seen):
        gone, new = (doubted & {*record.table.face_up}) - {*seen.face_up}, {*seen.face_up} - {*record.table.face_up}
        # A card in doubt may be in the middle, or have been moved in the turn after which it first reads clearly.
        tries = [record.renamed(old, card) for old in gone - {JOKER} for card in new] if len(gone) == 1 else []
        if len(fitting := [each for each in tries if len(new) < 3 and each.explaining(seen)]) == 1:
            return fitting[0]
    return record
