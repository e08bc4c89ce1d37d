"""The coach's pages: the review, and "You call it". Neither changes a game."""

from datetime import date
from sqlite3 import Row

from flask import Blueprint, abort, render_template, request
from werkzeug.wrappers import Response as Redirect

from pokergrid.scoring.hands import Kind
from pokergrid.webapp.core.wording import HAND_EXAMPLES
from pokergrid.webapp.games.sudoku import coach
from pokergrid.webapp.games.sudoku.game import Seat, SudokuGame
from pokergrid.webapp.store.records import Record
from pokergrid.webapp.views.common import (
    game_of,
    game_page,
    load,
    preference,
    redirect_to,
    redirect_to_game,
    set_preference,
)

blueprint = Blueprint("coach", __name__)

REMEMBERED_GAMES = 40


@blueprint.app_template_global()
def is_score_hidden(record: Record) -> bool:
    """Whether this phone plays "You call it", and has yet to call or reveal this game."""
    game = game_of(record, SudokuGame)
    is_for_calling = preference("call") and not any(seat.picks for seat in game.seats) and not game.is_sample
    return (
        bool(is_for_calling)
        and record.id not in preference("called").split(".")
        and (record.played.date() == date.today())
    )


@blueprint.app_template_global()
def is_headline_hidden(summary: Row) -> bool:
    """Whether a list of games must keep back this one's result."""
    is_candidate = preference("call") and summary["kind"] == SudokuGame.kind and not summary["binned"]
    return bool(is_candidate) and summary["played"] >= str(date.today()) and is_score_hidden(load(summary["game"]))


@blueprint.get("/games/<game_id>/review")
def review(game_id: str) -> str | Redirect:
    record = load(game_id)
    game = game_of(record, SudokuGame)
    if not game.report.can_be_reviewed:
        return redirect_to_game(game_id)
    swaps = [coach.swap_for(game, seat) for seat in range(len(game.seats))]
    sentences = list(map(coach.swap_sentence, game.report.players, swaps))
    return game_page("sudoku/review.html", record, swaps=swaps, sentences=sentences)


@blueprint.get("/games/<game_id>/review/<int:seat>")
def best_layout(game_id: str, seat: int) -> str:
    """Returns a fragment, since the search takes about a second."""
    game = game_of(load(game_id), SudokuGame, seat)
    if not game.report.can_be_reviewed:
        abort(404)
    layout, player = coach.layout_for(game, seat), game.report.players[seat]
    better = (
        game.with_seat(seat, Seat.typed(layout.grid)).report.players[seat]
        if layout.total > player.score.total
        else None
    )
    return render_template(
        "sudoku/best_layout.html", sentence=coach.layout_sentence(player, layout), better=better, seat=seat
    )


@blueprint.get("/games/<game_id>/call/<int:number>")
def call(game_id: str, number: int) -> str | Redirect:
    record = load(game_id)
    report = game_of(record, SudokuGame).report
    lines = [(player, line) for player in report.players for line in player.score.lines if line.counted]
    if not report.can_be_reviewed or number >= len(lines):
        return redirect_to_game(game_id)
    (player, line), guess = lines[number], request.args.get("guess")
    return game_page(
        "sudoku/call.html",
        record,
        player=player,
        line=line,
        number=number,
        count=len(lines),
        guess=Kind(guess) if guess in list(Kind) else None,
        right=request.args.get("right", 0, type=int) + (guess == line.hand),
        explanation=HAND_EXAMPLES[line.hand][1],
    )


@blueprint.post("/games/<game_id>/reveal")
def reveal(game_id: str) -> Redirect:
    latest = [load(game_id).id, *preference("called").split(".")][:REMEMBERED_GAMES]
    return set_preference(redirect_to_game(game_id), "called", ".".join(latest))


@blueprint.post("/call/<any(on, off):state>")
def set_calling(state: str) -> Redirect:
    game_id = request.form.get("game")
    return set_preference(
        redirect_to_game(game_id) if game_id else redirect_to("home.index"), "call", "on" if state == "on" else ""
    )
