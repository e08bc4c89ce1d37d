"""Where things are in the working Sudoku Poker workbook. Rows and columns count from 0.

The defined names are a stored format: `read_back` finds the cells by them, wherever a user has moved them.
"""

from xlsxwriter.utility import xl_rowcol_to_cell

from pokergrid.scoring.grid import SIDE, Place

SCORE, CARD_WORK, LINE_WORK, SPELLINGS = "Score", "CardWork", "LineWork", "Spellings"
OPTION_NAMES = {
    "diagonals": "Use_diagonals",
    "straight_high": "Use_straight_high",
    "jokers": "Use_jokers",
    "method": "Scoring_method",
    "stealing": "Stealing_rule",
}
CHECKED, POINTS_TABLE, FROM_APP = "Cards_checked", "Points_table", "From_the_app"

NAME_ROW, GRID_TOP = 5, 6
SETTINGS_TOP = GRID_TOP + SIDE + 6
BOARD_COLUMNS = SIDE + 3

Address = tuple[int, int]


def name_of(what: str, seat: int) -> str:
    """Such as `Grid_1`."""
    return f"{what}_{seat + 1}"


def left_of(seat: int) -> int:
    return seat * BOARD_COLUMNS


def card_at(seat: int, place: Place) -> Address:
    return GRID_TOP + place[0], left_of(seat) + place[1]


def result_at(seat: int, line: int) -> tuple[Address, Address]:
    """A line's hand and its points, counted from the first card of the grid: rows, then columns, then diagonals."""
    if line < SIDE:
        places = (line, SIDE), (line, SIDE + 1)
    elif line < 2 * SIDE:
        places = (SIDE, line - SIDE), (SIDE + 1, line - SIDE)
    else:
        places = (line - 2, SIDE), (line - 2, SIDE + 1)
    return card_at(seat, places[0]), card_at(seat, places[1])


def reference(page: str, first: Address, last: Address | None = None) -> str:
    corners = [xl_rowcol_to_cell(*corner, row_abs=True, col_abs=True) for corner in filter(None, (first, last))]
    return f"{page}!{':'.join(corners)}"
