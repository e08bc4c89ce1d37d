"""The home page, and the ways to start a game."""

from contextlib import suppress
from datetime import date, datetime, timedelta

from flask import Blueprint, Response, render_template, request
from werkzeug.wrappers import Response as Redirect

from pokergrid.scoring.errors import InputError
from pokergrid.webapp.core.conflicts import Answer, ConflictError
from pokergrid.webapp.core.game import Game
from pokergrid.webapp.core.wording import listed
from pokergrid.webapp.store import events, games, history, house_rules, lessons, standings
from pokergrid.webapp.store.history import Filter
from pokergrid.webapp.store.scoreboard import Scoreboard, scoreboard
from pokergrid.webapp.views.access import OPEN_FOR
from pokergrid.webapp.views.common import (
    download_sheet,
    form_values,
    game_type,
    load,
    preference,
    redirect_to,
    seen,
    set_preference,
)
from pokergrid.webapp.views.more import names_in, options_in
from pokergrid.webapp.views.state import app_state
from pokergrid.webapp.views.transaction import db

blueprint = Blueprint("home", __name__)

LISTED_GAMES = 6
JUST_STARTED = timedelta(minutes=30)


def last_set_up(kind: str) -> Game:
    """Returns a new game set up like the last that this phone started, or else the latest. Head starts last the day."""
    latest = (row["game"] for row in history.list_games(db(), Filter(kind=kind, without_events=True), LISTED_GAMES))
    for game_id in (preference(kind), *latest):
        with suppress(InputError):
            if (game := games.as_played(db(), record := load(game_id))).kind == kind and not game.is_sample:
                return game.emptied() if record.played.date() == date.today() else game.new(game.names, game.chosen)
    return game_type(kind).new()


def game_in_form(kind: str) -> Game:
    """Returns a new game with the form's names and variations. The same players keep their head starts."""
    if "as_before" in request.form:
        return last_set_up(kind)
    values = form_values(kind)
    game = game_type(kind).new(names_in(values), options_in(values, game_type(kind)))
    if history.have_same_players(game, last := last_set_up(kind)):
        game = last.with_set_up(game.names, game.chosen)
    game.check(game)
    house_rules.keep(db(), values.get("rules_name", ""), game)
    return game


def remember(response: Redirect, kind: str, game_id: str) -> Redirect:
    """Returns the response, with a cookie that names the game as this phone's last."""
    return set_preference(response, kind, game_id)


def start(game: Game) -> str:
    """Stores a new game and returns its id. Raises `ConflictError` if another phone has just started the same one."""
    for other in (
        [] if game.plays_like else history.same_players(db(), game, datetime.now() - JUST_STARTED, date.today())
    ):
        if other.id == request.form.get("join"):
            return other.id
        is_open = not (other.game.report.is_final or other.event) and other.id != preference(game.kind)
        if is_open and "seen" in request.form and f"beside-{other.id}" not in seen().confirmed:
            raise ConflictError(
                f"A game of {listed(other.game.names)} was started at {other.played:%H:%M}, and is not finished.",
                Answer("Join that game", {"join": other.id}, is_safe=True),
                seen().answer("Start another", confirm=[f"beside-{other.id}"], is_safe=True),
            )
        break
    return games.create(db(), game)


def live_events() -> list[Scoreboard]:
    """Returns the matches and club nights that go on, the newest first."""
    recent = (each for each in events.list_events(db(), str(date.today() - OPEN_FOR)) if not each.binned)
    return [board for each in recent if not (board := scoreboard(db(), each)).is_over]


@blueprint.get("/")
def index() -> str:
    return render_template(
        "home.html",
        game=last_set_up(next(iter(app_state().database.registry))),
        open_games=history.list_games(db(), Filter(is_final=False, without_events=True), 1),
        boards=live_events(),
        is_first_visit=not (history.count_games(db(), Filter()) or lessons.learners(db()) or preference("learnt")),
        known_names=history.players(db()).values(),
        revision=_revision(),
    )


def _revision() -> str:
    return f"{history.revision(db())}-{app_state().host.status()}"


@blueprint.get("/revision")
def revision() -> dict[str, str]:
    return {"revision": _revision()}


@blueprint.get("/new/<kind>")
def set_up(kind: str) -> str:
    """Returns the page that starts a game of this kind, with each player's bests if it has no league."""
    game = last_set_up(kind)
    if (name := request.args.get("name")) and name not in game.names:
        game = game.new([name, *game.names[1:]], game.chosen)
    bests = [] if game.in_league else standings.standings(db(), Filter(kind=kind), league_only=False)[kind]
    return render_template("new_game.html", game=game, bests=bests, known_names=history.players(db()).values())


@blueprint.post("/new/<kind>")
def new(kind: str) -> Redirect:
    game_id = start(game_in_form(kind))
    return remember(redirect_to("games.show", game_id=game_id), kind, game_id)


@blueprint.get("/settings")
def settings() -> str:
    return render_template(
        "settings.html", kept={kind: house_rules.list_rules(db(), kind) for kind in app_state().database.registry}
    )


@blueprint.post("/house-rules/<kind>/forget")
def forget_rules(kind: str) -> Redirect:
    house_rules.forget(db(), kind, request.form.get("name", ""))
    return redirect_to("home.settings")


@blueprint.get("/sheets")
def sheets() -> str:
    return render_template("sheets.html", last={kind: last_set_up(kind) for kind in app_state().database.registry})


@blueprint.get("/sheets/<kind>")
def blank(kind: str) -> Response:
    game = game_type(kind).new(chosen=options_in(form_values(kind), game_type(kind)))
    return download_sheet(game.sheet(None), request.args.get("format", "pdf"))
