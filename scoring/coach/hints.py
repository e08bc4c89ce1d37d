"""The best thing to do with a card that has just been flipped, and why."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pokergrid.scoring.card_text import parse_cell, parse_cells
from pokergrid.scoring.cards import JOKER, label_of
from pokergrid.scoring.coach.judge import Judge
from pokergrid.scoring.coach.position import Move, Position
from pokergrid.scoring.coach.reasons import reason_for
from pokergrid.scoring.errors import InputError
from pokergrid.scoring.grid import Grid, Place, place_name
from pokergrid.scoring.sudoku import Options


@dataclass(frozen=True)
class Hint:
    move: str
    """What to swap the flipped card with: "keep" for nothing, "grid", "middle" or "steal"."""
    place: Place | None
    card: str | None
    reason: str


def hint(
    grid: Grid, flipped: str, middle: Sequence[str] = (), options: Options | None = None, opponent: Grid | None = None
) -> Hint:
    """Returns the best move for the card just flipped. Raises `InputError` if the cards cannot lie on one table.

    >>> grid = Grid.from_rows([["7S", "7H", "7D", "2C", None], *[[None] * 5] * 4])
    >>> found = hint(grid, "2C", ["7C", "KD"])
    >>> found.move, found.card, found.reason
    ('middle', '7C', 'Row 1 then has four of a kind.')
    """
    cells = parse_cells(middle) if isinstance(middle, str) else list(map(parse_cell, middle))
    position, card = Position(grid, cells, options or Options(), opponent), parse_cell(flipped)
    if not (places := [place for place, cell in grid.items() if card and cell == card]):
        raise InputError(f"The flipped card, {label_of(card)}, is not face up in the grid.")
    found = hint_at(position, places[0])
    if card is JOKER and len(places) > 1:
        return replace(found, reason=f"This is for the joker at {place_name(places[0])}. {found.reason}")
    return found


def hint_at(position: Position, flipped: Place) -> Hint:
    position.check()
    move = best_move(position, flipped, judge := Judge(position))
    return Hint(
        move.kind, move.place, move.card.code if move.card else None, reason_for(position, flipped, move, judge)
    )


def best_move(position: Position, flipped: Place, judge: Judge) -> Move:
    """Returns the move with the best outlook; on the last card, of those with the highest total."""

    def worth(move: Move) -> tuple[int, float]:
        after = position.after(flipped, move)
        # Rounded, so that keeping the card wins a tie whatever the order of the sums.
        return judge.total(after) if position.grid.is_complete else 0, round(judge.outlook(after), 9)

    return max(position.moves(flipped), key=worth)
