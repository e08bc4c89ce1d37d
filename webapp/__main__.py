"""The `pokergrid` command."""

from pathlib import Path
from typing import TYPE_CHECKING

from pokergrid.webapp.cli import run
from pokergrid.webapp.games import GAMES
from pokergrid.webapp.laptop.command import serve_command
from pokergrid.webapp.reader import native_reader

if TYPE_CHECKING:
    from flask import Flask


def _create_app(folder: Path, key: str, host: str, port: int) -> "Flask":
    from pokergrid.webapp.app import create_app

    return create_app(folder, key, host, port)


def main(arguments: list[str] | None = None) -> int:
    return run(arguments, GAMES, native_reader, serve_command(_create_app))


if __name__ == "__main__":
    raise SystemExit(main())
