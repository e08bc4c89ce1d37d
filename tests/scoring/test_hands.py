import random
from collections import Counter
from itertools import combinations

import pytest
import treys
from hypothesis import given
from hypothesis import strategies as st

from pokergrid.scoring.card_text import parse_cells
from pokergrid.scoring.cards import DECK, JOKER
from pokergrid.scoring.hands import hand_of, possible_hands

five_cards = st.lists(st.sampled_from(DECK), min_size=5, max_size=5, unique=True)


def best(text, straight_high=False):
    return possible_hands(parse_cells(text), straight_high)[0]


@pytest.mark.slow
def test_every_five_card_hand():
    values = Counter((hand.kind, hand.ranks) for hand in map(hand_of, combinations(DECK, 5)))
    counts = Counter()
    for (kind, _), count in values.items():
        counts[kind] += count
    assert len(values) == 7462
    assert counts == {
        "nothing": 1_302_540,
        "one_pair": 1_098_240,
        "two_pair": 123_552,
        "three_of_a_kind": 54_912,
        "straight": 10_200,
        "flush": 5_108,
        "full_house": 3_744,
        "four_of_a_kind": 624,
        "straight_flush": 36,
        "royal_flush": 4,
    }


def test_hands_sort_as_an_independent_evaluator_sorts_them():
    rng, evaluator = random.Random(1), treys.Evaluator()
    pools = [DECK, DECK[:13], [card for card in DECK if card.rank in (14, 2, 3, 4, 5, 6)]]
    hands = [rng.sample(rng.choice(pools), 5) for _ in range(5000)]
    ranked = sorted(
        (
            hand_of(cards).strength(False),
            -evaluator.evaluate([treys.Card.new(card.code.capitalize()) for card in cards], []),
        )
        for cards in hands
    )
    theirs = [value for _, value in ranked]
    assert theirs == sorted(theirs)
    assert len(set(theirs)) == len({ours for ours, _ in ranked}) == len(set(ranked))


@pytest.mark.parametrize(
    ("cards", "kind"),
    [
        ("AS 2H 3D 4C 5S", "straight"),
        ("AS 2S 3S 4S 5S", "straight_flush"),
        ("QS KH AD 2C 3S", "nothing"),
        ("AS AH AD JK 2C", "four_of_a_kind"),
        ("AS AH AD AC JK", "four_of_a_kind"),
        ("JK JK TS JS QS", "royal_flush"),
        ("KS KH KD KC ??", "four_of_a_kind"),
        ("2S 3S 4S JK ??", "one_pair"),
        ("JK ?? ?? ?? ??", "nothing"),
        ("JK JK ?? ?? ??", "one_pair"),
        ("?? ?? ?? ?? ??", "nothing"),
    ],
)
def test_rulings(cards, kind):
    assert best(cards).kind == kind


def test_straight_high_moves_only_the_straight():
    weakest_first = ["2S 2H 2D 5C 6C", "2H 4H 6H 8H TH", "AS AH AD KC KS", "AS 2H 3D 4C 5S", "2S 2H 2D 2C 3S"]
    strengths = [best(cards).strength(True) for cards in weakest_first]
    assert strengths == sorted(strengths)


def test_a_joker_never_copies_a_card_in_its_line():
    assert best("AH KH 9H 2H JK").cards[-1].code == "QH"


@given(five_cards, st.randoms(), st.integers(0, 2))
def test_order_within_a_line_never_matters(cards, rng, jokers):
    line = [*cards[jokers:], *[JOKER] * jokers]
    first, second = (possible_hands(cells, False)[0] for cells in (line, rng.sample(line, 5)))
    assert first.strength(False) == second.strength(False)


@given(five_cards, st.integers(1, 2), st.booleans())
def test_a_joker_never_scores_below_a_card_it_could_stand_for(cards, jokers, high):
    wild = possible_hands([*cards[jokers:], *[JOKER] * jokers], high)[0]
    assert wild.strength(high) >= hand_of(cards).strength(high)
