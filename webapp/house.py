"""What one running app shares between its requests."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from pokergrid.vision.learning import LearntDeck
from pokergrid.webapp.family_deck import FamilyDeck
from pokergrid.webapp.store.database import Database

MOST_WAITING = 16


class BusyError(Exception):
    pass


class ReaderQueue:
    """Photos are read one at a time, which bounds memory and leaves a core for the pages."""

    def __init__(self) -> None:
        self._places = threading.Semaphore(MOST_WAITING + 1)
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


@dataclass(frozen=True)
class House:
    database: Database
    key: str
    host: str
    port: int
    reader: ReaderQueue = field(default_factory=ReaderQueue)
    deck: FamilyDeck = field(default_factory=FamilyDeck)
    phones: set[str] = field(default_factory=set)
    """The addresses of those that have joined since the app started."""

    @contextmanager
    def reader_with_deck(self) -> Iterator[LearntDeck | None]:
        with self.reader.turn():
            yield self.deck.current(self.database)
