"""Lists of games, and the players in them."""

from dataclasses import dataclass
from datetime import date, datetime
from sqlite3 import Row

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.names import clean_name, name_key
from pokergrid.scoring.text import quoted
from pokergrid.webapp.core.conflicts import ConflictError
from pokergrid.webapp.core.game import Game
from pokergrid.webapp.store import events, games, roster
from pokergrid.webapp.store.connection import Connection
from pokergrid.webapp.store.records import Record, load
from pokergrid.webapp.store.scoreboard import entrants, scoreboard


@dataclass(frozen=True)
class Filter:
    player: str = ""
    kind: str = ""
    since: date | None = None
    until: date | None = None
    binned: bool = False
    is_final: bool | None = None
    without_events: bool = False

    def __post_init__(self) -> None:
        if self.since and self.until and self.since > self.until:
            raise InputError("The first date is after the last one.")

    @property
    def parameters(self) -> dict[str, object]:
        return {
            "player": name_key(self.player),
            "kind": self.kind,
            "since": str(self.since or "0"),
            # "U" sorts after the "T" that starts the time of day.
            "until": f"{self.until or 9999}U",
            "binned": self.binned,
            "is_final": self.is_final,
            "without_events": self.without_events,
        }


_MATCHING = """
    FROM summaries
    WHERE binned = :binned AND played BETWEEN :since AND :until AND :kind IN ('', kind)
        AND (:is_final IS NULL OR is_final = :is_final)
        AND NOT (:without_events AND game IN (SELECT id FROM games WHERE event NOT NULL))
        AND (:player = '' OR game IN (SELECT game FROM results WHERE name_key = :player))
"""


def list_games(connection: Connection, chosen: Filter, limit: int = -1, offset: int = 0) -> list[Row]:
    """Returns the summaries of the matching games, the newest first."""
    query = f"SELECT * {_MATCHING} ORDER BY played DESC LIMIT :limit OFFSET :offset"
    return connection.execute(query, {**chosen.parameters, "limit": limit, "offset": offset}).fetchall()


def count_games(connection: Connection, chosen: Filter) -> int:
    return connection.execute(f"SELECT count(*) {_MATCHING}", chosen.parameters).fetchone()[0]


def players(connection: Connection) -> dict[str, str]:
    """Returns each player's name as it was first spelt, by its key."""
    rows = connection.execute("SELECT name_key, name, min(played) FROM results GROUP BY name_key")
    return {row["name_key"]: row["name"] for row in rows}


def everyone(connection: Connection) -> dict[str, str]:
    """Returns the same, with those who are only on the list of a match or a club night."""
    lists = (entrants(connection, event) for event in events.list_events(connection) if not event.binned)
    return {name_key(each.name): each.name for by_id in lists for each in by_id.values()} | players(connection)


def games_of(connection: Connection, *names: str) -> list[str]:
    """Returns the id of each game, outside the bin, that has any of these players, once for each of them."""
    query = "SELECT game FROM results WHERE name_key = ?"
    return [row[0] for key in sorted(set(map(name_key, names))) for row in connection.execute(query, (key,))]


def same_players(connection: Connection, game: Game, since: datetime, until: date) -> list[Record[Game]]:
    """Returns the games of this kind and these players in a period, the newest first."""
    query = "SELECT id FROM games WHERE played BETWEEN ? AND ? AND kind = ? AND NOT binned ORDER BY played DESC"
    rows = connection.execute(query, (since.isoformat(), f"{until}U", game.kind)).fetchall()
    found = (load(connection, row[0]) for row in rows)
    return [each for each in found if have_same_players(each.game, game) and not each.game.is_sample]


def have_same_players(first: Game, second: Game) -> bool:
    return sorted(map(name_key, first.names)) == sorted(map(name_key, second.names))


def rename(connection: Connection, old: str, typed: str) -> str:
    """Renames a player in every game, and returns the name. If it is in use, the two players become one."""
    if not (new := clean_name(typed)):
        raise InputError("Type the new name.")
    if name_key(old) not in everyone(connection):
        raise ConflictError(f"There is no player {quoted(old)} any more. They may just have been renamed.")
    ids, both = games_of(connection, old, new), {name_key(old), name_key(new)}
    if len(set(ids)) < len(ids):
        raise InputError(f"{quoted(old)} and {quoted(new)} have played each other, so they cannot be one player.")
    for event in events.list_events(connection) if len(both) == 2 else ():
        board = scoreboard(connection, event)
        seated = [
            name for each in board.rounds if each.counts or not event.binned for names in each.seating for name in names
        ]
        if both <= set(map(name_key, seated)):
            raise InputError(f"{old} and {new} both played in {event.title}, so they cannot be one player.")
    # Two who were merged on another device, though they had met here, keep their names in those games.
    in_games = (each for game_id in games_of(connection, old) for each in load(connection, game_id).game.players)
    renamed = roster.ids_of(connection, old) or [each.id for each in in_games if name_key(each.name) == name_key(old)]
    roster.rename(connection, renamed, new)
    games.refresh_names(connection, renamed)
    return new


def revision(connection: Connection) -> str:
    """Returns a text that changes whenever any game or event does."""
    query = "SELECT count(*), sum(revision), (SELECT max(updated) FROM events) FROM games"
    return "-".join(map(str, connection.execute(query).fetchone()))
