"""What the players can see during a game, and the moves that a flipped card allows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from pokergrid.scoring.cards import DECK, JOKER, MAX_JOKERS, Card, Cell, label_of
from pokergrid.scoring.errors import IllegalGridError, InputError
from pokergrid.scoring.grid import PLACES, Grid, Place
from pokergrid.scoring.sudoku import Method, Options, Stealing, rule_violations, score

KEEP, GRID, MIDDLE, STEAL = "keep", "grid", "middle", "steal"


class Move(NamedTuple):
    kind: str
    place: Place | None = None
    card: Cell = None
    """What the flipped card is swapped with."""


@dataclass(frozen=True)
class Position:
    grid: Grid
    middle: Sequence[Cell]
    options: Options
    opponent: Grid | None = None

    @property
    def grids(self) -> list[Grid]:
        return [self.grid, self.opponent] if self.opponent else [self.grid]

    def check(self) -> None:
        """Raises `InputError` unless these cards can lie on one table."""
        if not self.opponent and (
            self.options.stealing is not Stealing.OFF or self.options.method is Method.HEAD_TO_HEAD
        ):
            raise InputError("A hint for stealing or head to head needs the opponent's grid too.")
        if errors := rule_violations(self.grids, self.options):
            raise IllegalGridError(" ".join(errors))
        jokers, cells = MAX_JOKERS if self.options.jokers else 0, self._cells
        if len(self.middle) > 2 + jokers or None in self.middle:
            raise InputError(f"The middle has up to {2 + jokers} cards, all face up.")
        for cell in self.middle:
            if cell is JOKER and cells.count(JOKER) > jokers:
                raise IllegalGridError(
                    "A game has two jokers."
                    if jokers
                    else "There is a joker in the middle, but the jokers variation is off."
                )
            if cell is not JOKER and cells.count(cell) > 1:
                raise IllegalGridError(f"{label_of(cell)} is in more than one place, and one of them is the middle.")

    @property
    def _cells(self) -> list[Cell]:
        return [*self.middle, *(cell for grid in self.grids for cell in grid.cells)]

    @cached_property
    def unseen(self) -> list[Card]:
        """The cards, jokers apart, that are face up nowhere."""
        seen = set(self._cells)
        return [card for card in DECK if card not in seen]

    def moves(self, flipped: Place) -> Iterator[Move]:
        """Yields every legal move that changes something, after that of keeping the card."""
        yield Move(KEEP)
        yield from (Move(GRID, place, cell) for place, cell in self.grid.items() if cell != self.grid[flipped])
        yield from (Move(MIDDLE, None, cell) for cell in self.middle if cell != self.grid[flipped])
        if self.opponent and self.options.stealing is not Stealing.OFF:
            is_free = self.options.stealing is Stealing.FREE
            protected = () if is_free else score(self.grids, self.options).players[1].protected
            for place, cell in self.opponent.items():
                if cell and cell != self.grid[flipped] and place not in protected:
                    yield Move(STEAL, place, cell)

    def after(self, flipped: Place, move: Move) -> "Position":
        if move.kind == KEEP:
            return self
        card, own = self.grid[flipped], _with(self.grid, flipped, move.card)
        if move.place is None:
            (middle := list(self.middle))[self.middle.index(move.card)] = card
            return replace(self, grid=own, middle=middle)
        if move.kind == STEAL and self.opponent:
            return replace(self, grid=own, opponent=_with(self.opponent, move.place, card))
        return replace(self, grid=_with(own, move.place, card))


def _with(grid: Grid, place: Place, cell: Cell) -> Grid:
    at = PLACES.index(place)
    return Grid((*grid.cells[:at], cell, *grid.cells[at + 1 :]))
