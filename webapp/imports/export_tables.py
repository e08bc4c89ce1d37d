"""The columns of our CSV exports, by which they are written and read. Each game also knows the other's by them."""

from collections.abc import Sequence

from pokergrid.scoring.errors import InputError
from pokergrid.webapp.core.player import DETAILS
from pokergrid.webapp.imports.pages import HeadedRows, Page, Row

CARD_COLUMNS = [f"card_{step}" for step in range(1, 6)]
OPTION_COLUMNS = ("diagonals", "straight_high", "jokers", "method", "stealing", "points_table")
GRID_COLUMNS = (
    *("seat", "player", "line", *CARD_COLUMNS, "hand", "points", "counted", "total", "result", "notes"),
    *(*OPTION_COLUMNS, "unsure", "oriented", "scored_by_hand"),
)
HAND_COLUMNS = ("player", "hand", "cards", "points", "total", "result", "notes", "variations", "graveyard", "finished")
_SHARED = ("date", "label", "note", *DETAILS)


def details_in(rows: Sequence[Row]) -> dict[str, str]:
    """Returns the details on one player's rows. Raises `InputError` if the rows disagree."""
    details: dict[str, str] = {}
    for row in rows:
        for name in DETAILS:
            if row(name) and details.setdefault(name, row(name)) != row(name):
                raise InputError(f"{row.place}: The {name} differs from the one above, for the same player.")
    return details


def table_of_grids(page: Page) -> HeadedRows | None:
    return page.table((*_SHARED, *GRID_COLUMNS), [("seat", "card_1"), ("seat", "line"), ("player", "line", "card_1")])


def table_of_hands(page: Page) -> HeadedRows | None:
    marks = [("player", "hand", "cards"), ("player", "hand", "total"), ("cards", "points", "total")]
    # Format 3 has the last of these in place of "finished".
    return page.table((*_SHARED, *HAND_COLUMNS, "hands_unfinished"), marks)
