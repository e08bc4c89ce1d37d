"""The backup file: a zip of the database and a JPEG for each photo. Before format 4 the database held the JPEGs."""

import io
import sqlite3
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from pokergrid.scoring.errors import InputError, TooLargeError
from pokergrid.scoring.limits import MAX_PHOTO_BYTES
from pokergrid.webapp.core.game import Registry
from pokergrid.webapp.store import events, house_rules, records, schema
from pokergrid.webapp.store.connection import Connection
from pokergrid.webapp.store.database import FILE_NAME, connect, is_disk_full
from pokergrid.webapp.store.photos import LazyJpeg, jpeg_in_row
from pokergrid.webapp.store.scoreboard import scoreboard
from pokergrid.webapp.store.scratch import scratch_folder

MEMBER, PHOTOS = "pokergrid-games.sqlite", "photos"
MAX_UNPACKED_BYTES = 8_000_000_000
MAX_PACKING_RATIO = 200
IN_USE = (
    "It is a copy of a data folder that was in use, and may lack the latest games. Use pokergrid backup on that folder."
)
SQLITE_HEADER = b"SQLite format 3\0"
_NOT_COPIED = ("jpegs", "requests", "summaries", "results", "index_version", "best_totals", "points_lost")
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError),
    *(sqlite3.DatabaseError, ValueError, LookupError, TypeError, AttributeError),
)
Progress = Callable[[str, float], object]
"""Is told what is being done, and the share of it that is done."""


def no_progress(doing: str, share: float) -> None:
    pass


class Backup(NamedTuple):
    games: Connection
    """A private copy in the current format, without JPEGs."""
    jpegs: Mapping[str, LazyJpeg]
    absent_photos: int = 0
    """How many the backup had that are not with this file."""


@contextmanager
def copy_of_games(source: Connection, scratch: Path | None = None) -> Iterator[Connection]:
    """Yields a temporary copy without JPEGs, in the current format. Raises `ValueError` if the tables are not ours."""
    with scratch_folder(scratch) as folder, closing(connect(folder / MEMBER, source.registry)) as copy:
        copy.execute("PRAGMA journal_mode = OFF")
        copy.execute("BEGIN")
        schema.migrate(copy, schema.check_version(source))
        for (table,) in copy.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            columns, theirs = (
                [row[1] for row in each.execute(f"PRAGMA table_info({table})")] for each in (copy, source)
            )
            if columns != theirs:
                raise ValueError(f"The table {table} differs.")
            if table not in _NOT_COPIED:
                wanted = ", ".join("x''" if column == "jpeg" else column for column in columns)
                rows = source.execute(f"SELECT {wanted} FROM {table} ORDER BY rowid")
                copy.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(columns))})", rows)
        schema.migrate(copy)
        copy.execute("COMMIT")
        yield copy


def jpegs_inside(source: Connection) -> dict[str, LazyJpeg]:
    """Returns the JPEGs in a database of any format, by photo."""
    version = schema.check_version(source)
    table, key = ("jpegs", "photo") if version >= 4 else ("photos", "id") if version == 3 else ("shots", "id")
    rows = source.execute(f"SELECT {key}, rowid FROM {table} WHERE length(jpeg)").fetchall()
    return {photo_id: jpeg_in_row(source, table, row) for photo_id, row in rows}


class _Chunks(io.RawIOBase):
    """A stream that cannot seek, so that a zip can be sent while it is written."""

    def __init__(self) -> None:
        self._parts: list[bytes] = []

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self._parts.append(bytes(data))
        return len(data)

    def flush(self) -> None:
        pass

    def take(self) -> bytes:
        """Returns what was written since the last call."""
        content, self._parts = b"".join(self._parts), []
        return content


def zip_chunks(backup: Backup, progress: Progress = no_progress) -> Iterator[bytes]:
    """Yields a backup file, with at most one photo in a chunk."""
    backup.games.executemany("INSERT INTO jpegs (photo) VALUES (?)", [(photo_id,) for photo_id in backup.jpegs])
    with zipfile.ZipFile(stream := _Chunks(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        path = Path(backup.games.execute("PRAGMA database_list").fetchone()["file"])
        with path.open("rb") as database, archive.open(MEMBER, "w", force_zip64=True) as member:
            while block := database.read(2**20):
                member.write(block)
                yield stream.take()
        for done, (photo_id, jpeg) in enumerate(backup.jpegs.items()):
            progress("Packing photos", done / len(backup.jpegs))
            jpeg.prefetch()
            yield stream.take()
            archive.writestr(f"{PHOTOS}/{photo_id}.jpg", bytes(jpeg), zipfile.ZIP_STORED)
    yield stream.take()


@contextmanager
def open_backup(
    stream: IO[bytes], name: str, registry: Registry, progress: Progress = no_progress, folder: Path | None = None
) -> Iterator[Backup]:
    """Yields a backup once all of it is checked. Raises `InputError` if any is not sound.

    It may have been zipped again, or unzipped; then `folder` is where its database lies.
    """
    with ExitStack() as stack:
        try:
            unpacked = stack.enter_context(scratch_folder()) / MEMBER
            jpegs = _unpack(stream, unpacked, folder, progress)
            source = stack.enter_context(closing(connect(f"{unpacked.as_uri()}?immutable=1", registry)))
            if not (version := schema.check_version(source)):
                raise ValueError("It is empty.")
            progress("Checking games", 0)
            games = stack.enter_context(copy_of_games(source))
            jpegs |= jpegs_inside(source)
            _check(games, jpegs, progress)
            listed = {row[0] for row in source.execute("SELECT photo FROM jpegs")} if version >= 4 else set()
        except InputError as error:
            raise type(error)(f"{name} was not restored. {error}") from None
        except _DAMAGE as error:
            if is_disk_full(error):
                raise
            raise InputError(f"{name} was not restored. This backup is damaged, or is not from pokergrid.") from None
        yield Backup(games, jpegs, len(listed - jpegs.keys()))


def _unpack(stream: IO[bytes], unpacked: Path, folder: Path | None, progress: Progress) -> dict[str, LazyJpeg]:
    """Copies out the database, and returns the JPEGs that lie beside it."""
    is_bare, size = stream.read(len(SQLITE_HEADER)) == SQLITE_HEADER, stream.seek(0, io.SEEK_END)
    stream.seek(0)
    if is_bare:
        database = stream
        jpegs = {path.stem: LazyJpeg(path.read_bytes) for path in (folder.glob(f"{PHOTOS}/*.jpg") if folder else ())}
    else:
        archive = zipfile.ZipFile(stream)
        member = _database_member(archive)
        database, size, photos = archive.open(member), member.file_size, PurePosixPath(member.filename).parent / PHOTOS
        jpegs = {
            path.stem: LazyJpeg(partial(archive.read, each))
            for each in archive.infolist()
            if (path := PurePosixPath(each.filename)).parent == photos and each.file_size <= MAX_PHOTO_BYTES
        }
    with unpacked.open("wb") as copy:
        while block := database.read(2**20):
            copy.write(block)
            progress("Unpacking", copy.tell() / size)
    return jpegs


def _database_member(archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    members = archive.infolist()
    found = [each for each in members if PurePosixPath(each.filename).name in (MEMBER, FILE_NAME)]
    if len(found) != 1:
        raise InputError(
            "It holds several backups: unzip it, and choose one." if found else "It is not a pokergrid backup."
        )
    if any(each.filename == f"{found[0].filename}-wal" and each.file_size for each in members):
        raise InputError(IN_USE)
    packed, unpacked = sum(each.compress_size for each in members), sum(each.file_size for each in members)
    if unpacked > min(MAX_UNPACKED_BYTES, packed * MAX_PACKING_RATIO):
        raise TooLargeError("It is too large: it unpacks to more than 8 GB, or 200 times its own size.")
    return found[0]


def _check(games: Connection, jpegs: Mapping[str, LazyJpeg], progress: Progress) -> None:
    """Scores every game and reads every photo, which raises for any that is damaged."""
    ids = [row[0] for row in games.execute("SELECT id FROM games")]
    for done, game_id in enumerate(ids):
        progress("Checking games", done / len(ids))
        records.load(games, game_id).game.report.to_json()
    for event in events.list_events(games):
        scoreboard(games, event)
    for kind in games.registry:
        house_rules.list_rules(games, kind)
    for done, jpeg in enumerate(jpegs.values()):
        progress("Checking photos", done / len(jpegs))
        bytes(jpeg)
