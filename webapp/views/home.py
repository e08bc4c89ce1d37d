"""The home page, and the ways to start a game."""

import json

from flask import Blueprint, Response, abort, render_template, request
from werkzeug.datastructures import MultiDict
from werkzeug.wrappers import Response as Redirect

from pokergrid.scoring.errors import InputError
from pokergrid.webapp.game import Game
from pokergrid.webapp.store import games, history
from pokergrid.webapp.store.history import Filter
from pokergrid.webapp.views.common import (
    A_YEAR,
    app_state,
    chosen_options,
    download_sheet,
    game_type,
    redirect_to_game,
    request_token,
)

blueprint = Blueprint("home", __name__)

LISTED_GAMES = 6


def typed_names(values: MultiDict[str, str]) -> list[str]:
    """Returns the names in a form, without empty boxes after the second."""
    names = values.getlist("name")
    if "solo" in values:
        return names[:1] or [""]
    while len(names) > 2 and not names[-1].strip():
        names.pop()
    return [*names, "", ""][: max(2, len(names))]


def game_from_form(kind: str, values: MultiDict[str, str]) -> Game:
    return game_type(kind).new_game(typed_names(values), chosen_options(kind, values))


def _remembered(kind: str) -> Game:
    """Returns a new game like the one that this phone set up last."""
    try:
        return game_from_form(kind, MultiDict(json.loads(request.cookies.get(f"pokergrid_{kind}", "[]"))))
    except (InputError, ValueError, TypeError, AttributeError):
        return game_from_form(kind, MultiDict())


def remember(response: Redirect, kind: str) -> Redirect:
    """Returns the response, with a cookie that holds the names and variations of this form."""
    fields = [field for field in request.form.items(multi=True) if field[0] not in ("once", "shown", "label", "note")]
    response.set_cookie(f"pokergrid_{kind}", json.dumps(fields), max_age=A_YEAR, httponly=True, samesite="Lax")
    return response


def start(game: Game, label: str = "") -> Redirect:
    with app_state().database.writing() as connection:
        return redirect_to_game(games.create(connection, game, request_token(), label=label))


@blueprint.get("/")
def index() -> str:
    with app_state().database.reading() as connection:
        return render_template(
            "home.html",
            last={kind: _remembered(kind) for kind in app_state().database.registry},
            open_games=history.list_games(connection, Filter(is_final=False), LISTED_GAMES * 2),
            recent_games=history.list_games(connection, Filter(is_final=True), LISTED_GAMES),
            known_names=history.players(connection).values(),
            revision=_revision(),
        )


def _revision() -> str:
    with app_state().database.reading() as connection:
        return f"{history.revision(connection)}-{app_state().host.status()}"


@blueprint.get("/revision")
def revision() -> dict[str, str]:
    return {"revision": _revision()}


@blueprint.post("/new/<kind>")
def new(kind: str) -> Redirect:
    return remember(start(game_from_form(kind, request.form)), kind)


@blueprint.get("/sheets")
def sheets() -> str:
    return render_template("sheets.html", last={kind: _remembered(kind) for kind in app_state().database.registry})


@blueprint.get("/sheets/<kind>")
def blank(kind: str) -> Response:
    blank_sheet = game_type(kind).blank_sheet or abort(404)
    return download_sheet(blank_sheet(chosen_options(kind, request.args)), request.args.get("format", "pdf"))
