"""Decides whether a photo shows a later table of a game, and which way round its grids then lie."""

from dataclasses import replace
from itertools import permutations, product
from typing import NamedTuple

from pokergrid.scoring.grid import ROTATIONS, Grid
from pokergrid.scoring.table import Table
from pokergrid.scoring.turn_search import why_impossible
from pokergrid.webapp.games.sudoku.game import SudokuGame
from pokergrid.webapp.games.sudoku.naming import MatchedPhoto
from pokergrid.webapp.games.sudoku.seat import Seat, cards_in_common

SAME_GRID = 8
"""A grid with this many cards in the same places as before is the same grid again."""
ENOUGH_IF_POSSIBLE, ENOUGH_IF_EXPLAINED = 5, 3
"""The same for a table that legal turns may lead to, and for one that certain turns do. Middle cards count."""
AS_PHOTOGRAPHED = 1.5
"""How many cards in place it takes to believe that the grids lie another way round than the photo shows them."""


class Continuation(NamedTuple):
    seats: dict[int, Seat]
    """The photo's grids by seat, each turned to match the game's."""
    table: Table
    in_place: int
    is_explained: bool
    is_possible: bool

    @property
    def is_certain(self) -> bool:
        needed = ENOUGH_IF_EXPLAINED if self.is_explained else ENOUGH_IF_POSSIBLE if self.is_possible else SAME_GRID
        return self.in_place >= needed


def continuation(game: SudokuGame, seat: int, photo: MatchedPhoto) -> Continuation:
    """Returns the likeliest way in which a photo's new grids follow on from a game. One grid is offered to `seat`."""
    old = [*game.seats, Seat()][: max(len(game.seats), len(photo.new))]
    known = game.turns_so_far
    known = known if len(old) == len(game.seats) else known.under(game.options, len(old))
    middle = tuple(card.cell for card in photo.middle if not card.unsure or card.cell in known.table.middle)
    rotations = ROTATIONS if game.has_cards else ROTATIONS[:1]
    turned = [[each.rotated(degrees) for degrees in rotations] for each in photo.new]
    as_photographed, ways = (tuple(range(len(turned))) if turned[1:] else (seat,)), []
    for owners, quarters in product(
        permutations(range(len(old)), len(turned)), product(range(len(rotations)), repeat=len(turned))
    ):
        seats = {owner: each[quarter] for owner, each, quarter in zip(owners, turned, quarters, strict=True)}
        grids: list[Grid] = [seats[at].grid if at in seats else grid for at, grid in enumerate(known.table.grids)]
        in_place = sum(cards_in_common(each.grid, old[at].grid) for at, each in seats.items())
        table, is_plain = Table(tuple(grids), middle, game.options), owners == as_photographed and not any(quarters)
        is_possible = not why_impossible(known.table, table)
        is_explained = is_possible and game.is_in_play and bool(known.explaining(table))
        way = Continuation(seats, table, in_place + len({*middle} & {*known.table.middle}), is_explained, is_possible)
        if turned[1:] or owners in (as_photographed, ()) or (old[owners[0]].is_in_play and way.is_certain):
            ways.append(((is_explained, in_place + AS_PHOTOGRAPHED * is_plain), way))
    best = max(ways, key=lambda each: each[0])[1]
    if not (best.is_certain or best.is_possible):
        return best
    return best._replace(seats={at: _following(each, old[at], game) for at, each in best.seats.items()})


def _following(seat: Seat, earlier: Seat, game: SudokuGame) -> Seat:
    """Returns a new photo's seat with what was already known of that grid."""
    if earlier.is_empty and not game.turns:
        return seat
    is_same_way_up = earlier.oriented and cards_in_common(seat.grid, earlier.grid) > 1
    return replace(seat.with_known(earlier) if game.is_in_play else seat, oriented=is_same_way_up)
