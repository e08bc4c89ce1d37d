"""The review of a finished game: find the swap, and each player's share of their best layout."""

from flask import Blueprint, abort, render_template, request
from werkzeug.wrappers import Response as Redirect

from pokergrid.scoring.coach.position import GRID, Move, Position
from pokergrid.scoring.grid import PLACES, Place
from pokergrid.webapp.games.sudoku import coach
from pokergrid.webapp.games.sudoku.game import SudokuGame
from pokergrid.webapp.games.sudoku.report import PlayerReport
from pokergrid.webapp.games.sudoku.seat import Seat
from pokergrid.webapp.store import records, standings
from pokergrid.webapp.views.common import game_page, load, redirect_to_game
from pokergrid.webapp.views.state import app_state
from pokergrid.webapp.views.transaction import db

blueprint = Blueprint("review", __name__)


@blueprint.get("/games/<game_id>/review")
def review(game_id: str) -> str | Redirect:
    if not (record := load(game_id, SudokuGame)).game.report.can_be_reviewed:
        return redirect_to_game(game_id)
    return game_page("sudoku/review.html", record)


@blueprint.get("/games/<game_id>/review/<int:seat>")
def best_layout(game_id: str, seat: int) -> str:
    """Returns a fragment, since the search takes about a second."""
    game = load(game_id, SudokuGame, seat).game
    if not game.report.can_be_reviewed:
        abort(404)
    layout, player = coach.layout_for(game, seat), game.report.players[seat]
    return render_template(
        "sudoku/best_layout.html",
        share=coach.share(player.score.total, layout.total),
        verdict=coach.verdict(game, seat),
        sentence=coach.layout_sentence(player, layout),
        better=game.with_seat(seat, Seat.typed(layout.grid)).report.players[seat]
        if layout.total > player.score.total
        else None,
        seat=seat,
    )


def _after_swap(game: SudokuGame, seat: int, places: list[Place]) -> PlayerReport:
    grid, (first, second) = game.report.players[seat].grid, places
    swapped = Position(grid, (), game.options).after(first, Move(GRID, second, grid[second])).grid
    return game.with_seat(seat, Seat.typed(swapped)).report.players[seat]


@blueprint.get("/games/<game_id>/review/<int:seat>/swap")
def find_swap(game_id: str, seat: int) -> str | Redirect:
    """Shows the swap of the two places that were `tried`, or with `show` the best one."""
    if not (game := (record := load(game_id, SudokuGame, seat)).game).report.can_be_reviewed:
        return redirect_to_game(game_id)
    best, tried = coach.swap_for(game, seat), request.args.getlist("tried", type=int)
    places = list(best.places) if best and "show" in request.args else [PLACES[at % len(PLACES)] for at in tried[:2]]
    after = _after_swap(game, seat, places) if len(places) == 2 else None
    sentence = coach.swap_sentence(game.report.players[seat], best)
    return game_page(
        "sudoku/find_swap.html", record, seat=seat, places=places, after=after, best=best, sentence=sentence
    )


@blueprint.get("/player/shares")
def shares() -> str:
    """Returns a fragment with a player's trend. Each call reviews one more game, and names the next call."""
    name = request.args.get("name", "")
    # The search is slow, so the write lock is taken only after it.
    with app_state().database.reading() as connection:
        waiting = [row for row in standings.recent_results(connection, name, SudokuGame.kind) if not row["is_reviewed"]]
        record = records.load(connection, waiting[-1]["game"]) if waiting else None
    if record and isinstance(game := record.game, SudokuGame):
        seat = waiting[-1]["seat"]
        total = coach.layout_for(game, seat).total if game.report.can_be_reviewed else None
        standings.note_best_total(db(read_only=False), record, seat, total)
    rows = [row for row in standings.recent_results(db(), name, SudokuGame.kind) if row["best"] is not None]
    trend = [(row["played"], coach.share(row["total"], row["best"])) for row in rows]
    return render_template("sudoku/shares.html", name=name, trend=trend, left=len(waiting[1:]))
