"""A game's page **More**, and its details as one form: names, variations, label, note and date."""

from datetime import date

from flask import Blueprint
from werkzeug.wrappers import Response as Redirect

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.text import quoted
from pokergrid.webapp.core.conflicts import ConflictError, Values
from pokergrid.webapp.core.edits import without_stale_winner
from pokergrid.webapp.core.game import Chosen, Game
from pokergrid.webapp.core.wording import listed
from pokergrid.webapp.store import games, history, house_rules
from pokergrid.webapp.store.records import Record
from pokergrid.webapp.views.common import form_values, game_page, load, redirect_to_game, seen
from pokergrid.webapp.views.gate import change
from pokergrid.webapp.views.transaction import db

blueprint = Blueprint("settings", __name__, url_prefix="/games/<game_id>/settings")


def option_fields(game: Game) -> dict[str, str]:
    return {name: "on" if value is True else str(value or "") for name, value in game.chosen.items()}


def _fields(record: Record[Game]) -> dict[str, str]:
    """Returns each field as the form shows it. A switch is "on" or empty, and so is a name that is a default."""
    names = record.game.names
    boxes = ["" if len(names) < 3 and name == f"Player {seat}" else name for seat, name in enumerate(names, 1)]
    boxes += [""] * (record.game.player_counts[-1] - len(names))
    return {
        **{f"name {seat}": name for seat, name in enumerate(boxes, 1)},
        "count": str(len(names)),
        "solo": "on" if len(names) == 1 else "",
        **option_fields(record.game),
        **{"label": record.label, "note": record.note, "date": str(record.played.date())},
    }


def names_in(values: Values) -> list[str]:
    """Returns the name boxes in order, or just the first for a game for one."""
    boxes = [value for name, value in values.items() if name.startswith("name ")]
    return boxes[:1] if values.get("solo") else boxes


def options_in(values: Values, game_type: type[Game]) -> Chosen:
    switches = {each.name: bool(values.get(each.name)) for each in game_type.variations if not each.choices}
    choices = {each.name: values[each.name] for each in game_type.variations if each.choices and values.get(each.name)}
    return {**switches, **choices}


@blueprint.get("")
def show(game_id: str) -> str:
    record = load(game_id)
    values = {"changes": games.changes(db(), game_id), "undoable": games.last_undoable(db(), game_id)}
    return game_page("more.html", record, known_names=history.players(db()).values(), shown=_fields(record), **values)


@blueprint.post("")
def save(game_id: str) -> Redirect:
    """Saves just the fields that the player altered. Raises `ConflictError` if someone else has altered one of them."""
    record, form = load(game_id), form_values(load(game_id).game.kind)
    current = _fields(record)
    sent = {name: form.get(name, "") for name in current if name != "count"}

    def describe(name: str) -> str:
        return f"{name.replace('_', ' ').capitalize()} is now {quoted(current[name]) if current[name] else 'not set'}."

    # Removing a player moves the others up, so the page's name boxes no longer stand for the same people.
    has_new_names = any(sent[name] != seen().values.get(name) for name in sent if name.startswith("name "))
    if has_new_names and seen().differences({"count": current["count"]}):
        players = listed(record.game.names)
        raise ConflictError(f"The players have just changed to {players}. Discard your changes to see them.")
    values = current | seen().merge(sent, current, describe)
    names, chosen = names_in(values), options_in(values, type(record.game))
    game = change(record, lambda game: without_stale_winner(game.with_set_up(names, chosen)))
    if record.event and not history.have_same_players(game, record.game):
        raise InputError("This game is part of a match or club night. Change who plays on that page.")
    house_rules.keep(db(), form.get("rules_name", ""), game)
    games.annotate(db(), game_id, values["label"], values["note"])
    games.set_date(db(), game_id, _day(values["date"] or current["date"]))
    return redirect_to_game(game_id)


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise InputError(f"{quoted(text)} is not a date. Write it like 2026-11-24.") from None
