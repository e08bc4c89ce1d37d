"""The laptop edition as a WSGI app."""

from pathlib import Path

from flask import Flask

from pokergrid.webapp.factory import build_app
from pokergrid.webapp.games import GAMES
from pokergrid.webapp.laptop.host import LaptopHost
from pokergrid.webapp.reader import native_reader
from pokergrid.webapp.store.database import Database


def create_app(folder: Path, key: str, host: str = "127.0.0.1", port: int = 0) -> Flask:
    """Returns the app that keeps its games in `folder` and lets in those who have `key`."""
    # Loaded now, so that the first photo does not wait for it.
    native_reader()
    return build_app(Database(folder, GAMES), native_reader, LaptopHost(key, host, port))
