"""Opens the database, and hands out transactions."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from pokergrid.scoring.errors import InputError
from pokergrid.webapp.core.game import Registry
from pokergrid.webapp.store import records, schema
from pokergrid.webapp.store.connection import Connection
from pokergrid.webapp.store.photos import PhotosInDatabase, PhotoStore
from pokergrid.webapp.store.scratch import clear_abandoned

FILE_NAME = "games.sqlite"
DISK_FULL = "the disk is full or cannot be written. Free some space and try again."
BUSY_SECONDS = 20
_NO_ROOM = (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)


def is_disk_full(error: Exception) -> bool:
    """Whether the error is one that a full or read-only disk gives."""
    unwritable = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in unwritable or getattr(error, "errno", 0) in _NO_ROOM


def connect(path: Path | str, registry: Registry) -> Connection:
    connection = sqlite3.connect(
        path,
        timeout=BUSY_SECONDS,
        isolation_level=None,
        check_same_thread=False,
        factory=Connection,
        uri=isinstance(path, str),
    )
    connection.registry = registry
    connection.row_factory = sqlite3.Row
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA trusted_schema = OFF")
    return connection


def connect_to_read(path: Path, registry: Registry) -> Connection:
    """Returns a connection, which on a full disk is read-only, as SQLite cannot make its working files there."""
    connection = None
    try:
        (connection := connect(path, registry)).execute("PRAGMA user_version")
        return connection
    except sqlite3.OperationalError as error:
        if connection:
            connection.close()
        if not is_disk_full(error) or has_unmerged_changes(path):
            raise
    return connect(f"{path.absolute().as_uri()}?immutable=1", registry)


def has_unmerged_changes(path: Path) -> bool:
    """Whether a database's latest changes are in its write-ahead log, and not yet in the file itself."""
    return (log := Path(f"{path}-wal")).exists() and log.stat().st_size > 0


class Database:
    """The stored games. By default their photos are inside, and a write-ahead log lets many read while one writes."""

    def __init__(
        self, folder: Path, registry: Registry, photos: PhotoStore | None = None, journal_mode: str = "WAL"
    ) -> None:
        self.path, self.registry, self._photos = folder / FILE_NAME, registry, photos or PhotosInDatabase()
        self._journal_mode = journal_mode
        clear_abandoned()
        self.open()

    def open(self) -> None:
        """Opens the file, and brings it up to the current format. Raises `InputError` if that fails."""
        try:
            # While one connection is open the write-ahead files stay, so games can still be read on a full disk.
            self._held_open = connect_to_read(self.path, self.registry)
            is_current = schema.check_version(self._held_open) == len(schema.MIGRATIONS)
            self._held_open.execute(f"PRAGMA journal_mode = {self._journal_mode}")
            if not is_current or records.index_is_stale(self._held_open):
                with self.writing() as connection:
                    schema.migrate(connection)
                    records.rebuild_index(connection)
        except (InputError, sqlite3.DatabaseError) as error:
            raise InputError(f"Cannot open {self.path}: {DISK_FULL if is_disk_full(error) else error}") from None

    def close(self) -> None:
        self._held_open.close()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Yields a connection that sees the games as they were at one moment."""
        with closing(connect_to_read(self.path, self.registry)) as connection:
            connection.photos = self._photos
            connection.execute("BEGIN")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """Yields the one connection that may write. Its changes are all committed, or on an error none."""
        with closing(connect(self.path, self.registry)) as connection:
            connection.photos = self._photos
            connection.execute("BEGIN IMMEDIATE")
            yield connection
            connection.execute("COMMIT")
