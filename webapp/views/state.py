"""What one running app shares between its requests."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Protocol

from flask import Flask, current_app

from pokergrid.webapp.core.reader import CardReader, LazyReader, Scan, TableReader
from pokergrid.webapp.exports.painter import Painter
from pokergrid.webapp.store import learnt_games
from pokergrid.webapp.store.database import Database

MAX_WAITING = 16


class BusyError(Exception):
    pass


class ReaderQueue:
    """Photos are read one at a time, which bounds memory and leaves a core for the pages."""

    def __init__(self) -> None:
        self._places = threading.Semaphore(MAX_WAITING + 1)
        self._reader = threading.Lock()

    @contextmanager
    def turn(self) -> Iterator[None]:
        if not self._places.acquire(blocking=False):
            raise BusyError("The card reader is busy with other photos. Try again in a moment.")
        try:
            with self._reader:
                yield
        finally:
            self._places.release()


class Host(Protocol):
    """Where the app runs, and how people are let in. Its templates under `host/` are added to pages."""

    painter: Painter
    name: str
    """What messages call the device that keeps the games."""

    def install(self, app: Flask) -> None:
        """Adds its checks and pages to the app, and sets the secret key."""

    def is_owner(self) -> bool:
        """Whether this request may restore backups and delete games for good."""

    def address_for_phones(self) -> str:
        """Returns the address at which other phones reach the app; "" if none can."""

    def status(self) -> str:
        """Returns a text that changes whenever its part of the home page does."""

    def report_progress(self, doing: str, share: float) -> None:
        """Shows how far long work has come, where that is possible."""


@dataclass(frozen=True)
class AppState:
    database: Database
    reader: LazyReader
    host: Host
    queue: ReaderQueue = field(default_factory=ReaderQueue)
    scans: dict[str, Scan] = field(default_factory=dict)
    tables: dict[str, TableReader] = field(default_factory=dict)
    """For each game that is being followed."""

    @contextmanager
    def reader_with_deck(self) -> Iterator[CardReader]:
        """Waits for a turn, then yields a reader that has learnt the family's deck.

        It has a connection of its own, so that no request holds the write lock while a photo is read.
        """
        with self.queue.turn():
            with self.database.reading() as connection:
                confirmed = learnt_games.confirmed_cards(connection)
                reader = self.reader().with_deck(confirmed, lambda photo: bytes(connection.jpeg(photo.id) or b""))
            yield reader


def app_state() -> AppState:
    return current_app.extensions["pokergrid"]
