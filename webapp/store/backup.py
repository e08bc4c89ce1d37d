"""A backup is a zip file that holds one snapshot of the database, photos included. The key is not in it."""

import errno
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from pokergrid.scoring.errors import InputError, TooLargeError
from pokergrid.webapp.store import records, schema
from pokergrid.webapp.store.database import Database, connect
from pokergrid.webapp.wording import counted

MEMBER = "pokergrid-games.sqlite"
MAX_UNPACKED_BYTES = 8_000_000_000
MAX_PACKING_RATIO = 200
_BAD_ARCHIVE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)
_BAD_CONTENT = (sqlite3.DatabaseError, ValueError, LookupError, TypeError, AttributeError)


@dataclass
class Restored:
    added: int = 0
    updated: int = 0
    kept: int = 0

    def __str__(self) -> str:
        return f"Added {counted(self.added, 'game')}, updated {self.updated}, and left {self.kept} as they were."


def write_backup(database: Database, stream: IO[bytes]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        snapshot = Path(folder) / MEMBER
        with closing(connect(database.path, database.registry)) as connection:
            connection.execute("VACUUM INTO ?", (str(snapshot),))
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.write(snapshot, MEMBER)


def restore(database: Database, stream: IO[bytes], name: str) -> Restored:
    """Checks the whole backup, merges it in one transaction, and returns what that did."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            snapshot = _unpack(stream, Path(folder))
            with closing(connect(snapshot, database.registry)) as source:
                _check(source)
                with database.writing() as target:
                    return _merge(source, target)
        except InputError as error:
            raise type(error)(f"{name} was not restored. {error}") from None


def _unpack(stream: IO[bytes], folder: Path) -> Path:
    try:
        with zipfile.ZipFile(stream) as archive:
            if MEMBER not in archive.namelist():
                raise InputError("It is not a pokergrid backup.")
            member = archive.getinfo(MEMBER)
            if member.file_size > min(MAX_UNPACKED_BYTES, member.compress_size * MAX_PACKING_RATIO):
                raise TooLargeError("It is too large: it unpacks to more than 8 GB, or 200 times its own size.")
            with archive.open(member) as packed, (folder / MEMBER).open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked)
    except _BAD_ARCHIVE as error:
        if isinstance(error, InputError) or getattr(error, "errno", None) == errno.ENOSPC:
            raise
        raise InputError("It is damaged, or not a pokergrid backup.") from None
    return folder / MEMBER


def _check(source: records.Connection) -> None:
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


def _merge(source: records.Connection, target: records.Connection) -> Restored:
    restored = Restored()
    ours = {row["id"]: row for row in target.execute("SELECT id, updated, revision FROM games")}
    for game_id, updated in source.execute("SELECT id, updated FROM games").fetchall():
        if (known := ours.get(game_id)) and known["updated"] >= updated:
            restored.kept += 1
            continue
        target.execute("DELETE FROM games WHERE id = ?", (game_id,))
        for table, column in (("games", "id"), ("changes", "game"), ("photos", "game"), ("learnt_games", "game")):
            for row in source.execute(f"SELECT * FROM {table} WHERE {column} = ?", (game_id,)):
                target.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", tuple(row))
        if known:
            # Phones notice a change by the revision, so it must never stand still or go back.
            target.execute(
                "UPDATE games SET revision = max(revision, ? + 1) WHERE id = ?", (known["revision"], game_id)
            )
        restored.updated += bool(known)
        restored.added += not known
        records.index(target, records.load(target, game_id))
    return restored
