"""What views share: the app's state, the stored game behind a URL, and the fields of our forms."""

import io
import json
from typing import Any, overload

from flask import Response, abort, current_app, g, redirect, render_template, request, send_file, url_for
from jinja2 import Template
from werkzeug.datastructures import FileStorage, MultiDict
from werkzeug.wrappers import Response as Redirect

from pokergrid.scoring.card_text import parse_cell
from pokergrid.scoring.cards import Cell
from pokergrid.scoring.errors import InputError
from pokergrid.webapp.core.conflicts import Seen
from pokergrid.webapp.core.game import Game, GameT
from pokergrid.webapp.core.sheet import Sheet
from pokergrid.webapp.exports.formats import FORMATS, download_name, render
from pokergrid.webapp.store import records
from pokergrid.webapp.store.records import Record
from pokergrid.webapp.views.state import app_state
from pokergrid.webapp.views.transaction import db

A_YEAR = 365 * 24 * 3600


@overload
def load(game_id: str) -> Record[Game]: ...
@overload
def load(game_id: str, kind: type[GameT], seat: int = 0) -> Record[GameT]: ...
def load(game_id: str, kind: type[Game] = Game, seat: int = 0) -> Record[Game]:
    """Returns a stored game, or answers 404 unless it is of this kind and has this seat."""
    record = records.load(db(), game_id)
    return record if isinstance(record.game, kind) and seat in range(len(record.game.names)) else abort(404)


def seen() -> Seen:
    """Returns what the form's page showed, and the questions that its player has answered."""
    values: object = request.form.get("seen", {}, type=json.loads)
    shown = {name: str(value) for name, value in values.items()} if isinstance(values, dict) else {}
    return Seen(shown, frozenset(request.form.get("confirmed", "").split()))


def redirect_to(endpoint: str, **values: Any) -> Redirect:
    return redirect(url_for(endpoint, **values), 303)


def redirect_to_game(game_id: str, **values: Any) -> Redirect:
    return redirect_to("games.show", game_id=game_id, **values)


def game_page(template: str | list[str | Template], record: Record[Game], **values: Any) -> str:
    g.seated = record.game.names
    return render_template(template, record=record, game=record.game, report=record.game.report, **values)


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


def game_type(kind: str) -> type[Game]:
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
