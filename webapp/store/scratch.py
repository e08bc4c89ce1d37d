"""Temporary folders for backups. One that a killed process left behind is cleared by the next."""

import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

PREFIX, LOCK = ".pokergrid-scratch-", "in-use.lock"
SECONDS_TO_LOCK = 60
"""A newer folder with nothing else in it may be about to take its lock."""


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Holds a lock that ends with its process, on any system. Raises `sqlite3.OperationalError` if it is taken."""
    with closing(sqlite3.connect(folder / LOCK, timeout=0, isolation_level=None, check_same_thread=False)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    clear_abandoned(parent)
    # Once the lock is let go, another process may be clearing it too.
    with tempfile.TemporaryDirectory("", PREFIX, parent, ignore_cleanup_errors=True) as folder, _locked(Path(folder)):
        yield Path(folder)


def clear_abandoned(parent: Path | None = None) -> None:
    folders: list[Path] = []
    # On a full disk there is no folder for temporary files.
    with suppress(OSError):
        folders += Path(parent or tempfile.gettempdir()).glob(f"{PREFIX}*")
    for folder in folders:
        with suppress(OSError, sqlite3.Error):
            has_files = any(not path.name.startswith(LOCK) for path in folder.iterdir())
            if not folder.is_symlink() and (has_files or folder.stat().st_mtime < time.time() - SECONDS_TO_LOCK):
                with _locked(folder):
                    pass
                shutil.rmtree(folder)
