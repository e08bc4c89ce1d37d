"""The phone's database, which holds only the names of photos. The worker stores their bytes beside it."""

import secrets
from collections.abc import Iterable, Sequence

import browser

from pokergrid.webapp.phone.needs import Needs
from pokergrid.webapp.store.database import SHORTEST_JPEG, Database

PREFIX = b"photo "


def new_photo_name() -> str:
    return PREFIX.decode() + secrets.token_hex(8)


class PhoneDatabase(Database):
    # The worker stores the file after each request, so no change may be left in a log.
    JOURNAL_MODE = "DELETE"

    def photo_bytes(self, stored: Sequence[bytes]) -> Iterable[bytes]:
        if absent := [name.decode() for name in stored if name and not browser.hasPhoto(name.decode())]:
            raise Needs("photos", absent)
        return (name and browser.photo(name.decode()).to_bytes() for name in stored)

    def photo_names(self) -> list[str]:
        """Returns the names of all photos in use, after handing to the worker any that a restore brought in."""
        with self.writing() as connection:
            restored = connection.execute(
                "SELECT rowid FROM photos WHERE length(jpeg) >= ?", (SHORTEST_JPEG,)
            ).fetchall()
            for (row,) in restored:
                (jpeg,) = connection.execute("SELECT jpeg FROM photos WHERE rowid = ?", (row,)).fetchone()
                browser.addPhoto(name := new_photo_name(), jpeg)
                connection.execute("UPDATE photos SET jpeg = ? WHERE rowid = ?", (name.encode(), row))
            names = [row[0].decode() for row in connection.execute("SELECT jpeg FROM photos WHERE length(jpeg)")]
        if restored:
            self._held_open.execute("VACUUM")
        return names
