"""The connection that every part of the store is given."""

import sqlite3

from pokergrid.webapp.core.game import Registry
from pokergrid.webapp.store.photos import LazyJpeg, PhotosInDatabase, PhotoStore


class Connection(sqlite3.Connection):
    registry: Registry
    """The kinds of game that may be stored."""
    photos: PhotoStore = PhotosInDatabase()

    def jpeg(self, photo_id: str) -> LazyJpeg | None:
        """Returns a photo's JPEG, or `None` if it was removed."""
        return self.photos.get(self, photo_id)
