"""The players of both games, each with a colour. A player is there from their first game on."""

import re
from typing import NamedTuple

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.names import name_key
from pokergrid.webapp.store.records import COLOURS, Connection


class Player(NamedTuple):
    name: str
    colour: int
    hidden: bool
    """Whether they are left out of those to pick from."""


def roster(connection: Connection) -> dict[str, Player]:
    """Returns the named players by their keys, those who played last first."""
    rows = connection.execute(
        "SELECT name_key, name, colour, hidden, max(played) AS last FROM results JOIN players USING (name_key) "
        "GROUP BY name_key ORDER BY last DESC, seat"
    )
    return {
        key: Player(name, colour, bool(hidden))
        for key, name, colour, hidden, _ in rows
        if not re.fullmatch(r"player \d", key)
    }


def colour_of(connection: Connection, name: str) -> int:
    row = connection.execute("SELECT colour FROM players WHERE name_key = ?", (name_key(name),)).fetchone()
    return row[0] if row else 0


def set_look(connection: Connection, name: str, colour: int, hidden: bool) -> None:
    if colour not in range(COLOURS):
        raise InputError("Pick one of the colours.")
    connection.execute("UPDATE players SET colour = ?, hidden = ? WHERE name_key = ?", (colour, hidden, name_key(name)))


def rename(connection: Connection, old: str, new: str) -> None:
    """Gives a player's colour and lessons to their new name. If that is in use, it keeps its own colour."""
    keys = name_key(new), name_key(old)
    connection.execute("UPDATE OR IGNORE players SET name_key = ? WHERE name_key = ?", keys)
    connection.execute("UPDATE answers SET name = ?, name_key = ? WHERE name_key = ?", (new, *keys))
