"""What every kind of game has: its page, undo, settings, exports and the bin."""

import json
from dataclasses import asdict
from typing import Any

from flask import Blueprint, Response, flash, request
from werkzeug.wrappers import Response as Redirect

from pokergrid.webapp.game import Change, Game, player_names
from pokergrid.webapp.store import games, history, learnt_games, records
from pokergrid.webapp.store.records import Record
from pokergrid.webapp.views.common import (
    app_state,
    chosen_options,
    download_sheet,
    game_page,
    game_type,
    load,
    redirect_to,
    redirect_to_game,
    request_token,
)
from pokergrid.webapp.views.home import remember, typed_names

blueprint = Blueprint("games", __name__, url_prefix="/games/<game_id>")


@blueprint.get("")
def show(game_id: str) -> str:
    with app_state().database.reading() as connection:
        record = records.load(connection, game_id)
        changes, undoable = games.changes(connection, game_id), games.last_undoable(connection, game_id)
        is_learnt = any(row["game"] == game_id for row in learnt_games.list_learnt(connection))
    page = f"{record.game.kind}/game.html"
    return game_page(page, record, changes=changes, undoable=undoable, is_learnt=is_learnt)


@blueprint.get("/revision")
def revision(game_id: str) -> dict[str, int]:
    with app_state().database.reading() as connection:
        return {"revision": games.revision_of(connection, game_id)}


@blueprint.post("/undo")
def undo(game_id: str) -> Redirect:
    with app_state().database.writing() as connection:
        games.undo(connection, game_id, request.form.get("revision", 0, type=int), request_token())
    return redirect_to_game(game_id)


def _settings_of(record: Record) -> dict[str, Any]:
    return {"names": list(record.game.names), **asdict(record.game.options), "label": record.label, "note": record.note}


@blueprint.get("/settings")
def settings(game_id: str) -> str:
    with app_state().database.reading() as connection:
        record, known_names = records.load(connection, game_id), history.players(connection).values()
    return game_page("settings.html", record, known_names=known_names, shown=json.dumps(_settings_of(record)))


def _edited_settings(record: Record) -> dict[str, Any]:
    """Returns the current settings with only what this player altered, so that changes from other phones stay."""
    form, current = request.form, _settings_of(record)
    shown = form.get("shown", current, type=json.loads)
    sent = {
        "names": list(player_names(typed_names(form))),
        **asdict(chosen_options(record.game.kind, form)),
        "label": form.get("label", ""),
        "note": form.get("note", "").replace("\r\n", "\n"),
    }
    return current | {
        key: value for key, value in sent.items() if not isinstance(shown, dict) or value != shown.get(key)
    }


@blueprint.post("/settings")
def save_settings(game_id: str) -> Redirect:
    def set_up(record: Record) -> Change[Game]:
        kind = game_type(record.game.kind)
        return kind.set_up(record.game, names, kind.options(**options), app_state().reader)

    with app_state().database.writing() as connection:
        record = records.load(connection, game_id)
        options = _edited_settings(record)
        names, label, note = (options.pop(key) for key in ("names", "label", "note"))
        games.change(connection, game_id, set_up, request_token())
        games.annotate(connection, game_id, label, note)
    return remember(redirect_to_game(game_id), record.game.kind)


@blueprint.post("/rematch")
def rematch(game_id: str) -> Redirect:
    with app_state().database.writing() as connection:
        return redirect_to_game(games.rematch(connection, game_id))


@blueprint.post("/bin")
def move_to_bin(game_id: str) -> Redirect:
    with app_state().database.writing() as connection:
        games.set_binned(connection, game_id, True)
    flash("The game is in the bin. You can bring it back from History.")
    return redirect_to("home.index")


@blueprint.post("/unbin")
def take_out_of_bin(game_id: str) -> Redirect:
    with app_state().database.writing() as connection:
        games.set_binned(connection, game_id, False)
    return redirect_to_game(game_id)


@blueprint.get("/sheet.<extension>")
def export(game_id: str, extension: str) -> Response:
    record = load(game_id)
    sheet = game_type(record.game.kind).sheet(record.game, record.played, record.label, record.note)
    return download_sheet(sheet, extension)
