"""A 5x5 grid of cards, and the twelve lines through it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pokergrid.scoring.card_text import parse_cell
from pokergrid.scoring.cards import MAX_JOKERS, Cell, code_of
from pokergrid.scoring.errors import CardTextError, InputError

SIDE = 5
ROTATIONS = (0, 90, 180, 270)
MIDDLE_SIZES = (2, 2 + MAX_JOKERS)
"""How many cards two grids leave over: without jokers, and with them."""

Place = tuple[int, int]
"""(row, column), from 0."""

PLACES: tuple[Place, ...] = tuple((row, column) for row in range(SIDE) for column in range(SIDE))


@dataclass(frozen=True)
class Line:
    name: str
    places: tuple[Place, ...]
    is_diagonal: bool = False


LINES = (
    *(Line(f"Row {row + 1}", PLACES[row * SIDE : (row + 1) * SIDE]) for row in range(SIDE)),
    *(Line(f"Column {column + 1}", PLACES[column::SIDE]) for column in range(SIDE)),
    Line("Diagonal 1", tuple((step, step) for step in range(SIDE)), is_diagonal=True),
    Line("Diagonal 2", tuple((step, SIDE - 1 - step) for step in range(SIDE)), is_diagonal=True),
)


def place_name(place: Place) -> str:
    return f"row {place[0] + 1}, column {place[1] + 1}"


def rotated_place(place: Place, degrees: int) -> Place:
    """Returns where a card ends up when its grid turns clockwise."""
    if degrees not in ROTATIONS:
        raise InputError(f"A grid can be rotated by 0, 90, 180 or 270 degrees, not {degrees}.")
    row, column = place
    for _ in range(degrees // 90):
        row, column = column, SIDE - 1 - row
    return row, column


@dataclass(frozen=True)
class Grid:
    cells: tuple[Cell, ...] = (None,) * len(PLACES)
    """Row by row."""

    def __post_init__(self) -> None:
        if len(self.cells) != len(PLACES):
            raise InputError(f"A grid has 25 places, not {len(self.cells)}.")

    @classmethod
    def from_rows(cls, rows: Sequence[Sequence[str | None]]) -> "Grid":
        """Returns the grid of five lists of five cards, in any spelling. Raises `InputError` for anything else.

        >>> Grid.from_rows([["10♥", "joker", None, "?", "as"]] * 5).to_rows()[0]
        ['TH', 'JK', '??', '??', 'AS']
        """
        if not _is_five(rows):
            raise CardTextError("A grid must be a list of five rows.")
        cells = []
        for row, column in PLACES:
            if not _is_five(rows[row]):
                raise CardTextError(f"Row {row + 1} must be a list of five cards.")
            text = rows[row][column]
            try:
                cells.append(None if text is None else parse_cell(str(text)))
            except CardTextError as error:
                raise CardTextError(f"{place_name((row, column)).capitalize()}: {error}") from None
        return cls(tuple(cells))

    def to_rows(self) -> list[list[str]]:
        return [[code_of(self[place]) for place in line.places] for line in LINES[:SIDE]]

    def __str__(self) -> str:
        return "\n".join(" ".join(row) for row in self.to_rows())

    def __getitem__(self, place: Place) -> Cell:
        return self.cells[place[0] * SIDE + place[1]]

    def items(self) -> Iterable[tuple[Place, Cell]]:
        return zip(PLACES, self.cells, strict=True)

    def with_card(self, place: Place, cell: Cell) -> "Grid":
        at = place[0] * SIDE + place[1]
        return Grid((*self.cells[:at], cell, *self.cells[at + 1 :]))

    @property
    def is_complete(self) -> bool:
        return None not in self.cells

    def rotated(self, degrees: int) -> "Grid":
        """Returns the grid turned clockwise by 0, 90, 180 or 270 degrees.

        >>> Grid.from_rows([["AS", *"????"], *[[*"?????"]] * 4]).rotated(90)[0, 4]
        AS
        """
        moved = {rotated_place(place, degrees): cell for place, cell in self.items()}
        return Grid(tuple(moved[place] for place in PLACES))


def _is_five(items: object) -> bool:
    return isinstance(items, list | tuple) and len(items) == SIDE
