"""History, standings and players."""

import hashlib
from dataclasses import replace
from datetime import date
from math import ceil

from flask import Blueprint, Response, abort, flash, render_template, request
from werkzeug.wrappers import Response as Redirect

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.names import name_key
from pokergrid.scoring.text import quoted
from pokergrid.webapp.clashes import ClashError, having_seen, require_unchanged
from pokergrid.webapp.exports.history import describe_filter, history_sheet, standings_sheet
from pokergrid.webapp.store import history, standings
from pokergrid.webapp.store.games import bin_contents, game_of_request, note_request
from pokergrid.webapp.store.history import Filter
from pokergrid.webapp.views.common import app_state, download_sheet, redirect_to, request_token, seen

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
            marks=bin_contents(connection) if chosen.binned else [],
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
        values = {"tables": tables, "players": players, "revision": history.revision(connection)}
    return render_template("history/standings.html", **values, **_filter_values(chosen))


@blueprint.get("/history/revision")
def revision() -> dict[str, str]:
    with app_state().database.reading() as connection:
        return {"revision": history.revision(connection)}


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
            shown={"games": _digest(history.games_of(connection, name))},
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
        if game_of_request(connection, request_token()):
            return redirect_to("history.player", name=new)
        if ids := history.games_of(connection, old):
            message = f"{old}'s games have just changed: there are now {len(ids)}."
            require_unchanged(seen(), {"games": _digest(ids)}, message, f"Rename {old} in all of them")
        existing = history.players(connection).get(name_key(new))
        theirs = history.games_of(connection, new)
        new = history.rename(connection, old, existing if existing and name_key(old) != name_key(new) else new)
        # Raising here rolls the renaming back; asking any earlier would offer a merge that is then refused.
        if existing and name_key(old) != name_key(new) and seen().get("merge") != _digest(theirs):
            raise ClashError(
                f"{existing} is already a player. Merging gives them all of {old}'s games, and cannot be undone.",
                having_seen("Merge them", {**seen(), "merge": _digest(theirs)}),
            )
        note_request(connection, ids[0], request_token())
    flash(f"{old} is now {new} in every game.")
    return redirect_to("history.player", name=new)


def _digest(game_ids: list[str]) -> str:
    return hashlib.sha256(" ".join(sorted(game_ids)).encode()).hexdigest()[:16]
