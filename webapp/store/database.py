"""Opens the database, and hands out transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import platformdirs

from pokergrid.scoring.errors import InputError
from pokergrid.webapp.store import records, schema

FILE_NAME = "games.sqlite"
BUSY_SECONDS = 20


def data_folder(chosen: Path | None) -> Path:
    folder = (chosen or platformdirs.user_data_path("pokergrid", appauthor=False)).absolute()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot use {folder} as the data folder: {error.strerror}.") from None
    return folder


def connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, BUSY_SECONDS, isolation_level=None, check_same_thread=False)
    connection.row_factory = sqlite3.Row
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA trusted_schema = OFF")
    return connection


class Database:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        try:
            # While one connection is open the write-ahead files stay, so games can still be read on a full disk.
            self._keeper = connect(self.path)
            is_current = schema.check_version(self._keeper) == len(schema.MIGRATIONS)
            self._keeper.execute("PRAGMA journal_mode = WAL")
            if not is_current or records.index_is_stale(self._keeper):
                with self.writing() as connection:
                    schema.migrate(connection)
                    records.rebuild_index(connection)
        except (InputError, sqlite3.DatabaseError) as error:
            raise InputError(f"Cannot open {self.path}: {error}") from None

    def close(self) -> None:
        self._keeper.close()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Sees the games as they were at one moment."""
        with closing(connect(self.path)) as connection:
            connection.execute("BEGIN")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One writer at a time. All that it does is kept, or none of it."""
        with closing(connect(self.path)) as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection
            connection.execute("COMMIT")
