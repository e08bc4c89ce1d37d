"""The best thing to do with a card that has just been flipped, and why."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pokergrid.scoring.card_text import parse_cell, parse_cells
from pokergrid.scoring.cards import JOKER, label_of
from pokergrid.scoring.coach.judge import Judge
from pokergrid.scoring.coach.reasons import Reason, reason_for
from pokergrid.scoring.errors import InputError
from pokergrid.scoring.grid import PLACES, Grid, Place, place_name
from pokergrid.scoring.sudoku import Method, Options, Stealing
from pokergrid.scoring.table import GRID, STEAL, Move, Table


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
    table = Table((grid, opponent) if opponent else (grid,), tuple(cells), options or Options())
    card = parse_cell(flipped)
    if not (places := [place for place, cell in grid.items() if card and cell == card]):
        raise InputError(f"The flipped card, {label_of(card)}, is not face up in the grid.")
    if not opponent and (table.options.stealing is not Stealing.OFF or table.options.method is Method.HEAD_TO_HEAD):
        raise InputError("A hint for stealing or head to head needs the opponent's grid too.")
    table.check()
    move, reason = advise(table, places[0])
    found = Hint(move.kind, move.place, move.card.code if move.card else None, reason.words)
    if card is JOKER and len(places) > 1:
        return replace(found, reason=f"This is for the joker at {place_name(places[0])}. {found.reason}")
    return found


def advise(table: Table, at: Place) -> tuple[Move, Reason]:
    """Returns the best move for the card that the table's first player has flipped, and why."""
    move = best_move(table, at, judge := Judge(table))
    return move, reason_for(table, at, move, judge, table_after(table, at, move, judge))


def best_move(table: Table, at: Place, judge: Judge) -> Move:
    """Returns the move with the best outlook. The game's last card is solved exactly, the reply to a steal included."""

    def worth(move: Move) -> tuple[float, ...]:
        after = table_after(table, at, move, judge)
        if not any(table.face_down):
            # Of moves that end alike, one wins more if the reply is missed.
            return *judge.result(after), *judge.result(table.moved(0, at, move)), judge.total(after)
        # Rounded, so that keeping the card wins a tie whatever the order of the sums.
        is_settled = table.grids[0].is_complete and not table.is_contested
        return judge.total(after) if is_settled else 0, round(judge.outlook(after), 9)

    return max(table.moves(0, at), key=worth)


def table_after(table: Table, at: Place, move: Move, judge: Judge) -> Table:
    """Returns the table after the move; on the game's last card, also after the best reply to a steal."""
    after = table.moved(0, at, move)
    if move.kind != STEAL or not move.place or any(table.face_down):
        return after
    return after.moved(1, move.place, Move(GRID, best_reply(after.seen_by(1), move.place, judge) or move.place))


def best_reply(table: Table, at: Place, judge: Judge) -> Place | None:
    """Returns where the first player should move the card that a steal has left here; `None` to leave it."""

    def worth(place: Place) -> tuple[float, ...]:
        after = table.moved(0, at, Move(GRID, place))
        return (round(judge.outlook(after), 9),) if any(table.face_down) else judge.result(after)

    best = max((at, *PLACES), key=worth)
    return None if best == at else best
