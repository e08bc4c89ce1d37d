"""What the commands do with a game of Sudoku Poker: print it, export it and store it."""

from datetime import datetime, time
from pathlib import Path
from typing import Any

import click

from pokergrid.scoring.cards import Cell, label_of
from pokergrid.scoring.grid import place_name
from pokergrid.scoring.limits import MAX_NAME_LENGTH, MAX_NOTE_LENGTH
from pokergrid.scoring.names import name_key
from pokergrid.webapp.cli import shared
from pokergrid.webapp.core.sheet import Occasion
from pokergrid.webapp.exports.formats import save
from pokergrid.webapp.games.sudoku.game import SudokuGame
from pokergrid.webapp.games.sudoku.options import describe
from pokergrid.webapp.games.sudoku.report import PlayerReport, SudokuReport
from pokergrid.webapp.store import games
from pokergrid.webapp.store.connection import Connection
from pokergrid.webapp.store.history import same_players


def export_and_save(
    context: shared.Context, game: SudokuGame, occasion: Occasion, export: Path | None, keep: bool, data: Path | None
) -> None:
    if export:
        shared.warn(save(game.sheet(occasion), export))
    if keep:
        with context.open_database(data) as database, database.writing() as connection:
            if is_new := not _is_stored(connection, game, occasion.played):
                label, note = occasion.label[:MAX_NAME_LENGTH], occasion.note[:MAX_NOTE_LENGTH]
                games.create(connection, game, Occasion(occasion.played, label, note))
        outcome = (
            "Saved" if is_new else "Nothing was added or changed: a game with these cards, names and date is already"
        )
        click.echo(f"{outcome} in {database.path.parent}", err=True)


def _is_stored(connection: Connection, game: SudokuGame, played: datetime) -> bool:
    def cards(each: Any) -> set[object]:
        return {(name_key(name), seat.picks or seat.grid) for name, seat in zip(each.names, each.seats, strict=True)}

    midnight = datetime.combine(played.date(), time())
    return any(cards(each.game) == cards(game) for each in same_players(connection, game, midnight, played.date()))


def report_text(report: SudokuReport) -> str:
    boards = [_board(player) for player in report.players]
    return "\n\n".join(
        [
            *(boards if not report.uses_written else []),
            "\n".join([f"{report.headline} ({describe(report.options)})", *report.notes]),
        ]
    )


def _board(player: PlayerReport) -> str:
    lines = [player.name]
    for line in player.score.lines:
        cards = "".join(
            f"{label_of(player.grid[place]):>6}{'?' if place in player.unsure else ' '}" for place in line.line.places
        )
        remark = "" if line.counted else "  not counted"
        lines.append(
            f"  {line.line.name:<11}{'' if player.picks else cards}  {line.hand.label:<16}{line.points:>2}{remark}"
        )
    lines.append(f"  Total {player.score.total}")
    for title, places in (("In doubt", player.unsure), ("Protected", player.score.protected)):
        if places:
            cards = "; ".join(f"{_label_or_words(player.grid[place])} at {place_name(place)}" for place in places)
            lines.append(f"  {title}: {cards}")
    return "\n".join(lines)


def _label_or_words(cell: Cell) -> str:
    return label_of(cell) if cell else "a card that is face down or could not be read"
