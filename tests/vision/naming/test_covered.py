"""Cards that show only an index: first as numbers, then in synthetic photos."""

import numpy as np
import pytest

from pokergrid.vision import name_cards, read_photo
from pokergrid.vision.naming.covered import merge_spotted
from pokergrid.vision.reading import NAMES

from hand_photos import photo_of
from tables import candidates, seen_cards

SMUDGED = {"7S": 0.5, "7C": 0.5}


def names(seen, *spots, score=0.95):
    cards = merge_spotted(candidates(*seen), candidates(*spots, score=score).first_index_only())
    return sorted(card.card + "?" * card.unsure for card in seen_cards(cards))


def among_faces(cards):
    """Returns the cards as they are named once the backs, which all look alike, and the jokers have been judged."""
    return seen_cards(cards.doubt_jokers_and_backs(cards.is_face_down, np.ones(len(cards), bool)))


def test_a_card_known_by_one_index_is_found_and_doubted():
    assert names([(0, "AS")], (-0.25, "KH"), (-0.5, "2C")) == ["2C?", "AS", "KH?"]


def test_a_covered_card_is_not_named_after_what_lies_on_it():
    assert names([(0, "AS"), (-0.3, ["KH", "NONE", "KD"])], (-0.3, "KH")) == ["AS", "KH?"]


@pytest.mark.parametrize("right", [0, 0.3, 0.8])
def test_a_mark_on_a_whole_card_is_no_second_card(right):
    assert names([(0, "AS")], (right, "4S")) == ["AS"]


def test_a_mark_on_a_cards_back_does_not_turn_it_over():
    assert names([(0, ["NONE", "BACK", "BACK"])], (0, "5C")) == ["??"]


@pytest.mark.parametrize(("height", "is_unsure"), [(1, False), (0.82, True)])
def test_a_joker_that_is_not_a_cards_shape_is_doubted(height, is_unsure):
    seen = candidates(*((place * 1.2, card) for place, card in enumerate(["AS", "KH", "7C", "2D", "JK"])))
    seen.corners[-1] *= (1, height)
    cards = among_faces(seen)
    assert [(card.card, card.unsure) for card in cards[-2:]] == [("2D", False), ("JK", is_unsure)]


@pytest.mark.parametrize(("faces", "is_unsure"), [(["AS"], False), (["AS", *[SMUDGED] * 5], True), ([], True)])
def test_backs_are_doubted_where_hardly_a_face_can_be_read(faces, is_unsure):
    seen = candidates(*((place * 1.2, card) for place, card in enumerate(faces + ["BACK"] * 6)))
    cards = among_faces(seen)
    assert [card.unsure for card in cards[-6:]] == [is_unsure] * 6


@pytest.mark.parametrize(("jokers", "unsure"), [(2, False), (10, True)])
def test_court_cards_that_all_pass_for_jokers_are_in_doubt(jokers, unsure):
    seen = candidates(*((2 * at, "JK" if at < jokers else NAMES[at]) for at in range(25)))
    cards = among_faces(seen)
    assert {card.unsure for card in cards[:jokers]} == {unsure}


@pytest.mark.parametrize(("aces", "kept"), [(["AS"], 25), (["AS", "AH", "AD"], 24)])
def test_a_picture_of_fanned_aces_on_a_back_is_no_card_of_a_grid(aces, kept):
    pictured = [(50 + at / 5, [ace, ace, "NONE"]) for at, ace in enumerate(aces)]
    assert len(candidates(*((2 * at, NAMES[at]) for at in range(24)), *pictured).without_strays()) == kept


@pytest.mark.parametrize(("third_crop", "is_unsure"), [("KH", False), ({"KH": 0.6, "KD": 0.4}, True), ("NONE", True)])
def test_a_lone_index_is_sure_only_if_every_crop_reads_it(third_crop, is_unsure):
    cards = merge_spotted(candidates((0, "AS")), candidates((-0.3, ["KH", "KH", third_crop])).as_lone_indices())
    seen = seen_cards(cards)
    assert [(card.card, card.unsure) for card in seen] == [("AS", False), ("KH", is_unsure)]


def test_a_card_shaped_thing_that_no_view_names_is_a_doubt():
    cards = candidates((0, "AS"), (2, "NONE"), score=1).filtered()
    seen = seen_cards(cards)
    assert [(card.card, card.unsure) for card in seen] == [("AS", False), ("??", True)]


def test_an_index_across_the_corner_of_a_card_that_seems_uncovered_is_a_doubt():
    seen, spotted = candidates((0, "3H")), candidates((0.6, "AS")).as_lone_indices()
    cards = merge_spotted(seen, spotted)
    named = seen_cards(cards)
    assert [(card.card, card.unsure) for card in named] == [("3H", False), ("AS", True)]


def test_a_steady_index_is_kept_though_another_cards_outline_starts_there():
    cards = merge_spotted(candidates((0, ["KH", "6H", "KH"])), candidates((0.02, "6H")).as_lone_indices())
    named = seen_cards(cards)
    assert [(card.card, card.unsure) for card in named] == [("KH", True), ("6H", True)]


def test_a_faint_index_among_cards_keeps_its_likeliest_name():
    assert names([(0, "AS")], (-0.4, {"JC": 0.68, "JS": 0.32}), score=0.6) == ["AS", "JC?"]


def test_one_index_spotted_twice_is_one_card():
    assert names([(0, "AS")], (-0.4, "KH"), (-0.45, {"KD": 0.8, "KH": 0.2})) == ["AS", "KH?"]


def test_a_faint_mark_counts_only_among_cards():
    assert names([(0, "AS")], (-0.4, SMUDGED)) in (["7C?", "AS"], ["7S?", "AS"])
    assert names([(0, "AS")], (-3, SMUDGED)) == ["AS"]
    assert names([(0, "AS")], (-3, "KH"), score=0.6) == ["AS"]


@pytest.mark.parametrize("step", [70, 110])
def test_a_fanned_hand_is_read(step):
    hand = "9H KS 4D 2C QH"
    cards = name_cards(read_photo(photo_of(hand, step)["buffer"]))
    assert sorted(card.card for card in cards) == sorted(hand.split())


@pytest.mark.parametrize(("hand", "step", "source"), [("TH KD 4S 5C AD", 110, "wood"), ("9H 4D QH", 70, "two-grids")])
def test_a_clear_fan_needs_no_confirming(hand, step, source):
    cards = name_cards(read_photo(photo_of(hand, step, source)["buffer"]))
    assert sorted(card.card + "?" * card.unsure for card in cards) == sorted(hand.split())
