"""Converts what a database of format 4 holds as JSON. It is frozen with that format."""

import json
import re

from pokergrid.scoring.names import name_key
from pokergrid.webapp.core.report import Json
from pokergrid.webapp.store import roster
from pokergrid.webapp.store.connection import Connection


def convert(connection: Connection) -> None:
    for game in connection.execute("SELECT id, event FROM games").fetchall():
        event = connection.execute("SELECT state FROM events WHERE id = ?", (game["event"],)).fetchone()
        renamed = json.loads(event[0]).get("renamed", {}) if event else {}
        for table, column, key in (("games", "state", "id"), ("changes", "state_before", "game")):
            query = f"SELECT rowid, {column} FROM {table} WHERE {key} = ? AND {column} IS NOT NULL"
            for row, state in connection.execute(query, (game["id"],)).fetchall():
                converted = _game(json.loads(state), game["event"] or game["id"], renamed)
                connection.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (json.dumps(converted), row))
    for event_id, updated, state in connection.execute("SELECT id, updated, state FROM events").fetchall():
        converted = _event(connection, event_id, updated, json.loads(state))
        connection.execute("UPDATE events SET state = ? WHERE id = ?", (json.dumps(converted), event_id))
    for key, name in connection.execute("SELECT DISTINCT player, name FROM answers WHERE name != ''").fetchall():
        roster.enrol(connection, key, name)
    _convert_house_rules(connection)


def _game(state: Json, owner: str, renamed: dict[str, str]) -> Json:
    """Returns a game with one value for each player, in place of two lists."""
    players = []
    names, extras = state.pop("names"), state.pop("extras", [])
    for name, details in zip(names, [*extras, *(Json() for _ in names)], strict=False):
        details.pop("hands_unfinished", None)
        name = renamed.get(name_key(name)) or name
        players.append({"name": name, **details, "id": roster.first_id(name, owner)})
    return {"is_sample": False, **state, "players": players}


def _event(connection: Connection, event_id: str, updated: float, old: Json) -> Json:
    """Returns an event as facts. Its tables were its games, so each of those that is seated becomes one."""
    old = {"best_of": 0, "absent": [], "byes": [], "ended": False, "binned": False, **old}
    ids = {name_key(name): roster.first_id(name, event_id) for name in old["players"]}
    facts: dict[tuple[str, ...], tuple[float, object]] = {
        ("ended",): (updated, len(old["byes"]) * old["ended"]),
        ("binned",): (updated, old["binned"]),
    }
    for order, name in enumerate(old["players"]):
        roster.enrol(connection, ids[name_key(name)], name)
        facts["player", ids[name_key(name)]] = order, name
    facts |= {("gone", ids[key]): (updated, True) for name in old["absent"] if (key := name_key(name)) in ids}
    for number, bye in enumerate(old["byes"], 1):
        facts |= {("bye", str(number), ids[key]): (updated, True) for key in [name_key(bye or "")] if key in ids}
    query = "SELECT round, binned, state FROM games WHERE event = ? ORDER BY round, binned, rowid"
    seated: dict[int, list[str]] = {}
    for order, (number, binned, state) in enumerate(connection.execute(query, (event_id,))):
        players, taken = json.loads(state)["players"], seated.setdefault(number, [])
        pair = [player["id"] for player in players]
        has_bye = any(("bye", str(number), each) in facts for each in pair)
        if len(set(pair) & set(ids.values())) == 2 and not (binned and (has_bye or set(pair) & set(taken))):
            taken += pair
            facts |= {} if old["best_of"] else {("table", str(number), *pair): (order, len(taken) // 2)}
        if old["best_of"] and not binned:
            facts |= {("head start", each["id"]): (updated, each.get("head_start", 0)) for each in players}
    kept = {name: old[name] for name in ("title", "kind", "options", "best_of")}
    return {**kept, "facts": [[key, *fact] for key, fact in sorted(facts.items())]}


def _convert_house_rules(connection: Connection) -> None:
    """Keeps each set once, without the numbers that restores added to its name."""
    rows = connection.execute("SELECT kind, name, options FROM old_house_rules ORDER BY rowid").fetchall()
    names = {(kind, name) for kind, name, _ in rows}
    for order, (kind, name, options) in enumerate(rows):
        stem = re.sub(r"( \d+)+$", "", name)
        if stem != name:
            name = next(
                (each for _, each in sorted(names) if (kind, each) in names and stem in (each, each[:36])), name
            )
        chosen = connection.registry[kind].new(chosen=json.loads(options)).chosen
        row = (kind, name, json.dumps(chosen, sort_keys=True), order)
        connection.execute("INSERT OR IGNORE INTO house_rules VALUES (?, ?, ?, ?)", row)
    connection.execute("DROP TABLE old_house_rules")
