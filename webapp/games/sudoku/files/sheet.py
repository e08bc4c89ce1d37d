"""Sudoku Poker's score sheets."""

from functools import partial
from typing import TYPE_CHECKING

from pokergrid.scoring.cards import code_of
from pokergrid.scoring.grid import LINES
from pokergrid.webapp.core.report import Json
from pokergrid.webapp.core.sheet import Listing, Occasion, Sheet, Value, chart_table, sheet_of_game, sheet_to_fill_in
from pokergrid.webapp.core.wording import yes_no
from pokergrid.webapp.games.sudoku.files.drawing import draw_grids
from pokergrid.webapp.games.sudoku.options import METHODS, TITLE, describe, hand_points
from pokergrid.webapp.games.sudoku.report import PlayerReport, SudokuReport
from pokergrid.webapp.imports.export_tables import GRID_COLUMNS, OPTION_COLUMNS

if TYPE_CHECKING:
    from xlsxwriter.workbook import Workbook

BLANK_GAMES_ACROSS = 3


def _write_workbook(report: SudokuReport, book: "Workbook", sheet: Sheet) -> None:
    from pokergrid.webapp.games.sudoku.files.workbook.score_page import write_workbook

    write_workbook(report, book, sheet)


def game_sheet(kind: str, title: str, report: SudokuReport, occasion: Occasion, turns: Json) -> Sheet:
    cards = Sheet(
        title,
        describe(report.options),
        tables=[chart_table(hand_points(report.options))],
        drawing=draw_grids(report),
        write_workbook=partial(_write_workbook, report),
        csv_table=_csv_table(report),
        json={"oriented": [player.oriented for player in report.players], **turns},
    )
    return sheet_of_game(kind, report, occasion, cards)


def blank_sheet(empty: SudokuReport) -> Sheet:
    options = empty.options
    lines = ["Player", *(line.name for line in LINES if options.counts(line)), "Total"]
    rows, tables = [[line, *[""] * 2 * BLANK_GAMES_ACROSS] for line in lines], []
    for first in (1, 1 + BLANK_GAMES_ACROSS):
        games = [heading for game in range(first, first + BLANK_GAMES_ACROSS) for heading in (f"Game {game}", "")]
        tables.append(Listing("", ["", *games], rows, for_pencil=True))
    tables.append(chart_table(hand_points(options)))
    workbook = partial(_write_workbook, empty)
    return sheet_to_fill_in(
        TITLE, describe(options), METHODS[options.method][1], tables=tables, write_workbook=workbook
    )


def _csv_table(report: SudokuReport) -> Listing:
    def rows(seat: int, player: PlayerReport) -> list[list[Value]]:
        return [
            [
                *(seat + 1, player.name, line.line.name),
                *(code_of(player.grid[place]) for place in line.line.places),
                "" if player.picks and not line.complete else line.hand.value,
                *(line.points, yes_no(line.counted), report.totals[seat], report.headline, " ".join(report.notes)),
                *(yes_no(value) if isinstance(value, bool) else str(value) for value in options.values()),
                " ".join(f"card_{step + 1}" for step, place in enumerate(line.line.places) if place in player.unsure),
                *(yes_no(player.oriented), yes_no(player.picks is not None)),
            ]
            for line in player.score.lines
        ]

    options = {name.replace("points", "points_table"): value for name, value in report.options.to_json().items()}
    header = [column for each in GRID_COLUMNS for column in (options if each in OPTION_COLUMNS else [each])]
    return Listing(
        "",
        list(dict.fromkeys(header)),
        [row for seat, player in enumerate(report.players) for row in rows(seat, player)],
    )
