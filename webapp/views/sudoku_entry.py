"""Sudoku Poker: checking, correcting and entering cards, and picking hands."""

from flask import Blueprint, request
from werkzeug.wrappers import Response as Redirect

from pokergrid.scoring.card_text import parse_cell
from pokergrid.scoring.cards import Card, code_of
from pokergrid.scoring.errors import InputError
from pokergrid.scoring.grid import LINES, PLACES
from pokergrid.scoring.grid_text import parse_named_grids
from pokergrid.scoring.hands import Kind
from pokergrid.webapp.games import SudokuGame, new_grids, sudoku_changes
from pokergrid.webapp.games.changes import Change
from pokergrid.webapp.games.sudoku_changes import CardInUseError, Spot, cell_at, check_stamp, sure_spots
from pokergrid.webapp.games.suspects import alternatives, suspects
from pokergrid.webapp.views.common import change, game_of, game_page, go, go_to_game, load, picked_card
from pokergrid.webapp.views.learn import chart_rows

blueprint = Blueprint("entry", __name__, url_prefix="/games/<game_id>")

CARD = "/grids/<int:seat>/cards/<int(max=4):row>/<int(max=4):column>"


def _go_to_card(game_id: str, spot: Spot | None, endpoint: str = "entry.card", **values: object) -> Redirect:
    if not spot:
        return go_to_game(game_id)
    return go(endpoint, game_id=game_id, seat=spot[0], row=spot[1][0], column=spot[1][1], **values)


def _next_empty(game: SudokuGame, seat: int, after: int = -1) -> Spot | None:
    return next(((seat, place) for place in PLACES[after + 1 :] if not cell_at(game, (seat, place))), None)


def _next_doubt(game: SudokuGame) -> Spot | None:
    return next(((seat, place) for seat, player in enumerate(game.report.players) for place in player.unsure), None)


@blueprint.get("/grids/<int:seat>/enter")
def enter(game_id: str, seat: int) -> Redirect:
    return _go_to_card(game_id, _next_empty(game_of(load(game_id), SudokuGame, seat), seat), then="enter")


@blueprint.get("/check")
def check(game_id: str) -> Redirect:
    return _go_to_card(game_id, _next_doubt(game_of(load(game_id), SudokuGame)), then="check")


@blueprint.get("/suspect")
def suspect(game_id: str) -> Redirect:
    return _go_to_card(game_id, next(iter(suspects(game_of(load(game_id), SudokuGame))), None), then="suspect")


@blueprint.get(CARD)
def card(game_id: str, seat: int, row: int, column: int) -> str:
    record, spot = load(game_id), (seat, (row, column))
    game = game_of(record, SudokuGame, seat)
    return game_page(
        "sudoku/card.html",
        record,
        seat=seat,
        place=spot[1],
        cell=cell_at(game, spot),
        alternatives=alternatives(game, spot),
        in_use={card for card, where in sure_spots(game).items() if where != spot},
    )


@blueprint.post(CARD)
def set_card(game_id: str, seat: int, row: int, column: int) -> Redirect:
    spot, cell, then = (seat, (row, column)), picked_card(request.form), request.args.get("then")

    def edit(game: SudokuGame) -> Change[SudokuGame]:
        check_stamp(game, seat, request.form.get("stamp", ""))
        return sudoku_changes.set_card(game, spot, cell, request.form.get("clash"))

    was_right = cell_at(game_of(load(game_id), SudokuGame, seat), spot) == cell
    try:
        change(game_id, SudokuGame, edit, seat)
    except CardInUseError:
        return _go_to_card(game_id, spot, "entry.clash", card=code_of(cell), then=then)
    game = game_of(load(game_id), SudokuGame, seat)
    if then == "suspect" and was_right:
        return suspect(game_id)
    if then == "enter":
        return _go_to_card(game_id, _next_empty(game, seat, PLACES.index(spot[1])), then=then)
    return _go_to_card(game_id, _next_doubt(game) if then == "check" and not game.surplus_jokers else None, then=then)


@blueprint.get(CARD + "/in-use")
def clash(game_id: str, seat: int, row: int, column: int) -> str | Redirect:
    record, spot, wanted = load(game_id), (seat, (row, column)), parse_cell(request.args.get("card", ""))
    game = game_of(record, SudokuGame, seat)
    other = sure_spots(game).get(wanted) if isinstance(wanted, Card) else None
    if other in (None, spot):
        return _go_to_card(game_id, spot, then=request.args.get("then"))
    return game_page(
        "sudoku/clash.html", record, seat=seat, place=spot[1], cell=cell_at(game, spot), wanted=wanted, other=other
    )


@blueprint.get("/grids/<int:seat>/text")
def text(game_id: str, seat: int) -> str:
    record = load(game_id)
    return game_page("sudoku/text.html", record, seat=seat, grid=game_of(record, SudokuGame, seat).settled[seat].grid)


@blueprint.post("/grids/<int:seat>/text")
def set_text(game_id: str, seat: int) -> Redirect:
    grids = parse_named_grids(request.form.get("text", ""))
    change(game_id, SudokuGame, lambda game: new_grids.add_text(game, seat, grids), seat)
    return go_to_game(game_id)


@blueprint.get("/grids/<int:seat>/hands/<int(max=11):line>")
def hand(game_id: str, seat: int, line: int) -> str:
    record = load(game_id)
    chart = chart_rows(game_of(record, SudokuGame, seat).options)
    return game_page("sudoku/hand.html", record, seat=seat, index=line, line=LINES[line], chart=chart)


@blueprint.post("/grids/<int:seat>/hands/<int(max=11):line>")
def set_hand(game_id: str, seat: int, line: int) -> Redirect:
    if request.form.get("hand") not in list(Kind):
        raise InputError("Pick one of the ten hands.")
    change(
        game_id, SudokuGame, lambda game: sudoku_changes.pick_hand(game, seat, line, Kind(request.form["hand"])), seat
    )
    lines = game_of(load(game_id), SudokuGame, seat).report.players[seat].score.lines
    for index, waiting in enumerate(lines):
        if waiting.counted and not waiting.complete:
            return go("entry.hand", game_id=game_id, seat=seat, line=index)
    return go_to_game(game_id)


@blueprint.post("/grids/<int:seat>/cards")
def back_to_cards(game_id: str, seat: int) -> Redirect:
    change(game_id, SudokuGame, lambda game: sudoku_changes.drop_picks(game, seat), seat)
    return go_to_game(game_id)
