"""After a game: counting it up, its review, and its costliest turns as puzzles."""

from typing import Any

from flask import Blueprint, abort, render_template, request
from werkzeug.wrappers import Response as Redirect

from pokergrid.scoring.coach import turn_review
from pokergrid.scoring.grid import PLACES, Place
from pokergrid.scoring.table import GRID, Move, Turn
from pokergrid.webapp.games.sudoku import coach
from pokergrid.webapp.games.sudoku.game import SudokuGame
from pokergrid.webapp.games.sudoku.report import PlayerReport
from pokergrid.webapp.games.sudoku.screen import ScreenGame
from pokergrid.webapp.games.sudoku.seat import Seat
from pokergrid.webapp.games.sudoku.views.marks import marks_for, moves_by_key
from pokergrid.webapp.store import records, standings
from pokergrid.webapp.views.common import game_page, load, redirect_to_game
from pokergrid.webapp.views.state import app_state
from pokergrid.webapp.views.transaction import db

blueprint = Blueprint("review", __name__)

COSTLIEST_TURNS = 3
TURNS_FOR_A_TREND = 20
"""A game with fewer of a player's turns in its record says too little of what they lose in a whole one."""


@blueprint.get("/games/<game_id>/count")
def count(game_id: str) -> str | Redirect:
    if not (record := load(game_id, SudokuGame)).game.report.has_final_cards:
        return redirect_to_game(game_id)
    return game_page("sudoku/count.html", record)


@blueprint.get("/games/<game_id>/review")
def review(game_id: str) -> str | Redirect:
    if not (record := load(game_id, SudokuGame)).game.can_be_reviewed:
        return redirect_to_game(game_id)
    return game_page("sudoku/review.html", record)


def _own_steps(game: SudokuGame, seat: int) -> dict[int, Turn]:
    steps = enumerate(game.turns_so_far.steps)
    return {number: step for number, step in steps if isinstance(step, Turn) and step.player == seat}


@blueprint.get("/games/<game_id>/review/<int:seat>")
def player(game_id: str, seat: int) -> str:
    """Returns a fragment, since it takes a second or so: by turn if the player has turns, and else by layout."""
    if not (game := (record := load(game_id, SudokuGame, seat)).game).can_be_reviewed:
        abort(404)
    if own := _own_steps(game, seat):
        found = turn_review.review(game.turns_so_far)
        costs = {
            number: found.turns[number].cost for number, turn in own.items() if turn.move != found.turns[number].best
        }
        worst = sorted(
            (at for at, cost in costs.items() if cost is None or cost >= coach.TOO_SMALL_TO_MATTER),
            key=lambda at: (costs[at] or 0, at),
        )
        puzzles = [(number, list(own).index(number) + 1, own[number], costs[number]) for number in worst[::-1]]
        sentences = coach.account_sentences(game.names[seat], account := found.players[seat])
        return game_page(
            "sudoku/account.html", record, account=account, sentences=sentences, puzzles=puzzles[:COSTLIEST_TURNS]
        )
    layout, now = coach.layout_for(game, seat), game.report.players[seat]
    better = (
        game.with_seat(seat, Seat.typed(layout.grid)).report.players[seat] if layout.total > now.score.total else None
    )
    return game_page(
        "sudoku/best_layout.html", record, sentence=coach.layout_sentence(now, layout), better=better, seat=seat
    )


@blueprint.get("/games/<game_id>/review/turns/<int:number>")
def puzzle(game_id: str, number: int) -> str | Redirect:
    """Shows a turn as its player saw it, with the move that is `tried`, or with `show` the coach's."""
    turns = (record := load(game_id, SudokuGame)).game.turns_so_far
    if not record.game.can_be_reviewed or not isinstance(turn := (*turns.steps[number:], None)[0], Turn):
        return redirect_to_game(game_id)
    table, card = turns.tables[number].flipped(turn), (turn.player, turn.at)
    own, moves = table.seen_by(turn.player), moves_by_key(table, card)
    best, reason = coach.advise(own, turn.at)
    tried = best if "show" in request.args else moves.get(request.args.get("try", ""))
    values: dict[str, Any] = {"table": table, "marks": marks_for(table, card)}
    if tried:
        is_found = tried == best or turn_review.price(own, turn.at, tried).cost == 0
        values = {
            "table": table.moved(*card, tried),
            "marks": marks_for(table, card, tried, reason.line if tried == best else None),
            "words": coach.move_sentence(turn.flipped, tried),
            "price": reason.words if tried == best else coach.price_sentence(own, turn.at, tried),
            "is_found": is_found,
        }
    played = coach.move_sentence(turn.flipped, turn.move)
    return game_page("sudoku/puzzle.html", record, number=number, turn=turn, moves=moves, played=played, **values)


def _after_swap(game: SudokuGame, seat: int, places: list[Place]) -> PlayerReport:
    swapped = game.table.moved(seat, places[0], Move(GRID, places[1])).grids[seat]
    return game.with_seat(seat, Seat.typed(swapped)).report.players[seat]


@blueprint.get("/games/<game_id>/review/<int:seat>/swap")
def find_swap(game_id: str, seat: int) -> str | Redirect:
    """Shows the swap of the two places that were `tried`, or with `show` the best one."""
    if not (game := (record := load(game_id, SudokuGame, seat)).game).can_be_reviewed:
        return redirect_to_game(game_id)
    best, tried = coach.swap_for(game, seat), request.args.getlist("tried", type=int)
    places = list(best.places) if best and "show" in request.args else [PLACES[at % len(PLACES)] for at in tried[:2]]
    after = _after_swap(game, seat, places) if len(places) == 2 else None
    sentence = coach.swap_sentence(game.report.players[seat], best)
    return game_page(
        "sudoku/find_swap.html", record, seat=seat, places=places, after=after, best=best, sentence=sentence
    )


@blueprint.get("/games/<game_id>/par")
def coach_on_the_same_cards(game_id: str) -> str:
    """Returns a fragment for the deal of a day."""
    game = (record := load(game_id, ScreenGame)).game
    if not (game.day and game.report.is_final):
        abort(404)
    return game_page("sudoku/same_cards.html", record, table=game.played_by_the_coach())


def _points_lost(game: SudokuGame, seat: int) -> float | None:
    """Returns what a player's moves cost, for a game that can be compared with their others."""
    is_plain = game.can_be_reviewed and game.options.points == "classic" and not game.players[seat].had_hints
    if not is_plain or len(_own_steps(game, seat)) < TURNS_FOR_A_TREND:
        return None
    return turn_review.review(game.turns_so_far).players[seat].lost


@blueprint.get("/player/trend")
def trend() -> str:
    """Returns a fragment with the points lost in each game. A call reviews one more, and names the next call."""
    name = request.args.get("name", "")
    # A review is slow, so the write lock is taken only after it.
    with app_state().database.reading() as connection:
        waiting = [row for row in standings.games_with_turns(connection, name) if not row["is_reviewed"]]
        record = records.load(connection, waiting[-1]["game"]) if waiting else None
    if record and isinstance(record.game, SudokuGame):
        lost = _points_lost(record.game, waiting[-1]["seat"])
        standings.note_points_lost(db(read_only=False), record, waiting[-1]["seat"], lost)
    points = [(row["played"], row["lost"]) for row in standings.games_with_turns(db(), name) if row["lost"] is not None]
    return render_template("sudoku/trend.html", name=name, points=points, left=len(waiting[1:]))
