"""From the home page to a game: by photo, or with the sample."""

from dataclasses import replace
from datetime import date, datetime
from importlib.resources import files

from flask import Blueprint, request
from werkzeug.wrappers import Response as Redirect

from pokergrid.scoring.sudoku import Options
from pokergrid.webapp.core.conflicts import Answer, ConflictError
from pokergrid.webapp.core.game import Game
from pokergrid.webapp.core.wording import listed
from pokergrid.webapp.games.sudoku.edits import changes, whole_grids
from pokergrid.webapp.games.sudoku.game import SudokuGame
from pokergrid.webapp.store import games, history
from pokergrid.webapp.store.history import Filter
from pokergrid.webapp.views.common import (
    change,
    form_values,
    game_of,
    game_type,
    load,
    redirect_to_game,
    request_token,
    seen,
)
from pokergrid.webapp.views.home import JUST_STARTED, remember
from pokergrid.webapp.views.scan import photo_or_scan
from pokergrid.webapp.views.settings import names_in, options_in
from pokergrid.webapp.views.state import app_state
from pokergrid.webapp.views.transaction import db

blueprint = Blueprint("start", __name__)

SAMPLE = "synthetic-two-grids.jpg"
SEARCHED_GAMES = 50


@blueprint.post("/sample")
def sample() -> Redirect:
    reader = app_state().reader
    with app_state().queue.turn():
        grids = reader().read_grids((files("pokergrid.sample_photos") / SAMPLE).read_bytes(), keep=True)
    game = whole_grids.add_photo(changes.new_game(["Ann", "Ben"], Options()), 0, grids, reader).game
    game_id = games.create(db(), replace(game, is_sample=True), request_token(), label="Synthetic sample")
    return redirect_to_game(game_id)


@blueprint.post("/table")
def open_camera() -> Redirect:
    """Stores the game as the camera opens, since a phone may reload the page when it closes."""
    game_id = _waiting_game(game := _game_in_form()) or _empty_game(game)
    return remember(redirect_to_game(game_id), game.kind, game_id)


@blueprint.post("/table/photo")
def photograph() -> Redirect:
    game, photo = _game_in_form(), photo_or_scan()
    with app_state().reader_with_deck() as learnt:
        grids, reader = learnt.read_grids(photo, keep=True, partial=True), app_state().reader
    if not (game_id := games.game_of_request(db(), request_token())):
        game_id = _game_for_photo(game, len(grids))
        seats = game_of(load(game_id), SudokuGame).seats
        seat = next((number for number, each in enumerate(seats) if each.is_empty), 0)
        change(game_id, SudokuGame, lambda empty: whole_grids.add_photo(empty, seat, grids, reader, seen()))
    return remember(redirect_to_game(game_id), game.kind, game_id)


def _game_in_form() -> Game:
    values, sudoku = form_values(SudokuGame.kind), game_type(SudokuGame.kind)
    return sudoku.new_game(names_in(values), options_in(values, sudoku))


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
        seats = game_of(record, SudokuGame).seats
        if not record.game.is_empty and any(seat.is_empty or seat.missing for seat in seats):
            return record.id
    return None


def _empty_game(game: Game) -> str:
    """Returns the id of an empty game like this one: one of the same players if there is any, or else a new one."""
    for row in history.list_games(db(), Filter(game.names[0], game.kind, is_final=False), SEARCHED_GAMES):
        record = load(row["game"])
        if record.game.is_empty and history.have_same_players(record.game, game):
            games.start_again(db(), record, game)
            return record.id
    return games.create(db(), game)
