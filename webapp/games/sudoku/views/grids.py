"""Sudoku Poker: whole grids, and the questions that are asked before one is replaced."""

from collections.abc import Callable, Sequence

from flask import Blueprint, request
from werkzeug.wrappers import Response as Redirect

from pokergrid.scoring.names import name_key
from pokergrid.scoring.sudoku import MAX_PLAYERS
from pokergrid.webapp.core.conflicts import Answer, ConflictError, Seen
from pokergrid.webapp.core.photos import GridPhoto
from pokergrid.webapp.core.wording import listed
from pokergrid.webapp.games.sudoku.continuing import SAME_GRID
from pokergrid.webapp.games.sudoku.edits import grids as edits
from pokergrid.webapp.games.sudoku.game import SudokuGame
from pokergrid.webapp.games.sudoku.naming import match_photo
from pokergrid.webapp.games.sudoku.seat import cards_in_common
from pokergrid.webapp.games.sudoku.wording import photo_warnings
from pokergrid.webapp.store import games
from pokergrid.webapp.store.records import Record
from pokergrid.webapp.views.common import game_page, load, redirect_to, redirect_to_game, seen
from pokergrid.webapp.views.gate import change
from pokergrid.webapp.views.scan import photo_or_scan
from pokergrid.webapp.views.state import app_state
from pokergrid.webapp.views.transaction import db, notify

blueprint = Blueprint("sudoku", __name__, url_prefix="/games/<game_id>", template_folder="../templates")
NEARLY_FULL = 20
START_AGAIN, REPLACE = "start-again", "replace"
"""The questions that a player may have confirmed."""
FOR_NEXT_GAME = Answer("Use it for the next game", {"next": "yes"}, is_safe=True)


def _change(game_id: str, seat: int, edit: Callable[[SudokuGame], SudokuGame]) -> Redirect:
    """Applies the edit, and returns to the page that sent the form."""
    change(load(game_id, SudokuGame, seat), edit)
    if (back := request.form.get("back")) == "follow":
        return redirect_to("follow.show", game_id=game_id)
    return redirect_to("sudoku.grid", game_id=game_id, seat=seat) if back else redirect_to_game(game_id)


@blueprint.get("/grids/<int:seat>")
def grid(game_id: str, seat: int) -> str:
    undoable = games.last_undoable(db(), game_id)
    return game_page("sudoku/grid.html", load(game_id, SudokuGame, seat), seat=seat, undoable=undoable)


@blueprint.post("/grids/<int:seat>/rotate")
def rotate(game_id: str, seat: int) -> Redirect:
    return _change(game_id, seat, lambda game: edits.rotate(game, seat, 180 if "half" in request.form else 90))


@blueprint.post("/owners")
def switch_owners(game_id: str) -> Redirect:
    return _change(game_id, 1, edits.switch_owners)


@blueprint.post("/owners/right")
def confirm_owners(game_id: str) -> Redirect:
    change(load(game_id, SudokuGame, 1), edits.confirm_owners)
    return redirect_to_game(game_id)


@blueprint.post("/oriented")
def confirm_orientation(game_id: str) -> Redirect:
    return _change(game_id, 0, edits.confirm_orientation)


@blueprint.post("/jokers")
def allow_jokers(game_id: str) -> Redirect:
    return _change(game_id, 0, lambda game: game.with_set_up(game.names, {**game.chosen, "jokers": True}))


@blueprint.post("/grids/<int:seat>/photo")
def add_photo(game_id: str, seat: int) -> Redirect:
    grids = read_grids()
    return put_photo(*destination(game_id, seat), grids)


def read_grids() -> list[GridPhoto]:
    """Returns the grids in the request's photo or scan. Call it before the write lock is taken, as it is slow."""
    photo = photo_or_scan()
    with app_state().reader_with_deck() as reader:
        return reader.read_grids(photo, keep=True, partial=True)


def put_photo(record: Record[SudokuGame], seat: int, shown: Seen, grids: Sequence[GridPhoto]) -> Redirect:
    photo = match_photo(record.game.seats, record.game.options, seat, grids, app_state().reader())
    notify(*photo_warnings(grids))
    if photo.joined and len(photo.new) > sum(each.is_empty for each in record.game.seats):
        notify("Some cards in this photo could not be joined to a grid, and were left out.")
    if not (photo.joined or grids[0].is_whole):
        _ask_about_part(record.game, seat, shown)
    return put_grids(record, shown, lambda game: edits.add_photo(game, seat, photo))


def destination(game_id: str, seat: int) -> tuple[Record[SudokuGame], int, Seen]:
    """Returns the game and the seat that new grids are for, by the player's answers, and what was seen of that game."""
    shown, seat = seen(), request.form.get("seat", seat, type=int)
    if "next" in request.form and not load(game_id).event:
        game_id = games.rematch(db(), game_id)
        # The player has not seen the next game, and takes it to be empty.
        empty = {f"grid {number}": "" for number in range(MAX_PLAYERS)}
        shown = shown if shown.values.get("game") == game_id else Seen({**empty, "game": game_id})
    record = load(game_id, SudokuGame, seat)
    # The names may have changed places since the page showed them.
    keys, meant = list(map(name_key, record.game.names)), name_key(shown.values.get(f"player {seat}", ""))
    return record, keys.index(meant) if meant in keys else seat, shown


def put_grids(record: Record[SudokuGame], shown: Seen, edit: Callable[[SudokuGame], SudokuGame]) -> Redirect:
    """Applies an edit that may bring whole grids. Its own questions take the place of the check for a stale page."""
    before, others = record.game, [] if record.event else [FOR_NEXT_GAME]
    game = change(
        record, edit, ignoring=record.shown, ask=lambda _, after: _ask_about_replacing(before, after, shown, others)
    )
    if before.is_in_play and game.turns and not (game.has_doubts or before.has_doubts or game.turns.last_turn):
        mistake = before.turns_so_far.under(game.options, len(game.seats)).mistake_before(game.table)
        notify(mistake and f"{mistake} Check that nobody has made a mistake.")
    if game.turns and game.is_in_play and before.is_in_play and game.photos and not game.has_doubts:
        return redirect_to("turns.show", game_id=record.id)
    return redirect_to_game(record.id, _anchor="top")


def _ask_about_part(game: SudokuGame, seat: int, shown: Seen) -> None:
    if not (game.seats[seat].is_empty or game.report.has_final_cards or START_AGAIN in shown.confirmed):
        free = [number for number, each in enumerate(game.seats) if each.is_empty]
        raise ConflictError(
            f"This photo shows only part of a grid, and cannot be joined to {game.names[seat]}'s. "
            "Take it so that it shares at least two face-up cards with an earlier one.",
            Answer("Keep the grid as it is", {}, is_safe=True),
            *(shown.answer(f"It is part of {game.names[at]}'s grid", is_safe=True, seat=str(at)) for at in free),
            shown.answer("Start the grid again with it", confirm=[START_AGAIN, REPLACE]),
        )


def _ask_about_replacing(before: SudokuGame, after: SudokuGame, shown: Seen, for_next: Sequence[Answer]) -> None:
    """Raises `ConflictError` unless the player knows what the new grids replace."""
    seats = [at for at, old in enumerate(before.seats) if not old.is_empty and after.seats[at].replaces(old)]
    versions = {f"grid {number}": seat.version for number, seat in enumerate(before.seats)}
    whose = listed([f"{before.names[seat]}'s" for seat in seats])
    replace_them = shown.answer(f"Replace {whose} {'grids' if len(seats) > 1 else 'grid'}", versions, [REPLACE])
    is_stale = shown.differences({f"grid {seat}": before.seats[seat].version for seat in seats})
    if seats and before.report.has_final_cards and (is_stale or REPLACE not in shown.confirmed):
        raise ConflictError(f"This game is finished: {before.report.headline}.", *for_next, replace_them)
    # A photo that follows on from the record loses nothing that another phone has entered.
    if is_stale and not (after.turns and before.is_in_play and after.photos):
        free = [number for number, each in enumerate(after.seats) if each.is_empty]
        others = [shown.answer(f"It is {before.names[at]}'s", versions, is_safe=True, seat=str(at)) for at in free]
        message = f"{whose} grid has just been changed on another phone.{' Whose grid is this?' if free else ''}"
        raise ConflictError(message, *others, replace_them)
    if before.turns and before.turns.turns and not after.turns:
        shown.confirm(
            REPLACE, "No turns lead from this game to this photo.", "Start this game again with it", *for_next
        )
    if (
        after.turns
        and after.photos
        and sum(after.table.face_down) > sum(before.table.face_down)
        and not after.has_doubts
    ):
        shown.confirm(REPLACE, "This photo shows fewer cards face up than the game has.", "Go back to it", *for_next)
    for seat in () if after.turns else seats:
        old, new, name = before.seats[seat].grid, after.seats[seat], before.names[seat]
        if new.photos and len({*old.cells} - {None}) >= NEARLY_FULL and cards_in_common(old, new.grid) < SAME_GRID:
            message = f"This is not the grid that {name} has in this game."
            shown.confirm(REPLACE, message, f"Replace {name}'s grid", *for_next)
