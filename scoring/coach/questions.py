"""Questions for learning the hands: five cards, and three names to choose from."""

import random
from collections.abc import Mapping, Sequence

from pokergrid.scoring.cards import DECK, Card, Rank, Suit
from pokergrid.scoring.hands import HAND_SIZE, Kind, hand_of

QUESTIONS, CHOICES = 5, 3
_SETS = {
    Kind.ONE_PAIR: (2, 1, 1, 1),
    Kind.TWO_PAIR: (2, 2, 1),
    Kind.THREE_OF_A_KIND: (3, 1, 1),
    Kind.FULL_HOUSE: (3, 2),
    Kind.FOUR_OF_A_KIND: (4, 1),
}
_ALSO_HOLDS = {
    Kind.TWO_PAIR: [Kind.ONE_PAIR],
    Kind.THREE_OF_A_KIND: [Kind.ONE_PAIR],
    Kind.FULL_HOUSE: [Kind.ONE_PAIR, Kind.TWO_PAIR, Kind.THREE_OF_A_KIND],
    Kind.FOUR_OF_A_KIND: [Kind.ONE_PAIR, Kind.TWO_PAIR, Kind.THREE_OF_A_KIND],
    Kind.STRAIGHT_FLUSH: [Kind.STRAIGHT, Kind.FLUSH],
    Kind.ROYAL_FLUSH: [Kind.STRAIGHT, Kind.FLUSH, Kind.STRAIGHT_FLUSH],
}
"""These are never offered as wrong answers, since a child who saw them in the hand would not be wrong."""


def deal(kind: Kind, rng: random.Random) -> list[Card]:
    """Returns a random hand of this kind, in random order."""
    while True:
        if kind in _SETS:
            ranks = rng.sample(list(Rank), len(_SETS[kind]))
            cards = [
                Card(rank, suit)
                for rank, size in zip(ranks, _SETS[kind], strict=True)
                for suit in rng.sample(list(Suit), size)
            ]
        elif kind is Kind.NOTHING:
            cards = rng.sample(DECK, HAND_SIZE)
        else:
            low, suit = rng.randrange(10), rng.choice(list(Suit))
            ranks = (
                rng.sample(list(Rank), HAND_SIZE) if kind is Kind.FLUSH else [Rank.ACE, *Rank][low : low + HAND_SIZE]
            )
            cards = [Card(rank, rng.choice(list(Suit)) if kind is Kind.STRAIGHT else suit) for rank in ranks]
        if hand_of(cards).kind is kind:
            return rng.sample(cards, HAND_SIZE)


def choices_for(kind: Kind, rng: random.Random) -> list[Kind]:
    wrong = [each for each in Kind if each is not kind and each not in _ALSO_HOLDS.get(kind, ())]
    return rng.sample([kind, *rng.sample(wrong, CHOICES - 1)], CHOICES)


def kinds_to_ask(progress: Mapping[Kind, Sequence[bool]], rng: random.Random) -> list[Kind]:
    """Returns a lesson's hands. One that the child got wrong lately comes up more, and one that they know, less."""
    weights = {kind: (1 + 4 * answers.count(False)) / (1 + answers.count(True)) for kind, answers in progress.items()}
    kinds = []
    for _ in range(QUESTIONS):
        kinds += rng.choices(list(weights), list(weights.values()))
        weights[kinds[-1]] /= 4
    return kinds
