"""Matches and club nights. An event is its players and its byes; its rounds are the games that name it."""

import json
import time
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from itertools import groupby, zip_longest
from sqlite3 import Row
from typing import Any, NamedTuple

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.events import Ranked, Result, match_winners, rank_players
from pokergrid.scoring.names import name_key
from pokergrid.webapp.core.wording import listed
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
    ended: bool = False
    """Whether the organiser has ended a club night. A match ends by itself."""
    renamed: Mapping[str, str] = field(default_factory=dict)
    """By key, what earlier names have become; "" for one taken off the list. Older copies may still use them."""

    def name_now(self, name: str) -> str:
        return self.renamed.get(name_key(name)) or name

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


class Scoreboard(NamedTuple):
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
        """Empty until it has ended. More than one share the win."""
        if self.event.ended:
            return [each.name for each in self.ranking if each.place == 1]
        results = [result for results in self.results for result in results]
        return match_winners(self.event.players, results, self.event.best_of) if self.event.best_of else []

    @property
    def headline(self) -> str:
        if self.event.ended:
            return f"{listed(self.winners)} {'share the win' if self.winners[1:] else 'wins'}"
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


def standing(connection: Connection, event: Event) -> Scoreboard:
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
        names, totals = [event.name_now(row["name"]) for row in seats], [row["total"] for row in seats]
        winners = [name for name, row in zip(names, seats, strict=True) if row["outcome"] in ("won", "drawn")]
        if len(set(map(name_key, names))) == 2 and seats[0]["round"] <= len(rounds):
            rounds[seats[0]["round"] - 1].append(Table(game_id, names, totals, winners, seats[0]["headline"]))
    rounds = list(map(_seated_once, rounds))
    byes = [
        bye if bye and name_key(bye) not in _seated(tables) else None
        for bye, tables in zip(event.byes, rounds, strict=True)
    ]
    return Scoreboard(replace(event, byes=byes), rounds)


def _seated(tables: Iterable[Table]) -> set[str]:
    return {name_key(name) for table in tables for name in table.names}


def _seated_once(tables: list[Table]) -> list[Table]:
    """Returns a round with nobody at two tables, as after merging two pairings of it. Finished games go first."""
    kept: list[Table] = []
    for table in sorted(tables, key=lambda table: not table.winners):
        if not _seated(kept) & _seated([table]):
            kept.append(table)
    return [table for table in tables if table in kept]


def find_standing(connection: Connection, event_id: str | None) -> Scoreboard | None:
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
            earlier = {key: renamed(name) for key, name in event.renamed.items()} | dict.fromkeys(keys, new)
            absent = list(map(renamed, event.absent))
            save(connection, replace(event, players=players, absent=absent, byes=byes, renamed=earlier))


def merge(source: Connection, target: Connection) -> int:
    """Adds another database's events, after its games, and returns how many are new here."""
    added = 0
    for row in source.execute("SELECT * FROM events").fetchall():
        own = target.execute("SELECT * FROM events WHERE id = ?", (row["id"],)).fetchone()
        older, newer = map(_event, sorted((row, own or row), key=lambda each: each["updated"]))
        merged = replace(_merged(target, older, newer), binned=newer.binned and _event(own or row).binned)
        save(target, merged, max(row["updated"], (own or row)["updated"]))
        added += not own
    return added


def _merged(connection: Connection, older: Event, newer: Event) -> Event:
    """Returns the later version of an event, with every player and round of either."""
    extra_rounds = older.byes[len(newer.byes) :]
    event = replace(newer, renamed={**older.renamed, **newer.renamed}, byes=newer.byes + extra_rounds)
    rounds = standing(connection, event).rounds
    byes = []
    for tables, *choices in zip_longest(rounds, newer.byes, older.byes):
        free = [name for bye in choices if bye and name_key(name := event.name_now(bye)) not in _seated(tables)]
        byes.append(free[0] if free else None)
    playing = _seated(table for tables in rounds for table in tables) | {name_key(bye) for bye in byes if bye}
    named = {name_key(name): name for name in map(event.name_now, newer.players + older.players)}
    players = [name for key, name in named.items() if event.renamed.get(key) != "" or key in playing]
    absent = [*newer.absent, *(name for name in older.absent if name not in newer.players)]
    return replace(
        event,
        players=players[:2] if event.best_of else players,
        absent=[name for name in players if name in map(event.name_now, absent)],
        byes=byes,
        ended=newer.ended and not extra_rounds,
    )
