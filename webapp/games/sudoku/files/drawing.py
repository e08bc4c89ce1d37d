"""Draws the players' grids for a sheet, with each line's hand and points at its end."""

from collections.abc import Iterator

from pokergrid.scoring.cards import Card, Cell
from pokergrid.scoring.grid import SIDE
from pokergrid.scoring.sudoku import LineScore
from pokergrid.webapp.core.sheet import DRAWING_WIDTH, FELT, INK, QUIET, RED, RULE, TINT, WHITE, Box, Drawing, Text
from pokergrid.webapp.games.sudoku.report import PlayerReport, SudokuReport

CARD_WIDTH, CARD_HEIGHT, GAP = 35, 50, 4
BOARD_WIDTH, BOARD_HEIGHT = 250, 412
HEADING = 40


def draw_grids(report: SudokuReport) -> Drawing:
    room = DRAWING_WIDTH - BOARD_WIDTH
    shapes = [
        shape._replace(x=shape.x + (room * seat if len(report.players) == 2 else room / 2))
        for seat, player in enumerate(report.players)
        for shape in _board(player, report.shown_totals[seat], report.is_final and report.winner == seat)
    ]
    return Drawing(BOARD_HEIGHT, shapes)


def _board(player: PlayerReport, total: str, has_won: bool) -> Iterator[Box | Text]:
    ink, paper, name = (WHITE, FELT, f"★ {player.name}") if has_won else (INK, TINT, player.name)
    yield Box(0, 0, BOARD_WIDTH, HEADING - 8, paper, FELT)
    yield Text(10, 21, name, 13, True, ink, centred=False, shrink_to=BOARD_WIDTH - 65, paper=paper)
    yield Text(BOARD_WIDTH - 28, 23, total, 19, True, ink, shrink_to=50)
    for (row, column), cell in player.grid.items():
        x, y = column * (CARD_WIDTH + GAP), HEADING + row * (CARD_HEIGHT + GAP)
        yield from _card(x, y, cell, (row, column) in player.unsure)
    right, bottom = SIDE * (CARD_WIDTH + GAP), HEADING + SIDE * (CARD_HEIGHT + GAP)
    for step, (across, down) in enumerate(zip(player.score.rows, player.score.columns, strict=True)):
        yield from _line_result(right, HEADING + step * (CARD_HEIGHT + GAP), BOARD_WIDTH - right, across)
        yield from _line_result(step * (CARD_WIDTH + GAP), bottom, CARD_WIDTH, down)
    for step, (line, arrow) in enumerate(zip(player.score.diagonals, "↘↙", strict=True)):
        x, y = BOARD_WIDTH - 27, bottom + CARD_HEIGHT + 17 + step * 15
        yield Text(0, y, f"{arrow} {line.line.name}: {line.hand.label}", 9, centred=False)
        yield Text(x, y, str(line.points), 11, True) if line.counted else Text(x, y, "not counted", 8, ink=QUIET)


def _card(x: float, y: float, cell: Cell, unsure: bool) -> Iterator[Box | Text]:
    yield Box(x, y, CARD_WIDTH, CARD_HEIGHT, WHITE if cell else TINT, INK if cell or unsure else RULE, unsure)
    middle = x + CARD_WIDTH / 2
    if isinstance(cell, Card):
        ink = RED if cell.suit.is_red else INK
        yield Text(middle, y + 21, cell.rank.label, 16, True, ink)
        yield Text(middle, y + 42, cell.suit.symbol, 21, ink=ink)
    elif cell:
        yield from (Text(middle, y + 18, "Joker", 9, True), Text(middle, y + 39, "★", 19))
    if unsure:
        yield Text(x + CARD_WIDTH - 4, y + CARD_HEIGHT - 3, "?", 9, True)


def _line_result(x: float, y: float, width: float, line: LineScore) -> Iterator[Box | Text]:
    yield Box(x, y, width, CARD_HEIGHT, TINT, TINT)
    yield Text(x + width / 2, y + 20, str(line.points), 14, True, INK if line.points else QUIET)
    yield Text(x + width / 2, y + 32, line.hand.label, 7.3, wrap_at=width - 2)
