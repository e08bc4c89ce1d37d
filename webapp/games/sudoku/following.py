"""Follows a game through pictures of its table. A card that cannot be seen is taken to be the one that was there."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.grid import Grid
from pokergrid.scoring.table import Table
from pokergrid.scoring.turn_record import TurnRecord
from pokergrid.webapp.core.photos import GridPhoto
from pokergrid.webapp.core.reader import CardReader
from pokergrid.webapp.core.wording import counted
from pokergrid.webapp.games.sudoku.continuing import continuation
from pokergrid.webapp.games.sudoku.edits.grids import replace_grids
from pokergrid.webapp.games.sudoku.game import SudokuGame
from pokergrid.webapp.games.sudoku.naming import MatchedPhoto, name_cards
from pokergrid.webapp.games.sudoku.seat import NamedCard, Seat

MAX_DOUBTS = 3
"""A picture with more is not worth checking by hand: something is in the way."""


class Sighting(NamedTuple):
    """What one picture adds to a game."""

    game: SudokuGame
    """With whatever is certain."""
    if_seen_again: SudokuGame | None = None
    """With a table that no turns explain, or that has cards in doubt. One picture of it may have caught a move."""
    mark: str = ""
    """The same for two pictures of that table."""
    trouble: str = ""


def sight(game: SudokuGame, grids: Sequence[GridPhoto], reader: CardReader) -> Sighting:
    """Returns what a picture's whole grids add to the game."""
    if not grids:
        return Sighting(game, trouble="No whole grid is in view.")
    try:
        named = name_cards([Seat((grid,), oriented=False) for grid in grids], game.options, reader)
    except InputError as error:
        return Sighting(game, trouble=str(error))
    middle = tuple(NamedCard(*card) for card in reader.middle_cards(grids, game.options.jokers))
    if len(grids) > len(game.seats):
        game = replace_grids(game, {0: game.seats[0], 1: Seat()}).completed(game, lambda: reader)
    followed = next((at for at, seat in enumerate(game.seats) if not seat.is_empty), 0)
    found, known = continuation(game, followed, MatchedPhoto({}, list(named), middle)), game.turns_so_far
    hidden = [(at, place) for at, seat in found.seats.items() for place in seat.unsure]
    table = found.table
    for at, place in hidden:
        table = table.with_card(at, place, known.table.grids[at][place])
    is_whole = len(grids) == len(game.seats) or not (known.table.has_both_grids or game.turns is None)
    later = _certain_record(known, table, is_clear=is_whole and not hidden) if game.turns or is_whole else None
    if later and (later != known or not (hidden or game.has_doubts or not game.turns)):
        return Sighting(_with_table(game, later, found.seats) if later != known else game)
    if len(hidden) > MAX_DOUBTS or (game.turns and not is_whole):
        return Sighting(game, trouble=f"{counted(len(hidden), 'card') if hidden else 'One grid'} cannot be seen.")
    mark = hashlib.sha256(repr((table.grids, table.middle, sorted(hidden))).encode()).hexdigest()[:12]
    if hidden and later and all(known.table.grids[at][place] for at, place in hidden):
        return Sighting(game)
    if hidden or not _can_lie(table):
        doubtful = replace_grids(replace(game, turns=known, middle=middle, awaits_move=False), found.seats)
        return Sighting(game, doubtful, mark)
    return Sighting(game, _with_table(game, known.with_table(table), found.seats), mark, known.mistake_before(table))


def _can_lie(table: Table) -> bool:
    try:
        table.check()
    except InputError:
        return False
    return True


def _certain_record(known: TurnRecord, table: Table, is_clear: bool) -> TurnRecord | None:
    """Returns the record up to a table that is the opening, or that turns explain."""
    if not _can_lie(table):
        return None
    if not known.steps and table.grids == known.opening.grids:
        return known.with_table(table) if is_clear else None
    later = known.explaining(table)
    # A turn out of order may follow one that is hidden.
    is_in_order = later and known.next_player in (None, *(turn.player for turn in later.turns[len(known.turns) :][:1]))
    return later if is_clear or is_in_order or later == known else None


def _with_table(game: SudokuGame, turns: TurnRecord, photographed: dict[int, Seat]) -> SudokuGame:
    """Returns the game at the record's last table. Only a finished grid keeps its picture."""

    def seat(number: int, grid: Grid) -> Seat:
        old, new = game.seats[number], photographed.get(number)
        if new and not any(turns.table.face_down):
            return new.with_given({place: grid[place] for place in new.unsure})
        return replace(Seat.typed(grid), oriented=new.oriented if new else old.oriented, stamp=old.stamp)

    seats = tuple(seat(number, grid) for number, grid in enumerate(turns.table.grids))
    middle = tuple(NamedCard(cell, False) for cell in turns.table.middle)
    is_guess = game.owners_guessed or (not game.has_cards and len(photographed) > 1)
    return replace(game, seats=seats, middle=middle, turns=turns, awaits_move=False, owners_guessed=is_guess)
