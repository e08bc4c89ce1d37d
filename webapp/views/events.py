"""Matches and club nights."""

from flask import Blueprint, Response, abort, render_template, request
from werkzeug.wrappers import Response as Redirect

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.limits import MAX_LIST_ENTRIES
from pokergrid.scoring.name_lists import parse_names
from pokergrid.scoring.names import clean_name, name_key
from pokergrid.scoring.totals import head_starts_for
from pokergrid.webapp.core.conflicts import ConflictError, Shown
from pokergrid.webapp.core.game import Game
from pokergrid.webapp.core.player import Player
from pokergrid.webapp.core.wording import counted, listed
from pokergrid.webapp.exports.events import event_sheet
from pokergrid.webapp.store import clubs, events, history, rounds
from pokergrid.webapp.store.records import Record
from pokergrid.webapp.store.scoreboard import Pairing, Scoreboard, scoreboard
from pokergrid.webapp.views.access import is_organiser
from pokergrid.webapp.views.common import (
    download_sheet,
    form_values,
    load,
    redirect_to,
    redirect_to_game,
    seen,
)
from pokergrid.webapp.views.games import save_written
from pokergrid.webapp.views.home import game_in_form, last_set_up
from pokergrid.webapp.views.more import options_in
from pokergrid.webapp.views.state import app_state
from pokergrid.webapp.views.transaction import db, notify

blueprint = Blueprint("events", __name__, url_prefix="/events")


def _board(event_id: str) -> Scoreboard:
    return scoreboard(db(), events.load(db(), event_id))


def _own_board(event_id: str) -> Scoreboard:
    """Returns the event, or answers 403 unless this device runs it."""
    if not is_organiser((board := _board(event_id)).event):
        abort(403, "Only the phone that started this club night, or the laptop, can do that.")
    return board


def _redirect_to_event(event_id: str, **values: object) -> Redirect:
    return redirect_to("events.show", event_id=event_id, **values)


def ticked() -> list[str]:
    return list(filter(None, map(clean_name, request.form.getlist("player")[: 2 * MAX_LIST_ENTRIES])))


def list_to_check() -> dict[str, list[str]]:
    """Returns the ticked and the pasted names, and what was left out, for the page that shows them."""
    pasted = parse_names(request.form.get("players", ""))
    return {"player": ticked() + pasted.names, "left_out": pasted.left_out}


def notify_numbered(typed: list[str], added: list[str]) -> None:
    if numbered := [name for name, before in zip(added, typed, strict=True) if name != before]:
        notify(f"Some players share a name, so there is also {listed(numbered)}.")


@blueprint.get("/new/<any(match, club):form>")
def new(form: str) -> str:
    kinds = [kind for kind, each in app_state().database.registry.items() if each.in_league]
    game, known_names = last_set_up(request.args.get("kind", kinds[0])), history.players(db()).values()
    if is_begun := "player" in request.args or "left_out" in request.args:
        game = game.new(chosen=options_in(form_values(game.kind), type(game)))
    known = [] if is_begun else clubs.clubs(db())
    return render_template("events/new.html", form=form, kinds=kinds, game=game, known_names=known_names, clubs=known)


@blueprint.post("/new/match")
def start_match() -> Redirect:
    game = game_in_form(request.form.get("kind", ""))
    players = map(Player, game.names[:2], head_starts_for(2, request.form.getlist("head_start")))
    return _redirect_to_event(rounds.start(db(), "", game, list(players), request.form.get("best_of", 3, type=int)).id)


def _page(template: str, board: Scoreboard) -> str:
    shown = request.args.get("round", len(board.rounds), type=int)
    if board.rounds and shown not in range(1, len(board.rounds) + 1):
        abort(404)

    def record_at(table: Pairing) -> Record[Game]:
        game = rounds.empty_game(db(), board.event, table.players)
        return load(table.game) if table.game else Record("", game, board.event.played)

    values = {"game": rounds.empty_game(db(), board.event), "revision": events.revision(db(), board.event.id)}
    return render_template(template, board=board, event=board.event, shown=shown, record_at=record_at, **values)


@blueprint.get("/<event_id>")
def show(event_id: str) -> str:
    board = _board(event_id)
    return _page("events/match.html" if board.event.best_of else "events/club.html", board)


@blueprint.get("/<event_id>/projector")
def projector(event_id: str) -> str:
    return _page("events/projector.html", _board(event_id))


@blueprint.get("/<event_id>/revision")
def revision(event_id: str) -> dict[str, str]:
    return {"revision": events.revision(db(), event_id)}


def game_at(event_id: str, key: str) -> str:
    """Returns the id of the game at a table. Raises `ConflictError` if its players no longer sit together."""
    board = _board(event_id)
    if not (table := next((each for each in board.tables if each.key == key), None)):
        raise ConflictError(f"That table is no longer being played, so nothing was saved. {board.headline}.")
    return rounds.game_at(db(), board.event, table)


@blueprint.post("/<event_id>/tables/<key>")
def open_table(event_id: str, key: str) -> Redirect:
    return redirect_to_game(game_at(event_id, key), _anchor="top")


@blueprint.post("/<event_id>/tables/<key>/totals")
def save_totals(event_id: str, key: str) -> Redirect:
    save_written(load(game_at(event_id, key)))
    return _redirect_to_event(event_id)


def _ask_about_missing_results(board: Scoreboard, anyway: str) -> None:
    if waiting := board.unfinished:
        who = "; ".join(f"{listed(table.names)}, round {table.round}" for table in waiting[:4])
        idle = (
            "" if board.rounds[-1].counts else f" Round {len(board.rounds)} has no finished game, so it does not count."
        )
        # The question names the tables, so that another that opens meanwhile is asked about too.
        question = "-".join(["unfinished", *(table.key for table in waiting)])
        seen().confirm(question, f"No result yet from {counted(len(waiting), 'table')}: {who}.{idle}", anyway)


@blueprint.post("/<event_id>/rounds/<int:number>")
def next_round(event_id: str, number: int) -> Redirect:
    """Pairs the round, unless another phone has."""
    if number == len((board := _own_board(event_id)).rounds) + 1:
        rounds.next_round(db(), board)
        _ask_about_missing_results(board, "Pair the next round anyway")
    return _redirect_to_event(event_id, _anchor="top")


def _latest_round(event_id: str) -> Scoreboard:
    """Returns the event. Raises `ConflictError` if its latest round is not the one that the page showed."""
    board = _own_board(event_id)
    seen().require({"round": Shown(str(len(board.rounds)), f"It is now round {len(board.rounds)}. Look again.")})
    return board


@blueprint.post("/<event_id>/take-back")
def take_back(event_id: str) -> Redirect:
    board = _latest_round(event_id)
    rounds.take_back(db(), board)
    if begun := [listed(table.names) for table in board.rounds[-1].tables if table.game]:
        seen().confirm("begun", f"{'; '.join(begun)} have begun to score. That goes to the bin.", "Take it back anyway")
    return _redirect_to_event(event_id, _anchor="top")


@blueprint.post("/<event_id>/pairing")
def change_pairing(event_id: str) -> Redirect:
    rounds.seat_together(db(), _latest_round(event_id), request.form.get("first", ""), request.form.get("second", ""))
    return _redirect_to_event(event_id)


@blueprint.post("/<event_id>/players")
def add_players(event_id: str) -> Redirect:
    """Adds the ticked names, or the one that was typed. Several that were typed are first shown as understood."""
    board, found = _own_board(event_id), list_to_check()
    if len(typed := found["player"] + found["left_out"]) > 1 and request.form.get("players", "").strip():
        return _redirect_to_event(event_id, **found)
    if not typed:
        raise InputError("Type the new player's name.")
    known = [player for player in board.players if name_key(player.name) in map(name_key, typed)]
    if known and not seen().confirmed & {"same", "namesake"}:
        who, is_here = listed([player.name for player in known]), all(player.is_here for player in known)
        raise ConflictError(
            f"{who} {'is on the list already' if is_here else 'had left'}. Is this someone else?",
            seen().answer("It is the same player" if is_here else "They are back", confirm=["same"], is_safe=True),
            seen().answer("Someone else", confirm=["namesake"], is_safe=True),
        )
    for player in known if "same" in seen().confirmed else ():
        typed = [name for name in typed if name_key(name) != name_key(player.name)]
        rounds.set_present(db(), _board(event_id), player.name, True)
    notify_numbered(typed, rounds.add_players(db(), _board(event_id), typed))
    return _redirect_to_event(event_id)


@blueprint.post("/<event_id>/presence/<any(here, gone):state>")
def set_presence(event_id: str, state: str) -> Redirect:
    rounds.set_present(db(), _own_board(event_id), request.form.get("name", ""), state == "here")
    return _redirect_to_event(event_id)


@blueprint.post("/<event_id>/head-starts")
def give_head_starts(event_id: str) -> Redirect:
    names = request.form.getlist("name")
    points = head_starts_for(len(names), request.form.getlist("head_start"))
    rounds.give_head_starts(db(), _own_board(event_id), dict(zip(names, points, strict=True)))
    return _redirect_to_event(event_id)


@blueprint.post("/<event_id>/<any(end, reopen):action>")
def set_ended(event_id: str, action: str) -> Redirect:
    rounds.set_ended(db(), board := _own_board(event_id), action == "end")
    if action == "end":
        _ask_about_missing_results(board, "End it anyway")
    return _redirect_to_event(event_id, _anchor="top")


@blueprint.post("/<event_id>/again")
def play_again(event_id: str) -> Redirect:
    """Starts a match like this one, in which the other player starts."""
    if not (board := _board(event_id)).event.best_of:
        abort(404)
    game = rounds.empty_game(db(), board.event, board.players[::-1])
    return _redirect_to_event(rounds.start(db(), board.event.title, game, game.players, board.event.best_of).id)


@blueprint.post("/<event_id>/<any(bin, unbin):action>")
def set_binned(event_id: str, action: str) -> Redirect:
    rounds.set_binned(db(), _own_board(event_id).event, action == "bin")
    return _redirect_to_event(event_id)


@blueprint.get("/<event_id>/sheet.<extension>")
def export(event_id: str, extension: str) -> Response:
    board = _board(event_id)
    return download_sheet(event_sheet(board, rounds.empty_game(db(), board.event)), extension)
