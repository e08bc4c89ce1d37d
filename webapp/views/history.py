"""History, standings and players."""

import hashlib
from dataclasses import replace
from datetime import date
from math import ceil

from flask import Blueprint, Response, abort, render_template, request
from werkzeug.wrappers import Response as Redirect

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.hands import Kind
from pokergrid.scoring.names import name_key
from pokergrid.scoring.text import quoted
from pokergrid.webapp.core.conflicts import Shown
from pokergrid.webapp.core.wording import chart_rows
from pokergrid.webapp.exports.history import describe_filter, history_sheet, standings_sheet
from pokergrid.webapp.store import clubs, events, history, roster, standings
from pokergrid.webapp.store.games import bin_contents
from pokergrid.webapp.store.history import Filter
from pokergrid.webapp.store.scoreboard import entrants
from pokergrid.webapp.views.common import download_sheet, redirect_to, seen
from pokergrid.webapp.views.state import app_state
from pokergrid.webapp.views.transaction import db, notify

blueprint = Blueprint("history", __name__)

PAGE_SIZE = 20
FORMATS = "<any(pdf, csv, xlsx):extension>"


def _filter() -> Filter:
    def day(field: str) -> date | None:
        text = request.args.get(field, "")
        try:
            return date.today() if text == "today" else date.fromisoformat(text) if text else None
        except ValueError:
            raise InputError(f"{quoted(text)} is not a date. Write it like 2026-12-25.") from None

    return Filter(request.args.get("player", ""), request.args.get("kind", ""), day("since"), day("until"))


def _filter_values(chosen: Filter) -> dict[str, object]:
    query = {field: value for field in ("player", "kind", "since", "until") if (value := request.args.get(field))}
    return {"chosen": chosen, "query": query, "summary": describe_filter(chosen, app_state().database.registry)}


def _games_page(template: str, chosen: Filter, **values: object) -> str:
    count = history.count_games(db(), chosen)
    pages = max(1, ceil(count / PAGE_SIZE))
    page = min(pages, max(1, request.args.get("page", 1, type=int)))
    return render_template(
        template,
        games=history.list_games(db(), chosen, PAGE_SIZE, (page - 1) * PAGE_SIZE),
        count=count,
        marks=bin_contents(db()) if chosen.binned else [],
        page=page,
        pages=pages,
        players=history.players(db()),
        events=[(each, entrants(db(), each)) for each in events.list_events(db()) if each.binned == chosen.binned],
        **_filter_values(chosen),
        **values,
    )


@blueprint.get("/history")
def games() -> str:
    return _games_page(
        "history/games.html", _filter(), open_games=history.list_games(db(), Filter(is_final=False), PAGE_SIZE)
    )


@blueprint.get("/bin")
def binned() -> str:
    return _games_page("history/bin.html", replace(_filter(), binned=True))


@blueprint.get(f"/history.{FORMATS}")
def export_games(extension: str) -> Response:
    sheet = history_sheet(history.list_games(db(), _filter()), _filter(), app_state().database.registry)
    return download_sheet(sheet, extension)


@blueprint.get("/standings")
def table() -> str:
    chosen = _filter()
    tables, players = standings.standings(db(), chosen), history.players(db())
    values = {"tables": tables, "players": players, "revision": history.revision(db()), "clubs": clubs.clubs(db())}
    return render_template("history/standings.html", **values, **_filter_values(chosen))


@blueprint.get("/history/revision")
def revision() -> dict[str, str]:
    return {"revision": history.revision(db())}


@blueprint.get(f"/standings.{FORMATS}")
def export_table(extension: str) -> Response:
    sheet = standings_sheet(standings.standings(db(), _filter()), _filter(), app_state().database.registry)
    return download_sheet(sheet, extension)


@blueprint.get("/player")
def player() -> str:
    players = history.everyone(db())
    name = players.get(name_key(request.args.get("name", ""))) or abort(404)
    tables = standings.standings(db(), Filter(player=name), league_only=False)
    return render_template(
        "history/player.html",
        name=name,
        shown={"games": _digest(history.games_of(db(), name))},
        players=players,
        tables=tables,
        member=roster.member(db(), name) if roster.ids_of(db(), name) else None,
        collected=standings.hands_collected(db(), name),
        examples=chart_rows(dict.fromkeys(list(Kind)[1:], 0), kickers=False),
        opponents=standings.opponents(db(), name),
        best=standings.best_hand(db(), name),
    )


@blueprint.post("/player/look")
def set_look() -> Redirect:
    name = request.form.get("name", "")
    colour, animal = (request.form.get(field, -1, type=int) for field in ("colour", "animal"))
    roster.set_look(db(), name, colour, animal, "hidden" in request.form)
    return redirect_to("history.player", name=name)


@blueprint.post("/player")
def rename() -> Redirect:
    old, new = request.form.get("old", ""), request.form.get("new", "")
    if ids := history.games_of(db(), old):
        message = f"{old}'s games have just changed: there are now {len(ids)}."
        seen().require({"games": Shown(_digest(ids), message)}, f"Rename {old} in all of them")
    existing = history.everyone(db()).get(name_key(new))
    question = f"merge-{_digest(history.games_of(db(), new))}"
    new = history.rename(db(), old, existing if existing and name_key(old) != name_key(new) else new)
    # Raising here rolls the renaming back; asking any earlier would offer a merge that is then refused.
    if existing and name_key(old) != name_key(new):
        message = f"{existing} is already a player. Merging gives them all of {old}'s games, and cannot be undone."
        seen().confirm(question, message, "Merge them")
    notify(f"{old} is now {new} in every game.")
    return redirect_to("history.player", name=new)


def _digest(game_ids: list[str]) -> str:
    return hashlib.sha256(" ".join(sorted(game_ids)).encode()).hexdigest()[:16]
