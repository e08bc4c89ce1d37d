"""Who the players are. Games, events and lessons hold a player's id, so a new name is stored here alone.

An id is the key of the name that a player first had, so two devices give one player the same id. Ids whose present
names match are one player, which is all that a merge of two players is.
"""

import re
import time
from itertools import count
from typing import NamedTuple

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.names import name_key
from pokergrid.webapp.store.connection import Connection

COLOURS = 8
_UNNAMED = re.compile(r"player \d")


class Member(NamedTuple):
    name: str
    colour: int
    hidden: bool
    """Whether they are left out of those to pick from."""


def first_id(name: str, owner: str) -> str:
    """Returns the id that goes with a name. "Player 1" is someone else in each game or event, its `owner`."""
    return f"{key}#{owner}" if _UNNAMED.fullmatch(key := name_key(name)) else key


def ids_of(connection: Connection, name: str) -> list[str]:
    return [
        row[0] for row in connection.execute("SELECT id FROM players WHERE name_key = ? ORDER BY id", [name_key(name)])
    ]


def identify(connection: Connection, name: str, owner: str) -> str:
    """Returns the id of the player who now has this name. A new name gets an id that nobody has had."""
    first = first_id(name, owner)
    if first == name_key(name) and (ids := ids_of(connection, name)):
        return ids[0]
    tries = (f"{first}#{number}" if number > 1 else first for number in count(1))
    player_id = next(each for each in tries if name_key(name_of(connection, each, name)) == name_key(name))
    enrol(connection, player_id, name)
    return player_id


def enrol(connection: Connection, player_id: str, name: str) -> None:
    """Adds a player with the next colour, unless the id is known."""
    colour = f"SELECT count(*) % {COLOURS} FROM players WHERE id NOT LIKE 'player _#%'"
    if not connection.execute("SELECT 1 FROM players WHERE id = ?", (player_id,)).fetchone():
        number = int(name[-1]) - 1 if _UNNAMED.fullmatch(name_key(name)) else connection.execute(colour).fetchone()[0]
        query = "INSERT INTO players (id, name_key, colour) VALUES (?, ?, ?)"
        connection.execute(query, (player_id, name_key(name), number % COLOURS))


def name_of(connection: Connection, player_id: str, typed: str) -> str:
    """Returns a player's present name, which is as it was `typed` unless they have been renamed."""
    row = connection.execute("SELECT name FROM players WHERE id = ?", (player_id,)).fetchone()
    return (row and row[0]) or typed


def rename(connection: Connection, ids: list[str], name: str) -> None:
    query = "UPDATE players SET name = ?, name_key = ?, renamed = max(?, renamed + 0.001) WHERE id = ?"
    connection.executemany(query, [(name, name_key(name), time.time(), each) for each in ids])


def roster(connection: Connection) -> dict[str, Member]:
    """Returns the named players who have played, by their keys, those who played last first."""
    query = "SELECT name_key, name, max(played) AS last FROM results GROUP BY name_key ORDER BY last DESC, seat"
    return {key: member(connection, name) for key, name, _ in connection.execute(query) if not _UNNAMED.fullmatch(key)}


def member(connection: Connection, name: str) -> Member:
    query = "SELECT colour, hidden FROM players WHERE name_key = ? ORDER BY restyled DESC, renamed, id LIMIT 1"
    colour, hidden = connection.execute(query, (name_key(name),)).fetchone() or (0, False)
    return Member(name, colour, bool(hidden))


def set_look(connection: Connection, name: str, colour: int, hidden: bool) -> None:
    if colour not in range(COLOURS):
        raise InputError("Pick one of the colours.")
    query = "UPDATE players SET colour = ?, hidden = ?, restyled = max(?, restyled + 0.001) WHERE name_key = ?"
    connection.execute(query, (colour, hidden, time.time(), name_key(name)))


def merge(source: Connection, target: Connection) -> list[str]:
    """Adds another database's players, keeping the later name and the later look. Returns the ids with a new name."""
    renamed = []
    for row in source.execute("SELECT * FROM players").fetchall():
        target.execute(f"INSERT OR IGNORE INTO players VALUES ({', '.join('?' * len(row))})", tuple(row))
        for columns in ("restyled, colour, hidden", "renamed, name, name_key"):
            values = [row[column] for column in columns.split(", ")]
            marks = ", ".join("?" * len(values))
            query = f"UPDATE players SET ({columns}) = ({marks}) WHERE id = ? AND ({columns}) < ({marks})"
            is_changed = target.execute(query, (*values, row["id"], *values)).rowcount
        renamed += [row["id"]] * is_changed
    return renamed
