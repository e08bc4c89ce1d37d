"""The phone's photos, which are kept in IndexedDB beside the database and pass through Python one at a time."""

import json
import secrets
import sqlite3
from collections.abc import Awaitable, Collection
from dataclasses import dataclass
from functools import partial
from typing import SupportsBytes

from pokergrid.webapp.phone.python.browser import Buffer, Storage
from pokergrid.webapp.phone.python.waiting import Waiter
from pokergrid.webapp.store.archive import Progress
from pokergrid.webapp.store.photos import LazyJpeg


@dataclass(frozen=True)
class BrowserJpeg:
    """A JPEG that the browser is still encoding. `key` is the same when the request is run again."""

    encoding: Awaitable[Buffer]
    waiter: Waiter
    key: object

    def __bytes__(self) -> bytes:
        return self.waiter.result(self.key, lambda: self.encoding).to_bytes()


class BrowserPhotos:
    """A `PhotoStore`. Its changes wait until the request has succeeded, when the bridge calls `store_changes`."""

    def __init__(self, waiter: Waiter) -> None:
        self._waiter = waiter
        self._added: dict[str, SupportsBytes] = {}
        self._removed: list[str] = []

    @property
    def _storage(self) -> Storage:
        return self._waiter.browser.storage

    def get(self, connection: sqlite3.Connection, photo_id: str) -> LazyJpeg | None:
        if not (key := _key(connection, photo_id)) or not self._storage.has(key):
            return None
        start = partial(self._storage.get, key)
        return LazyJpeg(lambda: self._waiter.result(key, start).to_bytes(), lambda: self._waiter.ask(key, start))

    def put(self, connection: sqlite3.Connection, photo_id: str, jpeg: SupportsBytes) -> None:
        self._added[key := f"photo {secrets.token_hex(8)}"] = jpeg
        connection.execute("INSERT OR REPLACE INTO jpegs (photo, browser_key) VALUES (?, ?)", (photo_id, key))

    def remove(self, connection: sqlite3.Connection, photo_ids: Collection[str]) -> None:
        """Leaves the database as it is, so that freeing space takes none."""
        self._removed += filter(None, (_key(connection, photo_id) for photo_id in photo_ids))

    def remove_unused(self, connection: sqlite3.Connection) -> None:
        """Removes the JPEGs that a change stored before it failed."""
        in_use = {row[0] for row in connection.execute("SELECT browser_key FROM jpegs")}
        self._removed += set(self._storage.keys()) - in_use

    async def store_changes(self, progress: Progress) -> None:
        if self._removed:
            await self._storage.remove(json.dumps(self._removed))
        for done, (key, jpeg) in enumerate(self._added.items()):
            if done:
                progress("Storing photos", done / len(self._added))
            await self._storage.put(key, await jpeg.encoding if isinstance(jpeg, BrowserJpeg) else bytes(jpeg))

    def forget_changes(self) -> None:
        self._added, self._removed = {}, []


def _key(connection: sqlite3.Connection, photo_id: str) -> str | None:
    row = connection.execute("SELECT browser_key FROM jpegs WHERE photo = ?", (photo_id,)).fetchone()
    return row[0] if row else None
