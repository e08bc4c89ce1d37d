"""What views share: the app's state, the stored game behind a URL, and the fields of our forms."""

import hashlib
import json
from collections.abc import Callable
from typing import Any, TypeVar
from urllib.parse import quote

from flask import Response, abort, current_app, flash, redirect, render_template, request, url_for
from werkzeug.datastructures import FileStorage, MultiDict
from werkzeug.wrappers import Response as Redirect

from pokergrid.scoring.card_text import parse_cell
from pokergrid.scoring.cards import Cell
from pokergrid.scoring.errors import InputError
from pokergrid.webapp.clashes import Values, require_unchanged
from pokergrid.webapp.exports.formats import FORMATS, download_name, render
from pokergrid.webapp.exports.sheet import Sheet
from pokergrid.webapp.game import Change, Game, GameType
from pokergrid.webapp.state import AppState
from pokergrid.webapp.store import games, records
from pokergrid.webapp.store.records import Record

AnyGame = TypeVar("AnyGame", bound=Game)
A_YEAR = 365 * 24 * 3600


def app_state() -> AppState:
    return current_app.extensions["pokergrid"]


def load(game_id: str) -> Record:
    with app_state().database.reading() as connection:
        return records.load(connection, game_id)


def game_of(record: Record, kind: type[AnyGame], seat: int = 0) -> AnyGame:
    """Returns the record's game, or answers 404 unless it is of this kind and has this seat."""
    if not isinstance(record.game, kind) or seat not in range(len(record.game.names)):
        abort(404)
    return record.game


def change(game_id: str, kind: type[AnyGame], edit: Callable[[AnyGame], Change[Game]], seat: int = 0) -> None:
    """Applies an edit to a stored game, and shows its notice on the next page."""
    with app_state().database.writing() as connection:
        notice = games.change(connection, game_id, lambda record: edit(game_of(record, kind, seat)), request_token())
        is_binned = records.load(connection, game_id).binned
    for message in filter(None, [notice, "This game is in the bin, so it does not count." * is_binned]):
        flash(message)


def seen() -> Values:
    """Returns the values that the form's page showed."""
    values: object = request.form.get("seen", {}, type=json.loads)
    return {name: str(value) for name, value in values.items()} if isinstance(values, dict) else {}


def require_revision(record: Record, anyway: str) -> None:
    """Raises `ClashError`, with an answer labelled `anyway`, if the game has changed since the page showed it."""
    message = f"This game has just changed on another phone. It now stands: {record.game.report.headline}."
    require_unchanged(seen(), {"revision": str(record.revision)}, message, anyway)


def request_token() -> str | None:
    """Returns a token that is the same for a form that is sent twice, and for nothing else."""
    if "once" not in request.form:
        return None
    sent = (request.path, sorted(request.form.items(multi=True)), [file.filename for file in request.files.values()])
    return hashlib.sha256(repr(sent).encode()).hexdigest()[:32]


def redirect_to(endpoint: str, **values: Any) -> Redirect:
    return redirect(url_for(endpoint, **values), 303)


def redirect_to_game(game_id: str) -> Redirect:
    return redirect_to("games.show", game_id=game_id)


def game_page(template: str, record: Record, **values: Any) -> str:
    game = record.game
    return render_template(template, record=record, game=game, report=game.report, type=game_type(game.kind), **values)


def uploaded(field: str) -> FileStorage:
    if field not in request.files:
        raise InputError(f'There is no file in the field "{field}".')
    return request.files[field]


def picked_card(values: MultiDict[str, str]) -> Cell:
    """Returns the card that the picker sent, whole or as a rank and a suit."""
    if "card" in values:
        return parse_cell(values["card"])
    if not values.get("rank") or not values.get("suit"):
        raise InputError("Tap the card's number or letter first, then its suit.")
    return parse_cell(values["rank"] + values["suit"])


def game_type(kind: str) -> GameType:
    return app_state().database.registry.get(kind) or abort(404)


def form_values(kind: str) -> dict[str, str]:
    """Returns the request's fields, with one numbered field for each of the game's name boxes."""
    names = request.values.getlist("name") + [""] * game_type(kind).player_counts[-1]
    boxes = {f"name {seat + 1}": names[seat] for seat in range(game_type(kind).player_counts[-1])}
    values = {name: value.replace("\r\n", "\n") for name, value in request.values.items()} | boxes
    typed = [each.name for each in game_type(kind).variations if each.own and values.get(each.name) == "own"]
    return values | {name: values.get(f"{name} own") or "?" for name in typed}


def download(content: bytes, stem: str, extension: str, media_type: str) -> Response:
    name = download_name(stem, extension)
    disposition = f'attachment; filename="{download_name(stem.encode("ascii", "ignore").decode(), extension)}"'
    disposition += "" if name.isascii() else f"; filename*=UTF-8''{quote(name)}"
    return Response(content, mimetype=media_type, headers={"Content-Disposition": disposition})


def download_sheet(sheet: Sheet, extension: str) -> Response:
    return download(render(sheet, extension).content, sheet.file_stem, extension, FORMATS[extension].media_type)


def preference(name: str) -> str:
    """Returns what this phone has chosen, or ""."""
    return request.cookies.get(f"{current_app.config['SESSION_COOKIE_NAME']}_{name}", "")


def set_preference(response: Redirect, name: str, value: str) -> Redirect:
    cookie = f"{current_app.config['SESSION_COOKIE_NAME']}_{name}"
    response.set_cookie(cookie, value, max_age=A_YEAR, httponly=True, samesite="Lax")
    return response
