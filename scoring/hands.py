"""Poker hands of up to five cards: what they are, and which is the stronger."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import combinations

from pokergrid.scoring.cards import DECK, JOKER, Card, Cell, Rank


class Kind(StrEnum):
    NOTHING = "nothing"
    ONE_PAIR = "one_pair"
    TWO_PAIR = "two_pair"
    THREE_OF_A_KIND = "three_of_a_kind"
    STRAIGHT = "straight"
    FLUSH = "flush"
    FULL_HOUSE = "full_house"
    FOUR_OF_A_KIND = "four_of_a_kind"
    STRAIGHT_FLUSH = "straight_flush"
    ROYAL_FLUSH = "royal_flush"

    @property
    def label(self) -> str:
        return self.replace("_", " ").capitalize()

    @property
    def needs_five_cards(self) -> bool:
        return self in (Kind.STRAIGHT, Kind.FLUSH, Kind.FULL_HOUSE, Kind.STRAIGHT_FLUSH, Kind.ROYAL_FLUSH)


def parse_kind(text: str) -> Kind | None:
    """Returns the kind that words such as "a pair", "3 of a kind" or "two_pair" name; `None` for other words."""
    words = re.sub(r"^an? ", "", " ".join(re.findall(r"[^\W_]+|[,;/+&]", text[:40].lower()))).strip(" ,;")
    return _KIND_WORDS.get(words)


def mentions_kind(text: str) -> bool:
    """Whether a kind of hand is named anywhere in the text."""
    words = " ".join(re.findall(r"[^\W_]+", text.lower()))
    return any(f" {kind} " in f" {words} " for kind in _KIND_WORDS)


_KIND_WORDS = {kind.label.lower(): kind for kind in list(Kind)[1:]} | {
    **dict.fromkeys(["pair", "1 pair"], Kind.ONE_PAIR),
    **dict.fromkeys(["two pairs", "2 pair", "2 pairs"], Kind.TWO_PAIR),
    **dict.fromkeys(["3 of a kind", "trips"], Kind.THREE_OF_A_KIND),
    **dict.fromkeys(["4 of a kind", "quads"], Kind.FOUR_OF_A_KIND),
}
_STANDARD = tuple(Kind)
_STRAIGHT_HIGH = (*_STANDARD[:4], Kind.FLUSH, Kind.FULL_HOUSE, Kind.STRAIGHT, *_STANDARD[7:])
_BY_SET_SIZES = {
    (2, 1): Kind.ONE_PAIR,
    (2, 2): Kind.TWO_PAIR,
    (3, 1): Kind.THREE_OF_A_KIND,
    (3, 2): Kind.FULL_HOUSE,
    (4, 1): Kind.FOUR_OF_A_KIND,
}
_WHEEL = (Rank.ACE, Rank.FIVE, Rank.FOUR, Rank.THREE, Rank.TWO)

HAND_SIZE = 5
Strength = tuple[int, tuple[Rank, ...]]


def order(straight_high: bool) -> tuple[Kind, ...]:
    """Returns the kinds of hand from weakest to strongest."""
    return _STRAIGHT_HIGH if straight_high else _STANDARD


@dataclass(frozen=True, slots=True)
class Hand:
    kind: Kind
    ranks: tuple[Rank, ...]
    """The ranks that decide between two hands of one kind, the most significant first."""
    cards: tuple[Card, ...]

    def strength(self, straight_high: bool) -> Strength:
        """Returns a value that is greater for a stronger hand."""
        return order(straight_high).index(self.kind), self.ranks

    @property
    def in_order(self) -> list[Card]:
        """The cards from lowest to highest, with the ace first in A-2-3-4-5."""
        is_ace_low = self.ranks == (Rank.FIVE,) and len(self.cards) == HAND_SIZE
        return sorted(self.cards, key=lambda card: 1 if is_ace_low and card.rank is Rank.ACE else card.rank)

    @property
    def making_cards(self) -> tuple[Card, ...]:
        """The cards that make the hand, without the kickers."""
        if self.kind.needs_five_cards:
            return self.cards
        ranks = [card.rank for card in self.cards]
        return tuple(card for card in self.cards if ranks.count(card.rank) > 1)


def hand_of(cards: Sequence[Card]) -> Hand:
    """Returns the hand that up to five different cards make.

    >>> hand_of(DECK[:5]).kind.label
    'Straight flush'
    """
    counts: dict[Rank, int] = {}
    for card in cards:
        counts[card.rank] = counts.get(card.rank, 0) + 1
    ranks = tuple(sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True))
    if len(ranks) < HAND_SIZE:
        largest, second, *_ = *(counts[rank] for rank in ranks), 1, 1
        return Hand(_BY_SET_SIZES.get((largest, second), Kind.NOTHING), ranks, tuple(cards))
    is_flush = len({card.suit for card in cards}) == 1
    if ranks == _WHEEL or ranks[0] - ranks[4] == 4:
        top = Rank.FIVE if ranks == _WHEEL else ranks[0]
        suited = Kind.ROYAL_FLUSH if top is Rank.ACE else Kind.STRAIGHT_FLUSH
        return Hand(suited if is_flush else Kind.STRAIGHT, (top,), tuple(cards))
    return Hand(Kind.FLUSH if is_flush else Kind.NOTHING, ranks, tuple(cards))


def possible_hands(line: Iterable[Cell], straight_high: bool) -> list[Hand]:
    """Returns the best hand of each kind that a line's face-up cards can make, strongest first.

    Without a joker there is just one. The cards that jokers stand for come last in each hand.
    """
    return list(_possible_hands(tuple(line), straight_high))


@lru_cache(maxsize=256)
def _possible_hands(cells: tuple[Cell, ...], straight_high: bool) -> list[Hand]:
    cards = [cell for cell in cells if isinstance(cell, Card)]
    jokers = cells.count(JOKER)
    unused = [card for card in DECK if card not in cards] if jokers else []
    best: dict[Kind, Hand] = {}
    for stand_ins in combinations(unused, jokers):
        hand = hand_of([*cards, *stand_ins])
        if hand.kind not in best or hand.ranks > best[hand.kind].ranks:
            best[hand.kind] = hand
    return sorted(best.values(), key=lambda hand: hand.strength(straight_high), reverse=True)
