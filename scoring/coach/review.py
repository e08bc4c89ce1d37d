"""What a finished grid could have scored: its best single swap, and the best layout that a search finds."""

import random
from collections.abc import Sequence
from itertools import combinations
from math import log
from typing import NamedTuple

from pokergrid.scoring.coach.line_tables import LineTable, card_code, kind_bits, most_kinds
from pokergrid.scoring.errors import InputError
from pokergrid.scoring.grid import LINES, PLACES, Grid, Place
from pokergrid.scoring.sudoku import UNIQUE_POINTS, Method, Options, score

STEPS = {Method.POINTS: 320_000, Method.HEAD_TO_HEAD: 60_000, Method.UNIQUE: 100_000}
ROUNDS, STAGES = 4, 10
HOTTEST, COOLEST = 0.2, 0.075
"""Annealing temperatures, as shares of what a good line is worth."""


class Swap(NamedTuple):
    places: tuple[Place, Place]
    total: int


class Layout(NamedTuple):
    grid: Grid
    total: int


def best_swap(grids: Sequence[Grid], seat: int, options: Options) -> Swap | None:
    """Returns the swap within one player's grid that gives the highest total, or `None` if none gains.

    >>> rows = ["AS AH AD AC 2S", "3S 4H 6D 8C TS", "5S 7H 9D JC KS", "4S 3H 8D 6C QS", "7S 5H JD 9C 2H"]
    >>> best_swap([Grid.from_rows([row.split() for row in rows]).rotated(90)], 0, Options()).total > 30
    True
    """
    board, best = _Board(grids, seat, options), None
    before = board.total
    for move in board.moves:
        if (total := board.make(move)) > (best.total if best else before):
            best = Swap((PLACES[move.first], PLACES[move.second]), total)
        board.make(move)
    return best


def best_layout(grids: Sequence[Grid], seat: int, options: Options) -> Layout:
    """Returns the best arrangement of a player's cards that simulated annealing finds, the same one every time."""
    board, rng = _Board(grids, seat, options), random.Random(0)
    best = board.total, list(board.order)
    for move in board.moves:
        best = max(best, (board.make(move), list(board.order)), key=lambda each: each[0])
        board.make(move)
    steps = STEPS[options.method] // (ROUNDS * STAGES)
    luck = [log(1 - rng.random()) for _ in range(steps)]
    for stage in range(ROUNDS * STAGES):
        temperature = board.scale * HOTTEST * (COOLEST / HOTTEST) ** (stage % STAGES / (STAGES - 1))
        best = board.anneal(rng.choices(board.moves, k=steps), luck, temperature, best)
    return Layout(Grid(tuple(grids[seat].cells[card] for card in best[1])), best[0])


class _Move(NamedTuple):
    first: int
    second: int
    lines: tuple[tuple[int, int], ...]
    """Each line that it changes, with 1 if that has the first place and -1 if it has the second."""


class _Board:
    """One grid's cards in some order, with each counted line's sum and value."""

    def __init__(self, grids: Sequence[Grid], seat: int, options: Options) -> None:
        if not all(grid.is_complete for grid in grids):
            raise InputError("A review needs every card face up, but a grid has ?? in it.")
        result = score(grids, options)
        lines = [{PLACES.index(place) for place in line.places} for line in LINES if options.counts(line)]
        self.is_unique, self.scale = options.method is Method.UNIQUE, 2.0
        if self.is_unique:
            self.tables = [LineTable(kind_bits)] * len(lines)
        elif options.method is Method.HEAD_TO_HEAD:
            self.tables = [_duel_table(line.strength, options) for line in result.players[1 - seat].lines[: len(lines)]]
            self.scale = 1.0
        else:
            self.tables = [LineTable(lambda hands: max(options.table[hand.kind] for hand in hands))] * len(lines)
            self.scale = max(1, sum(list(options.table.values())[1:8]) / 7) * 1.1
        self.order, self.codes = list(range(len(PLACES))), list(map(card_code, grids[seat].cells))
        self.sums = [sum(self.codes[place] for place in line) for line in lines]
        self.values = [table[line] for table, line in zip(self.tables, self.sums, strict=True)]
        self.total = result.players[seat].total
        self.moves = [
            _Move(
                a,
                b,
                tuple((at, (a in line) - (b in line)) for at, line in enumerate(lines) if (a in line) != (b in line)),
            )
            for a, b in combinations(self.order, 2)
        ]

    def make(self, move: _Move) -> int:
        """Swaps two cards, and returns the new total."""
        first, second, lines = move
        difference = self.codes[second] - self.codes[first]
        for line, sign in lines:
            self.sums[line] += sign * difference
            self.values[line] = self.tables[line][self.sums[line]]
        for cards in (self.codes, self.order):
            cards[first], cards[second] = cards[second], cards[first]
        self.total = UNIQUE_POINTS * most_kinds(self.values) if self.is_unique else sum(self.values)
        return self.total

    def anneal(
        self, moves: list[_Move], luck: list[float], temperature: float, best: tuple[int, list[int]]
    ) -> tuple[int, list[int]]:
        """Tries each move, keeping those that lose less than chance allows, and returns the best total and order."""
        codes, sums, values, tables, is_unique = self.codes, self.sums, self.values, self.tables, self.is_unique
        for move, chance in zip(moves, luck, strict=True):
            if is_unique:
                if -self.total + self.make(move) < chance * temperature:
                    self.make(move)
            else:
                first, second, lines = move
                difference, gain = codes[second] - codes[first], 0
                for line, sign in lines:
                    gain += (
                        tables[line][sums[line] + difference if sign > 0 else sums[line] - difference] - values[line]
                    )
                if gain < chance * temperature:
                    continue
                self.make(move)
            if self.total > best[0]:
                best = self.total, list(self.order)
        return best


def _duel_table(opposing: tuple[int, tuple[int, ...]], options: Options) -> LineTable[int]:
    return LineTable(lambda hands: int(max(hand.strength(options.straight_high) for hand in hands) > opposing))
