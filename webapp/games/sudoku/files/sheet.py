"""Sudoku Poker's score sheets."""

from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING

from pokergrid.scoring.cards import code_of
from pokergrid.scoring.grid import LINES
from pokergrid.scoring.sudoku import Options
from pokergrid.webapp.core.wording import yes_no
from pokergrid.webapp.exports.sheet import Sheet, Table, Value, chart_table, sheet_of_game, sheet_to_fill_in
from pokergrid.webapp.games.sudoku.edits.changes import new_game
from pokergrid.webapp.games.sudoku.files.drawing import draw_grids
from pokergrid.webapp.games.sudoku.game import SudokuGame
from pokergrid.webapp.games.sudoku.options import METHODS, TITLE, describe, hand_points
from pokergrid.webapp.games.sudoku.report import PlayerReport, SudokuReport

if TYPE_CHECKING:
    from xlsxwriter.workbook import Workbook

BLANK_GAMES_ACROSS = 3


def _write_workbook(report: SudokuReport, book: "Workbook", sheet: Sheet) -> None:
    from pokergrid.webapp.games.sudoku.files.workbook.score_page import write_workbook

    write_workbook(report, book, sheet)


def game_sheet(game: SudokuGame, played: datetime, label: str = "", note: str = "") -> Sheet:
    return sheet_of_game(
        *(game.title, game, describe(game.options), played, label, note, _csv_table(game.report, played)),
        tables=[chart_table(hand_points(game.options))],
        drawing=draw_grids(game.report),
        write_workbook=partial(_write_workbook, game.report),
        json={"oriented": [seat.oriented for seat in game.seats]},
    )


def blank_sheet(options: Options) -> Sheet:
    lines = ["Player", *(line.name for line in LINES if options.counts(line)), "Total"]
    rows, tables = [[line, *[""] * 2 * BLANK_GAMES_ACROSS] for line in lines], []
    for first in (1, 1 + BLANK_GAMES_ACROSS):
        games = [heading for game in range(first, first + BLANK_GAMES_ACROSS) for heading in (f"Game {game}", "")]
        tables.append(Table("", ["", *games], rows, for_pencil=True))
    tables.append(chart_table(hand_points(options)))
    workbook = partial(_write_workbook, new_game(["", ""], options).report)
    return sheet_to_fill_in(
        TITLE, describe(options), METHODS[options.method][1], tables=tables, write_workbook=workbook
    )


def _csv_table(report: SudokuReport, played: datetime) -> Table:
    def rows(seat: int, player: PlayerReport) -> list[list[Value]]:
        return [
            [
                *(str(played.date()), seat + 1, player.name, line.line.name),
                *(code_of(player.grid[place]) for place in line.line.places),
                "" if player.picks and not line.complete else line.hand.value,
                *(line.points, yes_no(line.counted), player.score.total, report.headline, " ".join(report.notes)),
                *(yes_no(value) if isinstance(value, bool) else str(value) for value in options.values()),
                " ".join(f"card_{step + 1}" for step, place in enumerate(line.line.places) if place in player.unsure),
                *(yes_no(player.oriented), yes_no(player.picks is not None)),
            ]
            for line in player.score.lines
        ]

    options = {name.replace("points", "points_table"): value for name, value in report.options.to_json().items()}
    header = [
        *("date", "seat", "player", "line", *(f"card_{step}" for step in range(1, 6))),
        *("hand", "points", "counted", "total", "result", "notes", *options, "unsure", "oriented", "scored_by_hand"),
    ]
    return Table("", header, [row for seat, player in enumerate(report.players) for row in rows(seat, player)])
