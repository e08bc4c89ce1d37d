"""History, standings and players."""

from dataclasses import replace
from datetime import date
from math import ceil

from flask import Blueprint, Response, abort, flash, render_template, request
from werkzeug.wrappers import Response as Redirect

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.names import name_key
from pokergrid.scoring.text import quoted
from pokergrid.webapp.exports.history import describe_filter, history_sheet, standings_sheet
from pokergrid.webapp.store import history, standings
from pokergrid.webapp.store.history import Filter
from pokergrid.webapp.views.common import app_state, download_sheet, redirect_to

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


def _games_page(template: str, chosen: Filter) -> str:
    with app_state().database.reading() as connection:
        count = history.count_games(connection, chosen)
        pages = max(1, ceil(count / PAGE_SIZE))
        page = min(pages, max(1, request.args.get("page", 1, type=int)))
        return render_template(
            template,
            games=history.list_games(connection, chosen, PAGE_SIZE, (page - 1) * PAGE_SIZE),
            count=count,
            page=page,
            pages=pages,
            players=history.players(connection),
            **_filter_values(chosen),
        )


@blueprint.get("/history")
def games() -> str:
    return _games_page("history/games.html", _filter())


@blueprint.get("/bin")
def binned() -> str:
    return _games_page("history/bin.html", replace(_filter(), binned=True))


@blueprint.get(f"/history.{FORMATS}")
def export_games(extension: str) -> Response:
    with app_state().database.reading() as connection:
        sheet = history_sheet(history.list_games(connection, _filter()), _filter(), connection.registry)
    return download_sheet(sheet, extension)


@blueprint.get("/standings")
def table() -> str:
    chosen = _filter()
    with app_state().database.reading() as connection:
        tables, players = standings.standings(connection, chosen), history.players(connection)
    return render_template("history/standings.html", tables=tables, players=players, **_filter_values(chosen))


@blueprint.get(f"/standings.{FORMATS}")
def export_table(extension: str) -> Response:
    with app_state().database.reading() as connection:
        sheet = standings_sheet(standings.standings(connection, _filter()), _filter(), connection.registry)
    return download_sheet(sheet, extension)


@blueprint.get("/player")
def player() -> str:
    with app_state().database.reading() as connection:
        players = history.players(connection)
        name = players.get(name_key(request.args.get("name", ""))) or abort(404)
        tables = standings.standings(connection, Filter(player=name))
        charts = [
            (kind, scores, standings.recent_totals(connection, name, kind, scores.rules))
            for kind, entries in tables.items()
            for entry in entries
            for scores in entry.scores
        ]
        return render_template(
            "history/player.html",
            name=name,
            players=players,
            tables=tables,
            charts=charts,
            opponents=standings.opponents(connection, name),
            best=standings.best_hand(connection, name),
        )


@blueprint.post("/player")
def rename() -> Redirect:
    old, new = request.form.get("old", ""), request.form.get("new", "")
    with app_state().database.writing() as connection:
        existing = history.players(connection).get(name_key(new))
        if existing and name_key(old) != name_key(new) and "merge" not in request.form:
            return redirect_to("history.player", name=old, merge=existing)
        new = history.rename(connection, old, new)
    flash(f"{old} is now {new} in every game.")
    return redirect_to("history.player", name=new)
