"""The `pokergrid` command."""

from pokergrid.webapp.cli import run
from pokergrid.webapp.deferred import deferred
from pokergrid.webapp.games import GAMES
from pokergrid.webapp.laptop.command import serve_command
from pokergrid.webapp.reader import lazy_reader


def main(arguments: list[str] | None = None) -> int:
    return run(arguments, GAMES, lazy_reader(), serve_command(deferred("app:create_app")))


if __name__ == "__main__":
    raise SystemExit(main())
