"""What every kind of game has: its page, undo, settings, exports and the bin."""

from flask import Blueprint, Response, flash, request
from markupsafe import escape
from werkzeug.wrappers import Response as Redirect

from pokergrid.webapp.deferred import deferred
from pokergrid.webapp.settings import save_settings, settings_of
from pokergrid.webapp.store import games, history, learnt_games, records
from pokergrid.webapp.store.standings import day_tally
from pokergrid.webapp.views.common import (
    app_state,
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

blueprint = Blueprint("games", __name__, url_prefix="/games/<game_id>")


@blueprint.get("")
def show(game_id: str) -> str:
    with app_state().database.reading() as connection:
        record = records.load(connection, game_id)
        changes, undoable = games.changes(connection, game_id), games.last_undoable(connection, game_id)
        is_learnt = any(row["game"] == game_id for row in learnt_games.list_learnt(connection))
        next_game, tally = games.next_game(connection, game_id), day_tally(connection, record)
    page = f"{record.game.kind}/game.html"
    return game_page(
        page, record, changes=changes, undoable=undoable, is_learnt=is_learnt, next_game=next_game, tally=tally
    )


@blueprint.get("/revision")
def revision(game_id: str) -> dict[str, int]:
    with app_state().database.reading() as connection:
        return {"revision": games.revision_of(connection, game_id)}


@blueprint.post("/undo")
def undo(game_id: str) -> Redirect:
    with app_state().database.writing() as connection:
        games.undo(connection, game_id, request.form.get("revision", 0, type=int), request_token())
    return redirect_to_game(game_id)


@blueprint.get("/settings")
def settings(game_id: str) -> str:
    with app_state().database.reading() as connection:
        record, known_names = records.load(connection, game_id), history.players(connection).values()
    shown = settings_of(record, game_type(record.game.kind))
    return game_page("settings.html", record, known_names=known_names, shown=shown)


@blueprint.post("/settings")
def save(game_id: str) -> Redirect:
    kind = load(game_id).game.kind
    with app_state().database.writing() as connection:
        save_settings(connection, game_id, seen(), form_values(kind), app_state().reader, request_token())
    return remember(redirect_to_game(game_id), kind, game_id)


@blueprint.post("/rematch")
def rematch(game_id: str) -> Redirect:
    with app_state().database.writing() as connection:
        return redirect_to_game(games.rematch(connection, game_id))


@blueprint.post("/bin")
def move_to_bin(game_id: str) -> Redirect:
    with app_state().database.writing() as connection:
        if not (record := records.load(connection, game_id)).binned:
            require_revision(record, "Move it to the bin anyway")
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


@blueprint.get("/sheet-warnings")
def sheet_warnings(game_id: str) -> str:
    """Returns a fragment for the game's page, which would otherwise have to wait for the fonts."""
    record = load(game_id)
    warnings = deferred("exports.typeface:warnings_for")(" ".join([*record.game.names, record.label, record.note]))
    return "".join(f'<p class="attention">{escape(warning)}</p>' for warning in warnings)
