"""Sudoku Poker: checking, correcting and entering cards, and picking hands."""

from collections.abc import Iterable

from flask import Blueprint, request, url_for
from werkzeug.wrappers import Response as Redirect

from pokergrid.scoring.card_text import parse_cell
from pokergrid.scoring.cards import DECK, Card, Cell, code_of
from pokergrid.scoring.errors import InputError
from pokergrid.scoring.grid import LINES, PLACES, place_name
from pokergrid.scoring.hands import Kind
from pokergrid.scoring.sudoku import PickedHands, same_grid_error
from pokergrid.webapp.core.conflicts import Answer, ConflictError
from pokergrid.webapp.games.sudoku.edits import cards as edits
from pokergrid.webapp.games.sudoku.edits.grids import type_cards
from pokergrid.webapp.games.sudoku.edits.turns import flip
from pokergrid.webapp.games.sudoku.game import SudokuGame
from pokergrid.webapp.games.sudoku.seat import Position, position_key
from pokergrid.webapp.games.sudoku.views import typed
from pokergrid.webapp.games.sudoku.views.grids import destination, put_grids
from pokergrid.webapp.games.sudoku.wording import card_name
from pokergrid.webapp.views.common import game_page, load, picked_card, redirect_to, redirect_to_game, seen
from pokergrid.webapp.views.gate import change

blueprint = Blueprint("entry", __name__, url_prefix="/games/<game_id>")
FEW_MISSING = 6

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


def _is_last_back(game: SudokuGame, position: Position) -> bool:
    """Whether naming this card is its player's last flip, which a swap may follow."""
    is_only_back = not game.cells[position] and game.table.face_down[position[0]] == 1
    return is_only_back and game.is_in_play and not (game.has_doubts or game.plays_like)


def _next_doubt(game: SudokuGame) -> Position | None:
    return next(((seat, place) for seat, player in enumerate(game.report.players) for place in player.unsure), None)


def alternatives(game: SudokuGame, position: Position) -> list[Cell]:
    """Returns what else a card may be. For a gap, that is the cards still missing, if they are few."""
    if (card := game.seats[position[0]].named.get(position[1])) and card.alternatives:
        return list(card.alternatives)
    free: list[Cell] = [card for card in DECK if card not in game.sure_positions and card != game.cells[position]]
    return free if len(free) <= FEW_MISSING else []


def _in_use(game: SudokuGame, position: Position, cell: Cell, others: Iterable[Position]) -> str:
    elsewhere = " and at ".join(map(game.position_name, others))
    return f"{card_name(cell)} cannot go to {game.position_name(position)}: it is already at {elsewhere}."


@blueprint.get("/grids/<int:seat>/enter")
def enter(game_id: str, seat: int) -> Redirect:
    """Opens the way in that this grid is being entered by: tapping cards, unless its hands are being picked."""
    game = load(game_id, SudokuGame, seat).game
    if game.seats[seat].picks:
        lines = game.report.players[seat].score.lines
        line = next((at for at, each in enumerate(lines) if each.counted and not each.complete), 0)
        return redirect_to("entry.hand", game_id=game_id, seat=seat, line=line)
    return _redirect_to_card(game_id, _next_empty(game, seat) or (seat, PLACES[0]), then="enter")


@blueprint.get("/check")
def check(game_id: str) -> str | Redirect:
    game = (record := load(game_id, SudokuGame)).game
    if game.report.unsure_count <= MAX_DOUBTS_ONE_BY_ONE:
        return _redirect_to_card(game_id, _next_doubt(game), then="check")
    doubts = [(seat, place) for seat, player in enumerate(game.report.players) for place in player.unsure]
    rows = [(position_key(position), position, alternatives(game, position)) for position in doubts]
    return game_page("sudoku/doubts.html", record, rows=rows, shown=typed.shown_values(game), deck=DECK)


@blueprint.post("/check")
def check_all(game_id: str) -> Redirect:
    record = load(game_id, SudokuGame)
    chosen = {key: request.form.get(f"other {key}") or request.form.get(f"card {key}") for key in seen().values}
    cards = typed.checked_cards(record.game, {key: text for key, text in chosen.items() if text}, seen())
    after = edits.set_cards(record.game, cards)
    for position, cell in cards.items():
        if others := after.rivals(position, cell):
            raise InputError(_in_use(after, position, cell, others))
    change(record, lambda _: after, ignoring=record.shown)
    return redirect_to_game(game_id)


@blueprint.get("/suspect")
def suspect(game_id: str) -> Redirect:
    """Opens the unchecked card that is likeliest to be one of the expected middle cards."""
    suspicions = {
        (number, place): card.suspicion
        for number, seat in enumerate(load(game_id, SudokuGame).game.seats)
        for place, card in seat.named.items()
        if place not in seat.given
    }
    return _redirect_to_card(game_id, max(suspicions, key=suspicions.__getitem__, default=None), then="suspect")


@blueprint.get(CARD)
def card(game_id: str, seat: int, row: int, column: int) -> str:
    game, position = (record := load(game_id, SudokuGame, seat)).game, (seat, (row, column))
    later = [place for place in PLACES[PLACES.index(position[1]) + 1 :] if not game.cells[seat, place]]
    steps = [
        {
            "url": url_for("entry.card", game_id=game_id, seat=seat, row=place[0], column=place[1], then="enter"),
            "title": place_name(place),
            "places": [PLACES.index(place)],
            "seen": record.seen(f"card {position_key((seat, place))}", f"stamp {seat}"),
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

    record, resolution = load(game_id, SudokuGame, seat), request.form.get("resolution")
    anyway, others = f"Change it to {card_name(cell)}", record.game.rivals(position, cell)
    source = next((at for at in others if request.form.get("other") in (None, position_key(at))), None)
    if source and resolution:
        game = change(record, lambda game: edits.take_card(game, position, source, resolution == "swap"), anyway)
    elif not others and then not in ("enter", "check") and cell and _is_last_back(record.game, position):
        change(record, lambda game: flip(game, seat, position[1], cell), anyway)
        return redirect_to("turns.show", game_id=game_id)
    elif not others:
        game = change(record, lambda game: edits.set_cards(game, {position: cell}), anyway)
    else:
        seen().require(record.shown, anyway)
        if then != "enter":
            return _redirect_to_card(game_id, position, "entry.in_use", card=code_of(cell), then=then)
        fields = {record.game.position_name(at): {"resolution": "move", "other": position_key(at)} for at in others}
        answers = (Answer(f"Take it from {where}", each) for where, each in fields.items())
        raise ConflictError(_in_use(record.game, position, cell, others), *answers)
    if then == "suspect" and record.game.cells[position] == cell:
        return suspect(game_id)
    if then == "turn":
        return redirect_to("turns.show", game_id=game_id)
    if then == "grid":
        return redirect_to("sudoku.grid", game_id=game_id, seat=seat)
    if then == "enter":
        return _redirect_to_card(game_id, _next_empty(game, seat, PLACES.index(position[1])), then=then)
    return _redirect_to_card(
        game_id, _next_doubt(game) if then == "check" and not game.surplus_jokers else None, then=then
    )


@blueprint.get(CARD + "/in-use")
def in_use(game_id: str, seat: int, row: int, column: int) -> str | Redirect:
    record, position = load(game_id, SudokuGame, seat), (seat, (row, column))
    if not (others := record.game.rivals(position, wanted := parse_cell(request.args.get("card", "")))):
        return _redirect_to_card(game_id, position, then=request.args.get("then"))
    others_by_key = {position_key(other): other for other in others}
    return game_page("sudoku/in_use.html", record, seat=seat, place=position[1], wanted=wanted, others=others_by_key)


@blueprint.get("/grids/<int:seat>/text")
def text(game_id: str, seat: int) -> str:
    record = load(game_id, SudokuGame, seat)
    game = record.game
    text, shown = typed.grid_as_text(game.seats[seat]), typed.shown_values(game)
    return game_page("sudoku/text.html", record, seat=seat, text=text, shown=shown)


@blueprint.post("/grids/<int:seat>/text")
def set_text(game_id: str, seat: int) -> Redirect:
    record, seat, shown = destination(game_id, seat)
    arriving, cards = typed.read_text(record.game, seat, request.form.get("text", ""), shown)
    after = type_cards(record.game, arriving, cards)
    if len(after.seats) == 2 and (error := same_grid_error(*(each.grid.cells for each in after.seats))):
        raise InputError(error)
    entered = [at for at, cell in after.cells.items() if isinstance(cell, Card) and (at in cards or at[0] in arriving)]
    if taken := {other: at for at in entered for other in after.rivals(at, after.cells[at]) if other not in entered}:
        message = " ".join(_in_use(after, at, after.cells[at], [other]) for other, at in taken.items())
        shown.confirm("-".join(["take", *map(position_key, taken)]), message, "It is here; the other is wrong")
    return put_grids(record, shown, lambda _: edits.vacate(after, *taken))


@blueprint.get("/grids/<int:seat>/hands/<int(max=11):line>")
def hand(game_id: str, seat: int, line: int) -> str:
    record = load(game_id, SudokuGame, seat)
    game = record.game
    picks = (game.seats[seat].picks or PickedHands()).kinds
    waiting = [index for index, each in enumerate(LINES) if game.options.counts(each) and not picks[index]]
    steps = [
        {
            "url": url_for("entry.hand", game_id=game_id, seat=seat, line=index),
            "title": LINES[index].name.lower(),
            "places": list(map(PLACES.index, LINES[index].places)),
            "seen": record.seen(f"pick {seat} {index}", f"cards {seat}", f"stamp {seat}"),
        }
        for index in dict.fromkeys([line, *(each for each in waiting if each > line), *waiting])
    ]
    return game_page("sudoku/hand.html", record, seat=seat, index=line, line=LINES[line], steps=steps)


@blueprint.post("/grids/<int:seat>/hands/<int(max=11):line>")
def set_hand(game_id: str, seat: int, line: int) -> Redirect:
    if request.form.get("hand") not in list(Kind):
        raise InputError("Pick one of the ten hands.")

    record, kind = load(game_id, SudokuGame, seat), Kind(request.form["hand"])
    game = change(record, lambda game: edits.pick_hand(game, seat, line, kind), f"Pick {kind.label.lower()} anyway")
    for index, waiting in enumerate(game.report.players[seat].score.lines):
        if waiting.counted and not waiting.complete:
            return redirect_to("entry.hand", game_id=game_id, seat=seat, line=index)
    return redirect_to_game(game_id)


@blueprint.post("/grids/<int:seat>/cards")
def back_to_cards(game_id: str, seat: int) -> Redirect:
    game = change(load(game_id, SudokuGame, seat), lambda game: edits.drop_picks(game, seat), "Use cards anyway")
    return _redirect_to_card(game_id, _next_empty(game, seat), then="enter")
