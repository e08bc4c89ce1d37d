"""The laptop edition as a WSGI app."""

from pathlib import Path

from flask import Flask

from pokergrid.webapp.factory import build_app
from pokergrid.webapp.games import GAMES
from pokergrid.webapp.laptop.host import LaptopHost
from pokergrid.webapp.store.database import Database
from pokergrid.webapp.vision_reader import VisionReader


def create_app(folder: Path, key: str, host: str = "127.0.0.1", port: int = 0) -> Flask:
    """Returns the app that keeps its games in `folder` and lets in those who have `key`."""
    return build_app(Database(folder, GAMES), VisionReader(), LaptopHost(key, host, port))
