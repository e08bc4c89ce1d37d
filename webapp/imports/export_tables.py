"""The columns of our CSV exports, by which each game knows its own and the other's."""

from pokergrid.webapp.imports.pages import Page, Table

CARD_COLUMNS = [f"card_{step}" for step in range(1, 6)]
_SHARED = ("date", "player", "hand", "points", "total", "result", "notes", "label", "note")
_OF_GRIDS = (
    *("seat", "line", *CARD_COLUMNS, "counted", "unsure", "oriented", "scored_by_hand"),
    *("diagonals", "straight_high", "jokers", "method", "stealing", "points_table"),
)


def table_of_grids(page: Page) -> Table | None:
    return page.table((*_SHARED, *_OF_GRIDS), [("seat", "card_1"), ("seat", "line"), ("player", "line", "card_1")])


def table_of_hands(page: Page) -> Table | None:
    marks = [("player", "hand", "cards"), ("player", "hand", "total"), ("cards", "points", "total")]
    return page.table((*_SHARED, "cards", "variations", "graveyard"), marks)
