"""Draws the players' grids as cards, with each line's hand and points at its end."""

from reportlab.lib import colors
from reportlab.lib.utils import simpleSplit
from reportlab.platypus import Flowable

from pokergrid.scoring.cards import Card, Cell
from pokergrid.scoring.grid import SIDE
from pokergrid.scoring.sudoku import LineScore
from pokergrid.webapp.report import PlayerReport, Report
from pokergrid.webapp.sheets.typeface import BOLD, FELT, INK, QUIET, RED, REGULAR, RULE, TINT, Typeface, fitting_size

CARD_WIDTH, CARD_HEIGHT, GAP = 35, 50, 4
BOARD_WIDTH, BOARD_HEIGHT = 250, 412
HEADING = 40


class Grids(Flowable):
    """Within a board, y runs down from its top; `_text` and `_box` turn that over for the page."""

    def __init__(self, report: Report, typeface: Typeface) -> None:
        super().__init__()
        self.report = report
        self.names = [typeface.shown(name) for name in report.names]

    def wrap(self, aW: float, aH: float) -> tuple[float, float]:
        self.width, self.height = aW, BOARD_HEIGHT
        return self.width, self.height

    def draw(self) -> None:
        room = self.width - BOARD_WIDTH
        lefts = [0, room] if len(self.names) == 2 else [room / 2]
        for seat, (left, player) in enumerate(zip(lefts, self.report.players, strict=True)):
            self.canv.saveState()
            self.canv.translate(left, BOARD_HEIGHT)
            self._board(player, self.names[seat], self.report.is_final and self.report.score.winner == seat)
            self.canv.restoreState()

    def _board(self, player: PlayerReport, name: str, has_won: bool) -> None:
        self._box(0, 0, BOARD_WIDTH, HEADING - 8, FELT if has_won else TINT, FELT)
        ink, title = colors.white if has_won else INK, "★ " * has_won + name
        self._text(10, 21, title, BOLD, fitting_size(title, BOLD, 13, BOARD_WIDTH - 65), ink, centred=False)
        self._text(BOARD_WIDTH - 25, 23, str(player.score.total), BOLD, 19, ink)
        for (row, column), cell in player.grid.items():
            x, y = column * (CARD_WIDTH + GAP), HEADING + row * (CARD_HEIGHT + GAP)
            self._card(x, y, cell, (row, column) in player.unsure)
        right, bottom = SIDE * (CARD_WIDTH + GAP), HEADING + SIDE * (CARD_HEIGHT + GAP)
        for step, (across, down) in enumerate(zip(player.score.rows, player.score.columns, strict=True)):
            self._result(right, HEADING + step * (CARD_HEIGHT + GAP), BOARD_WIDTH - right, across)
            self._result(step * (CARD_WIDTH + GAP), bottom, CARD_WIDTH, down)
        for step, (line, arrow) in enumerate(zip(player.score.diagonals, "↘↙", strict=True)):
            y = bottom + CARD_HEIGHT + 17 + step * 15
            self._text(0, y, f"{arrow} {line.line.name}: {line.hand.label}", REGULAR, 9, INK, centred=False)
            points = str(line.points) if line.counted else "not counted"
            self._text(BOARD_WIDTH - 27, y, points, *((BOLD, 11, INK) if line.counted else (REGULAR, 8, QUIET)))

    def _card(self, x: float, y: float, cell: Cell, unsure: bool) -> None:
        self.canv.setDash([2, 2] if unsure else [])
        self._box(x, y, CARD_WIDTH, CARD_HEIGHT, colors.white if cell else TINT, INK if cell or unsure else RULE)
        self.canv.setDash([])
        middle = x + CARD_WIDTH / 2
        if isinstance(cell, Card):
            ink = RED if cell.suit.is_red else INK
            self._text(middle, y + 21, cell.rank.label, BOLD, 16, ink)
            self._text(middle, y + 42, cell.suit.symbol, REGULAR, 21, ink)
        elif cell:
            self._text(middle, y + 18, "Joker", BOLD, 9, INK)
            self._text(middle, y + 39, "★", REGULAR, 19, INK)
        if unsure:
            self._text(x + CARD_WIDTH - 4, y + CARD_HEIGHT - 3, "?", BOLD, 9, INK)

    def _result(self, x: float, y: float, width: float, line: LineScore) -> None:
        self._box(x, y, width, CARD_HEIGHT, TINT, TINT)
        self._text(x + width / 2, y + 20, str(line.points), BOLD, 14, INK if line.points else QUIET)
        for number, words in enumerate(simpleSplit(line.hand.label, REGULAR, 7.3, width - 2)):
            self._text(x + width / 2, y + 32 + number * 9, words, REGULAR, 7.3, INK)

    def _box(self, x: float, y: float, width: float, height: float, fill: colors.Color, line: colors.Color) -> None:
        self.canv.setFillColor(fill)
        self.canv.setStrokeColor(line)
        self.canv.setLineWidth(0.7)
        self.canv.roundRect(x, -y - height, width, height, 4, fill=1)

    def _text(
        self, x: float, y: float, text: str, font: str, size: float, ink: colors.Color, centred: bool = True
    ) -> None:
        self.canv.setFont(font, size)
        self.canv.setFillColor(ink)
        (self.canv.drawCentredString if centred else self.canv.drawString)(x, -y, text)
