"""`pokergrid sheet`."""

from pathlib import Path
from typing import Any

import click

from pokergrid.webapp.cli.shared import PATH, options_from, variation_flags, warn
from pokergrid.webapp.core.game import Registry
from pokergrid.webapp.exports.formats import save


def sheet_command(registry: Registry) -> click.Command:
    sheets = [kind for kind, each in registry.items() if each.in_league]

    @click.command()
    @click.argument("file", type=PATH)
    @click.option("--game", type=click.Choice(sheets), default=sheets[0], show_default=True)
    @variation_flags([variation for kind in sheets for variation in registry[kind].variations])
    def sheet(file: Path, game: str, **flags: Any) -> None:
        """Write a blank score sheet: a .pdf to print, or an .xlsx that does the sums."""
        warn(save(registry[game].new(chosen=options_from(flags, registry[game])).sheet(None), file))

    return sheet
