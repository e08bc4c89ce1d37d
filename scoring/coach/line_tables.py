"""Lookup tables for scoring very many layouts of the same cards.

A line is one integer: the sum of its cards' codes, in which three bits count each rank, each suit and the jokers.
Moving a card is then an addition. The entries come from `hands.hand_of`, the first time that each is needed.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from typing import Generic, TypeVar

from pokergrid.scoring.cards import Card, Cell, Rank, Suit
from pokergrid.scoring.hands import HAND_SIZE, Hand, Kind, hand_of

Value = TypeVar("Value")

_RANK_CODES = {rank: 8**at for at, rank in enumerate(Rank)}
_SUITS_FROM, _JOKERS_FROM = 3 * len(Rank), 3 * (len(Rank) + len(Suit))
_RANKS_MASK, _SUITS_MASK = 2**_SUITS_FROM - 1, 8 ** len(Suit) - 1
_ONE_SUIT = {count * 8**suit for count in range(1, HAND_SIZE + 1) for suit in range(len(Suit))}
_SUITS = list(Suit)


@cache
def card_code(cell: Cell) -> int:
    if isinstance(cell, Card):
        return _RANK_CODES[cell.rank] + (8 ** _SUITS.index(cell.suit) << _SUITS_FROM)
    return 1 << _JOKERS_FROM if cell else 0


def counts(line: int) -> tuple[tuple[int, ...], tuple[int, ...], int]:
    """Returns how many cards of each rank a line has, how many of each suit, and how many jokers."""
    return (
        _digits(line & _RANKS_MASK, len(Rank)),
        _digits(line >> _SUITS_FROM & _SUITS_MASK, len(Suit)),
        line >> _JOKERS_FROM,
    )


@cache
def _digits(number: int, count: int) -> tuple[int, ...]:
    return tuple(number >> 3 * at & 7 for at in range(count))


class LineTable(dict[int, Value], Generic[Value]):
    """Maps each line to a function of the hands that it can be read as."""

    def __init__(self, value_of: Callable[[tuple[Hand, ...]], Value]) -> None:
        self._value_of = cache(lambda *shape: value_of(_readings(*shape)))

    def __missing__(self, line: int) -> Value:
        is_suited = (line >> _SUITS_FROM) & _SUITS_MASK in _ONE_SUIT
        value = self[line] = self._value_of(line & _RANKS_MASK, is_suited, line >> _JOKERS_FROM)
        return value


@cache
def _readings(ranks: int, is_suited: bool, jokers: int) -> tuple[Hand, ...]:
    """Returns the best hand of each kind that the jokers can make with these ranks."""
    best: dict[object, Hand] = {}
    for stand_ins in combinations_with_replacement(_RANK_CODES.values(), jokers):
        for as_flush in {is_suited, is_suited and not jokers}:
            if (hand := _hand(ranks + sum(stand_ins), as_flush)) and hand.ranks >= best.get(hand.kind, hand).ranks:
                best[hand.kind] = hand
    return tuple(best.values())


@cache
def _hand(ranks: int, as_flush: bool) -> Hand | None:
    """Returns a hand with these ranks, in one suit or in several; `None` if the deck has no such cards."""
    held = [rank for rank, code in _RANK_CODES.items() for _ in range(ranks // code % 8)]
    cards = [Card(rank, _SUITS[0 if as_flush else at % len(Suit)]) for at, rank in enumerate(held)]
    return hand_of(cards) if len(set(cards)) == len(cards) else None


def kind_bits(hands: tuple[Hand, ...]) -> int:
    """Returns a bit for each kind, besides nothing, that a line can be read as."""
    return sum(1 << list(Kind).index(hand.kind) for hand in hands) & ~1


def most_kinds(lines: Sequence[int]) -> int:
    """Returns how many kinds the lines can make, given the `kind_bits` of each."""
    return _most_kinds(frozenset(lines), *sorted(bits for bits in lines if bits & bits - 1))


@lru_cache(maxsize=50_000)
def _most_kinds(lines: frozenset[int], *with_choice: int) -> int:
    reachable = {sum(lines - set(with_choice))}
    for bits in with_choice:
        reachable = {kinds | bits & 1 << kind for kinds in reachable for kind in range(len(Kind))}
    return max(kinds.bit_count() for kinds in reachable)
