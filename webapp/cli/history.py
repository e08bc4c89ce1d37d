"""`standings`, `backup` and `restore`. All are safe beside a running server."""

import zipfile
from collections.abc import Generator, Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from pokergrid.scoring.errors import InputError
from pokergrid.webapp.cli.shared import PATH, Context, data_option, export_option, json_option, print_json, warn
from pokergrid.webapp.cli.terminal import tables_text
from pokergrid.webapp.core.data_folder import data_folder
from pokergrid.webapp.core.files import check_not_input, replacing
from pokergrid.webapp.core.wording import counted
from pokergrid.webapp.exports.formats import save
from pokergrid.webapp.exports.history import standings_sheet
from pokergrid.webapp.store import archive
from pokergrid.webapp.store.backup import backup_chunks, count_games, file_backup_chunks
from pokergrid.webapp.store.database import FILE_NAME, has_unmerged_changes
from pokergrid.webapp.store.history import Filter
from pokergrid.webapp.store.merge import restore as merge
from pokergrid.webapp.store.standings import Standing
from pokergrid.webapp.store.standings import standings as tally


@click.command()
@data_option
@json_option
@export_option
@click.pass_obj
def standings(context: Context, data: Path | None, as_json: bool, export: Path | None) -> None:
    """Show who has won what, over all finished games."""
    folder = data_folder(data, create=False)
    tables: Mapping[str, Sequence[Standing]] = {kind: () for kind, each in context.registry.items() if each.in_league}
    if (folder / FILE_NAME).is_file():
        with context.open_database(folder) as database, database.reading() as connection:
            tables = tally(connection, Filter())
    elif data:
        warn([f"There are no games in {folder}. Check the folder's name."])
    sheet = standings_sheet(tables, Filter(), context.registry)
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
    folder = data_folder(data, create=False)
    if data and not folder.is_dir():
        raise InputError(f"There is no data folder at {data}, so there is nothing to back up.")
    check_not_input(file, [*folder.glob(f"{FILE_NAME}*"), folder / "key.txt"])
    if _is_database(file):
        raise InputError(f"{file} is a database, perhaps of other games. Choose another name for the backup.")
    if not (count := count_games(folder / FILE_NAME)):
        if file.is_file() and _may_hold_games(context, file):
            raise InputError(f"There are no games in {folder}, so {file}, which holds some, was left as it is.")
        warn([f"There are no games in {folder}, so this backup has none."])
    if count is None:
        with TemporaryDirectory() as scratch, context.open_database(Path(scratch)) as empty:
            _write(backup_chunks(empty), file)
    else:
        _write(file_backup_chunks(folder / FILE_NAME, context.registry, file.parent), file)
    click.echo(f"Backed up {counted(count or 0, 'game')} from {folder} to {file}", err=True)


def _write(chunks: Generator[bytes, None, None], file: Path) -> None:
    with replacing(file) as stream, closing(chunks):
        stream.writelines(chunks)


def _is_database(file: Path) -> bool:
    with suppress(OSError), file.open("rb") as stream:
        return stream.read(len(archive.SQLITE_HEADER)) == archive.SQLITE_HEADER
    return False


def _may_hold_games(context: Context, file: Path) -> bool:
    """Whether a file is a backup with games, or a zip that cannot be checked, perhaps from a newer pokergrid."""
    with suppress(InputError), file.open("rb") as stream, archive.open_backup(stream, "", context.registry) as backup:
        return bool(backup.games.execute("SELECT 1 FROM games").fetchone())
    return zipfile.is_zipfile(file)


@click.command()
@click.argument("file", type=PATH)
@data_option
@click.pass_obj
def restore(context: Context, file: Path, data: Path | None) -> None:
    """Merge a backup into the games here. Nothing that was played is lost."""
    file = file / archive.MEMBER if file.is_dir() else file
    if has_unmerged_changes(file):
        raise InputError(f"{file} was not restored. {archive.IN_USE}")
    try:
        stream = file.open("rb")
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}.") from None
    with (
        stream,
        archive.open_backup(stream, str(file), context.registry, folder=file.parent) as contents,
        context.open_database(data) as database,
        database.writing() as connection,
    ):
        restored = merge(connection, contents)
    click.echo(restored)
