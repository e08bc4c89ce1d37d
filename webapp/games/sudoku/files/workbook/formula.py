"""A cell of the workbook, and the game that the workbook is written for."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from pokergrid.scoring.cards import JOKER
from pokergrid.scoring.grid import Grid
from pokergrid.scoring.sudoku import Method, score
from pokergrid.webapp.core.sheet import Occasion, Value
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
    occasion: Occasion | None
    """`None` for a blank sheet."""

    @cached_property
    def players(self) -> Sequence[PlayerReport]:
        """Always two: the page has room for a second player, even where the game had none."""
        if len(self.report.players) == len(SEATS):
            return self.report.players
        nobody = PlayerReport("Player 2", grid=Grid(), score=score([Grid()], self.report.options).players[0])
        return (*self.report.players, nobody)

    @property
    def is_beyond_formulas(self) -> bool:
        has_joker = any(JOKER in player.grid.cells for player in self.players)
        return has_joker and self.report.options.method is not Method.POINTS
