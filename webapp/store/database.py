"""Opens the database, and hands out transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import platformdirs

from pokergrid.scoring.errors import InputError
from pokergrid.webapp.game import Registry
from pokergrid.webapp.store import records, schema
from pokergrid.webapp.store.records import Connection

FILE_NAME = "games.sqlite"
BUSY_SECONDS = 20


def data_folder(chosen: Path | None) -> Path:
    """Returns the chosen folder or the user's own, which it creates if need be."""
    folder = (chosen or platformdirs.user_data_path("pokergrid", appauthor=False)).absolute()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot use {folder} as the data folder: {error.strerror}.") from None
    return folder


def connect(path: Path, registry: Registry) -> Connection:
    connection = sqlite3.connect(
        path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False, factory=Connection
    )
    connection.registry = registry
    connection.row_factory = sqlite3.Row
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA trusted_schema = OFF")
    return connection


class Database:
    def __init__(self, folder: Path, registry: Registry) -> None:
        self.path, self.registry = folder / FILE_NAME, registry
        try:
            # While one connection is open the write-ahead files stay, so games can still be read on a full disk.
            self._held_open = connect(self.path, self.registry)
            is_current = schema.check_version(self._held_open) == len(schema.MIGRATIONS)
            self._held_open.execute("PRAGMA journal_mode = WAL")
            if not is_current or records.index_is_stale(self._held_open):
                with self.writing() as connection:
                    schema.migrate(connection)
                    records.rebuild_index(connection)
        except (InputError, sqlite3.DatabaseError) as error:
            raise InputError(f"Cannot open {self.path}: {error}") from None

    def close(self) -> None:
        self._held_open.close()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Yields a connection that sees the games as they were at one moment."""
        with closing(connect(self.path, self.registry)) as connection:
            connection.execute("BEGIN")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """Yields the one connection that may write. Its changes are all committed, or on an error none."""
        with closing(connect(self.path, self.registry)) as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection
            connection.execute("COMMIT")
