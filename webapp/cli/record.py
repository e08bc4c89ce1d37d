"""`pokergrid record`."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

import click

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.names import check_distinct, clean_name, name_key
from pokergrid.scoring.text import quoted
from pokergrid.scoring.totals import Totals, parse_total
from pokergrid.webapp.cli import shared
from pokergrid.webapp.core.edits import write_totals
from pokergrid.webapp.core.game import Registry
from pokergrid.webapp.core.sheet import Occasion
from pokergrid.webapp.store import games


def record_command(registry: Registry) -> click.Command:
    kinds = [kind for kind, game_type in registry.items() if game_type.in_league]

    @click.command()
    @click.argument("results", nargs=-1, required=True, metavar="NAME=TOTAL...")
    @click.option("--game", "kind", type=click.Choice(kinds), default=kinds[0], show_default=True)
    @shared.variation_flags([variation for kind in kinds for variation in registry[kind].variations])
    @click.option("--winner", metavar="NAME", help="Who won on equal totals, where hands break a tie.")
    @shared.date_option
    @shared.data_option
    @click.pass_obj
    def record(
        context: shared.Context,
        /,
        results: Sequence[str],
        kind: str,
        winner: str | None,
        day: datetime | None,
        data: Path | None,
        **flags: Any,
    ) -> None:
        """Keep a finished game from just its totals, such as Ann=24 Ben=19."""
        game_type, (names, totals) = registry[kind], zip(*map(_name_and_total, results), strict=True)
        check_distinct(names)
        if len(names) not in (counts := game_type.player_counts):
            raise InputError(f"{game_type.title} takes {counts[0]} to {counts[-1]} players, not {len(names)}.")
        keys = list(map(name_key, names))
        if winner is not None and name_key(winner) not in keys:
            raise InputError(f"The winner {quoted(winner)} is not one of the players.")
        written = Totals(totals, None if winner is None else keys.index(name_key(winner)))
        empty = game_type.new(names, shared.options_from(flags, game_type))
        (game := write_totals(empty, written)).check(empty)
        with context.open_database(data) as database, database.writing() as connection:
            games.create(connection, game, Occasion(day or datetime.now()))
        click.echo(game.report.headline)
        click.echo(f"Saved in {database.path.parent}", err=True)

    return record


def _name_and_total(text: str) -> tuple[str, int]:
    name, _, total = text.rpartition("=")
    if not clean_name(name):
        raise InputError(f"{quoted(text)} is not a name and a total. Write them like Ann=24.")
    return clean_name(name), parse_total(total)
