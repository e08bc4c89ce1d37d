"""What views share: the app's state, the stored game behind a URL, and the fields of our forms."""

import hashlib
import io
import json
from collections.abc import Callable
from typing import Any

from flask import Response, abort, current_app, redirect, render_template, request, send_file, url_for
from werkzeug.datastructures import FileStorage, MultiDict
from werkzeug.wrappers import Response as Redirect

from pokergrid.scoring.card_text import parse_cell
from pokergrid.scoring.cards import Cell
from pokergrid.scoring.errors import InputError
from pokergrid.webapp.core.conflicts import Seen
from pokergrid.webapp.core.game import AnyGameType, Change, GameT
from pokergrid.webapp.exports.formats import FORMATS, download_name, render
from pokergrid.webapp.exports.sheet import Sheet
from pokergrid.webapp.store import games, records
from pokergrid.webapp.store.records import Record
from pokergrid.webapp.views.state import app_state
from pokergrid.webapp.views.transaction import db, notify

A_YEAR = 365 * 24 * 3600


def load(game_id: str) -> Record:
    return records.load(db(), game_id)


def game_of(record: Record, kind: type[GameT], seat: int = 0) -> GameT:
    """Returns the record's game, or answers 404 unless it is of this kind and has this seat."""
    if not isinstance(record.game, kind) or seat not in range(len(record.game.names)):
        abort(404)
    return record.game


def change(game_id: str, kind: type[GameT], edit: Callable[[GameT], Change[GameT]], seat: int = 0) -> GameT:
    """Applies an edit to a stored game, shows its notice on the next page, and returns the game as it now is."""
    notify(games.change(db(), game_id, lambda record: edit(game_of(record, kind, seat)), request_token()))
    if (record := load(game_id)).binned:
        notify("This game is in the bin, so it does not count.")
    return game_of(record, kind)


def seen() -> Seen:
    """Returns what the form's page showed, and the questions that its player has answered."""
    values: object = request.form.get("seen", {}, type=json.loads)
    shown = {name: str(value) for name, value in values.items()} if isinstance(values, dict) else {}
    return Seen(shown, frozenset(request.form.get("confirmed", "").split()))


def require_revision(record: Record, anyway: str = "") -> None:
    """Raises `ConflictError` if the game has changed since the page showed it. `anyway` labels the answer, if any."""
    headline = record.game.report.headline
    message = f"This game has just changed on another phone, so nothing was done. It now stands: {headline}."
    seen().require({"revision": str(record.revision)}, message, anyway)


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


def game_type(kind: str) -> AnyGameType:
    return app_state().database.registry.get(kind) or abort(404)


def form_values(kind: str) -> dict[str, str]:
    """Returns the request's fields, with one numbered field for each of the game's name boxes."""
    names = request.values.getlist("name") + [""] * game_type(kind).player_counts[-1]
    boxes = {f"name {seat + 1}": names[seat] for seat in range(game_type(kind).player_counts[-1])}
    values = {name: value.replace("\r\n", "\n") for name, value in request.values.items()} | boxes
    typed = [each.name for each in game_type(kind).variations if each.own and values.get(each.name) == "own"]
    return values | {name: values.get(f"{name} own") or "?" for name in typed}


def download(content: bytes, stem: str, extension: str, media_type: str) -> Response:
    return send_file(io.BytesIO(content), media_type, as_attachment=True, download_name=download_name(stem, extension))


def download_sheet(sheet: Sheet, extension: str) -> Response:
    content = render(sheet, extension, app_state().host.painter).content
    return download(content, sheet.file_stem, extension, FORMATS[extension].media_type)


def preference(name: str) -> str:
    """Returns what this phone has chosen, or ""."""
    return request.cookies.get(f"{current_app.config['SESSION_COOKIE_NAME']}_{name}", "")


def set_preference(response: Redirect, name: str, value: str) -> Redirect:
    cookie = f"{current_app.config['SESSION_COOKIE_NAME']}_{name}"
    response.set_cookie(cookie, value, max_age=A_YEAR, httponly=True, samesite="Lax")
    return response
