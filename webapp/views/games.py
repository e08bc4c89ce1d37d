"""What every kind of game has: its page, undo, settings, exports and the bin."""

from datetime import datetime, timedelta

from flask import Blueprint, Response, request
from markupsafe import escape
from werkzeug.wrappers import Response as Redirect

from pokergrid.scoring.totals import Totals, parse_total
from pokergrid.webapp.core.game import Change, Game
from pokergrid.webapp.core.totals import set_head_starts, write_totals
from pokergrid.webapp.core.wording import listed
from pokergrid.webapp.exports.painter import font_warnings
from pokergrid.webapp.store import events, games, history, learnt_games
from pokergrid.webapp.store.records import Record
from pokergrid.webapp.store.standings import day_tally, suggested_head_starts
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

UNDO_OFFERED_FOR = timedelta(seconds=20)


@blueprint.get("")
def show(game_id: str) -> str:
    record = load(game_id)
    changes, undoable = games.changes(db(), game_id), games.last_undoable(db(), game_id)
    is_learnt = any(row["game"] == game_id for row in learnt_games.list_learnt(db()))
    next_game, tally = games.next_game(db(), game_id), day_tally(db(), record)
    page = f"{record.game.kind}/game.html"
    return game_page(
        page,
        record,
        changes=changes,
        undoable=undoable,
        is_learnt=is_learnt,
        next_game=next_game,
        tally=tally,
        event=events.find_standing(db(), record.event),
    )


@blueprint.app_template_test()
def recent(moment: str) -> bool:
    return datetime.now() - datetime.fromisoformat(moment) < UNDO_OFFERED_FOR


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


@blueprint.get("/totals")
def totals(game_id: str) -> str:
    return game_page("totals.html", load(game_id))


@blueprint.post("/totals")
def save_totals(game_id: str) -> Redirect:
    def edit(record: Record) -> Change[Game]:
        game = record.game
        players = listed(game.names)
        seen().require({"players": players}, f"This game is now between {players}, so those totals were not saved.")
        message = f"This game has just changed. It now stands: {game.report.headline}."
        seen().require(seen_of_totals(game), message, "Use my totals")
        typed, winner = request.form.getlist("total"), request.form.get("winner", type=int)
        written = None if "clear" in request.form else Totals(tuple(map(parse_total, typed)), winner)
        return write_totals(game, game_type(game.kind), written)

    games.change(db(), game_id, edit, request_token())
    if (event := load(game_id).event) and "to_event" in request.form:
        return redirect_to("events.show", event_id=event)
    return redirect_to_game(game_id)


@blueprint.app_template_global()
def seen_of_totals(game: Game) -> dict[str, str]:
    """Returns what a form for a game's totals must have seen."""
    return {"players": listed(game.names), "result": str((game.report.totals, game.report.winners, game.head_starts))}


@blueprint.get("/head-start")
def head_start(game_id: str) -> str:
    record = load(game_id)
    return game_page("head_start.html", record, suggested=suggested_head_starts(db(), record.game))


@blueprint.post("/head-start")
def save_head_start(game_id: str) -> Redirect:
    def edit(record: Record) -> Change[Game]:
        shown = {"players": listed(record.game.names), "head starts": str(record.game.head_starts)}
        seen().require(shown, "The players or their head starts have just changed. Look again.")
        return set_head_starts(record.game, request.form.getlist("head_start"))

    games.change(db(), game_id, edit, request_token())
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
