"""Where things are in the working Sudoku Poker workbook. Rows and columns count from 0.

The defined names are a stored format: `read_back` finds the cells by them, wherever a user has moved them.
"""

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
    """Returns a defined name such as `Grid_1`."""
    return f"{what}_{seat + 1}"


def left_of(seat: int) -> int:
    return seat * BOARD_COLUMNS


def card_at(seat: int, place: Place) -> Address:
    return GRID_TOP + place[0], left_of(seat) + place[1]


def result_at(seat: int, line: int) -> tuple[Address, Address]:
    """Returns the addresses of a line's hand and of its points."""
    if line < SIDE:
        places = (line, SIDE), (line, SIDE + 1)
    elif line < 2 * SIDE:
        places = (SIDE, line - SIDE), (SIDE + 1, line - SIDE)
    else:
        places = (line - 2, SIDE), (line - 2, SIDE + 1)
    return card_at(seat, places[0]), card_at(seat, places[1])
