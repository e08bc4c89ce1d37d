"""Matches and club nights. An event is its players and its byes; its rounds are the games that name it."""

import json
import time
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from itertools import groupby
from sqlite3 import Row
from typing import Any, NamedTuple

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.events import Ranked, Result, match_winners, rank_players
from pokergrid.scoring.names import name_key
from pokergrid.webapp.store.records import Connection, NoSuchGameError


@dataclass(frozen=True)
class Event:
    id: str
    played: datetime
    title: str
    kind: str
    """The game that is played."""
    options: Mapping[str, Any]
    players: list[str]
    best_of: int = 0
    """0 for a club night."""
    absent: list[str] = field(default_factory=list)
    byes: list[str | None] = field(default_factory=list)
    """For each round that has been paired, who sits it out."""
    binned: bool = False

    @property
    def present(self) -> list[str]:
        return [name for name in self.players if name not in self.absent]


class Table(NamedTuple):
    game: str
    names: list[str]
    totals: list[int]
    winners: list[str]
    """Empty until the game is finished."""
    headline: str


class Standing(NamedTuple):
    """An event with its games so far."""

    event: Event
    rounds: list[list[Table]]

    @property
    def results(self) -> list[list[Result]]:
        return [
            [
                *(
                    Result(dict(zip(each.names, each.totals, strict=True)), each.winners)
                    for each in tables
                    if each.winners
                ),
                *([Result({bye: 0}, [bye])] if bye else []),
            ]
            for tables, bye in zip(self.rounds, self.event.byes, strict=True)
        ]

    @property
    def ranking(self) -> list[Ranked]:
        return rank_players(self.event.players, self.results)

    @property
    def unfinished(self) -> list[Table]:
        return [table for tables in self.rounds[-1:] for table in tables if not table.winners]

    @property
    def starter(self) -> str:
        """Who starts a match's latest game."""
        return self.event.players[(len(self.rounds) - 1) % 2]

    @property
    def winners(self) -> list[str]:
        """Of a match that has ended; both players if it is drawn."""
        results = [result for results in self.results for result in results]
        return match_winners(self.event.players, results, self.event.best_of) if self.event.best_of else []

    @property
    def headline(self) -> str:
        if not self.event.best_of:
            return f"Round {len(self.rounds)}" if self.rounds else f"{len(self.event.present)} players"
        winners, tables = self.winners, [table for tables in self.rounds for table in tables]
        names = sorted(self.event.players, key=lambda name: name not in winners)
        wins = [sum(list(map(name_key, table.winners)) == [name_key(name)] for table in tables) for name in names]
        if not winners:
            return f"{names[0]} {wins[0]}, {names[1]} {wins[1]}"
        if len(winners) > 1:
            return f"The match is drawn, {wins[0]} each"
        return f"{names[0]} wins the match, {wins[0]} to {wins[1]}{', on totals' if wins[0] == wins[1] else ''}"


def _event(row: Row) -> Event:
    return Event(row["id"], datetime.fromisoformat(row["played"]), **json.loads(row["state"]))


def load(connection: Connection, event_id: str) -> Event:
    if not (row := connection.execute("SELECT * FROM events WHERE id = ?", (event_id,)).fetchone()):
        raise NoSuchGameError("There is no such match or club night.")
    return _event(row)


def list_events(connection: Connection, since: str = "") -> list[Event]:
    """Returns the events, those in the bin too, the newest first."""
    return list(
        map(_event, connection.execute("SELECT * FROM events WHERE played >= ? ORDER BY played DESC", (since,)))
    )


def save(connection: Connection, event: Event, updated: float | None = None) -> None:
    state = {name: value for name, value in asdict(event).items() if name not in ("id", "played")}
    row = (event.id, event.played.isoformat(), updated or time.time(), json.dumps(state))
    connection.execute("INSERT OR REPLACE INTO events VALUES (?, ?, ?, ?)", row)


def standing(connection: Connection, event: Event) -> Standing:
    """Returns the event with its rounds, from the index of results."""
    rows = connection.execute(
        """
        SELECT game, round, name, total, outcome, headline
        FROM games JOIN results ON game = id JOIN summaries USING (game)
        WHERE event = ? ORDER BY round, games.rowid, seat
        """,
        (event.id,),
    )
    rounds: list[list[Table]] = [[] for _ in event.byes]
    for game_id, group in groupby(rows, lambda row: row["game"]):
        seats = list(group)
        winners = [row["name"] for row in seats if row["outcome"] in ("won", "drawn")]
        if len(seats) == 2 and seats[0]["round"] <= len(rounds):
            names, totals = ([row[column] for row in seats] for column in ("name", "total"))
            rounds[seats[0]["round"] - 1].append(Table(game_id, names, totals, winners, seats[0]["headline"]))
    return Standing(event, rounds)


def find_standing(connection: Connection, event_id: str | None) -> Standing | None:
    """Returns `None` for no event, or for one that is not here because just one of its games was sent."""
    row = connection.execute("SELECT * FROM events WHERE id = ?", (event_id,)).fetchone()
    return standing(connection, _event(row)) if row else None


def revision(connection: Connection, event_id: str) -> str:
    """Returns a text that changes whenever the event or one of its games does."""
    query = "SELECT (SELECT updated FROM events WHERE id = :id), count(*), sum(revision) FROM games WHERE event = :id"
    return "-".join(map(str, connection.execute(query, {"id": event_id}).fetchone()))


def rename_player(connection: Connection, old: str, new: str) -> None:
    """Renames a player in every event. Raises `InputError` if one of them has both names."""
    keys = {name_key(old), name_key(new)}

    def renamed(name: str) -> str:
        return new if name_key(name) in keys else name

    for event in list_events(connection):
        if (players := list(map(renamed, event.players))).count(new) > 1:
            raise InputError(f"{old} and {new} both played in {event.title}, so they cannot be one player.")
        if players != event.players:
            byes = [bye and renamed(bye) for bye in event.byes]
            save(connection, replace(event, players=players, absent=list(map(renamed, event.absent)), byes=byes))


def merge(source: Connection, target: Connection) -> None:
    """Adds another database's events. Of one that both have, the later version counts, with every round of either."""
    for row in source.execute("SELECT * FROM events").fetchall():
        own = target.execute("SELECT * FROM events WHERE id = ?", (row["id"],)).fetchone() or row
        older, newer = map(_event, sorted((row, own), key=lambda each: each["updated"]))
        # Someone who is missing from the later version and from its games was renamed or removed there.
        query = "SELECT name_key FROM games JOIN results ON game = id WHERE event = ?"
        playing = {key for (key,) in target.execute(query, (newer.id,))} | {
            name_key(bye) for bye in older.byes[len(newer.byes) :] if bye
        }
        joined = [name for name in older.players if name_key(name) in playing - set(map(name_key, newer.players))]
        merged = replace(
            newer,
            players=newer.players if newer.best_of else newer.players + joined,
            byes=newer.byes + older.byes[len(newer.byes) :],
            binned=newer.binned and _event(own).binned,
        )
        save(target, merged, max(row["updated"], own["updated"]))
