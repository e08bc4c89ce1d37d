"""`pokergrid serve`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pokergrid.webapp.cli.shared import data_option

if TYPE_CHECKING:
    from flask import Flask

DEFAULT_PORT = 8025


def serve_command(create_app: Callable[[Path, str, str, int], "Flask"]) -> click.Command:
    @click.command()
    @click.option("--host", default="0.0.0.0", help="The address to listen on. [default: every interface]")
    @click.option(
        "--port", default=DEFAULT_PORT, type=click.IntRange(0, 65535), help="0 picks a free one. [default: 8025]"
    )
    @data_option
    @click.option("--key", help="The key that the link carries. [default: a random one, kept in the data folder]")
    @click.option("--browser/--no-browser", "open_browser", default=True, help="Open the app, if there is a desktop.")
    def serve(host: str, port: int, data: Path | None, key: str | None, open_browser: bool) -> None:
        """Serve the app to the phones on your home network."""
        from pokergrid.webapp.laptop.server import run

        run(create_app, host, port, data, key, open_browser)

    return serve
