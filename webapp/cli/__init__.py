"""The `pokergrid` command. Each subcommand imports what it needs when it runs, so that the quick ones start quickly."""

import io
import os
import sqlite3
import sys

import click

from pokergrid.scoring.errors import InputError
from pokergrid.webapp.cli import history, photos, scores, serve

WRONG_INPUT, FAILED = 2, 1


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="pokergrid")
def commands() -> None:
    """Score Sudoku Poker and Poker Parry from photos, text or taps."""


for _command in (
    *(serve.serve, scores.score, scores.parry, scores.sheet),
    *(photos.read, photos.evaluate, history.standings, history.backup, history.restore),
):
    commands.add_command(_command)


def main(arguments: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        # A Windows pipe may have no suit signs in its code page.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        return commands.main(arguments, "pokergrid", standalone_mode=False) or 0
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
        return _fail(str(error), FAILED)


def _fail(message: str, status: int) -> int:
    click.echo(f"pokergrid: {' '.join(message.split())}", err=True)
    return status
