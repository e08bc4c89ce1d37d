"""What several commands share."""

import json
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, closing
from pathlib import Path
from typing import Any, NamedTuple

import click

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.text_lines import at_place
from pokergrid.webapp.core.data_folder import data_folder
from pokergrid.webapp.core.game import Chosen, Game, Registry, Variation
from pokergrid.webapp.core.reader import LazyReader
from pokergrid.webapp.store.database import Database

PATH = click.Path(path_type=Path)
data_option = click.option("--data", type=PATH, metavar="DIR", help="Where games are kept. [default: your data folder]")
date_option = click.option(
    "--date", "day", type=click.DateTime(["%Y-%m-%d"]), metavar="DAY", help="The day of the game, like 2026-11-24."
)
save_option = click.option("--save", "keep", is_flag=True, help="Also keep the game in the history.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
export_option = click.option(
    "--export", type=PATH, metavar="FILE", help="Also write a sheet; the extension picks the format."
)


def print_json(value: object) -> None:
    click.echo(json.dumps(value))


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        click.echo(f"pokergrid: warning: {warning}", err=True)


def naming_file(file: str | Path) -> AbstractContextManager[None]:
    """Returns a context that puts the file's name in front of any `InputError`."""
    return at_place("standard input" if file == "-" else str(file))


class Context(NamedTuple):
    """What every command is given, by `click.pass_obj`."""

    registry: Registry
    reader: LazyReader

    def open_database(self, data: Path | None) -> "closing[Database]":
        return closing(Database(data_folder(data), self.registry))


def variation_flags(variations: Sequence[Variation]) -> Callable[[Any], Any]:
    """Returns a decorator that adds a flag for each variation. One that is not given arrives as `None`."""

    def decorate(command: Any) -> Any:
        for each in reversed(variations):
            flag, choices = each.name.replace("_", "-"), [str(choice) for choice in each.choices if choice]
            if each.own:
                command = click.option(f"--{flag}", metavar="TEXT", help=f"{', '.join(choices)}; or: {each.own[1]}")(
                    command
                )
            elif choices:
                command = click.option(f"--{flag}", type=click.Choice(choices), help=f"{each.title}.")(command)
            else:
                command = click.option(f"--{flag}/--no-{flag}", default=None, help=each.explanation)(command)
        return command

    return decorate


def given(flags: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in flags.items() if value is not None}


def options_from(flags: dict[str, Any], game_type: type[Game]) -> Chosen:
    """Returns the variations that were given. Raises `InputError` if a flag of another game is given."""
    if foreign := sorted(set(given(flags)) - {variation.name for variation in game_type.variations}):
        raise InputError(
            f"{game_type.title} has no variation {foreign[0].replace('_', '-')}. Choose the game with --game."
        )
    return given(flags)
