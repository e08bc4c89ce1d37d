"""Sudoku Poker: checking, correcting and entering cards, and picking hands."""

from flask import Blueprint, request, url_for
from werkzeug.wrappers import Response as Redirect

from pokergrid.scoring.card_text import parse_cell
from pokergrid.scoring.cards import DECK, code_of
from pokergrid.scoring.errors import InputError
from pokergrid.scoring.grid import LINES, PLACES, place_name
from pokergrid.scoring.hands import Kind
from pokergrid.scoring.sudoku import PickedHands
from pokergrid.webapp.core.game import Change
from pokergrid.webapp.games.sudoku.edits import changes, typed_grids
from pokergrid.webapp.games.sudoku.edits.changes import CardInUseError, check_not_moved
from pokergrid.webapp.games.sudoku.edits.naming import alternatives, suspects
from pokergrid.webapp.games.sudoku.game import Position, SudokuGame
from pokergrid.webapp.games.sudoku.views.grids import put_grids
from pokergrid.webapp.views.common import (
    change,
    game_of,
    game_page,
    load,
    picked_card,
    redirect_to,
    redirect_to_game,
    seen,
)
from pokergrid.webapp.views.state import app_state

blueprint = Blueprint("entry", __name__, url_prefix="/games/<game_id>")

MAX_DOUBTS_ONE_BY_ONE = 3
CARD = "/grids/<int:seat>/cards/<int(max=4):row>/<int(max=4):column>"


def _redirect_to_card(
    game_id: str, position: Position | None, endpoint: str = "entry.card", **values: object
) -> Redirect:
    if not position:
        return redirect_to_game(game_id)
    return redirect_to(endpoint, game_id=game_id, seat=position[0], row=position[1][0], column=position[1][1], **values)


def _next_empty(game: SudokuGame, seat: int, after: int = -1) -> Position | None:
    return next(((seat, place) for place in PLACES[after + 1 :] if not game.cells[seat, place]), None)


def _next_doubt(game: SudokuGame) -> Position | None:
    return next(((seat, place) for seat, player in enumerate(game.report.players) for place in player.unsure), None)


@blueprint.get("/grids/<int:seat>/enter")
def enter(game_id: str, seat: int) -> Redirect:
    return _redirect_to_card(game_id, _next_empty(game_of(load(game_id), SudokuGame, seat), seat), then="enter")


@blueprint.get("/check")
def check(game_id: str) -> str | Redirect:
    record = load(game_id)
    game = game_of(record, SudokuGame)
    if game.report.unsure_count <= MAX_DOUBTS_ONE_BY_ONE:
        return _redirect_to_card(game_id, _next_doubt(game), then="check")
    doubts = [(seat, place) for seat, player in enumerate(game.report.players) for place in player.unsure]
    rows = [(changes.position_key(position), position, alternatives(game, position)) for position in doubts]
    return game_page("sudoku/doubts.html", record, rows=rows, shown=typed_grids.shown_values(game), deck=DECK)


@blueprint.post("/check")
def check_all(game_id: str) -> Redirect:
    def edit(game: SudokuGame) -> Change[SudokuGame]:
        chosen = {key: request.form.get(f"other {key}") or request.form.get(f"card {key}") for key in seen().values}
        cards = typed_grids.checked_cards(game, {key: text for key, text in chosen.items() if text}, seen())
        return changes.confirm_cards(game, cards, app_state().reader)

    change(game_id, SudokuGame, edit)
    return redirect_to_game(game_id)


@blueprint.get("/suspect")
def suspect(game_id: str) -> Redirect:
    return _redirect_to_card(game_id, next(iter(suspects(game_of(load(game_id), SudokuGame))), None), then="suspect")


@blueprint.get(CARD)
def card(game_id: str, seat: int, row: int, column: int) -> str:
    record, position = load(game_id), (seat, (row, column))
    game = game_of(record, SudokuGame, seat)
    later = [place for place in PLACES[PLACES.index(position[1]) + 1 :] if not game.cells[seat, place]]
    steps = [
        {
            "url": url_for("entry.card", game_id=game_id, seat=seat, row=place[0], column=place[1], then="enter"),
            "title": place_name(place),
            "places": [PLACES.index(place)],
            "seen": {"card": code_of(game.cells[seat, place]), **game.stamp_of(seat)},
        }
        for place in (position[1], *later)
    ]
    return game_page(
        "sudoku/card.html",
        record,
        seat=seat,
        place=position[1],
        cell=game.cells[position],
        alternatives=alternatives(game, position),
        in_use={card for card, where in game.sure_positions.items() if where != position},
        steps=steps if request.args.get("then") == "enter" else None,
    )


@blueprint.post(CARD)
def set_card(game_id: str, seat: int, row: int, column: int) -> Redirect:
    position, cell, then = (seat, (row, column)), picked_card(request.form), request.args.get("then")

    def edit(game: SudokuGame) -> Change[SudokuGame]:
        check_not_moved(game.stamp_of(seat), seen())
        changes.check_card(game, position, cell, seen())
        other = next((at for at in game.cells if changes.position_key(at) == request.form.get("other")), None)
        return changes.set_card(game, position, cell, app_state().reader, request.form.get("resolution", ""), other)

    was_right = game_of(load(game_id), SudokuGame, seat).cells[position] == cell
    try:
        game = change(game_id, SudokuGame, edit, seat)
    except CardInUseError:
        if then == "enter":
            raise
        return _redirect_to_card(game_id, position, "entry.in_use", card=code_of(cell), then=then)
    if then == "suspect" and was_right:
        return suspect(game_id)
    if then == "grid":
        return redirect_to("sudoku.grid", game_id=game_id, seat=seat)
    if then == "enter":
        return _redirect_to_card(game_id, _next_empty(game, seat, PLACES.index(position[1])), then=then)
    return _redirect_to_card(
        game_id, _next_doubt(game) if then == "check" and not game.surplus_jokers else None, then=then
    )


@blueprint.get(CARD + "/in-use")
def in_use(game_id: str, seat: int, row: int, column: int) -> str | Redirect:
    record, position, wanted = load(game_id), (seat, (row, column)), parse_cell(request.args.get("card", ""))
    game = game_of(record, SudokuGame, seat)
    if not (others := changes.rivals(game, position, wanted)):
        return _redirect_to_card(game_id, position, then=request.args.get("then"))
    others_by_key = {changes.position_key(other): other for other in others}
    return game_page("sudoku/in_use.html", record, seat=seat, place=position[1], wanted=wanted, others=others_by_key)


@blueprint.get("/grids/<int:seat>/text")
def text(game_id: str, seat: int) -> str:
    record = load(game_id)
    game = game_of(record, SudokuGame, seat)
    text, shown = typed_grids.grid_as_text(game.seats[seat]), typed_grids.shown_values(game)
    return game_page("sudoku/text.html", record, seat=seat, text=text, shown=shown)


@blueprint.post("/grids/<int:seat>/text")
def set_text(game_id: str, seat: int) -> Redirect:
    typed, reader = request.form.get("text", ""), app_state().reader
    return put_grids(game_id, seat, lambda game, seat, seen: typed_grids.add_text(game, seat, typed, reader, seen))


@blueprint.get("/grids/<int:seat>/hands/<int(max=11):line>")
def hand(game_id: str, seat: int, line: int) -> str:
    record = load(game_id)
    game = game_of(record, SudokuGame, seat)
    picks = (game.seats[seat].picks or PickedHands()).kinds
    waiting = [index for index, each in enumerate(LINES) if game.options.counts(each) and not picks[index]]
    steps = [
        {
            "url": url_for("entry.hand", game_id=game_id, seat=seat, line=index),
            "title": LINES[index].name.lower(),
            "places": list(map(PLACES.index, LINES[index].places)),
            "seen": {"pick": picks[index] or "", "grid": game.seats[seat].version, **game.stamp_of(seat)},
        }
        for index in dict.fromkeys([line, *(each for each in waiting if each > line), *waiting])
    ]
    return game_page("sudoku/hand.html", record, seat=seat, index=line, line=LINES[line], steps=steps)


@blueprint.post("/grids/<int:seat>/hands/<int(max=11):line>")
def set_hand(game_id: str, seat: int, line: int) -> Redirect:
    if request.form.get("hand") not in list(Kind):
        raise InputError("Pick one of the ten hands.")

    def edit(game: SudokuGame) -> Change[SudokuGame]:
        if game.seats[seat].picks:
            check_not_moved(game.stamp_of(seat), seen())
        changes.check_pick(game, seat, line, Kind(request.form["hand"]), seen())
        return changes.pick_hand(game, seat, line, Kind(request.form["hand"]), app_state().reader)

    lines = change(game_id, SudokuGame, edit, seat).report.players[seat].score.lines
    for index, waiting in enumerate(lines):
        if waiting.counted and not waiting.complete:
            return redirect_to("entry.hand", game_id=game_id, seat=seat, line=index)
    return redirect_to_game(game_id)


@blueprint.post("/grids/<int:seat>/cards")
def back_to_cards(game_id: str, seat: int) -> Redirect:
    def edit(game: SudokuGame) -> Change[SudokuGame]:
        message = f"The hands picked for {game.names[seat]} have just changed."
        seen().require({"grid": game.seats[seat].version}, message, "Use cards anyway")
        return changes.drop_picks(game, seat, app_state().reader)

    change(game_id, SudokuGame, edit, seat)
    return redirect_to_game(game_id)
