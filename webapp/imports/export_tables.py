"""The columns of our CSV exports, by which each game knows its own and the other's."""

from collections.abc import Sequence

from pokergrid.scoring.errors import InputError
from pokergrid.webapp.imports.pages import Page, Row, Table

CARD_COLUMNS = [f"card_{step}" for step in range(1, 6)]
EXTRAS = ("head_start", "written_total", "named_winner", "stronger", "hands_unfinished", "had_hints")
_SHARED = ("date", "player", "hand", "points", "total", "result", "notes", "label", "note", *EXTRAS)
_OF_GRIDS = (
    *("seat", "line", *CARD_COLUMNS, "counted", "unsure", "oriented", "scored_by_hand"),
    *("diagonals", "straight_high", "jokers", "method", "stealing", "points_table"),
)


def extras_in(rows: Sequence[Row]) -> dict[str, str]:
    """Returns the extra fields on one player's rows. Raises `InputError` if the rows disagree."""
    extras: dict[str, str] = {}
    for row in rows:
        for name in EXTRAS:
            if row(name) and extras.setdefault(name, row(name)) != row(name):
                raise InputError(f"{row.place}: The {name} differs from the one above, for the same player.")
    return extras


def table_of_grids(page: Page) -> Table | None:
    return page.table((*_SHARED, *_OF_GRIDS), [("seat", "card_1"), ("seat", "line"), ("player", "line", "card_1")])


def table_of_hands(page: Page) -> Table | None:
    marks = [("player", "hand", "cards"), ("player", "hand", "total"), ("cards", "points", "total")]
    return page.table((*_SHARED, "cards", "variations", "graveyard"), marks)
