"""`standings`, `backup` and `restore`. All are safe beside a running server."""

from pathlib import Path

import click

from pokergrid.scoring.errors import InputError
from pokergrid.webapp.cli.shared import PATH, Context, data_option, export_option, json_option, print_json, warn
from pokergrid.webapp.cli.terminal import tables_text
from pokergrid.webapp.exports.formats import save
from pokergrid.webapp.exports.history import standings_sheet
from pokergrid.webapp.files import replacing
from pokergrid.webapp.store.backup import restore as merge
from pokergrid.webapp.store.backup import write_backup
from pokergrid.webapp.store.history import Filter
from pokergrid.webapp.store.standings import standings as tally


@click.command()
@data_option
@json_option
@export_option
@click.pass_obj
def standings(context: Context, data: Path | None, as_json: bool, export: Path | None) -> None:
    """Show who has won what, over all finished games."""
    with context.open_database(data) as database, database.reading() as connection:
        sheet = standings_sheet(tally(connection, Filter()), Filter(), context.registry)
    if export:
        warn(save(sheet, export))
    if as_json:
        print_json(sheet.json)
    else:
        click.echo(tables_text(sheet.tables) or "No game has been finished yet.")


@click.command()
@click.argument("file", type=PATH)
@data_option
@click.pass_obj
def backup(context: Context, file: Path, data: Path | None) -> None:
    """Write every game, photos included, to one zip file."""
    if data and not data.is_dir():
        raise InputError(f"There is no data folder at {data}, so there is nothing to back up.")
    with context.open_database(data) as database:
        if str(file.resolve()).startswith(str(database.path.resolve())):
            raise InputError(f"{file} is the database itself. Choose another name for the backup.")
        with replacing(file) as stream:
            write_backup(database, stream)
    click.echo(f"Backed up {database.path.parent} to {file}", err=True)


@click.command()
@click.argument("file", type=PATH)
@data_option
@click.pass_obj
def restore(context: Context, file: Path, data: Path | None) -> None:
    """Merge a backup into the games that are here. A newer game is never overwritten."""
    try:
        stream = file.open("rb")
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}.") from None
    with stream, context.open_database(data) as database:
        click.echo(merge(database, stream, str(file)))
