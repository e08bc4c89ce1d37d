"""Sudoku Poker: photos, and whole grids."""

from collections.abc import Callable
from dataclasses import replace

from flask import Blueprint, Response, abort, request, url_for
from werkzeug.wrappers import Response as Redirect

from pokergrid.scoring.sudoku import MAX_PLAYERS
from pokergrid.webapp.core.conflicts import Seen
from pokergrid.webapp.core.game import Change
from pokergrid.webapp.core.photos import GamePhoto, GridPhoto
from pokergrid.webapp.core.wording import listed
from pokergrid.webapp.exports.formats import download_name
from pokergrid.webapp.games.sudoku.edits import changes, whole_grids
from pokergrid.webapp.games.sudoku.files.misread_report import misread_report
from pokergrid.webapp.games.sudoku.game import SudokuGame
from pokergrid.webapp.games.sudoku.options import TITLE
from pokergrid.webapp.games.sudoku.views.picture import picture_of
from pokergrid.webapp.store import games
from pokergrid.webapp.views.common import (
    change,
    download,
    game_of,
    game_page,
    load,
    redirect_to,
    redirect_to_game,
    request_token,
    seen,
)
from pokergrid.webapp.views.scan import photo_or_scan
from pokergrid.webapp.views.state import app_state
from pokergrid.webapp.views.transaction import db

blueprint = Blueprint("sudoku", __name__, template_folder="../templates")

GAME = "/games/<game_id>"
REMOVED = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 78 105"><rect width="78" height="105" fill="#e7efe8"/>'
    '<text x="39" y="55" font-family="sans-serif" font-size="10" text-anchor="middle">Photo removed</text></svg>'
)


def _stored_photo(game_id: str, photo_id: str) -> GamePhoto:
    return next((each for each in load(game_id).game.photos if each.id == photo_id), None) or abort(404)


def _redirect_back(game_id: str) -> Redirect:
    """Returns to the grid whose page sent the form, or else to the game."""
    seat = request.form.get("back", type=int)
    return redirect_to_game(game_id) if seat is None else redirect_to("sudoku.grid", game_id=game_id, seat=seat)


@blueprint.get(GAME + "/grids/<int:seat>")
def grid(game_id: str, seat: int) -> str:
    record = load(game_id)
    game_of(record, SudokuGame, seat)
    undoable = games.last_undoable(db(), game_id)
    return game_page("sudoku/grid.html", record, seat=seat, undoable=undoable)


@blueprint.get(GAME + "/picture")
def picture(game_id: str) -> str:
    record = load(game_id)
    game = game_of(record, SudokuGame)
    drawing = picture_of(game, lambda photo: url_for("sudoku.photo", game_id=game_id, photo_id=photo.id))
    name = download_name(f"{TITLE} {record.played.date()} {listed(game.names)}", "jpg")
    return game_page("sudoku/picture.html", record, drawing=drawing, file_name=name)


def _picture(photo: GamePhoto, make: Callable[[bytes], bytes] = bytes) -> Response:
    """Returns a JPEG made from the photo's, which phones may cache since it never changes."""
    if not (jpeg := db().jpeg(photo.id)):
        return Response(REMOVED, mimetype="image/svg+xml")
    return Response(make(bytes(jpeg)), mimetype="image/jpeg", headers={"Cache-Control": "private, max-age=86400"})


@blueprint.post(GAME + "/grids/<int:seat>/photo")
def add_photo(game_id: str, seat: int) -> Redirect:
    photo = photo_or_scan()
    with app_state().reader_with_deck() as learnt:
        grids, reader = learnt.read_grids(photo, keep=True, partial=True), app_state().reader
    return put_grids(game_id, seat, lambda game, seat, seen: whole_grids.add_photo(game, seat, grids, reader, seen))


def put_grids(game_id: str, seat: int, edit: Callable[[SudokuGame, int, Seen], Change[SudokuGame]]) -> Redirect:
    """Applies an edit that brings whole grids, to the game and the seat that the player's answers name."""
    shown, seat = seen(), request.form.get("seat", seat, type=int)
    if "next" in request.form:
        game_id = games.game_of_request(db(), request_token()) or games.rematch(db(), game_id)
        # The player has not seen the next game, and takes it to be empty.
        empty = {f"grid {number}": "" for number in range(MAX_PLAYERS)}
        shown = shown if shown.values.get("game") == game_id else Seen({**empty, "game": game_id})
    change(game_id, SudokuGame, lambda game: edit(game, whole_grids.seat_meant(game, seat, shown), shown), seat)
    return redirect_to("games.show", game_id=game_id, _anchor="top")


def _move_grids(game_id: str, edit: Callable[[SudokuGame], Change[SudokuGame]], seat: int = 0) -> Redirect:
    """Applies the edit, unless a grid that the page showed has moved since."""

    def checked(game: SudokuGame) -> Change[SudokuGame]:
        changes.check_not_moved(game.stamps, seen())
        return edit(game)

    change(game_id, SudokuGame, checked, seat)
    return _redirect_back(game_id)


@blueprint.post(GAME + "/grids/<int:seat>/rotate")
def rotate(game_id: str, seat: int) -> Redirect:
    return _move_grids(game_id, lambda game: changes.rotate(game, seat, 180 if "half" in request.form else 90), seat)


@blueprint.post(GAME + "/owners")
def switch_owners(game_id: str) -> Redirect:
    return _move_grids(game_id, changes.switch_owners, seat=1)


@blueprint.post(GAME + "/oriented")
def confirm_orientation(game_id: str) -> Redirect:
    return _move_grids(game_id, changes.confirm_orientation)


@blueprint.post(GAME + "/jokers")
def allow_jokers(game_id: str) -> Redirect:
    reader = app_state().reader
    change(
        game_id, SudokuGame, lambda game: changes.set_up(game, game.names, replace(game.options, jokers=True), reader)
    )
    return _redirect_back(game_id)


@blueprint.get(GAME + "/grids/<int:seat>/photo")
def photo_page(game_id: str, seat: int) -> str | Redirect:
    record = load(game_id)
    if not (photos := game_of(record, SudokuGame, seat).seats[seat].photos):
        return redirect_to_game(game_id)
    return game_page("sudoku/photo.html", record, seat=seat, parts=[(part, _frame(part)) for part in photos])


def _frame(part: GridPhoto) -> list[int]:
    """Returns the left, top, width and height of the grid in its photo, with a margin."""
    reading, ends = part.photo.reading, []
    for axis, size in enumerate(reading["size"]):
        values = [corner[axis] for card in part.window.values() for corner in reading["corners"][card]]
        margin = (max(values) - min(values)) * 0.06
        ends.append((int(max(0, min(values) - margin)), int(min(size, max(values) + margin))))
    return [*(low for low, _ in ends), *(high - low for low, high in ends)]


@blueprint.get(GAME + "/photos/<photo_id>.jpg")
def photo(game_id: str, photo_id: str) -> Response:
    return _picture(_stored_photo(game_id, photo_id))


@blueprint.get(GAME + "/photos/<photo_id>/<int:card>.jpg")
def crop(game_id: str, photo_id: str, card: int) -> Response:
    if card >= len((found := _stored_photo(game_id, photo_id)).reading["corners"]):
        abort(404)
    return _picture(found, lambda jpeg: app_state().reader().crop(jpeg, found, card))


@blueprint.get(GAME + "/labelled.zip")
def download_misread_report(game_id: str) -> Response:
    record = load(game_id)

    def jpeg_of(photo: GamePhoto) -> bytes:
        return bytes(db().jpeg(photo.id) or abort(410, "This game's photo has been removed."))

    content = misread_report(game_of(record, SudokuGame), jpeg_of, app_state().reader)
    return download(content, f"pokergrid labelled {record.played.date()}", "zip", "application/zip")
