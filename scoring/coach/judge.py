"""Says how good a table is for its first player: their points, and those that their lines are likely to gain."""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import tanh

from pokergrid.scoring.cards import Rank, Suit
from pokergrid.scoring.coach import values
from pokergrid.scoring.coach.line_tables import LineTable, card_code, counts, kind_bits, most_kinds
from pokergrid.scoring.grid import LINES, PLACES, Grid
from pokergrid.scoring.hands import HAND_SIZE, Strength
from pokergrid.scoring.sudoku import UNIQUE_POINTS, Method, Options
from pokergrid.scoring.table import Table

# The networks value points. These weights adapt them to the other ways of scoring, and to stealing.
UNIQUE_PROSPECTS = 0.3
DUEL_SPREAD, DUEL_HIGH_CARD = 2.0, 0.04
OPPONENT_WEIGHT = 0.5
"""A stolen card costs its owner less than it seems, since they may move the one that they get."""

_KINDS = LineTable(kind_bits)


@lru_cache(maxsize=4)
def _tables(options: Options) -> tuple[LineTable[int], LineTable[Strength]]:
    return (
        LineTable(lambda hands: max(options.table[hand.kind] for hand in hands)),
        LineTable(lambda hands: max(hand.strength(options.straight_high) for hand in hands)),
    )


def _is_complete(line: int) -> bool:
    _, suits, jokers = counts(line)
    return sum(suits) + jokers == HAND_SIZE


class Judge:
    """Compares the tables that one turn can lead to. In all of them the same cards are unseen."""

    def __init__(self, table: Table) -> None:
        self._options = options = table.options
        self._points, self._strengths = _tables(options)
        self._lines = [[PLACES.index(place) for place in line.places] for line in LINES if options.counts(line)]
        self._network, self._scale = values.network_for(options.table), values.scale_of(options.table)
        share = 1 / max(1, len(table.unseen))
        self._ranks = [sum(card.rank is rank for card in table.unseen) * share for rank in Rank]
        self._suits = [sum(card.suit is suit for card in table.unseen) * share for suit in Suit]
        self._value, self._line_codes = cache(self._line_value), cache(self._codes_of)

    def total(self, table: Table) -> int:
        """Returns the player's total as the cards lie."""
        lines = self._line_codes(table.grids[0])
        if self._options.method is Method.UNIQUE:
            return UNIQUE_POINTS * most_kinds([_KINDS[line] for line in lines])
        if self._options.method is Method.HEAD_TO_HEAD:
            duels = zip(lines, self._line_codes(table.grids[1]), strict=True)
            return sum(
                _is_complete(ours) and _is_complete(theirs) and self._strengths[ours] > self._strengths[theirs]
                for ours, theirs in duels
            )
        return sum(self._points[line] for line in lines)

    def result(self, table: Table) -> tuple[int, int]:
        """Returns by how much the player has won a finished game, then 1, 0 or -1 for who would win a tie."""
        if len(table.grids) == 1:
            return self.total(table), 0
        ours, theirs = (
            sorted(map(self._strengths.__getitem__, self._line_codes(grid)), reverse=True) for grid in table.grids
        )
        tie_break = (ours > theirs) - (ours < theirs) if self._options.method is Method.HEAD_TO_HEAD else 0
        return self.total(table) - self.total(table.seen_by(1)), tie_break

    def outlook(self, table: Table) -> float:
        """Returns a figure that is higher for a table that is likely to end better."""
        if self._options.method is Method.HEAD_TO_HEAD:
            ours, theirs = (self._duel_values(grid) for grid in table.grids)
            spread = 0.3 + DUEL_SPREAD * (max(table.face_down) / 25) ** 0.5
            return sum(tanh((own - other) / spread) for own, other in zip(ours, theirs, strict=True))
        own, *others = map(self._likely_total, table.grids)
        return own - OPPONENT_WEIGHT * sum(others)

    def line_values(self, grid: Grid) -> list[float]:
        """Returns the points that each counted line is likely to end with."""
        face_down = grid.cells.count(None)
        return [self._value(line, at >= 10, face_down) for at, line in enumerate(self._line_codes(grid))]

    def _likely_total(self, grid: Grid) -> float:
        if self._options.method is Method.UNIQUE:
            kinds = most_kinds([_KINDS[line] for line in self._line_codes(grid)])
            return UNIQUE_POINTS * kinds + UNIQUE_PROSPECTS * sum(self.line_values(grid))
        return sum(self.line_values(grid))

    def _duel_values(self, grid: Grid) -> list[float]:
        lines = zip(self.line_values(grid), self._line_codes(grid), strict=True)
        return [value + DUEL_HIGH_CARD * (self._strengths[line][1] or (Rank.EIGHT,))[0] for value, line in lines]

    def _codes_of(self, grid: Grid) -> list[int]:
        codes = list(map(card_code, grid.cells))
        return [sum(codes[place] for place in line) for line in self._lines]

    def _line_value(self, line: int, is_diagonal: bool, face_down: int) -> float:
        points = self._points[line]
        if not face_down:
            return points
        ranks, suits, jokers = counts(line)
        inputs = [
            *_features(values.rank_shape(ranks, jokers), self._ranks),
            *_features(values.suit_shape(suits, jokers), self._suits),
            *(points / self._scale, float(is_diagonal)),
            *values.turn_features(face_down, self._options.diagonals, self._options.jokers),
        ]
        return points + self._scale * values.gain(self._network, inputs)


def _features(shape: values.Shape, unseen: Sequence[float]) -> list[float]:
    return [*shape.features, *(values.SHARE_SCALE * sum(unseen[each] for each in wanted) for wanted in shape.wanted)]
