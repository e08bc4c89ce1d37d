"""`standings`, `backup` and `restore`. All are safe beside a running server."""

from pathlib import Path

import click

from pokergrid.scoring.errors import InputError
from pokergrid.webapp.cli.shared import PATH, data_option, export_option, json_option, open_database, print_json, warn
from pokergrid.webapp.cli.terminal import tables_text
from pokergrid.webapp.files import replacing
from pokergrid.webapp.sheets.export import save


@click.command()
@data_option
@json_option
@export_option
def standings(data: Path | None, as_json: bool, export: Path | None) -> None:
    """Show who has won what, over all finished games."""
    from pokergrid.webapp.sheets.history_sheets import standings_sheet
    from pokergrid.webapp.store.history import Filter
    from pokergrid.webapp.store.standings import standings as tally

    with open_database(data) as database, database.reading() as connection:
        sheet = standings_sheet(tally(connection, Filter()), Filter())
    if export:
        warn(save(sheet, export))
    if as_json:
        print_json(sheet.data)
    else:
        click.echo(tables_text(sheet.tables) or "No game has been finished yet.")


@click.command()
@click.argument("file", type=PATH)
@data_option
def backup(file: Path, data: Path | None) -> None:
    """Write every game, photos included, to one zip file."""
    from pokergrid.webapp.store.backup import write_backup

    if data and not data.is_dir():
        raise InputError(f"There is no data folder at {data}, so there is nothing to back up.")
    with open_database(data) as database:
        if str(file.resolve()).startswith(str(database.path.resolve())):
            raise InputError(f"{file} is the database itself. Choose another name for the backup.")
        with replacing(file) as stream:
            write_backup(database, stream)
    click.echo(f"Backed up {database.path.parent} to {file}", err=True)


@click.command()
@click.argument("file", type=PATH)
@data_option
def restore(file: Path, data: Path | None) -> None:
    """Merge a backup into the games that are here. A newer game is never overwritten."""
    from pokergrid.webapp.store.backup import restore as merge

    try:
        stream = file.open("rb")
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}.") from None
    with stream, open_database(data) as database:
        click.echo(merge(database, stream, str(file)))
