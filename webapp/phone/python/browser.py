"""What the worker gives Python. `web/worker.js` implements it. Pictures are passed as their address in memory."""

from collections.abc import Awaitable, Iterable, Sequence
from typing import Any, Protocol


class Buffer(Protocol):
    def to_bytes(self) -> bytes: ...


class Picture(Protocol):
    """A photo, upright and reduced. It has no width if the browser cannot open the file."""

    width: int
    height: int
    fullWidth: int
    fullHeight: int
    jpeg: Awaitable[Buffer] | None
    """The copy to keep, if that is being made too."""
    preview: "Picture | None"
    """For an upload, the small copy that the detector has been given."""


class PaintedText(Protocol):
    width: int
    rgb: Buffer


class Upload(Protocol):
    field: str
    name: str
    path: str
    """A file that reads from the browser's own copy."""
    picture: Awaitable[Picture] | None
    """For a photo, which the browser has begun to decode."""


class Request(Protocol):
    """One request from a page, and the way back for its answer."""

    method: str
    path: str
    query: str
    headers: Iterable[Sequence[str]]
    body: Buffer
    upload: Upload | None

    def progress(self, doing: str, share: float) -> None: ...
    def begin(self, status: int, headers_json: str) -> None: ...
    def write(self, chunk: bytes) -> Awaitable[None]: ...


class Storage(Protocol):
    cookies: str
    """As JSON."""

    def keys(self) -> Iterable[str]: ...
    def has(self, key: str) -> bool: ...
    def get(self, key: str) -> Awaitable[Buffer]: ...
    def put(self, key: str, jpeg: bytes | Buffer) -> Awaitable[None]: ...
    def remove(self, keys_json: str) -> Awaitable[None]: ...
    def save(self, cookies: str) -> Awaitable[None]:
        """Stores the cookies, and the database file if it has changed."""

    def rollBack(self) -> None:
        """Puts the database file back as it was last stored."""


class Browser(Protocol):
    storage: Storage
    canWait: bool
    """Whether `runNetwork` returns the outputs themselves, and not a promise of them."""

    def addPart(self, part: str) -> Awaitable[None]: ...
    def decode(self, content: bytes, long_side: int) -> Awaitable[Picture]: ...

    def copy(self, picture: Picture, address: int) -> None: ...

    def halve(self, *numbers: int) -> None: ...

    def encode(self, address: int, width: int, height: int, scale: float) -> Awaitable[Buffer]: ...
    def warp(self, *numbers: float) -> None: ...
    def average(self, *pictures: int) -> None: ...
    def runNetwork(self, name: str, address: int, item_size: int, *shape: int) -> Any: ...
    def paintText(self, text: str, font: str, ink: str, paper: str, ascent: int, height: int) -> PaintedText: ...
    def paintPdf(self, pdf: bytes) -> Awaitable[Buffer]: ...
