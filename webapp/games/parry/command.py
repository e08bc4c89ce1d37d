"""`pokergrid parry`."""

from datetime import datetime
from pathlib import Path
from typing import Any

import click

from pokergrid.scoring.parry import ParryOptions
from pokergrid.scoring.parry_text import parse_game
from pokergrid.webapp.cli import shared
from pokergrid.webapp.cli.terminal import tables_text
from pokergrid.webapp.exports.formats import save
from pokergrid.webapp.files import read_input
from pokergrid.webapp.games.parry.game import ParryGame
from pokergrid.webapp.games.parry.options import VARIATIONS
from pokergrid.webapp.games.parry.sheet import game_sheet, hand_tables


def commands() -> list[click.Command]:
    return [parry]


@click.command()
@click.argument("moves")
@shared.variation_flags(VARIATIONS)
@shared.json_option
@shared.export_option
def parry(moves: str, as_json: bool, export: Path | None, **flags: Any) -> None:
    """Score Poker Parry from a file with a hand a line, such as "Ben: KH KD beats 9H 9S"."""
    options = ParryOptions(**shared.given(flags))
    with shared.naming_file(moves):
        table = parse_game(read_input(moves), options)
    game = ParryGame(table.names, options, table.moves, finished=True)
    if export:
        shared.warn(save(game_sheet(game, datetime.now()), export))
    if as_json:
        shared.print_json(game.report.to_json())
    else:
        click.echo("\n".join([tables_text(hand_tables(game.report)), "", game.report.headline, *game.report.notes]))
