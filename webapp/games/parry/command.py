"""`pokergrid parry`."""

from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

import click

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.parry import ParryOptions
from pokergrid.webapp.cli import shared
from pokergrid.webapp.cli.terminal import tables_text
from pokergrid.webapp.core.files import check_not_input, read_input
from pokergrid.webapp.core.sheet import Occasion
from pokergrid.webapp.exports.formats import save
from pokergrid.webapp.games.parry.options import VARIATIONS
from pokergrid.webapp.games.parry.read_back import read_game
from pokergrid.webapp.games.parry.sheet import hand_tables
from pokergrid.webapp.imports.opening import open_document


@click.command()
@click.argument("moves")
@shared.variation_flags(VARIATIONS)
@shared.json_option
@shared.export_option
@shared.date_option
def parry(moves: str, as_json: bool, export: Path | None, day: datetime | None, **flags: Any) -> None:
    """Score Poker Parry from one of our exports, or a file with a hand a line, such as "Ben: KH KD beats 9H 9S"."""
    ParryOptions(**shared.given(flags))
    check_not_input(export, [moves])
    with shared.naming_file(moves):
        if not (document := open_document(read_input(moves))):
            raise InputError("This file is not text. Save it as plain text or CSV and try again.")
        file = read_game(document, shared.given(flags))
    shared.warn(file.warnings)
    game = file.game
    shared.warn(filter(None, [game.report.needed]))
    if export:
        occasion = file.occasion or Occasion()
        shared.warn(save(game.sheet(replace(occasion, played=day or occasion.played)), export))
    if as_json:
        shared.print_json(game.report.to_json())
    else:
        click.echo("\n".join([tables_text(hand_tables(game.report)), "", game.report.headline, *game.report.notes]))


COMMANDS = (parry,)
