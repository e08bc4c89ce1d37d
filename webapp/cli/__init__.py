"""The commands that all games share, and the running of any command."""

import io
import os
import signal
import sqlite3
import sys

import click

from pokergrid.scoring.errors import InputError
from pokergrid.webapp.cli import history, photos
from pokergrid.webapp.cli.blank_sheet import sheet_command
from pokergrid.webapp.cli.record import record_command
from pokergrid.webapp.cli.shared import Context
from pokergrid.webapp.core.game import Registry, modules_of
from pokergrid.webapp.core.reader import LazyReader
from pokergrid.webapp.store.database import DISK_FULL, is_disk_full

WRONG_INPUT, FAILED = 2, 1


def run(arguments: list[str] | None, registry: Registry, reader: LazyReader, *more: click.Command) -> int:
    """Runs one of the shared commands, the games' commands or `more`, and returns the exit status."""

    @click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
    @click.version_option(package_name="pokergrid")
    def commands() -> None:
        """Score card games from photos, text or taps."""

    shared = (photos.read, photos.evaluate, history.standings, history.backup, history.restore, sheet_command(registry))
    for command in (
        *shared,
        record_command(registry),
        *more,
        *(each for module in modules_of(registry, "command") for each in module.COMMANDS),
    ):
        commands.add_command(command)
    for stream in (sys.stdout, sys.stderr):
        # A Windows pipe may have no suit signs in its code page.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # Ending by an exception lets temporary copies of the games be removed.
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        return commands.main(arguments, "pokergrid", standalone_mode=False, obj=Context(registry, reader)) or 0
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return WRONG_INPUT
    except click.UsageError as error:
        return _fail(error.format_message(), WRONG_INPUT)
    except InputError as error:
        return _fail(str(error), WRONG_INPUT)
    except click.Abort:
        return FAILED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return FAILED
    except (click.ClickException, ImportError, OSError, sqlite3.Error) as error:
        return _fail(DISK_FULL if is_disk_full(error) else str(error), FAILED)
    finally:
        signal.signal(signal.SIGTERM, before)


def _fail(message: str, status: int) -> int:
    click.echo(f"pokergrid: {' '.join(message.split())}", err=True)
    return status
