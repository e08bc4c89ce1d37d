"""The turn screen, for a game at a real table and for one on the screen."""

from typing import Any

from flask import Blueprint, request
from werkzeug.wrappers import Response as Redirect

from pokergrid.scoring.coach.prospects import prospects
from pokergrid.scoring.grid import LINES, PLACES
from pokergrid.scoring.sudoku import PlayerScore, score
from pokergrid.scoring.table import MIDDLE, STEAL, Move, Table, Turn
from pokergrid.webapp.core.edits import NotPossibleError
from pokergrid.webapp.games.sudoku import coach
from pokergrid.webapp.games.sudoku.edits import turns as edits
from pokergrid.webapp.games.sudoku.game import SudokuGame
from pokergrid.webapp.games.sudoku.screen import ScreenGame
from pokergrid.webapp.games.sudoku.seat import Position
from pokergrid.webapp.games.sudoku.views.marks import key_at, key_of, marks_for, moves_by_key, position_of
from pokergrid.webapp.games.sudoku.wording import turn_sentence
from pokergrid.webapp.store import games
from pokergrid.webapp.views.common import game_page, load, picked_card, redirect_to, redirect_to_game
from pokergrid.webapp.views.games import undo_last_change
from pokergrid.webapp.views.gate import change
from pokergrid.webapp.views.transaction import db

blueprint = Blueprint("turns", __name__, url_prefix="/games/<game_id>")
blueprint.add_app_template_global(key_at)


@blueprint.app_template_filter()
def scored(table: Table, seat: int) -> PlayerScore:
    return score(table.grids, table.options).players[seat]


def _seat_to_show(game: SudokuGame) -> int:
    if game.card_to_move or isinstance(game, ScreenGame):
        return game.card_to_move[0] if game.card_to_move else game.turns_so_far.next_player or 0
    if (chosen := request.args.get("seat", type=int)) in range(len(game.seats)):
        return chosen or 0
    # A player who has had two turns to the other's none is being followed alone.
    left = game.table.face_down
    return left.index(min(left)) if max(left) == len(PLACES) > min(left) + 1 else game.turns_so_far.next_player or 0


def _is_reply(game: SudokuGame) -> bool:
    return bool(game.open_turn and game.open_turn.move.kind == STEAL)


def hint_values(game: SudokuGame, card: Position) -> dict[str, Any]:
    """Returns the hint for the card that awaits its move: `move`, `reason`, `words` and `marks`."""
    table, (seat, at) = game.table.seen_by(card[0]), card
    move, reason = coach.advise_reply(table, at) if _is_reply(game) else coach.advise(table, at)
    words = coach.move_sentence(table.grids[0][at], move)
    return {
        "move": move,
        "reason": reason,
        "words": words,
        "marks": marks_for(game.table, (seat, at), move, reason.line),
    }


def _move_values(game: SudokuGame, card: Position) -> dict[str, Any]:
    """Returns what the screen shows while a card awaits its move. A move that is only tried is shown as made."""
    moves, has_hint = moves_by_key(game.table, card, _is_reply(game)), game.wants_hints[card[0]]
    hint: dict[str, Any] = {"move": Move(), "marks": marks_for(game.table, card)}
    hint = hint_values(game, card) if has_hint else hint
    values = hint | {"moves": moves, "done": key_of(game.table, card, hint["move"]), "has_hint": has_hint}
    if _is_reply(game):
        values["last"] = f"{turn_sentence(game.names, game.turns_so_far.turns[-1])}."
    if (tried := moves.get(request.args.get("try", ""))) is None:
        return values
    is_priced = has_hint and not _is_reply(game)
    return values | {
        "table": game.table.moved(*card, tried),
        "marks": marks_for(game.table, card, tried),
        "done": request.args["try"],
        "tried": coach.move_sentence(game.cells[card], tried),
        "price": coach.price_sentence(game.table.seen_by(card[0]), card[1], tried) if is_priced else "",
    }


def _last_turn_values(game: SudokuGame) -> dict[str, Any]:
    """Returns the last turn in words, with its price for a player who wants hints, and its cards marked."""
    if not (turn := game.turns_so_far.last_turn) or not game.has_moves:
        return {}
    before = game.turns_so_far.tables[-2].flipped(turn)
    is_priced = game.wants_hints[turn.player] and not isinstance(game, ScreenGame)
    price = coach.price_sentence(before.seen_by(turn.player), turn.at, turn.move) if is_priced else ""
    marks = marks_for(before, (turn.player, turn.at), turn.move)
    return {"last": f"{turn_sentence(game.names, turn)}.", "price": price, "marks": dict.fromkeys(marks, "moved")}


@blueprint.get("/turn")
def show(game_id: str) -> str | Redirect:
    game = (record := load(game_id, SudokuGame)).game
    is_on_screen = isinstance(game, ScreenGame)
    if game.report.has_final_cards or game.has_doubts or not (game.has_moves or is_on_screen):
        return redirect_to_game(game_id)
    values = _move_values(game, game.card_to_move) if game.card_to_move else _last_turn_values(game)
    if isinstance(game, ScreenGame) and not game.has_moves:
        values["drawn"] = game.card_at(PLACES[0])
    table = values.pop("table", game.table)
    return game_page(
        "sudoku/turn.html",
        record,
        table=table,
        seat=_seat_to_show(game),
        is_on_screen=is_on_screen,
        is_reply=_is_reply(game),
        undoable=games.last_undoable(db(), game_id),
        **{"marks": {}, **values},
    )


def _redirect_to_turn(game_id: str, game: SudokuGame, **values: object) -> Redirect:
    if game.report.has_final_cards:
        return redirect_to_game(game_id, _anchor="top")
    return redirect_to("turns.show", game_id=game_id, **values)


@blueprint.post("/turn/card")
def name_card(game_id: str) -> Redirect:
    """Takes the card that the picker named: one that was flipped, or else one of the middle."""
    record, key, card = load(game_id, SudokuGame), request.form.get("at", ""), picked_card(request.form)
    if key not in ("m0", "m1", "m2", "m3"):
        seat, at = position_of(key)
        return _redirect_to_turn(
            game_id, change(load(game_id, SudokuGame, seat), lambda game: edits.flip(game, seat, at, card))
        )
    if record.game.awaits_move:
        return _redirect_to_turn(game_id, change(record, lambda game: edits.move(game, Move(MIDDLE, None, card))))
    game = change(record, lambda game: edits.set_middle_card(game, int(key[1]), card))
    return _redirect_to_turn(game_id, game, seat=request.args.get("seat"))


@blueprint.post("/turn/flip")
def flip(game_id: str) -> Redirect:
    """Flips a card on the screen, or at a real table takes a face-up card to be the one just flipped."""
    seat, at = position_of(request.form.get("at", ""))

    def edit(game: SudokuGame) -> SudokuGame:
        if not isinstance(game, ScreenGame):
            return edits.mark_flipped(game, seat, at)
        if game.awaits_move or seat != game.seat_to_play or game.table.grids[seat][at]:
            raise NotPossibleError
        return edits.flip(game, seat, at, game.card_at(at))

    return _redirect_to_turn(game_id, change(load(game_id, SudokuGame, seat), edit))


@blueprint.post("/turn/move")
def move(game_id: str) -> Redirect:
    def edit(game: SudokuGame) -> SudokuGame:
        moves = moves_by_key(game.table, game.card_to_move, _is_reply(game)) if game.card_to_move else {}
        if (chosen := moves.get(request.form.get("at", ""))) is None:
            raise NotPossibleError
        game = edits.move(game, chosen)
        return game.answered() if isinstance(game, ScreenGame) else game

    return _redirect_to_turn(game_id, change(load(game_id, SudokuGame), edit))


@blueprint.post("/turn/hints/<int:seat>")
def set_hints(game_id: str, seat: int) -> Redirect:
    game = change(load(game_id, SudokuGame, seat), lambda game: edits.want_hints(game, seat, "on" in request.form))
    return _redirect_to_turn(game_id, game, seat=seat)


@blueprint.post("/turn/middle")
def confirm_middle(game_id: str) -> Redirect:
    return _redirect_to_turn(game_id, change(load(game_id, SudokuGame), edits.confirm_middle))


@blueprint.post("/turn/undo")
def undo(game_id: str) -> Redirect:
    undo_last_change(game_id)
    return redirect_to("turns.show", game_id=game_id)


@blueprint.get("/grids/<int:seat>/lines/<int(max=11):line>")
def open_line(game_id: str, seat: int, line: int) -> str | Redirect:
    game = (record := load(game_id, SudokuGame, seat)).game
    if game.report.unsure_count:
        return redirect_to("entry.check", game_id=game_id)
    found = prospects(game.table.seen_by(seat), LINES[line])
    return game_page("sudoku/line.html", record, seat=seat, index=line, prospects=found)


@blueprint.get("/turns/<int:number>")
def replay(game_id: str, number: int) -> str | Redirect:
    """Shows the table after so many steps of the record."""
    turns = (record := load(game_id, SudokuGame)).game.turns
    if not turns or number > len(turns.steps):
        return redirect_to_game(game_id)
    step, marks = turns.steps[number - 1] if number else None, {}
    words = "The table next lay so. The turns that led here are not known." if step else "The opening."
    if isinstance(step, Turn):
        words = f"{turn_sentence(record.game.names, step)}."
        marks = marks_for(turns.tables[number - 1].flipped(step), (step.player, step.at), step.move)
    seat = step.player if isinstance(step, Turn) else 0
    values = {"table": turns.tables[number], "seat": seat, "marks": marks, "words": words}
    return game_page("sudoku/replay.html", record, number=number, last=len(turns.steps), **values)
