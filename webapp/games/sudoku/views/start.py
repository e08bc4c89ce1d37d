"""From the home page to a game: by photo, or with the sample."""

from dataclasses import replace
from datetime import date, datetime
from importlib.resources import files

from flask import Blueprint, flash, request
from werkzeug.wrappers import Response as Redirect

from pokergrid.scoring.sudoku import Options
from pokergrid.webapp.clashes import Answer, ClashError
from pokergrid.webapp.game import Game
from pokergrid.webapp.games.sudoku import changes, whole_grids
from pokergrid.webapp.games.sudoku.game import SudokuGame
from pokergrid.webapp.settings import names_in, options_in
from pokergrid.webapp.store import games, history, records
from pokergrid.webapp.store.history import Filter
from pokergrid.webapp.store.records import Connection
from pokergrid.webapp.views.common import (
    app_state,
    form_values,
    game_of,
    game_type,
    redirect_to_game,
    request_token,
    seen,
)
from pokergrid.webapp.views.home import JUST_STARTED, remember
from pokergrid.webapp.views.scan import photo_or_scan
from pokergrid.webapp.wording import listed

blueprint = Blueprint("start", __name__)

SAMPLE = "synthetic-two-grids.jpg"
SEARCHED_GAMES = 50


@blueprint.post("/sample")
def sample() -> Redirect:
    reader = app_state().reader
    with app_state().queue.turn():
        grids = reader.read_grids((files("pokergrid.sample_photos") / SAMPLE).read_bytes(), keep=True)
    game = whole_grids.add_photo(changes.new_game(["Ann", "Ben"], Options()), 0, grids, reader).game
    with app_state().database.writing() as connection:
        game_id = games.create(connection, replace(game, is_sample=True), request_token(), label="Synthetic sample")
    return redirect_to_game(game_id)


@blueprint.post("/table")
def open_camera() -> Redirect:
    """Stores the game as the camera opens, since a phone may reload the page when it closes."""
    with app_state().database.writing() as connection:
        game_id = _waiting_game(connection, game := _game_in_form()) or _empty_game(connection, game)
    return remember(redirect_to_game(game_id), game.kind, game_id)


@blueprint.post("/table/photo")
def photograph() -> Redirect:
    game, photo = _game_in_form(), photo_or_scan()
    with app_state().reader_with_deck() as reader:
        grids = reader.read_grids(photo, keep=True, partial=True)
    with app_state().database.writing() as connection:
        if not (game_id := games.game_of_request(connection, request_token())):
            game_id = _game_for_photo(connection, game, len(grids))
            seats = game_of(records.load(connection, game_id), SudokuGame).seats
            seat = next((number for number, each in enumerate(seats) if each.is_empty), 0)
            notice = games.change(
                connection,
                game_id,
                lambda record: whole_grids.add_photo(game_of(record, SudokuGame), seat, grids, reader, seen()),
                request_token(),
            )
            if notice:
                flash(notice)
    return remember(redirect_to_game(game_id), game.kind, game_id)


def _game_in_form() -> Game:
    values, sudoku = form_values(SudokuGame.kind), game_type(SudokuGame.kind)
    return sudoku.new_game(names_in(values), options_in(values, sudoku))


def _game_for_photo(connection: Connection, game: Game, grids: int) -> str:
    """Returns the id of the game that a photo goes to. Raises `ClashError` if it may be the rest of one just begun."""
    waiting, wanted = _waiting_game(connection, game), request.form.get("join")
    if waiting and grids == 1 and wanted not in (waiting, "none"):
        raise ClashError(
            f"A game of {listed(game.names)} is waiting for more cards. Is this photo part of it?",
            Answer("Add it to that game", {"join": waiting}),
            Answer("Start a new game", {"join": "none"}),
        )
    return waiting if waiting and wanted == waiting else _empty_game(connection, game)


def _waiting_game(connection: Connection, game: Game) -> str | None:
    """Returns the id of these players' latest game, if it was just begun and lacks a grid or a part of one."""
    for record in history.same_players(connection, game, datetime.now() - JUST_STARTED, date.today())[:1]:
        seats = game_of(record, SudokuGame).seats
        if not record.game.is_empty and any(seat.is_empty or seat.missing for seat in seats):
            return record.id
    return None


def _empty_game(connection: Connection, game: Game) -> str:
    """Returns the id of an empty game like this one: one of the same players if there is any, or else a new one."""
    for row in history.list_games(connection, Filter(game.names[0], game.kind, is_final=False), SEARCHED_GAMES):
        record = records.load(connection, row["game"])
        if record.game.is_empty and history.have_same_players(record.game, game):
            games.start_again(connection, record, game)
            return record.id
    return games.create(connection, game)
