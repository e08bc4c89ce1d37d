"""The three public routes. They store nothing."""

import json
from dataclasses import asdict, fields
from typing import Any

from flask import Blueprint, request

from pokergrid.scoring.errors import InputError, TooLargeError
from pokergrid.scoring.grid import ROTATIONS, Grid
from pokergrid.scoring.sudoku import Options
from pokergrid.scoring.text import MAX_TEXT_BYTES, quoted
from pokergrid.vision import name_cards, read_photo
from pokergrid.webapp.games.sudoku import Seat
from pokergrid.webapp.inputs import assemble, load_photo
from pokergrid.webapp.sheets.read_back import Loaded
from pokergrid.webapp.views.common import house, uploaded
from pokergrid.webapp.wording import SWITCHES

blueprint = Blueprint("api", __name__)

OPTIONS = [option.name for option in fields(Options)]
LISTS = ["names", "rotate"]


@blueprint.get("/healthz")
def health() -> dict[str, str]:
    """The factory loads the models, so an answer means that they are ready."""
    return {"status": "ok"}


@blueprint.post("/api/read")
def read() -> dict[str, Any]:
    photo = uploaded("photo")
    _refuse_unknown([*request.form, *request.files, *request.args], ["photo"])
    if len(request.files.getlist("photo")) > 1:
        raise InputError("Send one photo at a time.")
    with house().reader.turn():
        cards = name_cards(read_photo(photo.read()))
    return {"photo": photo.filename, "cards": list(map(asdict, cards))}


@blueprint.post("/api/score")
def score() -> dict[str, Any]:
    _refuse_unknown(list(request.args), [])
    is_form = request.mimetype == "multipart/form-data"
    given = _form_fields() if is_form else _json_fields()
    chosen = {name: given[name] for name in OPTIONS if name in given}
    Options(**chosen)
    names, rotations = (_list(given, name) for name in LISTS)
    if not all(isinstance(name, str) for name in names):
        raise InputError("names must be a list of texts.")
    if any(str(degrees) not in map(str, ROTATIONS) for degrees in rotations):
        raise InputError("rotate takes 0, 90, 180 or 270 for each grid.")
    loaded = _photos() if is_form else _grids(_list(given, "grids"))
    return assemble(loaded, chosen, names, list(map(int, rotations))).report.to_json()


def _refuse_unknown(given: list[str], known: list[str]) -> None:
    if unknown := [name for name in given if name not in known]:
        hint = f"The fields are: {', '.join(known)}." if known else "Fields go in the body, not the address."
        raise InputError(f"Unknown field {quoted(unknown[0])}. {hint}")


def _list(given: dict[str, Any], name: str) -> list[Any]:
    if not isinstance(values := given.get(name, []), list):
        raise InputError(f"{name} must be a list.")
    return values


def _json_fields() -> dict[str, Any]:
    if (request.content_length or 0) > MAX_TEXT_BYTES:
        raise TooLargeError("This JSON is larger than the limit of 1 MB.")
    try:
        given = json.loads(request.get_data())
    except (ValueError, RecursionError):
        given = None
    if not isinstance(given, dict):
        raise InputError('Send a JSON object like {"grids": [...]}, or a multipart form with a photo.')
    _refuse_unknown(list(given), ["grids", *OPTIONS, *LISTS])
    return given


def _form_fields() -> dict[str, Any]:
    _refuse_unknown([*request.form, *request.files], ["photo", *OPTIONS, *LISTS])
    given: dict[str, Any] = {name: request.form.getlist(name) for name in LISTS}
    for name in OPTIONS:
        if len(values := request.form.getlist(name)) > 1:
            raise InputError(f"{name} is given more than once.")
        if values:
            given[name] = {"true": True, "false": False}.get(values[0].lower()) if name in SWITCHES else values[0]
    return given


def _grids(grids: list[Any]) -> list[Loaded]:
    if not grids:
        raise InputError("grids must hold one grid or two.")
    loaded = []
    for number, rows in enumerate(grids[:3], 1):
        try:
            loaded.append(Loaded([Seat.typed(Grid.from_rows(rows))], [None]))
        except InputError as error:
            raise InputError(f"Grid {number} of grids: {error}") from None
    return loaded


def _photos() -> list[Loaded]:
    uploaded("photo")
    if len(photos := request.files.getlist("photo")) > 2:
        raise InputError("A game has one grid or two, but there is a third photo.")
    with house().reader.turn():
        return [load_photo(photo.read()) for photo in photos]
