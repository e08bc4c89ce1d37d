"""Who the players are. Games, events and lessons hold a player's id, so a new name is stored here alone.

An id is the key of the name that a player first had, so two devices give one player the same id. Ids whose present
names match are one player, which is all that a merge of two players is.
"""

import re
import time
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.names import name_key
from pokergrid.webapp.store.connection import Connection

COLOURS = ("red", "blue", "yellow", "purple", "green", "orange", "pink", "turquoise")
ANIMALS = ("panda", "dog", "cat", "rabbit", "lion", "frog", "bear", "pig", "mouse", "fox", "owl", "chick")
_UNNAMED = re.compile(r"player \d")


class Member(NamedTuple):
    name: str
    colour: int
    animal: int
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
    """Adds a player with the next colour and the next animal, unless the id is known."""
    if not connection.execute("SELECT 1 FROM players WHERE id = ?", (player_id,)).fetchone():
        (named,) = connection.execute("SELECT count(*) FROM players WHERE id NOT LIKE 'player _#%'").fetchone()
        number = int(name[-1]) - 1 if _UNNAMED.fullmatch(key := name_key(name)) else named
        animal = ANIMALS.index(key) if key in ANIMALS else number % len(ANIMALS)
        query = "INSERT INTO players (id, name_key, colour, animal) VALUES (?, ?, ?, ?)"
        connection.execute(query, (player_id, key, (number + number // 24) % len(COLOURS), animal))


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
    query = "SELECT colour, animal, hidden FROM players WHERE name_key = ? ORDER BY restyled DESC, renamed, id LIMIT 1"
    colour, animal, hidden = connection.execute(query, (name_key(name),)).fetchone() or (0, 0, False)
    return Member(name, colour, animal, bool(hidden))


def at_one_table(connection: Connection, names: Sequence[str]) -> dict[str, Member]:
    """Returns these players by name. One whose animal another of them has gets the next that is free."""
    members: dict[str, Member] = {}
    for each in (member(connection, name) for name in names):
        taken = {other.animal for other in members.values()}
        free = (at % len(ANIMALS) for at in count(each.animal) if at % len(ANIMALS) not in taken)
        members[each.name] = each._replace(animal=next(free))
    return members


def set_look(connection: Connection, name: str, colour: int, animal: int, hidden: bool) -> None:
    if colour not in range(len(COLOURS)) or animal not in range(len(ANIMALS)):
        raise InputError("Pick one of the colours and one of the animals.")
    query = (
        "UPDATE players SET (colour, animal, hidden, restyled) = (?, ?, ?, max(?, restyled + 0.001)) WHERE name_key = ?"
    )
    connection.execute(query, (colour, animal, hidden, time.time(), name_key(name)))


def merge(source: Connection, target: Connection) -> list[str]:
    """Adds another database's players, keeping the later name and the later look. Returns the ids with a new name."""
    renamed = []
    for row in source.execute("SELECT * FROM players").fetchall():
        target.execute(f"INSERT OR IGNORE INTO players VALUES ({', '.join('?' * len(row))})", tuple(row))
        for columns in ("restyled, colour, animal, hidden", "renamed, name, name_key"):
            values = [row[column] for column in columns.split(", ")]
            marks = ", ".join("?" * len(values))
            query = f"UPDATE players SET ({columns}) = ({marks}) WHERE id = ? AND ({columns}) < ({marks})"
            is_changed = target.execute(query, (*values, row["id"], *values)).rowcount
        renamed += [row["id"]] * is_changed
    return renamed
