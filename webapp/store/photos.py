"""Where the JPEGs of games' photos are kept."""

import sqlite3
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Protocol, SupportsBytes


@dataclass(frozen=True)
class LazyJpeg:
    """A JPEG that is read only when its bytes are wanted, so that many can be passed round."""

    read: Callable[[], bytes]
    prefetch: Callable[[], object] = bool
    """Called one chunk of a response ahead of `read`, for a store that cannot answer at once."""

    def __bytes__(self) -> bytes:
        return self.read()


class PhotoStore(Protocol):
    """Its changes are kept or undone with the connection's transaction."""

    def get(self, connection: sqlite3.Connection, photo_id: str) -> LazyJpeg | None:
        """Returns a photo's JPEG, or `None` if it was removed."""

    def put(self, connection: sqlite3.Connection, photo_id: str, jpeg: SupportsBytes) -> None: ...

    def remove(self, connection: sqlite3.Connection, photo_ids: Collection[str]) -> None: ...


def jpeg_in_row(connection: sqlite3.Connection, table: str, row: int) -> LazyJpeg:
    return LazyJpeg(lambda: connection.execute(f"SELECT jpeg FROM {table} WHERE rowid = ?", (row,)).fetchone()[0])


class PhotosInDatabase:
    def get(self, connection: sqlite3.Connection, photo_id: str) -> LazyJpeg | None:
        row = connection.execute("SELECT rowid FROM jpegs WHERE photo = ? AND length(jpeg)", (photo_id,)).fetchone()
        return jpeg_in_row(connection, "jpegs", row[0]) if row else None

    def put(self, connection: sqlite3.Connection, photo_id: str, jpeg: SupportsBytes) -> None:
        connection.execute("INSERT OR REPLACE INTO jpegs (photo, jpeg) VALUES (?, ?)", (photo_id, bytes(jpeg)))

    def remove(self, connection: sqlite3.Connection, photo_ids: Collection[str]) -> None:
        connection.executemany("DELETE FROM jpegs WHERE photo = ?", [(photo_id,) for photo_id in photo_ids])
