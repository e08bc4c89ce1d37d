"""What every kind of game has: its page, undo, totals, exports and the bin."""

from datetime import datetime, timedelta

from flask import Blueprint, Response, abort, request
from markupsafe import escape
from werkzeug.wrappers import Response as Redirect

from pokergrid.scoring.totals import Totals, head_starts_for, leaders, parse_total
from pokergrid.webapp.core.conflicts import Answer, ConflictError
from pokergrid.webapp.core.edits import set_head_starts, write_totals
from pokergrid.webapp.core.game import Game
from pokergrid.webapp.exports.painter import font_warnings
from pokergrid.webapp.store import events, games, learnt_games, rounds
from pokergrid.webapp.store.records import Record
from pokergrid.webapp.store.scoreboard import scoreboard
from pokergrid.webapp.store.standings import day_tally, suggested_head_starts
from pokergrid.webapp.views.access import is_organiser
from pokergrid.webapp.views.common import download_sheet, game_page, load, redirect_to, redirect_to_game, seen
from pokergrid.webapp.views.gate import change
from pokergrid.webapp.views.home import remember
from pokergrid.webapp.views.state import app_state
from pokergrid.webapp.views.transaction import db, notify

blueprint = Blueprint("games", __name__, url_prefix="/games/<game_id>")

UNDO_OFFERED_FOR = timedelta(seconds=20)


@blueprint.get("")
def show(game_id: str) -> str | Redirect:
    if (record := load(game_id)).game.page != request.endpoint and not record.binned:
        return redirect_to(record.game.page, game_id=game_id)
    return game_page(
        [*record.game.templates("game.html")],
        record,
        changes=games.changes(db(), game_id),
        undoable=games.last_undoable(db(), game_id),
        is_learnt=any(row["game"] == game_id for row in learnt_games.list_learnt(db())),
        next_game=games.next_game(db(), game_id),
        tally=day_tally(db(), record),
        board=scoreboard(db(), event) if (event := events.find(db(), record.event)) else None,
    )


@blueprint.app_template_test()
def recent(moment: str) -> bool:
    return datetime.now() - datetime.fromisoformat(moment) < UNDO_OFFERED_FOR


@blueprint.get("/revision")
def revision(game_id: str) -> dict[str, int]:
    return {"revision": games.revision_of(db(), game_id)}


def undo_last_change(game_id: str) -> None:
    """Undoes the change that the page showed, and what the game's event took from it."""
    seen().require((record := load(game_id)).shown)
    games.undo(db(), game_id)
    _pass_on_head_starts(record, load(game_id).game)


@blueprint.post("/undo")
def undo(game_id: str) -> Redirect:
    undo_last_change(game_id)
    return redirect_to_game(game_id)


@blueprint.get("/totals")
def totals(game_id: str) -> str:
    return game_page("totals.html", load(game_id))


@blueprint.post("/totals")
def save_totals(game_id: str) -> Redirect:
    save_written(load(game_id))
    return redirect_to_game(game_id)


def save_written(record: Record[Game]) -> None:
    """Writes the form's totals down for a game. Where they are level and hands break ties, it asks who won."""
    typed, winner = request.form.getlist("total"), request.form.get("winner", type=int)
    written = None if "clear" in request.form else Totals(tuple(map(parse_total, typed)), winner)
    game = change(record, lambda game: write_totals(game, written), "Use my totals")
    level = leaders(written.totals, game.head_starts) if written and game.hands_break_ties else []
    if level[1:] and "winner" not in request.form:
        answers = {game.names[seat]: str(seat) for seat in level} | {"Neither: a draw": ""}
        raise ConflictError(
            "That is level. Whose best hand was the stronger?",
            *(Answer(label, {"winner": seat}, is_safe=True) for label, seat in answers.items()),
        )


@blueprint.get("/head-start")
def head_start(game_id: str) -> str:
    record = load(game_id)
    return game_page("head_start.html", record, suggested=suggested_head_starts(db(), record.game))


@blueprint.post("/head-start")
def save_head_start(game_id: str) -> Redirect:
    record = load(game_id)
    head_starts = head_starts_for(len(record.game.players), request.form.getlist("head_start"))
    _pass_on_head_starts(record, change(record, lambda game: set_head_starts(game, head_starts)))
    return redirect_to_game(game_id)


def _pass_on_head_starts(record: Record[Game], after: Game) -> None:
    """Gives a game's event the head starts that have changed in it."""
    before = {each.id: each.head_start for each in record.game.players}
    changed = {
        each.name: each.head_start for each in after.players if before.get(each.id) not in (None, each.head_start)
    }
    if changed and (event := events.find(db(), record.event)):
        if not is_organiser(event):
            abort(403, "At a club night, head starts are given by the phone that started it, or by the laptop.")
        rounds.give_head_starts(db(), scoreboard(db(), event), changed)


@blueprint.post("/rematch")
def rematch(game_id: str) -> Redirect:
    next_id = games.rematch(db(), game_id)
    return remember(redirect_to_game(next_id), load(next_id).game.kind, next_id)


@blueprint.post("/bin")
def move_to_bin(game_id: str) -> Redirect:
    if not (record := load(game_id)).binned:
        seen().require(record.shown, "Move it to the bin anyway")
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
    return download_sheet(record.game.sheet(record.occasion), extension)


@blueprint.get("/sheet-warnings")
def sheet_warnings(game_id: str) -> str:
    """Returns a fragment for the game's page, which would otherwise have to wait for the fonts."""
    record = load(game_id)
    warnings = font_warnings(" ".join([*record.game.names, record.label, record.note]), app_state().host.painter)
    return "".join(f'<p class="attention">{escape(warning)}</p>' for warning in warnings)
