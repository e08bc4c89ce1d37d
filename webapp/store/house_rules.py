"""Sets of variations that a family has named."""

import json
from dataclasses import asdict
from typing import Any

from pokergrid.scoring.name_lists import told_apart
from pokergrid.scoring.names import clean_name
from pokergrid.webapp.store.records import Connection


def list_rules(connection: Connection, kind: str) -> dict[str, Any]:
    """Returns each set's options, by its name."""
    rows = connection.execute("SELECT name, options FROM house_rules WHERE kind = ? ORDER BY rowid", (kind,))
    return {name: connection.registry[kind].options(**json.loads(options)) for name, options in rows}


def keep(connection: Connection, kind: str, typed_name: str, options: Any) -> None:
    """Keeps a set, if it has a name. Other rules of that name stay, and these get a number."""
    kept, name = list_rules(connection, kind), clean_name(typed_name)
    if name and not any(other.startswith(name) and options == kept[other] for other in kept):
        (name,) = told_apart([name], list(kept))
        connection.execute("INSERT INTO house_rules VALUES (?, ?, ?)", (kind, name, json.dumps(asdict(options))))


def forget(connection: Connection, kind: str, name: str) -> None:
    connection.execute("DELETE FROM house_rules WHERE kind = ? AND name = ?", (kind, name))
