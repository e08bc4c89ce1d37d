"""A backup is a zip file that holds one snapshot of the database, photos included. The key is not in it."""

import errno
import hashlib
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import IO

from pokergrid.scoring.errors import InputError, TooLargeError
from pokergrid.webapp.store import games, records, schema
from pokergrid.webapp.store.database import FILE_NAME, SHORTEST_JPEG, Database, connect, connect_to_read
from pokergrid.webapp.store.records import Connection
from pokergrid.webapp.wording import counted, listed

MEMBER = "pokergrid-games.sqlite"
MAX_UNPACKED_BYTES = 8_000_000_000
MAX_PACKING_RATIO = 200
IN_USE = (
    "It is a copy of a data folder that was in use, and may lack the latest games. Use pokergrid backup on that folder."
)
_SQLITE_HEADER = b"SQLite format 3\0"
_BAD_ARCHIVE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)
_BAD_CONTENT = (sqlite3.DatabaseError, ValueError, LookupError, TypeError, AttributeError)


@dataclass
class Restored:
    added: int = 0
    updated: int = 0
    kept: int = 0
    both: list[str] = field(default_factory=list)
    """The players and date of each game that had changed on both sides."""

    def __str__(self) -> str:
        told = f"Added {counted(self.added, 'game')}, updated {self.updated}, and left {self.kept} as they were."
        return told + bool(self.both) * (
            f" {counted(len(self.both), 'game')} had changed both here and in the backup ({'; '.join(self.both[:5])}). "
            "Yours stays as it is, and the backup's version is in the bin, under History."
        )


def write_backup(
    path: Path, stream: IO[bytes], scratch: Path | None = None, prepare: Callable[[Connection], object] = str
) -> None:
    """Writes a backup of the database at `path`, by way of a copy in `scratch` that `prepare` may change."""
    with tempfile.TemporaryDirectory(dir=scratch, prefix=".pokergrid-") as folder:
        snapshot = Path(folder) / MEMBER
        with closing(connect_to_read(path, {})) as connection:
            connection.execute("VACUUM INTO ?", (str(snapshot),))
        with closing(connect(snapshot, {})) as connection:
            prepare(connection)
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.write(snapshot, MEMBER)


def write_games(database: Database, stream: IO[bytes], only: str | None = None) -> None:
    """Writes a backup of every game or of just one, with its photos inside wherever the database keeps them."""

    def prepare(snapshot: Connection) -> None:
        if only:
            snapshot.execute("DELETE FROM games WHERE id != ?", (only,))
            snapshot.execute("VACUUM")
        rows = snapshot.execute("SELECT rowid, jpeg FROM photos WHERE length(jpeg) < ?", (SHORTEST_JPEG,)).fetchall()
        for row, jpeg in zip(rows, database.photo_bytes([row[1] for row in rows]), strict=True):
            snapshot.execute("UPDATE photos SET jpeg = ? WHERE rowid = ?", (jpeg, row[0]))

    write_backup(database.path, stream, prepare=prepare)


def count_games(path: Path) -> int:
    """Returns how many games the database at `path` holds; 0 if there is no such file."""
    if not path.is_file():
        return 0
    with closing(connect_to_read(path, {})) as connection:
        return connection.execute("SELECT count(*) FROM games").fetchone()[0] if schema.check_version(connection) else 0


def is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as stream:
        return stream.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER


def holds_games(stream: IO[bytes]) -> bool:
    """Whether a file is a backup with games in it."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            return count_games(_unpack(stream, Path(folder))) > 0
        except (InputError, sqlite3.DatabaseError):
            # A zip that cannot be checked, perhaps from a newer pokergrid, may hold games too.
            return zipfile.is_zipfile(stream)


def restore(database: Database, stream: IO[bytes], name: str) -> Restored:
    """Checks the whole backup, merges it in one transaction, and returns what that did."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            with closing(connect(_unpack(stream, Path(folder)), database.registry)) as source:
                _check(source)
                with database.writing() as target:
                    return _merge(source, target)
        except InputError as error:
            raise type(error)(f"{name} was not restored. {error}") from None


def _unpack(stream: IO[bytes], folder: Path) -> Path:
    """Returns a copy of the database in a backup, which may have been unzipped, or zipped again in a folder."""
    try:
        stream.seek(0)
        is_bare = stream.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER
        stream.seek(0)
        with (folder / MEMBER).open("wb") as unpacked:
            shutil.copyfileobj(stream if is_bare else _open_member(zipfile.ZipFile(stream)), unpacked)
    except _BAD_ARCHIVE as error:
        if isinstance(error, InputError) or getattr(error, "errno", None) == errno.ENOSPC:
            raise
        raise InputError("It is damaged, or not a pokergrid backup.") from None
    return folder / MEMBER


def _open_member(archive: zipfile.ZipFile) -> IO[bytes]:
    members = [each for each in archive.infolist() if PurePosixPath(each.filename).name in (MEMBER, FILE_NAME)]
    if len(members) != 1:
        raise InputError(
            "It holds several backups: unzip it, and choose one." if members else "It is not a pokergrid backup."
        )
    if any(each.filename == f"{members[0].filename}-wal" and each.file_size for each in archive.infolist()):
        raise InputError(IN_USE)
    if members[0].file_size > min(MAX_UNPACKED_BYTES, members[0].compress_size * MAX_PACKING_RATIO):
        raise TooLargeError("It is too large: it unpacks to more than 8 GB, or 200 times its own size.")
    return archive.open(members[0])


def _check(source: Connection) -> None:
    try:
        version = schema.check_version(source)
    except sqlite3.DatabaseError:
        version = 0
    try:
        if not version or source.execute("PRAGMA integrity_check").fetchone()[0] != "ok":
            raise ValueError("not a sound database")
        source.execute("BEGIN")
        schema.migrate(source)
        records.rebuild_index(source)
    except _BAD_CONTENT:
        raise InputError("It is damaged: the games in it cannot all be opened.") from None


def _merge(source: Connection, target: Connection) -> Restored:
    restored = Restored()
    for (game_id,) in source.execute("SELECT id FROM games").fetchall():
        ours, theirs = _history(target, game_id), _history(source, game_id)
        if not ours:
            _copy(source, target, game_id, game_id)
            restored.added += 1
        elif _follows(ours, theirs):
            restored.kept += 1
        elif _follows(theirs, ours):
            _copy(source, target, game_id, game_id)
            restored.updated += 1
        elif games.revision_of(target, copy_id := hashlib.sha256(repr((game_id, theirs)).encode()).hexdigest()[:12]):
            restored.kept += 1
        else:
            # In the bin it is safe but does not count, so the standings never have one game twice.
            _copy(source, target, game_id, copy_id)
            games.set_binned(target, copy_id, True, "Kept from a backup, because this game had changed here too")
            record = records.load(target, game_id)
            restored.both.append(f"{listed(record.game.names)}, {record.played.date()}")
    return restored


def _history(connection: Connection, game_id: str) -> list[tuple[object, ...]]:
    """Returns a game's changes in order, then its present state; nothing if there is no such game."""
    changes = connection.execute("SELECT at, description FROM changes WHERE game = ? ORDER BY revision", (game_id,))
    state = connection.execute("SELECT state, label, note, binned FROM games WHERE id = ?", (game_id,))
    return [tuple(row) for row in (*changes, *state)]


def _follows(later: list[tuple[object, ...]], earlier: list[tuple[object, ...]]) -> bool:
    """Whether one history is the other, or the other with further changes."""
    return later == earlier or (len(later) > len(earlier) and later[: len(earlier) - 1] == earlier[:-1])


def _copy(source: Connection, target: Connection, game_id: str, new_id: str) -> None:
    """Copies a game with its changes and photos, in place of any that has the new id."""
    revision = games.revision_of(target, new_id)
    requests = target.execute("SELECT * FROM requests WHERE game = ?", (new_id,)).fetchall()
    target.execute("DELETE FROM games WHERE id = ?", (new_id,))
    for table, column in (("games", "id"), ("changes", "game"), ("photos", "game"), ("learnt_games", "game")):
        for row in source.execute(f"SELECT * FROM {table} WHERE {column} = ?", (game_id,)):
            values = list({**dict(row), column: new_id}.values())
            target.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(values))})", values)
    target.executemany("INSERT INTO requests VALUES (?, ?)", map(tuple, requests))
    # Phones notice a change by the revision, so it must never stand still or go back.
    target.execute("UPDATE games SET revision = max(revision, ? + 1) WHERE id = ?", (revision, new_id))
    records.index(target, records.load(target, new_id))
