"""A game's settings as one form: names, variations, label, note and date."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.text import quoted
from pokergrid.webapp.core.conflicts import ConflictError, Seen, Values
from pokergrid.webapp.core.game import AnyGameType
from pokergrid.webapp.core.wording import listed
from pokergrid.webapp.reader.protocol import LazyReader
from pokergrid.webapp.store import games, house_rules, records
from pokergrid.webapp.store.records import Connection, Record


def option_fields(options: object, game_type: AnyGameType) -> dict[str, str]:
    chosen = {each.name: getattr(options, each.name) for each in game_type.variations}
    return {name: "on" if value is True else str(value or "") for name, value in chosen.items()}


def settings_of(record: Record, game_type: AnyGameType) -> dict[str, str]:
    """Returns each field as the form shows it. A switch is "on" or empty, and so is a name that is a default."""
    names, options = record.game.names, record.game.options
    boxes = ["" if len(names) < 3 and name == f"Player {seat}" else name for seat, name in enumerate(names, 1)]
    boxes += [""] * (game_type.player_counts[-1] - len(names))
    return {
        **{f"name {seat}": name for seat, name in enumerate(boxes, 1)},
        "players": str(len(names)),
        "solo": "on" if len(names) == 1 else "",
        **option_fields(options, game_type),
        **{"label": record.label, "note": record.note, "date": str(record.played.date())},
    }


def names_in(values: Values) -> list[str]:
    """Returns the name boxes in order, or just the first for a game for one."""
    boxes = [value for name, value in values.items() if name.startswith("name ")]
    return boxes[:1] if values.get("solo") else boxes


def options_in(values: Mapping[str, str], game_type: AnyGameType) -> Any:
    switches = {each.name: bool(values.get(each.name)) for each in game_type.variations if not each.choices}
    choices = {each.name: values[each.name] for each in game_type.variations if each.choices and values.get(each.name)}
    return game_type.options(**switches, **choices)


def save_settings(
    connection: Connection, game_id: str, seen: Seen, sent: Values, reader: LazyReader, token: str | None
) -> None:
    """Saves just the fields that the player altered. Raises `ConflictError` if someone else has altered one of them."""
    if games.game_of_request(connection, token):
        return
    record = records.load(connection, game_id)
    game_type = connection.registry[record.game.kind]
    current = settings_of(record, game_type)

    def describe(name: str) -> str:
        return f"{name.replace('_', ' ').capitalize()} is now {quoted(current[name]) if current[name] else 'not set'}."

    rules_name = sent.get("rules_name", "")
    sent = {name: sent.get(name, "") for name in current if name != "players"}
    # Removing a player moves the others up, so the page's name boxes no longer stand for the same people.
    if seen.differences({"players": current["players"]}) and any(
        sent[name] != seen.values.get(name) for name in sent if name.startswith("name ")
    ):
        raise ConflictError(
            f"The players have just changed to {listed(record.game.names)}. Discard your changes to see them."
        )
    values = current | seen.merge(sent, current, describe)
    names, options = names_in(values), options_in(values, game_type)
    change = game_type.set_up(record.game, names, options, reader)
    if record.event and change.game.names != record.game.names:
        raise InputError("This game is part of a match or club night. Change who plays on that page.")
    games.change(connection, game_id, lambda _: change)
    house_rules.keep(connection, game_type.kind, rules_name, options)
    games.annotate(connection, game_id, values["label"], values["note"])
    games.set_date(connection, game_id, _day(values["date"] or current["date"]))
    games.note_request(connection, game_id, token)


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise InputError(f"{quoted(text)} is not a date. Write it like 2026-11-24.") from None
