"""Makes backups, and merges them in. A restore only adds: it takes away no game, no version of one and no photo."""

import hashlib
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pokergrid.webapp.core.game import Registry
from pokergrid.webapp.core.wording import counted, listed
from pokergrid.webapp.store import events, games, house_rules, records, schema
from pokergrid.webapp.store.archive import Backup, Progress, copy_of_games, jpegs_inside, no_progress, zip_chunks
from pokergrid.webapp.store.database import Database, connect_to_read
from pokergrid.webapp.store.records import Connection

Chunks = Generator[bytes, None, None]


@dataclass
class Restored:
    added: int = 0
    updated: int = 0
    kept: int = 0
    both: list[str] = field(default_factory=list)
    """The players and date of each game that had changed on both sides."""
    photos: int = 0
    """How many came back to games that were here."""
    absent_photos: int = 0
    events: int = 0

    def __str__(self) -> str:
        told = [f"Added {counted(self.added, 'game')}, updated {self.updated}, and left {self.kept} as they were."]
        if self.events:
            told.append(
                "Added 1 match or club night." if self.events == 1 else f"Added {self.events} matches and club nights."
            )
        if self.photos:
            told.append(f"Brought back {counted(self.photos, 'photo')}.")
        if self.both:
            told.append(
                f"{counted(len(self.both), 'game')} had changed both here and in the backup "
                f"({'; '.join(self.both[:5])}). Yours stays as it is, and the backup's version is in the bin."
            )
        if self.absent_photos:
            told.append(
                f"This file came without {counted(self.absent_photos, 'photo')}. "
                "To get them, restore the whole zip file, or zip its folder again."
            )
        return " ".join(told)


def backup_chunks(database: Database, only: str | None = None, progress: Progress = no_progress) -> Chunks:
    """Yields a backup file of every game, or of just one."""
    with database.reading() as connection, copy_of_games(connection) as copy:
        if only:
            copy.execute("DELETE FROM games WHERE id != ?", (only,))
            for table in ("events", "players", "house_rules", "answers"):
                copy.execute(f"DELETE FROM {table}")
            copy.execute("VACUUM")
        ids = [row[0] for row in copy.execute("SELECT id FROM photos")]
        yield from zip_chunks(Backup(copy, {each: jpeg for each in ids if (jpeg := connection.jpeg(each))}), progress)


def file_backup_chunks(path: Path, registry: Registry, scratch: Path) -> Chunks:
    """Yields a backup file of a database of any format, writing only in `scratch`, so that its own disk may be full."""
    with closing(connect_to_read(path, registry)) as connection:
        connection.execute("BEGIN")
        with copy_of_games(connection, scratch) as copy:
            yield from zip_chunks(Backup(copy, jpegs_inside(connection)))


def count_games(path: Path) -> int | None:
    """Returns how many games the database at `path` holds; `None` if there is no database yet."""
    if not path.is_file():
        return None
    with closing(connect_to_read(path, {})) as connection:
        return (
            connection.execute("SELECT count(*) FROM games").fetchone()[0] if schema.check_version(connection) else None
        )


class _Version(NamedTuple):
    changes: list[tuple[object, ...]]
    contents: tuple[object, ...]
    binned: bool
    is_paired: bool
    """Whether it is part of an event."""

    def follows(self, earlier: "_Version") -> bool:
        """Whether this is the other version, or that with further changes."""
        count = len(earlier.changes)
        # Two devices that pair one round each make its games, at different times.
        is_same_start = not (self.changes or earlier.changes) and self.is_paired
        return (
            self == earlier or is_same_start or (len(self.changes) > count and self.changes[:count] == earlier.changes)
        )


def _version(connection: Connection, game_id: str) -> _Version | None:
    row = connection.execute(
        "SELECT binned, event, state, label, note, played FROM games WHERE id = ?", (game_id,)
    ).fetchone()
    changes = connection.execute("SELECT at, id FROM changes WHERE game = ? ORDER BY revision", (game_id,))
    return _Version(list(map(tuple, changes)), row[2:], bool(row[0]), bool(row[1])) if row else None


def restore(target: Connection, backup: Backup, progress: Progress = no_progress) -> Restored:
    """Merges a backup into the games, and returns what that did."""
    restored, known_photos = Restored(absent_photos=backup.absent_photos), _photo_ids(target)
    ids = [row[0] for row in backup.games.execute("SELECT id FROM games ORDER BY rowid")]
    for table in ("players", "answers"):
        for row in backup.games.execute(f"SELECT * FROM {table}"):
            target.execute(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(row))})", tuple(row))
    for kind in target.registry:
        for name, game in house_rules.list_rules(backup.games, kind).items():
            house_rules.keep(target, name, game)
    for done, game_id in enumerate(ids):
        progress("Adding games", done / len(ids))
        _merge_game(backup.games, target, game_id, restored)
    restored.events = events.merge(backup.games, target)
    for photo_id in sorted(_photo_ids(target) & backup.jpegs.keys()):
        if not target.jpeg(photo_id):
            target.photos.put(target, photo_id, backup.jpegs[photo_id])
            restored.photos += photo_id in known_photos
    return restored


def _photo_ids(connection: Connection) -> set[str]:
    return {row[0] for row in connection.execute("SELECT id FROM photos")}


def _merge_game(source: Connection, target: Connection, game_id: str, restored: Restored) -> None:
    ours, theirs = _version(target, game_id), _version(source, game_id)
    assert theirs
    copy_id = hashlib.sha256(repr((game_id, *theirs[:3])).encode()).hexdigest()[:12]
    if not ours:
        _copy(source, target, game_id, game_id)
        restored.added += 1
    elif not ours.follows(theirs) and theirs.follows(ours) and (ours.binned or not theirs.binned):
        _copy(source, target, game_id, game_id)
        restored.updated += 1
    elif (
        ours.follows(theirs) or _version(target, copy_id) or (theirs.follows(ours) and theirs.contents == ours.contents)
    ):
        restored.kept += 1
    else:
        # In the bin it is safe but does not count, so the standings never have one game twice.
        _copy(source, target, game_id, copy_id)
        games.set_binned(target, copy_id, True, "Kept from a backup, because this game had changed here too")
        record = records.load(target, game_id)
        restored.both.append(f"{listed(record.game.names)}, {record.played.date()}")


def _copy(source: Connection, target: Connection, game_id: str, new_id: str) -> None:
    """Copies a game with its changes and readings, over any earlier version that has the new id."""
    revision = games.revision_of(target, new_id)
    target.execute("DELETE FROM changes WHERE game = ?", (new_id,))
    for table, key in (("games", "id"), ("changes", "game"), ("photos", "game"), ("learnt_games", "game")):
        for row in source.execute(f"SELECT * FROM {table} WHERE {key} = ?", (game_id,)):
            values = {**dict(row), key: new_id}
            columns, marks = ", ".join(values), ", ".join("?" * len(values))
            statement = f"INSERT OR IGNORE INTO {table} ({columns}) VALUES ({marks})"
            if table == "games" and revision:
                # Phones notice a change by the revision, so it must never stand still or go back.
                values["revision"] = max(values["revision"], revision + 1)
                statement = f"UPDATE games SET ({columns}) = ({marks}) WHERE id = ?1"
            target.execute(statement, list(values.values()))
    records.index(target, records.load(target, new_id))
