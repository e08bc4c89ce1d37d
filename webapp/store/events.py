"""Matches and club nights as they are stored: a few fixed fields, and facts that each have the time of their change.

Two copies of an event merge fact by fact, the later one winning, so the order of merging does not matter.
"""

import json
import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from sqlite3 import Row

from pokergrid.webapp.core.game import Chosen
from pokergrid.webapp.store.connection import Connection
from pokergrid.webapp.store.records import NoSuchGameError

Key = tuple[str, ...]
"""What a fact is about. Players are ids, and rounds count from 1.

| Key | Value |
|---|---|
| PLAYER, player | their name as it was typed |
| GONE, player | whether they have left |
| HEAD_START, player | the points |
| TABLE, round, player, player | the table's number; 0 once they are no longer seated there |
| BYE, round, player | whether they sit it out |
| FORFEIT, round, player | whether they left their table |
| ENDED | after how many rounds; 0 while it goes on |
| BINNED | whether it is in the bin |
| ORGANISER | the fingerprint of the device that started a club night |
"""
PLAYER, GONE, HEAD_START, TABLE, BYE, FORFEIT = "player", "gone", "head start", "table", "bye", "forfeit"
ENDED, BINNED, ORGANISER = "ended", "binned", "organiser"
Value = str | int


@dataclass(frozen=True)
class Event:
    id: str
    played: datetime
    title: str
    kind: str
    """The game that is played."""
    options: Chosen
    best_of: int = 0
    """0 for a club night."""
    facts: Mapping[Key, tuple[float, Value]] = field(default_factory=dict)

    def number(self, *key: str) -> int:
        """Returns a fact's value; 0 if there is none."""
        return int(self.facts.get(key, (0, 0))[1])

    def about(self, subject: str) -> dict[Key, Value]:
        """Returns the facts of one subject, without that part of their keys, the oldest first."""
        found = sorted((at, key, value) for key, (at, value) in self.facts.items() if key[0] == subject)
        return {key[1:]: value for _, key, value in found}

    @property
    def binned(self) -> bool:
        return bool(self.number(BINNED))


def _event(row: Row) -> Event:
    state = json.loads(row["state"])
    facts = {tuple(key): (at, value) for key, at, value in state.pop("facts")}
    return Event(row["id"], datetime.fromisoformat(row["played"]), **state, facts=facts)


def find(connection: Connection, event_id: str | None) -> Event | None:
    """Returns `None` for no event, or for one that is not here because just one of its games was sent."""
    row = connection.execute("SELECT * FROM events WHERE id = ?", (event_id,)).fetchone()
    return _event(row) if row else None


def load(connection: Connection, event_id: str) -> Event:
    if not (event := find(connection, event_id)):
        raise NoSuchGameError("There is no such match or club night.")
    return event


def list_events(connection: Connection, since: str = "") -> list[Event]:
    """Returns the events, those in the bin too, the newest first."""
    query = "SELECT * FROM events WHERE played >= ? ORDER BY played DESC, id"
    return list(map(_event, connection.execute(query, (since,))))


def note(connection: Connection, event: Event, facts: Mapping[Key, Value]) -> Event:
    """Stores the event with these facts, each later than all before it, and returns it."""
    now = max([time.time(), *(at for at, _ in event.facts.values())])
    noted = {key: (now + step / 1000, value) for step, (key, value) in enumerate(facts.items(), 1)}
    _save(connection, event := replace(event, facts={**event.facts, **noted}))
    return event


def _save(connection: Connection, event: Event) -> None:
    state = {name: value for name, value in vars(event).items() if name not in ("id", "played")}
    state["facts"] = [[key, *fact] for key, fact in sorted(event.facts.items())]
    row = (event.id, event.played.isoformat(), time.time(), json.dumps(state))
    connection.execute("INSERT OR REPLACE INTO events VALUES (?, ?, ?, ?)", row)


def revision(connection: Connection, event_id: str) -> str:
    """Returns a text that changes whenever the event, one of its games or a player's name does."""
    query = """
        SELECT (SELECT updated FROM events WHERE id = :id), (SELECT max(renamed) FROM players), count(*), sum(revision)
        FROM games WHERE event = :id
    """
    return "-".join(map(str, connection.execute(query, {"id": event_id}).fetchone()))


def merge(source: Connection, target: Connection) -> int:
    """Adds another database's events, and returns how many are new here."""
    added = 0
    for theirs in list_events(source):
        ours = find(target, theirs.id)
        facts = dict(ours.facts) if ours else {}
        facts |= {key: max(fact, facts.get(key, fact)) for key, fact in theirs.facts.items()}
        if not ours or facts != ours.facts:
            _save(target, replace(theirs, facts=facts))
        added += not ours
    return added
