"""The home page, and the ways to start a game."""

import json
from dataclasses import replace
from importlib.resources import files

from flask import Blueprint, Response, render_template, request
from werkzeug.datastructures import MultiDict
from werkzeug.wrappers import Response as Redirect

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.parry import ParryOptions
from pokergrid.scoring.sudoku import Options
from pokergrid.webapp.games import Game, new_grids, parry, sudoku_changes
from pokergrid.webapp.games.shots import shoot
from pokergrid.webapp.sheets.description import blank_sheet
from pokergrid.webapp.store import games, history
from pokergrid.webapp.store.history import Filter
from pokergrid.webapp.views.common import A_YEAR, chosen_options, download_sheet, go_to_game, house, request_token
from pokergrid.webapp.views.laptop import invitations
from pokergrid.webapp.wording import GAME_TITLES

blueprint = Blueprint("home", __name__)

SAMPLE = "synthetic-wood.jpg"
LISTED_GAMES = 6


def typed_names(values: MultiDict[str, str]) -> list[str]:
    """Empty boxes at the end are no players, down to the fewest that the form asked for."""
    names = values.getlist("name")
    if "solo" in values:
        return names[:1] or [""]
    while len(names) > 2 and not names[-1].strip():
        names.pop()
    return [*names, "", ""][: max(2, len(names))]


def game_from_form(kind: str, values: MultiDict[str, str]) -> Game:
    options, names = chosen_options(kind, values), typed_names(values)
    return (
        parry.new_game(names, options) if isinstance(options, ParryOptions) else sudoku_changes.new_game(names, options)
    )


def _remembered(kind: str) -> Game:
    """The game that this phone set up last."""
    try:
        return game_from_form(kind, MultiDict(json.loads(request.cookies.get(f"pokergrid_{kind}", "[]"))))
    except (InputError, ValueError, TypeError, AttributeError):
        return game_from_form(kind, MultiDict())


def remember(response: Redirect, kind: str) -> Redirect:
    fields = [field for field in request.form.items(multi=True) if field[0] not in ("once", "shown", "label", "note")]
    response.set_cookie(f"pokergrid_{kind}", json.dumps(fields), max_age=A_YEAR, httponly=True, samesite="Lax")
    return response


def start(game: Game, label: str = "") -> Redirect:
    with house().database.writing() as connection:
        return go_to_game(games.create(connection, game, request_token(), label=label))


@blueprint.get("/")
def index() -> str:
    with house().database.reading() as connection:
        return render_template(
            "home.html",
            last={kind: _remembered(kind) for kind in GAME_TITLES},
            open_games=history.list_games(connection, Filter(is_final=False), LISTED_GAMES * 2),
            recent_games=history.list_games(connection, Filter(is_final=True), LISTED_GAMES),
            known_names=history.players(connection).values(),
            revision=_revision(),
            invitations=invitations(),
            phones=len(house().phones),
        )


def _revision() -> str:
    with house().database.reading() as connection:
        return f"{history.revision(connection)}-{len(house().phones)}"


@blueprint.get("/revision")
def revision() -> dict[str, str]:
    return {"revision": _revision()}


@blueprint.post("/new/<kind>")
def new(kind: str) -> Redirect:
    return remember(start(game_from_form(kind, request.form)), kind)


@blueprint.post("/sample")
def sample() -> Redirect:
    with house().reader.turn():
        shot, windows = shoot((files("pokergrid.sample_photos") / SAMPLE).read_bytes(), keep=True)
    game = new_grids.add_photo(sudoku_changes.new_game(["Sample"], Options()), 0, shot, windows).game
    return start(replace(game, is_sample=True), "Synthetic sample")


@blueprint.get("/sheets")
def sheets() -> str:
    return render_template("sheets.html", last={kind: _remembered(kind) for kind in GAME_TITLES})


@blueprint.get("/sheets/<kind>")
def blank(kind: str) -> Response:
    return download_sheet(blank_sheet(chosen_options(kind, request.args)), request.args.get("format", "pdf"))
