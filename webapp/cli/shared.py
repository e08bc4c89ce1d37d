"""Options and habits that several commands share."""

import json
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pokergrid.scoring.errors import InputError

if TYPE_CHECKING:
    from pokergrid.webapp.store.database import Database

PATH = click.Path(path_type=Path)
data_option = click.option("--data", type=PATH, metavar="DIR", help="Where games are kept. [default: your data folder]")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
export_option = click.option(
    "--export", type=PATH, metavar="FILE", help="Also write a sheet; the extension picks the format."
)


def print_json(value: object) -> None:
    click.echo(json.dumps(value))


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        click.echo(f"pokergrid: warning: {warning}", err=True)


@contextmanager
def about(file: str | Path) -> Iterator[None]:
    """Names the file in any complaint about it."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{'standard input' if file == '-' else file}: {error}") from None


def open_database(data: Path | None) -> "closing[Database]":
    from pokergrid.webapp.store.database import Database, data_folder

    return closing(Database(data_folder(data)))
