"""What views share: the app's state, the stored game behind a URL, and the fields of our forms."""

import hashlib
from collections.abc import Callable
from typing import Any, TypeVar

from flask import Response, abort, current_app, flash, redirect, render_template, request, url_for
from werkzeug.datastructures import FileStorage, MultiDict
from werkzeug.wrappers import Response as Redirect

from pokergrid.scoring.card_text import parse_cell
from pokergrid.scoring.cards import Cell
from pokergrid.scoring.errors import InputError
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
    if not isinstance(record.game, kind) or seat >= len(record.game.names):
        abort(404)
    return record.game


def change(game_id: str, kind: type[AnyGame], edit: Callable[[AnyGame], Change[Game]], seat: int = 0) -> None:
    """Applies an edit to a stored game, and shows its notice on the next page."""
    with app_state().database.writing() as connection:
        notice = games.change(connection, game_id, lambda record: edit(game_of(record, kind, seat)), request_token())
    if notice:
        flash(notice)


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


def chosen_options(kind: str, values: MultiDict[str, str]) -> Any:
    """Returns a game's options from a form, in which a switch that is off is absent."""
    variations = game_type(kind).variations
    switches = {each.name: each.name in values for each in variations if not each.choices}
    choices = {each.name: values[each.name] for each in variations if each.choices and each.name in values}
    return game_type(kind).options(**switches, **choices)


def download(content: bytes, stem: str, extension: str, media_type: str) -> Response:
    disposition = f'attachment; filename="{download_name(stem, extension)}"'
    return Response(content, mimetype=media_type, headers={"Content-Disposition": disposition})


def download_sheet(sheet: Sheet, extension: str) -> Response:
    return download(render(sheet, extension).content, sheet.file_stem, extension, FORMATS[extension].media_type)
