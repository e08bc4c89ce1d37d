"""What views share: the house, the stored game behind a URL, and the habits of our forms."""

import hashlib
from collections.abc import Callable
from typing import Any, TypeVar

from flask import Response, abort, current_app, flash, redirect, render_template, request, url_for
from werkzeug.datastructures import FileStorage, MultiDict
from werkzeug.wrappers import Response as Redirect

from pokergrid.scoring.card_text import parse_cell
from pokergrid.scoring.cards import Cell
from pokergrid.scoring.errors import InputError
from pokergrid.scoring.parry import ParryOptions, Variation
from pokergrid.scoring.sudoku import Options
from pokergrid.webapp.games import Game, ParryGame, SudokuGame
from pokergrid.webapp.games.changes import Change
from pokergrid.webapp.house import House
from pokergrid.webapp.sheets.description import Sheet
from pokergrid.webapp.sheets.export import MEDIA_TYPES, download_name, render
from pokergrid.webapp.store import games, records
from pokergrid.webapp.store.records import Record
from pokergrid.webapp.wording import SWITCHES

AnyGame = TypeVar("AnyGame", SudokuGame, ParryGame)
A_YEAR = 365 * 24 * 3600


def house() -> House:
    return current_app.extensions["house"]


def load(game_id: str) -> Record:
    with house().database.reading() as connection:
        return records.load(connection, game_id)


def game_of(record: Record, kind: type[AnyGame], seat: int = 0) -> AnyGame:
    if not isinstance(record.game, kind) or seat >= len(record.game.names):
        abort(404)
    return record.game


def change(game_id: str, kind: type[AnyGame], edit: Callable[[AnyGame], Change[Game]], seat: int = 0) -> None:
    with house().database.writing() as connection:
        notice = games.change(connection, game_id, lambda record: edit(game_of(record, kind, seat)), request_token())
    if notice:
        flash(notice)


def request_token() -> str | None:
    """The same for a form that is sent twice, and for nothing else."""
    if "once" not in request.form:
        return None
    sent = (request.path, sorted(request.form.items(multi=True)), [file.filename for file in request.files.values()])
    return hashlib.sha256(repr(sent).encode()).hexdigest()[:32]


def go(endpoint: str, **values: Any) -> Redirect:
    return redirect(url_for(endpoint, **values), 303)


def go_to_game(game_id: str) -> Redirect:
    return go("games.show", game_id=game_id)


def game_page(template: str, record: Record, **values: Any) -> str:
    return render_template(template, record=record, game=record.game, report=record.game.report, **values)


def uploaded(field: str) -> FileStorage:
    if field not in request.files:
        raise InputError(f'There is no file in the field "{field}".')
    return request.files[field]


def picked_card(values: MultiDict[str, str]) -> Cell:
    """From the card picker: a whole card in one tap, or a rank and then a suit."""
    if "card" in values:
        return parse_cell(values["card"])
    if not values.get("rank") or not values.get("suit"):
        raise InputError("Tap the card's number or letter first, then its suit.")
    return parse_cell(values["rank"] + values["suit"])


def chosen_options(kind: str, values: MultiDict[str, str]) -> Options | ParryOptions:
    if kind == SudokuGame.kind:
        named: dict[str, Any] = {name: values[name] for name in ("method", "stealing") if name in values}
        named |= {switch: switch in values for switch in SWITCHES}
        return Options(**named)
    variation = values.get("variation")
    if kind != ParryGame.kind or (variation and variation not in list(Variation)):
        raise InputError("There is no such game or variation.")
    return ParryOptions("standard" in values, Variation(variation) if variation else None)


def download(content: bytes, stem: str, extension: str, media_type: str) -> Response:
    disposition = f'attachment; filename="{download_name(stem, extension)}"'
    return Response(content, mimetype=media_type, headers={"Content-Disposition": disposition})


def download_sheet(sheet: Sheet, extension: str) -> Response:
    return download(render(sheet, extension).content, sheet.file_stem, extension, MEDIA_TYPES[extension])
