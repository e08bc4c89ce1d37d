"""From the home page to a game: by photo, or with the sample."""

from dataclasses import replace
from datetime import date, datetime
from importlib.resources import files

from flask import Blueprint, render_template, request
from werkzeug.wrappers import Response as Redirect

from pokergrid.scoring.grid_text import parse_grids
from pokergrid.webapp.core.conflicts import Answer, ConflictError
from pokergrid.webapp.core.game import Game
from pokergrid.webapp.core.sheet import Occasion
from pokergrid.webapp.core.wording import listed
from pokergrid.webapp.games.sudoku.game import SquaresGame, SudokuGame
from pokergrid.webapp.games.sudoku.inputs import assemble, load_photo
from pokergrid.webapp.games.sudoku.options import SQUARES_TARGETS
from pokergrid.webapp.games.sudoku.report import PlayerReport
from pokergrid.webapp.games.sudoku.seat import Seat
from pokergrid.webapp.games.sudoku.views.grids import put_photo, read_grids
from pokergrid.webapp.store import games, history, standings
from pokergrid.webapp.store.history import Filter
from pokergrid.webapp.store.records import Record
from pokergrid.webapp.views.common import load, redirect_to_game, seen
from pokergrid.webapp.views.home import JUST_STARTED, game_in_form, last_set_up, remember
from pokergrid.webapp.views.state import app_state
from pokergrid.webapp.views.transaction import db

blueprint = Blueprint("start", __name__)

SAMPLE = "synthetic-two-grids.jpg"


@blueprint.app_template_global()
def example_grid() -> PlayerReport:
    """Returns the scored grid that opens the rules. Its fourth row is a straight out of order."""
    (grid,) = parse_grids("8H 8S 8C KD KS 2H 6H 9H JH 4H QC QS 9D 5D 4S 7D 6S 9C 5C 8D AH 6D 9S JC 3S")
    return SudokuGame.new(["An example"]).with_seat(0, Seat.typed(grid)).report.players[0]


@blueprint.post("/sample")
def sample() -> Redirect:
    with app_state().queue.turn():
        photo = load_photo((files("pokergrid.sample_photos") / SAMPLE).read_bytes(), app_state().reader, keep=True)
    game = replace(assemble([photo], {}, ["Ann", "Ben"], [], app_state().reader), is_sample=True)
    return redirect_to_game(games.create(db(), game, Occasion(label="Synthetic sample")))


@blueprint.get("/squares")
def squares() -> str:
    """Returns Poker Squares' own page, with each player's bests."""
    bests = standings.standings(db(), Filter(kind=SquaresGame.kind), league_only=False)[SquaresGame.kind]
    game, known_names = last_set_up(SquaresGame.kind), history.players(db()).values()
    return render_template("squares/start.html", game=game, bests=bests, known_names=known_names)


@blueprint.app_template_global()
def squares_standing(record: Record[SquaresGame]) -> tuple[int, int | None]:
    """Returns the customary target under a game's table, and the best of its player's earlier games under it."""
    return SQUARES_TARGETS[record.game.options.points], standings.best_before(db(), record)


@blueprint.post("/table/photo")
def photograph() -> Redirect:
    grids, game = read_grids(), game_in_form(SudokuGame.kind)
    record = load(_game_for_photo(game, len(grids)), SudokuGame)
    seat = next((number for number, each in enumerate(record.game.seats) if each.is_empty), 0)
    return remember(put_photo(record, seat, seen(), grids), game.kind, record.id)


def _game_for_photo(game: Game, grids: int) -> str:
    """Returns the id of the photo's game. Raises `ConflictError` if it may be the rest of one just begun."""
    waiting, wanted = _waiting_game(game), request.form.get("join")
    if waiting and grids == 1 and wanted not in (waiting, "none"):
        raise ConflictError(
            f"A game of {listed(game.names)} is waiting for more cards. Is this photo part of it?",
            Answer("Add it to that game", {"join": waiting}, is_safe=True),
            Answer("Start a new game", {"join": "none"}, is_safe=True),
        )
    return waiting if waiting and wanted == waiting else _empty_game(game)


def _waiting_game(game: Game) -> str | None:
    """Returns the id of these players' latest game, if it was just begun and lacks a grid or a part of one."""
    for record in history.same_players(db(), game, datetime.now() - JUST_STARTED, date.today())[:1]:
        seats = load(record.id, SudokuGame).game.seats
        if not (record.game.is_empty or record.game.written) and any(seat.is_empty or seat.missing for seat in seats):
            return record.id
    return None


def _empty_game(game: Game) -> str:
    """Returns the id of an empty game like this one, which another phone may just have set up."""
    for record in history.same_players(db(), game, datetime.now() - JUST_STARTED, date.today()):
        if record.is_blank and not record.event:
            games.start_again(db(), record, record.game.with_set_up(game.names, game.chosen))
            return record.id
    return games.create(db(), game)
