"""A game's stored photos: whole, cropped, and with the points on them."""

from collections.abc import Callable

from flask import Blueprint, Response, abort, url_for
from werkzeug.wrappers import Response as Redirect

from pokergrid.webapp.core.photos import GamePhoto, GridPhoto
from pokergrid.webapp.core.wording import listed
from pokergrid.webapp.exports.formats import download_name
from pokergrid.webapp.games.sudoku.game import SudokuGame
from pokergrid.webapp.games.sudoku.views.misread_report import misread_report
from pokergrid.webapp.games.sudoku.views.picture import picture_of
from pokergrid.webapp.views.common import download, game_page, load, redirect_to_game
from pokergrid.webapp.views.state import app_state
from pokergrid.webapp.views.transaction import db

blueprint = Blueprint("photos", __name__, url_prefix="/games/<game_id>")
REMOVED = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 78 105"><rect width="78" height="105" fill="#e7efe8"/>'
    '<text x="39" y="55" font-family="sans-serif" font-size="10" text-anchor="middle">Photo removed</text></svg>'
)


@blueprint.app_template_global()
def has_picture(game: SudokuGame) -> bool:
    """Whether a photo of the game's grids is still stored."""
    return any(db().jpeg(part.photo.id) for seat in game.seats if not seat.picks for part in seat.photos)


def _stored_photo(game_id: str, photo_id: str) -> GamePhoto:
    return next((each for each in load(game_id).game.photos if each.id == photo_id), None) or abort(404)


@blueprint.get("/picture")
def picture(game_id: str) -> str:
    game = (record := load(game_id, SudokuGame)).game
    drawing = picture_of(game, lambda photo: url_for("photos.photo", game_id=game_id, photo_id=photo.id))
    name = download_name(f"{game.title} {record.played.date()} {listed(game.names)}", "jpg")
    return game_page("sudoku/picture.html", record, drawing=drawing, file_name=name)


def _picture(photo: GamePhoto, make: Callable[[bytes], bytes] = bytes) -> Response:
    """Returns a JPEG made from the photo's, which phones may cache since it never changes."""
    if not (jpeg := db().jpeg(photo.id)):
        return Response(REMOVED, mimetype="image/svg+xml")
    return Response(make(bytes(jpeg)), mimetype="image/jpeg", headers={"Cache-Control": "private, max-age=86400"})


@blueprint.get("/grids/<int:seat>/photo")
def photo_page(game_id: str, seat: int) -> str | Redirect:
    record = load(game_id, SudokuGame, seat)
    if not (photos := record.game.seats[seat].photos):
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


@blueprint.get("/photos/<photo_id>.jpg")
def photo(game_id: str, photo_id: str) -> Response:
    return _picture(_stored_photo(game_id, photo_id))


@blueprint.get("/photos/<photo_id>/<int:card>.jpg")
def crop(game_id: str, photo_id: str, card: int) -> Response:
    if card >= len((found := _stored_photo(game_id, photo_id)).reading["corners"]):
        abort(404)
    return _picture(found, lambda jpeg: app_state().reader().crop(jpeg, found, card))


@blueprint.get("/labelled.zip")
def download_misread_report(game_id: str) -> Response:
    record = load(game_id, SudokuGame)

    def jpeg_of(photo: GamePhoto) -> bytes:
        return bytes(db().jpeg(photo.id) or abort(410, "This game's photo has been removed."))

    content = misread_report(record.game, jpeg_of, app_state().reader)
    return download(content, f"pokergrid labelled {record.played.date()}", "zip", "application/zip")
