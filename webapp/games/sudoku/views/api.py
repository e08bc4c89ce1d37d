"""`POST /api/score`, which stores nothing."""

import json
from dataclasses import fields
from typing import Any

from flask import Blueprint, request

from pokergrid.scoring.errors import InputError, TooLargeError
from pokergrid.scoring.grid import ROTATIONS, Grid
from pokergrid.scoring.limits import MAX_TEXT_BYTES, TEXT_TOO_LARGE
from pokergrid.scoring.sudoku import Options
from pokergrid.webapp.core.player import Player
from pokergrid.webapp.games.sudoku.files.read_back import GridFile
from pokergrid.webapp.games.sudoku.inputs import assemble, load_parts, load_photo
from pokergrid.webapp.games.sudoku.options import SWITCHES
from pokergrid.webapp.games.sudoku.seat import Seat
from pokergrid.webapp.views.api import refuse_unknown
from pokergrid.webapp.views.common import uploaded
from pokergrid.webapp.views.state import app_state

blueprint = Blueprint("score", __name__)

OPTIONS = [option.name for option in fields(Options)]
LISTS = ["names", "rotate", "head_start"]


@blueprint.post("/api/score")
def score() -> dict[str, Any]:
    refuse_unknown(list(request.args), [])
    is_form = request.mimetype == "multipart/form-data"
    given = _form_fields() if is_form else _json_fields()
    chosen = {name: given[name] for name in OPTIONS if name in given}
    Options(**chosen)
    names, rotations, head_starts = (_list(given, name) for name in LISTS)
    if not all(isinstance(name, str) for name in names):
        raise InputError("names must be a list of texts.")
    if any(str(degrees) not in map(str, ROTATIONS) for degrees in rotations):
        raise InputError("rotate takes 0, 90, 180 or 270 for each grid.")
    loaded = _photos(given.get("partial", False)) if is_form else _grids(_list(given, "grids"))
    return assemble(loaded, chosen, names, list(map(int, rotations)), app_state().reader, head_starts).report.to_json()


def _list(given: dict[str, Any], name: str) -> list[Any]:
    if not isinstance(values := given.get(name, []), list):
        raise InputError(f"{name} must be a list.")
    return values


def _json_fields() -> dict[str, Any]:
    if (request.content_length or 0) > MAX_TEXT_BYTES:
        raise TooLargeError(TEXT_TOO_LARGE)
    try:
        given = json.loads(request.get_data())
    except (ValueError, RecursionError):
        given = None
    if not isinstance(given, dict):
        raise InputError('Send a JSON object like {"grids": [...]}, or a multipart form with a photo.')
    refuse_unknown(list(given), ["grids", *OPTIONS, *LISTS])
    return given


def _form_fields() -> dict[str, Any]:
    refuse_unknown([*request.form, *request.files], ["photo", "partial", *OPTIONS, *LISTS])
    given: dict[str, Any] = {name: request.form.getlist(name) for name in LISTS}
    for name in (*OPTIONS, "partial"):
        if len(values := request.form.getlist(name)) > 1:
            raise InputError(f"{name} is given more than once.")
        if values:
            given[name] = (
                {"true": True, "false": False}.get(values[0].lower()) if name in (*SWITCHES, "partial") else values[0]
            )
    return given


def _grids(grids: list[Any]) -> list[GridFile]:
    if not grids:
        raise InputError("grids must hold one grid or two.")
    loaded = []
    for number, rows in enumerate(grids[:3], 1):
        try:
            loaded.append(GridFile([Seat.typed(Grid.from_rows(rows))], [Player("")]))
        except InputError as error:
            raise InputError(f"Grid {number} of grids: {error}") from None
    return loaded


def _photos(partial: bool | None) -> list[GridFile]:
    uploaded("photo")
    if partial is None:
        raise InputError("partial must be true or false.")
    if partial:
        with app_state().queue.turn():
            return [load_parts([photo.read() for photo in request.files.getlist("photo")], app_state().reader)]
    if len(photos := request.files.getlist("photo")) > 2:
        raise InputError("A game has one grid or two, but there is a third photo.")
    with app_state().queue.turn():
        return [load_photo(photo.read(), app_state().reader) for photo in photos]
