"""Reads and writes the files that a command names."""

import os
import secrets
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from pokergrid.scoring.errors import InputError, TooLargeError
from pokergrid.scoring.limits import MAX_PHOTO_BYTES, MB


def read_input(name: str) -> bytes:
    """Returns the bytes of a file, or of standard input for `-`. Raises `InputError` if that fails."""
    try:
        if name == "-":
            data = sys.stdin.buffer.read(MAX_PHOTO_BYTES + 1)
        elif Path(name).stat().st_size > MAX_PHOTO_BYTES:
            data = None
        else:
            with Path(name).open("rb") as stream:
                data = stream.read(MAX_PHOTO_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read this file: {error.strerror}.") from None
    if data is None or len(data) > MAX_PHOTO_BYTES:
        raise TooLargeError(f"This file is larger than the limit of {MAX_PHOTO_BYTES // MB} MB.")
    return data


def check_not_input(output: Path | None, inputs: Iterable[str | Path]) -> None:
    """Raises `InputError` if writing `output` would replace one of the inputs, under any name."""
    for name in inputs:
        with suppress(OSError):
            if output and os.path.samestat(output.stat(), os.fstat(0) if name == "-" else Path(name).stat()):
                raise InputError(f"{output} is also read by this command. Choose another name, so that it is kept.")


@contextmanager
def replacing(path: Path, mode: int = 0o666) -> Iterator[IO[bytes]]:
    """Yields a stream that replaces the file when it closes. On any failure the old file is left as it was."""
    partial = path.parent / f".pokergrid-{secrets.token_hex(4)}.part"
    try:
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError(0, "The file is read-only")
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        partial.replace(path)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            partial.unlink()
