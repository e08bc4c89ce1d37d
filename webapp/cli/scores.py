"""`score`, `parry` and `sheet`."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Any

import click

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.grid import ROTATIONS
from pokergrid.scoring.parry import ParryOptions, Variation
from pokergrid.scoring.parry_text import parse_game
from pokergrid.scoring.sudoku import Method, Options, Stealing
from pokergrid.webapp.cli.shared import (
    PATH,
    about,
    data_option,
    export_option,
    json_option,
    open_database,
    print_json,
    warn,
)
from pokergrid.webapp.cli.terminal import report_text, tables_text
from pokergrid.webapp.files import read_input
from pokergrid.webapp.inputs import assemble, load_file
from pokergrid.webapp.report import ParryReport
from pokergrid.webapp.sheets.description import blank_sheet, game_sheet
from pokergrid.webapp.sheets.export import save
from pokergrid.webapp.wording import GAME_TITLES, SWITCHES

Command = Callable[..., None]


def sudoku_options(command: Command) -> Command:
    """An option that is not given arrives as `None`, so that a stored one can stand."""
    command = click.option("--stealing", type=click.Choice([*map(str, Stealing)]), help="[default: off]")(command)
    command = click.option("--method", type=click.Choice([*map(str, Method)]), help="[default: points]")(command)
    for switch, (_, explanation) in reversed(SWITCHES.items()):
        flag = switch.replace("_", "-")
        command = click.option(f"--{flag}/--no-{flag}", default=None, help=explanation)(command)
    return command


def parry_options(command: Command) -> Command:
    command = click.option("--variation", type=click.Choice([*map(str, Variation)]), help="A Poker Parry variation.")(
        command
    )
    return click.option("--standard", is_flag=True, help="Poker Parry in the standard order, not straight-high.")(
        command
    )


def _given(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


@click.command()
@click.argument("grids", nargs=-1, required=True, metavar="GRID [GRID]")
@sudoku_options
@click.option("--name", "names", multiple=True, help="A player's name; once for each grid.")
@click.option(
    "--rotate", multiple=True, type=click.Choice([*map(str, ROTATIONS)]), help="Clockwise; once for each grid."
)
@json_option
@export_option
@click.option("--save", "keep", is_flag=True, help="Also keep the game in the history.")
@data_option
def score(
    grids: tuple[str, ...],
    names: tuple[str, ...],
    rotate: tuple[str, ...],
    as_json: bool,
    export: Path | None,
    keep: bool,
    data: Path | None,
    **options: Any,
) -> None:
    """Score Sudoku Poker. A GRID is a photo, a text or CSV file, one of our exports, or - for standard input."""
    if len(grids) > 2:
        raise InputError(f"A game has one grid or two, not {len(grids)}.")
    loaded = []
    for name in grids:
        with about(name):
            loaded.append(load_file(read_input(name), name, keep_photo=keep))
    game = assemble(loaded, _given(options), names, list(map(int, rotate)))
    warn(warning for file in loaded for warning in file.warnings)
    if game.report.unsure_count:
        warn(advice for shot in game.shots for advice in shot.reading.advice)
    played = next((file.played for file in loaded if file.played), datetime.now())
    if export:
        warn(save(game_sheet(game.report, played), export))
    if keep:
        from pokergrid.webapp.store import games

        with open_database(data) as database, database.writing() as connection:
            games.create(connection, game, played=played)
        click.echo(f"Saved in {database.path.parent}", err=True)
    if as_json:
        print_json(game.report.to_json())
    else:
        click.echo(report_text(game.report))


@click.command()
@click.argument("moves")
@parry_options
@json_option
@export_option
def parry(moves: str, standard: bool, variation: str | None, as_json: bool, export: Path | None) -> None:
    """Score Poker Parry from a file with a hand a line, such as "Ben: KH KD beats 9H 9S"."""
    options = ParryOptions(standard, Variation(variation) if variation else None)
    with about(moves):
        report = ParryReport(parse_game(read_input(moves), options), is_final=True)
    described = game_sheet(report, datetime.now())
    if export:
        warn(save(described, export))
    if as_json:
        print_json(report.to_json())
    else:
        click.echo("\n".join([tables_text(described.tables[:-1]), "", report.headline, *report.notes]))


@click.command()
@click.argument("file", type=PATH)
@click.option("--game", type=click.Choice([*GAME_TITLES]), default="sudoku", show_default=True)
@sudoku_options
@parry_options
def sheet(file: Path, game: str, standard: bool, variation: str | None, **options: Any) -> None:
    """Write a blank score sheet: a .pdf to print, or an .xlsx that does the sums."""
    if (game == "parry" and _given(options)) or (game == "sudoku" and (standard or variation)):
        raise InputError(f"One of those variations is not from {GAME_TITLES[game]}. Choose the game with --game.")
    chosen = (
        ParryOptions(standard, Variation(variation) if variation else None)
        if game == "parry"
        else Options(**_given(options))
    )
    warn(save(blank_sheet(chosen), file))
