"""A cell of the workbook, and the game that the workbook is written for."""

from dataclasses import dataclass
from datetime import datetime

from pokergrid.scoring.cards import JOKER
from pokergrid.scoring.grid import Grid
from pokergrid.scoring.sudoku import Method, score
from pokergrid.webapp.exports.sheet import Sheet, Value
from pokergrid.webapp.games.sudoku.report import PlayerReport, SudokuReport

SEATS = (0, 1)


@dataclass(frozen=True)
class Formula:
    """A cell with its stored value. In a formula, `{heading}` is the cell under that heading in the same row."""

    heading: str
    formula: str | None
    value: Value


@dataclass(frozen=True)
class Contents:
    report: SudokuReport
    played: datetime | None
    """`None` for a blank sheet."""
    players: tuple[PlayerReport, ...]
    """Always two: the page has room for a second player, even where the game had none."""
    label: str
    note: str

    @classmethod
    def of(cls, report: SudokuReport, sheet: Sheet) -> "Contents":
        if len(report.players) == len(SEATS):
            return cls(report, sheet.when, report.players, sheet.label, sheet.note)
        nobody = PlayerReport("Player 2", Grid(), score([Grid()], report.options).players[0])
        return cls(report, sheet.when, (*report.players, nobody), sheet.label, sheet.note)

    def head_start(self, seat: int) -> int:
        return (*self.report.score.head_starts, 0, 0)[seat]

    @property
    def is_beyond_formulas(self) -> bool:
        has_joker = any(JOKER in player.grid.cells for player in self.players)
        return has_joker and self.report.options.method is not Method.POINTS
