"""The database's shape. A released migration is never edited: add one, and a fixture to tests/fixtures."""

import json
import sqlite3
from functools import cache, partial

from pokergrid.scoring.errors import InputError
from pokergrid.webapp.store.records import Connection, reading_of

APPLICATION_ID = 0x504B4752

MIGRATIONS = [
    """
    CREATE TABLE games (
        id TEXT PRIMARY KEY,
        kind TEXT NOT NULL,
        played TEXT NOT NULL,  -- the laptop's local time, ISO 8601
        updated REAL NOT NULL,  -- seconds since 1970
        revision INTEGER NOT NULL,
        label TEXT NOT NULL DEFAULT '',
        note TEXT NOT NULL DEFAULT '',
        binned INTEGER NOT NULL DEFAULT 0,
        state TEXT NOT NULL  -- JSON
    );
    CREATE INDEX games_by_revision ON games (revision);
    CREATE TABLE changes (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        revision INTEGER NOT NULL,
        at TEXT NOT NULL,
        description TEXT NOT NULL,
        state_before TEXT,  -- NULL once there is nothing to undo
        PRIMARY KEY (game, revision)
    );
    CREATE TABLE shots (
        id TEXT NOT NULL,
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        reading TEXT NOT NULL,  -- JSON
        jpeg BLOB NOT NULL,
        PRIMARY KEY (game, id)
    );
    CREATE TABLE requests (  -- those already carried out, so that a resent form does nothing
        token TEXT PRIMARY KEY,
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE
    );
    CREATE INDEX requests_by_game ON requests (game);

    -- The rest is an index of derived results, rewritten with each change and rebuilt when the rules change.
    CREATE TABLE summaries (
        game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        kind TEXT NOT NULL,
        played TEXT NOT NULL,
        binned INTEGER NOT NULL,
        is_final INTEGER NOT NULL,
        label TEXT NOT NULL,
        note TEXT NOT NULL,
        players TEXT NOT NULL,
        variations TEXT NOT NULL,
        headline TEXT NOT NULL
    );
    CREATE INDEX summaries_by_date ON summaries (binned, played, kind, is_final);
    CREATE TABLE results (
        name_key TEXT NOT NULL,
        kind TEXT NOT NULL,
        rules TEXT NOT NULL,
        played TEXT NOT NULL,
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        name TEXT NOT NULL,
        outcome TEXT,  -- won, drawn, lost or solo; NULL for a game that does not count
        total INTEGER NOT NULL,
        best_strength INTEGER NOT NULL,
        best_hand TEXT NOT NULL,
        PRIMARY KEY (name_key, kind, rules, played, game)
    ) WITHOUT ROWID;
    CREATE INDEX results_by_game ON results (game, outcome, name);
    CREATE TABLE index_version (version INTEGER NOT NULL);
    INSERT INTO index_version VALUES (0);
    """,
    """
    CREATE TABLE lessons (  -- the games that the card reader learns the family's deck from
        game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        learnt REAL NOT NULL  -- seconds since 1970
    );
    """,
    """
    ALTER TABLE shots RENAME TO photos;
    ALTER TABLE lessons RENAME TO learnt_games;
    """,
]
STATES_CHANGED_IN = {3}
"""The versions whose games' JSON differs from the version before. Each game's `upgrade` converts it."""


def migrate(connection: Connection) -> None:
    """Brings the database up to date, inside the caller's transaction."""
    for version in range(check_version(connection) + 1, len(MIGRATIONS) + 1):
        statement = ""
        # `executescript` would commit, and a migration must happen whole or not at all.
        for line in MIGRATIONS[version - 1].splitlines(keepends=True):
            if sqlite3.complete_statement(statement := statement + line):
                connection.execute(statement)
                statement = ""
        if version in STATES_CHANGED_IN:
            _upgrade_states(connection, version)
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _upgrade_states(connection: Connection, version: int) -> None:
    """Converts every game, and every earlier state that undo can return to."""
    for game_id, kind in connection.execute("SELECT id, kind FROM games").fetchall():
        upgrade, readings = connection.registry[kind].upgrade, cache(partial(reading_of, connection, game_id))
        for table, column, key in (("games", "state", "id"), ("changes", "state_before", "game")):
            query = f"SELECT rowid, {column} FROM {table} WHERE {key} = ? AND {column} IS NOT NULL"
            for row, state in connection.execute(query, (game_id,)).fetchall():
                upgraded = json.dumps(upgrade(json.loads(state), version, readings))
                connection.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (upgraded, row))


def check_version(connection: sqlite3.Connection) -> int:
    """Returns the database's format version. Raises `InputError` if it is foreign or too new."""
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    (owner,) = connection.execute("PRAGMA application_id").fetchone()
    if owner != APPLICATION_ID and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise InputError("It is another program's database.")
    if version > len(MIGRATIONS):
        raise InputError(
            f"It was written by a newer pokergrid (format {version}; this one reads up to {len(MIGRATIONS)}). "
            "Upgrade pokergrid to open it."
        )
    return version
