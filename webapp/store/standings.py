"""Who has won what. Only finished, confirmed games count."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from sqlite3 import Row

from pokergrid.scoring.events import DRAW_POINTS, WIN_POINTS
from pokergrid.scoring.hands import Kind
from pokergrid.scoring.names import name_key
from pokergrid.scoring.totals import MAX_HEAD_START
from pokergrid.webapp.core.game import Game
from pokergrid.webapp.store.connection import Connection
from pokergrid.webapp.store.history import Filter, players
from pokergrid.webapp.store.records import Record, scoring_key

RECENT_GAMES = 12


@dataclass(frozen=True)
class Scores:
    """A player's totals under one set of scoring options."""

    rules: str
    games: int
    best: int
    average: float


@dataclass
class Standing:
    name: str
    place: int = 0
    counts: Counter[str] = field(default_factory=Counter)
    scores: list[Scores] = field(default_factory=list)

    @property
    def points(self) -> int:
        return self.counts["won"] * WIN_POINTS + self.counts["drawn"] * DRAW_POINTS

    def to_json(self) -> dict[str, object]:
        return {"name": self.name, "place": self.place, **self.counts}


def standings(connection: Connection, chosen: Filter, league_only: bool = True) -> dict[str, list[Standing]]:
    """Returns the players of each kind of game, the best first. A chosen player keeps their place among all."""
    names = players(connection)
    tables: dict[str, dict[str, Standing]] = {kind: {} for kind in connection.registry}
    for row in connection.execute(
        """
        SELECT name_key, kind, rules, count(*) AS games, max(total) AS best, avg(total) AS average,
            sum(outcome = 'won') AS won, sum(outcome = 'drawn') AS drawn, sum(outcome = 'lost') AS lost
        FROM results WHERE outcome IS NOT NULL AND played BETWEEN :since AND :until AND :kind IN ('', kind)
        GROUP BY name_key, kind, rules
        """,
        chosen.parameters,
    ):
        standing = tables[row["kind"]].setdefault(row["name_key"], Standing(names[row["name_key"]]))
        standing.counts.update(played=row["games"], won=row["won"], drawn=row["drawn"], lost=row["lost"])
        rules = connection.registry[row["kind"]].new(chosen=json.loads(row["rules"])).rules
        standing.scores.append(Scores(rules, row["games"], row["best"], round(row["average"], 1)))
        standing.scores.sort(key=lambda scores: scores.rules)
    return {
        kind: [
            entry for entry in _ranked(list(table.values())) if name_key(chosen.player) in ("", name_key(entry.name))
        ]
        for kind, table in tables.items()
        if connection.registry[kind].in_league or not league_only
    }


def _ranked(table: list[Standing]) -> list[Standing]:
    table.sort(key=lambda entry: -entry.points)
    all_points = [entry.points for entry in table]
    for entry in table:
        entry.place = all_points.index(entry.points) + 1
    return table


def opponents(connection: Connection, name: str) -> list[Row]:
    """Returns how the player has done against each opponent in the league. A game that both lost is only played."""
    kinds = json.dumps([kind for kind, each in connection.registry.items() if each.in_league])
    return connection.execute(
        """
        SELECT other.name_key, min(other.name) AS name, count(*) AS played,
            sum(own.outcome IN ('won', 'drawn') AND other.outcome = 'lost') AS won,
            sum(own.outcome = 'drawn' AND other.outcome = 'drawn') AS drawn,
            sum(own.outcome = 'lost' AND other.outcome IN ('won', 'drawn')) AS lost
        FROM results AS own JOIN results AS other ON other.game = own.game AND other.name_key != own.name_key
        WHERE own.name_key = ? AND own.outcome IS NOT NULL AND own.kind IN (SELECT value FROM json_each(?))
        GROUP BY other.name_key ORDER BY played DESC
        """,
        (name_key(name), kinds),
    ).fetchall()


def best_hand(connection: Connection, name: str) -> Row | None:
    query = (
        "SELECT * FROM results WHERE name_key = ? AND outcome IS NOT NULL ORDER BY best_strength DESC, played LIMIT 1"
    )
    return connection.execute(query, (name_key(name),)).fetchone()


def best_before(connection: Connection, record: Record[Game]) -> int | None:
    """Returns the first player's best total in earlier games under the same rules."""
    query = "SELECT max(total) FROM results WHERE (name_key, kind, rules) = (?, ?, ?) AND played <= ? AND game != ?"
    key = (name_key(record.game.names[0]), record.game.kind, scoring_key(record.game))
    values = (*key, record.played.isoformat(), record.id)
    return connection.execute(f"{query} AND outcome NOT NULL", values).fetchone()[0]


def hands_collected(connection: Connection, name: str) -> set[Kind]:
    query = "SELECT DISTINCT hands FROM results WHERE name_key = ? AND outcome IS NOT NULL"
    return {Kind(kind) for (hands,) in connection.execute(query, (name_key(name),)) for kind in hands.split()}


def games_with_turns(connection: Connection, name: str) -> list[Row]:
    """Returns the player's latest games that have a record, the oldest first; with `lost`, where one was reviewed."""
    query = """
        SELECT game, seat, results.played, lost, points_lost.revision IS NOT NULL AS is_reviewed
        FROM results JOIN games ON id = game LEFT JOIN points_lost USING (game, seat, revision)
        WHERE name_key = ? AND json_array_length(state, '$.record.turns') ORDER BY results.played DESC LIMIT ?
    """
    return connection.execute(query, (name_key(name), RECENT_GAMES)).fetchall()[::-1]


def note_points_lost(connection: Connection, record: Record[Game], seat: int, lost: float | None) -> None:
    query = "INSERT OR REPLACE INTO points_lost SELECT id, ?, ?, ? FROM games WHERE id = ?"
    connection.execute(query, (seat, record.revision, lost, record.id))


def suggested_head_starts(connection: Connection, game: Game) -> list[int]:
    """Returns what would level the players' recent averages under these rules; empty unless each has two games."""
    query = (
        "SELECT total FROM results WHERE (name_key, kind, rules) = (?, ?, ?) AND outcome NOT NULL ORDER BY played DESC"
    )
    keys = ((name_key(name), game.kind, scoring_key(game)) for name in game.names)
    totals = [[row[0] for row in connection.execute(query, key).fetchmany(RECENT_GAMES)] for key in keys]
    averages = [sum(each) / len(each) for each in totals] if min(map(len, totals)) > 1 else []
    return [min(MAX_HEAD_START, round(max(averages) - average)) for average in averages]


def day_tally(connection: Connection, record: Record[Game]) -> list[int]:
    """Returns how many games each of this game's players won against just the others that day, then the draws.

    The list is empty until they have finished a game besides this one.
    """
    keys, outcomes = list(map(name_key, record.game.names)), defaultdict[str, dict[str, str]](dict)
    for row in connection.execute(
        """
        SELECT game, other.name_key, other.outcome FROM results AS own JOIN results AS other USING (game)
        WHERE own.name_key = :player AND own.kind = :kind AND own.played BETWEEN :since AND :until
            AND own.outcome IS NOT NULL
        """,
        Filter(record.game.names[0], record.game.kind, record.played.date(), record.played.date()).parameters,
    ):
        outcomes[row["game"]][row["name_key"]] = row["outcome"]
    games = {game: each for game, each in outcomes.items() if set(each) == set(keys)}
    if len(keys) < 2 or record.game.is_sample or not set(games) - {record.id}:
        return []
    draws = sum("won" not in each.values() for each in games.values())
    return [*(sum(each[key] == "won" for each in games.values()) for key in keys), draws]
