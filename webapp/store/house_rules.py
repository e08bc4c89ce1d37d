"""Sets of variations that a family has named."""

import json

from pokergrid.scoring.name_lists import told_apart
from pokergrid.scoring.names import clean_name
from pokergrid.webapp.core.game import Game
from pokergrid.webapp.store.records import Connection


def list_rules(connection: Connection, kind: str) -> dict[str, Game]:
    """Returns an empty game under each set, by its name."""
    rows = connection.execute("SELECT name, options FROM house_rules WHERE kind = ? ORDER BY rowid", (kind,))
    return {name: connection.registry[kind].new(chosen=json.loads(options)) for name, options in rows}


def keep(connection: Connection, typed_name: str, game: Game) -> None:
    """Keeps a set, if it has a name. Other rules of that name stay, and these get a number."""
    kept, name = list_rules(connection, game.kind), clean_name(typed_name)
    if name and not any(other.startswith(name) and game.options == kept[other].options for other in kept):
        (name,) = told_apart([name], list(kept))
        connection.execute("INSERT INTO house_rules VALUES (?, ?, ?)", (game.kind, name, json.dumps(game.chosen)))


def forget(connection: Connection, kind: str, name: str) -> None:
    connection.execute("DELETE FROM house_rules WHERE kind = ? AND name = ?", (kind, name))
