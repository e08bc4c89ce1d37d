"""How a view gets something that the browser gives only later, since a WSGI call cannot wait.

The view is stopped, which undoes its transaction. The bridge waits, and then runs the request again. These errors
are no `Exception`, so that nothing in the app handles them.
"""

from collections.abc import Awaitable, Callable, Hashable
from typing import Any, TypeVar

from pokergrid.webapp.core.reader import KEPT_SIDE
from pokergrid.webapp.phone.python.browser import Browser

Result = TypeVar("Result")

PARTS = {"reportlab": "exports", "segno": "exports", "xlsxwriter": "exports"}
"""The packages that arrive after the first page, and the part of the download that has each."""


class NotReady(BaseException):
    pass


class BrowserRefused(BaseException):
    """The worker has a message of its own for the player."""


class PartMissing(BaseException):
    def __init__(self, part: str) -> None:
        self.part = part


class Waiter:
    """What one request has asked the browser for."""

    browser: Browser

    def __init__(self) -> None:
        self._pending: dict[Hashable, Awaitable[Any]] = {}
        self._results: dict[Hashable, Any] = {}

    def ask(self, key: Hashable, start: Callable[[], Awaitable[object]]) -> None:
        """Starts to get something, unless that has been done."""
        if key not in self._results and key not in self._pending:
            self._pending[key] = start()

    def result(self, key: Hashable, start: Callable[[], Awaitable[Result]]) -> Result:
        """Returns what `start` gives, or raises `NotReady` after starting it."""
        self.ask(key, start)
        if key not in self._results:
            raise NotReady
        return self._results[key]

    async def wait(self) -> None:
        for key in list(self._pending):
            self._results[key] = await self._pending.pop(key)

    def forget_results(self) -> None:
        self._results.clear()

    def forget(self) -> None:
        self._pending.clear()
        self._results.clear()


class PartFinder:
    """An import hook that raises `PartMissing` for a package whose part has not been unpacked yet."""

    def __init__(self) -> None:
        self.unpacked: set[str] = set()

    def find_spec(self, name: str, *_: object) -> None:
        if name in PARTS and PARTS[name] not in self.unpacked:
            raise PartMissing(PARTS[name])


def picture_key(content: bytes, long_side: int = KEPT_SIDE) -> Hashable:
    return "picture", long_side, len(content), hash(content)
