"""What every kind of game has: its page, undo, settings, exports and the bin."""

from flask import Blueprint, Response
from markupsafe import escape
from werkzeug.wrappers import Response as Redirect

from pokergrid.webapp.exports.painter import font_warnings
from pokergrid.webapp.store import games, history, learnt_games
from pokergrid.webapp.store.standings import day_tally
from pokergrid.webapp.views.common import (
    download_sheet,
    form_values,
    game_page,
    game_type,
    load,
    redirect_to,
    redirect_to_game,
    request_token,
    require_revision,
    seen,
)
from pokergrid.webapp.views.home import remember
from pokergrid.webapp.views.settings import save_settings, settings_of
from pokergrid.webapp.views.state import app_state
from pokergrid.webapp.views.transaction import db, notify

blueprint = Blueprint("games", __name__, url_prefix="/games/<game_id>")


@blueprint.get("")
def show(game_id: str) -> str:
    record = load(game_id)
    changes, undoable = games.changes(db(), game_id), games.last_undoable(db(), game_id)
    is_learnt = any(row["game"] == game_id for row in learnt_games.list_learnt(db()))
    next_game, tally = games.next_game(db(), game_id), day_tally(db(), record)
    page = f"{record.game.kind}/game.html"
    return game_page(
        page, record, changes=changes, undoable=undoable, is_learnt=is_learnt, next_game=next_game, tally=tally
    )


@blueprint.get("/revision")
def revision(game_id: str) -> dict[str, int]:
    return {"revision": games.revision_of(db(), game_id)}


@blueprint.post("/undo")
def undo(game_id: str) -> Redirect:
    games.undo(db(), game_id, seen(), request_token())
    return redirect_to_game(game_id)


@blueprint.get("/settings")
def settings(game_id: str) -> str:
    record, known_names = load(game_id), history.players(db()).values()
    shown = settings_of(record, game_type(record.game.kind))
    return game_page("settings.html", record, known_names=known_names, shown=shown)


@blueprint.post("/settings")
def save(game_id: str) -> Redirect:
    kind = load(game_id).game.kind
    save_settings(db(), game_id, seen(), form_values(kind), app_state().reader, request_token())
    return redirect_to_game(game_id)


@blueprint.post("/rematch")
def rematch(game_id: str) -> Redirect:
    next_id = games.rematch(db(), game_id)
    return remember(redirect_to_game(next_id), load(next_id).game.kind, next_id)


@blueprint.post("/bin")
def move_to_bin(game_id: str) -> Redirect:
    if not (record := load(game_id)).binned:
        require_revision(record, "Move it to the bin anyway")
    games.set_binned(db(), game_id, True)
    notify("The game is in the bin. You can bring it back from History.")
    return redirect_to("home.index")


@blueprint.post("/unbin")
def take_out_of_bin(game_id: str) -> Redirect:
    games.set_binned(db(), game_id, False)
    return redirect_to_game(game_id)


@blueprint.get("/sheet.<extension>")
def export(game_id: str, extension: str) -> Response:
    record = load(game_id)
    sheet = game_type(record.game.kind).sheet(record.game, record.played, record.label, record.note)
    return download_sheet(sheet, extension)


@blueprint.get("/sheet-warnings")
def sheet_warnings(game_id: str) -> str:
    """Returns a fragment for the game's page, which would otherwise have to wait for the fonts."""
    record = load(game_id)
    warnings = font_warnings(" ".join([*record.game.names, record.label, record.note]), app_state().host.painter)
    return "".join(f'<p class="attention">{escape(warning)}</p>' for warning in warnings)
