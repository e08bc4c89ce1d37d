"""Makes backups."""

from collections.abc import Generator
from contextlib import closing
from pathlib import Path

from pokergrid.webapp.core.game import Registry
from pokergrid.webapp.store import schema
from pokergrid.webapp.store.archive import Backup, Progress, copy_of_games, jpegs_inside, no_progress, zip_chunks
from pokergrid.webapp.store.connection import Connection
from pokergrid.webapp.store.database import Database, connect_to_read

Chunks = Generator[bytes, None, None]


def _leave_out_blank_games(source: Connection, copy: Connection) -> None:
    blank = source.execute("SELECT id FROM games EXCEPT SELECT game FROM summaries")
    # A database that was itself unpacked from a backup has no summaries yet.
    if source.execute("SELECT version FROM index_version").fetchone()[0]:
        copy.executemany("DELETE FROM games WHERE id = ?", map(tuple, blank))


def backup_chunks(database: Database, only: str | None = None, progress: Progress = no_progress) -> Chunks:
    """Yields a backup file of every game, or of just one."""
    with database.reading() as connection, copy_of_games(connection) as copy:
        _leave_out_blank_games(connection, copy)
        if only:
            copy.execute("DELETE FROM games WHERE id != ?", (only,))
            seated = "SELECT json_extract(value, '$.id') FROM games, json_each(state, '$.players')"
            for table in ("events", "house_rules", "answers", f"players WHERE id NOT IN ({seated})"):
                copy.execute(f"DELETE FROM {table}")
            copy.execute("VACUUM")
        ids = [row[0] for row in copy.execute("SELECT id FROM photos")]
        yield from zip_chunks(Backup(copy, {each: jpeg for each in ids if (jpeg := connection.jpeg(each))}), progress)


def file_backup_chunks(path: Path, registry: Registry, scratch: Path) -> Chunks:
    """Yields a backup file of a database of any format, writing only in `scratch`, so that its own disk may be full."""
    with closing(connect_to_read(path, registry)) as connection:
        connection.execute("BEGIN")
        with copy_of_games(connection, scratch) as copy:
            _leave_out_blank_games(connection, copy)
            yield from zip_chunks(Backup(copy, jpegs_inside(connection)))


def count_games(path: Path) -> int | None:
    """Returns how many games the database at `path` holds; `None` if there is no database yet."""
    if not path.is_file():
        return None
    with closing(connect_to_read(path, {})) as connection:
        if not schema.check_version(connection):
            return None
        is_indexed = connection.execute("SELECT version FROM index_version").fetchone()[0]
        return connection.execute(f"SELECT count(*) FROM {'summaries' if is_indexed else 'games'}").fetchone()[0]
