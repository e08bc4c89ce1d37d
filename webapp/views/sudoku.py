"""Sudoku Poker: photos, and whole grids."""

from dataclasses import replace

import numpy as np
from flask import Blueprint, Response, abort
from werkzeug.wrappers import Response as Redirect

from pokergrid.vision.crops import Cutter, Window
from pokergrid.vision.decode import open_photo, small_jpeg
from pokergrid.webapp.games import SudokuGame, new_grids, sudoku_changes
from pokergrid.webapp.games.labelled import labelled_photos
from pokergrid.webapp.games.shots import KEPT_SIDE, Shot, shoot
from pokergrid.webapp.store import games
from pokergrid.webapp.views.common import change, download, game_of, game_page, go, go_to_game, house, load, uploaded

blueprint = Blueprint("sudoku", __name__, url_prefix="/games/<game_id>")

CROP = Window(-0.12, -0.09, 1.12, 1.09, 260, 350)


def _shot(game: SudokuGame, shot_id: str) -> Shot:
    return next((shot for shot in game.shots if shot.id == shot_id), None) or abort(404)


def _jpeg(game_id: str, shot_id: str) -> bytes:
    with house().database.reading() as connection:
        return games.shot_jpeg(connection, game_id, shot_id)


def _picture(jpeg: bytes) -> Response:
    """A shot never changes, so phones may keep it."""
    return Response(jpeg, mimetype="image/jpeg", headers={"Cache-Control": "private, max-age=86400"})


@blueprint.post("/grids/<int:seat>/photo")
def add_photo(game_id: str, seat: int) -> Redirect:
    photo = uploaded("photo")
    with house().reader_with_deck() as deck:
        shot, windows = shoot(photo.read(), keep=True, deck=deck)
    change(game_id, SudokuGame, lambda game: new_grids.add_photo(game, seat, shot, windows), seat)
    return go("games.show", game_id=game_id, _anchor="top")


@blueprint.post("/grids/<int:seat>/rotate")
def rotate(game_id: str, seat: int) -> Redirect:
    change(game_id, SudokuGame, lambda game: sudoku_changes.rotate(game, seat), seat)
    return go_to_game(game_id)


@blueprint.post("/swap/<stamp>")
def swap(game_id: str, stamp: str) -> Redirect:
    change(game_id, SudokuGame, lambda game: sudoku_changes.swap_owners(game, stamp), seat=1)
    return go_to_game(game_id)


@blueprint.post("/oriented/<stamps>")
def confirm_orientation(game_id: str, stamps: str) -> Redirect:
    change(game_id, SudokuGame, lambda game: sudoku_changes.confirm_orientation(game, stamps.split("-")))
    return go_to_game(game_id)


@blueprint.post("/switch/<any(diagonals, jokers):switch>/<any(on, off):state>")
def set_switch(game_id: str, switch: str, state: str) -> Redirect:
    switched = {switch: state == "on"}
    change(game_id, SudokuGame, lambda game: sudoku_changes.set_up(game, game.names, replace(game.options, **switched)))  # type: ignore[arg-type]
    return go_to_game(game_id)


@blueprint.get("/grids/<int:seat>/photo")
def photo_page(game_id: str, seat: int) -> str | Redirect:
    record = load(game_id)
    sat = game_of(record, SudokuGame, seat).seats[seat]
    if not sat.shot:
        return go_to_game(game_id)
    corners = sat.shot.reading.corners[list(sat.window.values())].reshape(-1, 2)
    margin = np.ptp(corners, axis=0) * 0.06
    low, high = (corners.min(0) - margin).clip(0), np.minimum(corners.max(0) + margin, sat.shot.reading.size)
    return game_page("sudoku/photo.html", record, seat=seat, frame=[*low.astype(int), *(high - low).astype(int)])


@blueprint.get("/shots/<shot_id>.jpg")
def photo(game_id: str, shot_id: str) -> Response:
    return _picture(_jpeg(game_id, shot_id))


@blueprint.get("/shots/<shot_id>/<int:card>.jpg")
def crop(game_id: str, shot_id: str, card: int) -> Response:
    reading = _shot(game_of(load(game_id), SudokuGame), shot_id).reading
    if card >= len(reading):
        abort(404)
    pixels = open_photo(_jpeg(game_id, shot_id), KEPT_SIDE).pixels
    corners = reading.corners[card] * pixels.shape[1] / reading.size[0]
    if corners[0, 1] > corners[3, 1]:
        corners = np.roll(corners, 2, axis=0)
    return _picture(small_jpeg(Cutter(pixels).cut(corners, CROP), CROP.height))


@blueprint.get("/labelled.zip")
def labelled(game_id: str) -> Response:
    record = load(game_id)
    content = labelled_photos(game_of(record, SudokuGame), lambda shot: _jpeg(game_id, shot.id))
    return download(content, f"pokergrid labelled {record.played.date()}", "zip", "application/zip")
