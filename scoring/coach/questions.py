"""Lessons in the hands. Each shows new hands, from pairs upward, and asks only about those that have been shown."""

import random
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pokergrid.scoring.cards import DECK, Card, Rank, Suit
from pokergrid.scoring.hands import HAND_SIZE, Kind, hand_of

QUESTIONS, CHOICES = 5, 3
TEACHING_ORDER = (*list(Kind)[1:4], Kind.NOTHING, *list(Kind)[4:])
NEW_AT_FIRST, NEW_LATER = 3, 2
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


def choices_for(kind: Kind, known: Sequence[Kind], rng: random.Random) -> list[Kind]:
    wrong = [each for each in known if each is not kind and each not in _ALSO_HOLDS.get(kind, ())]
    choices = [kind, *rng.sample(wrong, min(len(wrong), CHOICES - 1))]
    return rng.sample(choices, len(choices))


class Lesson(NamedTuple):
    new: list[Kind]
    """The hands to show first."""
    known: list[Kind]
    """Those and the ones from earlier lessons."""
    questions: list[Kind]


def plan_lesson(progress: Mapping[Kind, Sequence[bool]], rng: random.Random) -> Lesson:
    """Returns a lesson for a child with these latest answers. New hands wait while two old ones were last wrong."""
    old = [kind for kind in TEACHING_ORDER if progress[kind]]
    is_ready = len(old) < NEW_AT_FIRST or sum(not progress[kind][-1] for kind in old) < NEW_LATER
    count = max(NEW_AT_FIRST - len(old), NEW_LATER) * is_ready
    new = [kind for kind in TEACHING_ORDER if kind not in old][:count]
    # A hand that the child got wrong lately comes up more, and one that they know, less.
    weights = {kind: (1 + 4 * progress[kind].count(False)) / (1 + progress[kind].count(True)) for kind in (*old, *new)}
    questions = list(new)
    while len(questions) < QUESTIONS:
        questions += rng.choices(list(weights), [weights[kind] / 4 ** questions.count(kind) for kind in weights])
    return Lesson(new, list(weights), questions)
