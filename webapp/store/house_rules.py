"""Sets of variations that a family has named."""

import json
import time

from pokergrid.scoring.name_lists import with_numbers
from pokergrid.scoring.names import clean_name
from pokergrid.webapp.core.game import Game
from pokergrid.webapp.store.connection import Connection


def _rows(connection: Connection, kind: str) -> dict[str, tuple[str, str]]:
    """Returns each set's stored name and options by the name that is shown, in which a second Gran is "Gran 2"."""
    query = "SELECT name, options FROM house_rules WHERE kind = ? ORDER BY made, name, options"
    rows = [(name, options) for name, options in connection.execute(query, (kind,))]
    return dict(zip(with_numbers([name for name, _ in rows], []), rows, strict=True))


def list_rules(connection: Connection, kind: str) -> dict[str, Game]:
    """Returns an empty game under each set, by its name."""
    return {
        name: connection.registry[kind].new(chosen=json.loads(row[1])) for name, row in _rows(connection, kind).items()
    }


def keep(connection: Connection, typed_name: str, game: Game) -> None:
    """Keeps a game's variations, if they have a name. Other rules of that name stay."""
    name = clean_name(typed_name)
    if name and list_rules(connection, game.kind).get(name) != game.new(chosen=game.chosen):
        row = (game.kind, name, json.dumps(game.chosen, sort_keys=True), time.time())
        connection.execute("INSERT OR IGNORE INTO house_rules VALUES (?, ?, ?, ?)", row)


def forget(connection: Connection, kind: str, name: str) -> None:
    if row := _rows(connection, kind).get(name):
        connection.execute("DELETE FROM house_rules WHERE (kind, name, options) = (?, ?, ?)", (kind, *row))


def merge(source: Connection, target: Connection) -> None:
    query = "INSERT INTO house_rules VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET made = min(made, excluded.made)"
    target.executemany(query, map(tuple, source.execute("SELECT * FROM house_rules")))
