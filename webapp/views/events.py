"""Matches and club nights."""

from dataclasses import replace

from flask import Blueprint, Response, abort, render_template, request
from werkzeug.wrappers import Response as Redirect

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.name_lists import parse_names, told_apart
from pokergrid.scoring.names import name_key
from pokergrid.scoring.text import quoted
from pokergrid.webapp.core.conflicts import ConflictError, Shown
from pokergrid.webapp.core.game import Game
from pokergrid.webapp.core.wording import listed
from pokergrid.webapp.exports.events import event_sheet, table_sheets
from pokergrid.webapp.store import events, history, rounds
from pokergrid.webapp.store.events import Scoreboard
from pokergrid.webapp.views.common import download_sheet, form_values, game_type, load, redirect_to, seen
from pokergrid.webapp.views.home import game_in_form, last_set_up
from pokergrid.webapp.views.state import app_state
from pokergrid.webapp.views.transaction import db, notify

blueprint = Blueprint("events", __name__, url_prefix="/events")


def _standing(event_id: str) -> Scoreboard:
    return events.standing(db(), events.load(db(), event_id))


def _game_of(standing: Scoreboard) -> Game:
    return game_type(standing.event.kind).new(chosen=standing.event.options)


def _redirect_to_event(event_id: str) -> Redirect:
    return redirect_to("events.show", event_id=event_id)


def _pasted_names() -> list[str]:
    names, headings = parse_names(request.form.get("players", ""))
    if headings:
        notify(f"Left out as a heading: {listed(list(map(quoted, headings[:3])))}.")
    return names


def _notify_renamed(typed: list[str], added: list[str]) -> None:
    if renamed := [name for name, before in zip(added, typed, strict=True) if name != before]:
        notify(f"Some players share a name, so there is also {listed(renamed)}.")


@blueprint.get("/new/<any(match, club):form>")
def new(form: str) -> str:
    kinds = [kind for kind, each in app_state().database.registry.items() if each.in_league]
    game, known_names = last_set_up(request.args.get("kind", kinds[0])), history.players(db()).values()
    return render_template("events/new.html", form=form, kinds=kinds, game=game, known_names=known_names)


@blueprint.post("/new/<any(match, club):form>")
def start(form: str) -> Redirect:
    values, game = form_values(kind := request.form.get("kind", "")), game_in_form(kind)
    if form == "match":
        event = rounds.start(db(), "", game, game.names, request.form.get("best_of", 3, type=int))
        rounds.next_round(db(), event, 1, seen())
    else:
        _notify_renamed(typed := _pasted_names(), players := told_apart(typed, []))
        event = rounds.start(db(), values.get("title", ""), game, players, 0)
    return _redirect_to_event(event.id)


def _page(template: str, event_id: str) -> str:
    standing = _standing(event_id)
    shown = request.args.get("round", len(standing.rounds), type=int)
    if standing.rounds and shown not in range(1, len(standing.rounds) + 1):
        abort(404)
    values = {"game": _game_of(standing), "shown": shown, "load": load}
    return render_template(
        template, standing=standing, event=standing.event, revision=events.revision(db(), event_id), **values
    )


@blueprint.get("/<event_id>")
def show(event_id: str) -> str:
    return _page("events/match.html" if events.load(db(), event_id).best_of else "events/club.html", event_id)


@blueprint.get("/<event_id>/projector")
def projector(event_id: str) -> str:
    return _page("events/projector.html", event_id)


@blueprint.get("/<event_id>/revision")
def revision(event_id: str) -> dict[str, str]:
    return {"revision": events.revision(db(), event_id)}


@blueprint.post("/<event_id>/rounds/<int:number>")
def next_round(event_id: str, number: int) -> Redirect:
    rounds.next_round(db(), events.load(db(), event_id), number, seen())
    if (standing := _standing(event_id)).event.best_of and standing.unfinished:
        return redirect_to("games.show", game_id=standing.unfinished[0].game, _anchor="top")
    return redirect_to("events.show", event_id=event_id, _anchor="top")


@blueprint.post("/<event_id>/pairing")
def change_pairing(event_id: str) -> Redirect:
    event = events.load(db(), event_id)
    seen().require({"round": Shown(str(len(event.byes)), "The next round has just been paired. Look again.")})
    rounds.seat_together(db(), event, request.form.get("first", ""), request.form.get("second", ""))
    return _redirect_to_event(event_id)


@blueprint.post("/<event_id>/players")
def add_players(event_id: str) -> Redirect:
    event = events.load(db(), event_id)
    if not (typed := _pasted_names()):
        raise InputError("Type the new player's name.")
    message = f"The list has just changed. Its newest players are {listed(event.players[-3:])}."
    seen().require({"players": Shown(str(len(event.players)), message)}, f"Add {listed(typed[:3])} too")
    gone = [name for name in event.absent if name_key(name) in map(name_key, typed)]
    if gone and not seen().confirmed & {"back", "namesake"}:
        raise ConflictError(
            f"{listed(gone)} had left. Are they back, or is this someone else?",
            seen().answer("They are back", confirm=["back"], is_safe=True),
            seen().answer("Someone else", confirm=["namesake"], is_safe=True),
        )
    if "back" in seen().confirmed:
        typed = [name for name in typed if name_key(name) not in map(name_key, gone)]
        event = replace(event, absent=[name for name in event.absent if name not in gone])
    _notify_renamed(typed, rounds.add_players(db(), event, typed))
    return _redirect_to_event(event_id)


@blueprint.post("/<event_id>/presence/<any(here, gone):state>")
def set_presence(event_id: str, state: str) -> Redirect:
    rounds.set_present(db(), events.load(db(), event_id), request.form.get("name", ""), state == "here")
    return _redirect_to_event(event_id)


@blueprint.post("/<event_id>/<any(end, reopen):action>")
def set_ended(event_id: str, action: str) -> Redirect:
    rounds.set_ended(db(), events.load(db(), event_id), action == "end", seen())
    return redirect_to("events.show", event_id=event_id, _anchor="top")


@blueprint.post("/<event_id>/again")
def play_again(event_id: str) -> Redirect:
    """Starts a match like this one, in which the other player starts."""
    old = events.load(db(), event_id)
    event = rounds.start(db(), old.title, _game_of(_standing(event_id)), old.players[::-1], old.best_of)
    rounds.next_round(db(), event, 1, seen())
    return _redirect_to_event(event.id)


@blueprint.post("/<event_id>/<any(bin, unbin):action>")
def set_binned(event_id: str, action: str) -> Redirect:
    rounds.set_binned(db(), events.load(db(), event_id), action == "bin")
    return _redirect_to_event(event_id)


@blueprint.get("/<event_id>/sheet.<extension>")
def export(event_id: str, extension: str) -> Response:
    standing = _standing(event_id)
    return download_sheet(event_sheet(standing, _game_of(standing)), extension)


@blueprint.get("/<event_id>/tables.pdf")
def print_tables(event_id: str) -> Response:
    standing = _standing(event_id)
    return download_sheet(table_sheets(standing, _game_of(standing)), "pdf")
