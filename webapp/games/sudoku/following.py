"""Follows a game through pictures of its table.

A card that cannot be seen is taken to be the one that was there. A new card that is likely but not sure joins the
record if legal turns explain it, and stays in doubt until it is seen clearly or checked.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from pokergrid.scoring.cards import Cell
from pokergrid.scoring.errors import InputError
from pokergrid.scoring.grid import PLACES, Grid
from pokergrid.scoring.photo_faults import PhotoFault
from pokergrid.scoring.table import KEEP, Table
from pokergrid.scoring.turn_record import TurnRecord
from pokergrid.webapp.core.photos import GridPhoto
from pokergrid.webapp.core.reader import CardReader, TableReader
from pokergrid.webapp.core.wording import counted
from pokergrid.webapp.games.sudoku.continuing import ENOUGH_IF_EXPLAINED, SAME_GRID, Continuation, continuation
from pokergrid.webapp.games.sudoku.edits.grids import replace_grids
from pokergrid.webapp.games.sudoku.game import SudokuGame
from pokergrid.webapp.games.sudoku.guesses import doubted_cards, filled_in, mended, never_clear
from pokergrid.webapp.games.sudoku.naming import MatchedPhoto, name_cards
from pokergrid.webapp.games.sudoku.seat import NamedCard, Seat

ANOTHER_GAME = "This is not the table of this game: most of its cards lie elsewhere."
MAX_HELD = 40
"""So many pictures that show no table are held, to be read again once one has shown where the cards lie."""
LIKELY = 0.6
"""A card whose name is less likely than this is taken not to have been seen."""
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


def grids_in(picture: bytes, game: SudokuGame, read_table: TableReader) -> list[GridPhoto]:
    """Returns the grids in a picture of this game's table; none if it does not show them."""
    table = game.turns_so_far.table
    is_one_followed = not table.has_both_grids and min(table.face_down) < len(PLACES) - 1
    return read_table(picture, 1 if is_one_followed else len(game.seats), table.middle_size)


def sight(game: SudokuGame, grids: Sequence[GridPhoto], reader: CardReader) -> Sighting:
    """Returns what a picture's whole grids add to the game."""
    if not grids:
        return Sighting(game, trouble="The whole table is not in view, or its cards lie too close together.")
    middle = tuple(NamedCard(*card) for card in reader.middle_cards(grids, game.options.jokers))
    seats, sure = [Seat((grid,), oriented=False) for grid in grids], [card.cell for card in middle if not card.unsure]
    try:
        named = name_cards(seats, game.options, reader, sure, LIKELY)
    except InputError as error:
        return Sighting(game, trouble=str(error))
    if len(grids) > len(game.seats):
        game = replace_grids(game, {0: game.seats[0], 1: Seat()}).completed(game, lambda: reader)
    found = _continuation(game, MatchedPhoto({}, list(named), middle))
    if _is_another_game(game.turns_so_far.table, found):
        return Sighting(game, trouble=ANOTHER_GAME)
    return _added(game, found, middle, " ".join(fault.advice for fault in grids[0].photo.faults))


def _is_another_game(known: Table, found: Continuation) -> bool:
    if not found.is_possible:
        return found.in_place * 2 < len(known.face_up) - SAME_GRID / 2
    # After enough turns any table is possible, so some of the known cards must still lie where they did.
    in_grids = len(known.face_up) - len(known.middle)
    return in_grids >= ENOUGH_IF_EXPLAINED and not found.is_certain and found.in_place * 3 < in_grids


def _continuation(game: SudokuGame, photo: MatchedPhoto) -> Continuation:
    """Returns how the picture follows on. Middle cards in doubt count if they are the first seen, or explain a turn."""
    followed = next((at for at, seat in enumerate(game.seats) if not seat.is_empty), 0)
    found, known = continuation(game, followed, photo), game.turns_so_far.table
    if len(found.table.middle) < len(photo.middle) == known.middle_size and not (
        known.knows_middle and found.is_explained
    ):
        trusting = photo._replace(middle=tuple(card._replace(unsure=False) for card in photo.middle))
        if (other := continuation(game, followed, trusting)).is_explained or not known.knows_middle:
            return other
    return found


def _added(game: SudokuGame, found: Continuation, middle: tuple[NamedCard, ...], advice: str) -> Sighting:
    known = mended(game, found)
    table, hidden, unclear = filled_in(known.table, found)
    doubted = never_clear(game, found, middle, table)
    guessed = doubted - {*game.turns_so_far.table.face_up}
    is_whole = len(found.seats) == len(game.seats) or not (known.table.has_both_grids or game.turns is None)
    is_opening = not known.steps and table.grids == known.opening.grids
    is_clear = is_whole and (not unclear or (is_opening and unclear <= MAX_DOUBTS))
    later = _certain_record(known, table, is_clear) if game.turns or is_whole else None
    mark = hashlib.sha256(repr((table.grids, table.middle, bool(later or not hidden))).encode()).hexdigest()[:12]
    if later:
        is_news = later != game.turns or doubted != doubted_cards(game) or (game.has_doubts and not unclear)
        after = _with_table(game, later, found.seats, doubted) if is_news else game
        return Sighting(game, after, mark) if guessed or (is_opening and unclear) else Sighting(after)
    if unclear > MAX_DOUBTS or (game.turns and not is_whole):
        if not is_whole or unclear >= len(PLACES):
            return Sighting(game, trouble="Part of the table cannot be seen.")
        return Sighting(game, trouble=f"{counted(unclear, 'card')} cannot be seen. {advice}".strip())
    if hidden or not _can_lie(table):
        doubtful = replace_grids(replace(game, turns=known, middle=middle, awaits_move=False), found.seats)
        return Sighting(game, doubtful, mark)
    mistake = known.mistake_before(table)
    if mistake and game.report.has_final_cards:
        return Sighting(game, game, mark, f"{mistake} The game is over, so the score stays.")
    after = _with_table(game, _without_open_flip(known, table).with_table(table), found.seats, doubted)
    if not (game.turns or unclear or guessed) and len(found.seats) > 1:
        return Sighting(after)
    return Sighting(game, after, mark, mistake)


def _without_open_flip(known: TurnRecord, table: Table) -> TurnRecord:
    """Returns the record with its last flip only as seen, if that card has since moved: its turn may have gone on."""
    turn = known.last_turn
    if turn and turn.move.kind == KEEP and table.grids[turn.player][turn.at] != turn.flipped:
        return known if known.explaining(table) else known.without_last().then(known.table)
    return known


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


def _with_table(game: SudokuGame, turns: TurnRecord, photographed: dict[int, Seat], doubted: set[Cell]) -> SudokuGame:
    """Returns the game at the record's last table. Only a finished grid keeps its picture."""

    def seat(number: int, grid: Grid) -> Seat:
        old, new = game.seats[number], photographed.get(number)
        doubts = frozenset(place for place, cell in grid.items() if cell in doubted)
        if new and not any(turns.table.face_down):
            # The game names a photo's cards afresh, without the middle that has ruled out their other suits here.
            is_faint = {PhotoFault.SMALL, PhotoFault.BLURRED} & {*new.photos[0].photo.faults}
            settled = {
                at for at, card in new.named.items() if is_faint and {*card.alternatives} & {*turns.table.middle}
            }
            return replace(new.with_given({place: grid[place] for place in new.unsure | settled}), doubted=doubts)
        return replace(Seat.typed(grid), doubted=doubts, oriented=(new or old).oriented, stamp=old.stamp)

    seats = tuple(seat(number, grid) for number, grid in enumerate(turns.table.grids))
    middle = tuple(NamedCard(cell, cell in doubted) for cell in turns.table.middle)
    is_guess = game.owners_guessed or (not game.has_cards and len(photographed) > 1)
    return replace(game, seats=seats, middle=middle, turns=turns, awaits_move=False, owners_guessed=is_guess)
