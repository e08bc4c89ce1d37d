"""Bytes as text, and people's text as it is quoted in messages."""

from typing import NamedTuple

from pokergrid.scoring.errors import CardTextError, TooLargeError
from pokergrid.scoring.limits import MAX_TEXT_BYTES, TEXT_TOO_LARGE

_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
_DOS_END_OF_FILE = b"\x1a"


class FileType(NamedTuple):
    encoding: str | None
    """`None` for a binary file."""
    media_type: str | None


def identify(data: bytes) -> FileType:
    # Only files need it, and it would double the time that importing `scoring` takes.
    import chardet

    found = chardet.detect(data.removesuffix(_DOS_END_OF_FILE), max_bytes=MAX_TEXT_BYTES, include_encodings=_ENCODINGS)
    return FileType(found["encoding"], found["mime_type"])


def decode(data: str | bytes) -> str:
    """Returns the text of a UTF-8, UTF-16 or Windows-1252 file. Raises `InputError` if it is binary or too large."""
    if len(data) > MAX_TEXT_BYTES:
        raise TooLargeError(TEXT_TOO_LARGE)
    if isinstance(data, str):
        return data
    if not (encoding := identify(data).encoding):
        raise CardTextError("This file is not text. Save it as plain text or CSV and try again.")
    return data.decode(encoding, "replace")


def quoted(text: str) -> str:
    """Returns the start of a text in quotes, on one line."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:30])
    return f'"{shown}…"' if len(text) > 30 else f'"{shown}"'
