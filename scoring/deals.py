"""A deal is a table with every card named. Only the game on the screen, and simulations, know one."""

from collections.abc import Callable, Sequence

from pokergrid.scoring.cards import DECK, JOKER, Cell
from pokergrid.scoring.grid import PLACES, Grid, Place
from pokergrid.scoring.sudoku import Options
from pokergrid.scoring.table import Table, Turn
from pokergrid.scoring.turn_record import TurnRecord


def deal(shuffled: Callable[[Sequence[Cell]], list[Cell]], players: int, options: Options) -> Table:
    """Returns a new deal. With jokers, one is mixed into each grid."""
    deck, size = shuffled(DECK), len(PLACES) - options.jokers
    grids = (shuffled([*deck[size * seat : size * (seat + 1)], *[JOKER] * options.jokers]) for seat in range(players))
    return Table(tuple(Grid(tuple(cells)) for cells in grids), tuple(deck[2 * size :]), options)


def opening_of(dealt: Table) -> TurnRecord:
    return TurnRecord(Table((Grid(),) * len(dealt.grids), dealt.middle, dealt.options))


def flip(dealt: Table, record: TurnRecord, player: int, at: Place) -> Turn:
    """Returns the turn of flipping whichever card has come to lie at this place."""
    for turn in record.turns:
        dealt = dealt.after(turn)
    return Turn(player, at, dealt.grids[player][at])
