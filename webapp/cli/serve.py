"""`serve`."""

from pathlib import Path

import click

from pokergrid.webapp.cli.shared import data_option

DEFAULT_PORT = 8025


@click.command()
@click.option("--host", default="0.0.0.0", help="The address to listen on. [default: every interface]")
@click.option(
    "--port", default=DEFAULT_PORT, type=click.IntRange(0, 65535), show_default=True, help="0 picks a free one."
)
@data_option
@click.option("--key", help="The key that the link carries. [default: a random one, kept in the data folder]")
@click.option("--browser/--no-browser", default=True, help="Open the app, if there is a desktop. [default: on]")
def serve(host: str, port: int, data: Path | None, key: str | None, browser: bool) -> None:
    """Serve the app to the phones on your home network."""
    from pokergrid.webapp.server import run

    run(host, port, data, key, browser)
