"""Lists of games, and the players in them."""

from dataclasses import dataclass
from datetime import date
from sqlite3 import Row

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.names import clean_name, name_key
from pokergrid.scoring.text import quoted
from pokergrid.webapp.store import games
from pokergrid.webapp.store.records import Connection


@dataclass(frozen=True)
class Filter:
    player: str = ""
    kind: str = ""
    since: date | None = None
    until: date | None = None
    binned: bool = False
    is_final: bool | None = None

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
        }


_MATCHING = """
    FROM summaries
    WHERE binned = :binned AND played BETWEEN :since AND :until AND :kind IN ('', kind)
        AND (:is_final IS NULL OR is_final = :is_final)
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


def rename(connection: Connection, old: str, typed: str) -> str:
    """Renames a player in every game, and returns the name. If it is in use, the two players become one."""
    if not (new := clean_name(typed)):
        raise InputError("Type the new name.")
    keys = (name_key(old), name_key(new))
    rows = connection.execute(
        "SELECT game, count(*) FROM results WHERE name_key IN (?, ?) GROUP BY game", keys
    ).fetchall()
    if any(count > 1 for _, count in rows):
        raise InputError(f"{quoted(old)} and {quoted(new)} have played each other, so they cannot be one player.")
    for game_id, _ in rows:
        games.rename_player(
            connection, game_id, lambda name: new if name_key(name) in keys else name, f"Player renamed to {new}"
        )
    return new


def revision(connection: Connection) -> str:
    """Returns a text that changes whenever any game does."""
    return "{}-{}".format(*connection.execute("SELECT count(*), sum(revision) FROM games").fetchone())
