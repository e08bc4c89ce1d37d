import json

import numpy as np
import pytest

from pokergrid.scoring.card_text import parse_cell
from pokergrid.scoring.cards import code_of
from pokergrid.scoring.photo_faults import Doubt
from pokergrid.vision import PhotoError, Reading, find_grids
from pokergrid.vision.naming.verdicts import assign_names
from pokergrid.vision.reading import NAMES, CardEvidence

from tables import THRESHOLDS, evidence, lay, photograph, reading

TORN = {"6H": 0.55, "9H": 0.45}


def named(*cards, taken=()):
    return [
        code_of(verdict.cell) + "!" * verdict.unsure
        for verdict in assign_names(map(CardEvidence, evidence(*cards)), THRESHOLDS, list(map(parse_cell, taken)))
    ]


@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        (["AS", "BACK", "BACK", "JK", "JK"], ["AS", "??", "??", "JK", "JK"]),
        (["AS", {"AS": 0.9, "NONE": 0.1}], ["AS", "??!"]),
        (["JD", {"JD": 0.9, "NONE": 0.1}, {"JD": 0.8, "NONE": 0.2}], ["JD!", "??!", "??!"]),
        ([TORN], ["6H!"]),
        ([TORN, "6H"], ["9H!", "6H"]),
        ([["6H", "9H", "6H"]], ["6H!"]),
        ([["6H", "NONE", "6H"]], ["6H"]),
        ([["NONE", "NONE", "6H"]], ["6H!"]),
        ([["JK", "JK", "NONE"]], ["JK!"]),
        ([["AS", "AS", {"8S": 0.4, "9S": 0.3, "7S": 0.3}]], ["AS!"]),
        ([["AS", "AS", {"8S": 0.4, "AS": 0.3, "7S": 0.3}]], ["AS"]),
    ],
)
def test_names_and_doubts(cards, expected):
    assert named(*cards) == expected


def test_a_confirmed_card_settles_those_it_competed_with():
    leaning = {"6H": 0.8, "9H": 0.2}
    assert (named(leaning), named(leaning, taken=["9H"])) == (["6H!"], ["6H"])
    assert named("6H", taken=["6H"]) == ["??!"]


def test_a_blurred_suit_is_in_doubt_until_the_others_of_its_rank_are_placed():
    blurred = [CardEvidence(views, Doubt.BLURRED) for views in evidence("5S", "9D", "BACK")]
    assert [verdict.unsure for verdict in assign_names(blurred, THRESHOLDS)] == [True, True, True]
    fives = [parse_cell(code) for code in ("5C", "5D", "5H")]
    assert [verdict.unsure for verdict in assign_names(blurred, THRESHOLDS, fives)] == [False, True, True]


def test_no_card_is_ever_named_twice():
    rng = np.random.default_rng(0)
    for _ in range(20):
        seen = map(CardEvidence, rng.dirichlet(np.full(55, 0.02), (40, 1)).repeat(3, axis=1))
        cells = [verdict.cell for verdict in assign_names(seen, THRESHOLDS)]
        cards = [code for code in map(code_of, cells) if code not in ("??", "JK")]
        assert len(cards) == len(set(cards)) > 10


def test_a_gap_is_unsure_a_back_is_not_and_a_doubtful_joker_waits_for_jokers():
    seen = reading(photograph(lay(5, 5)[:24]), ["BACK", {"JK": 0.6, "KC": 0.4}, *NAMES[:22]])
    (off,), (on,) = find_grids(seen), find_grids(seen, jokers=True)
    assert (off.grid.to_rows()[0][:2], on.grid.to_rows()[0][:2]) == (["??", "??"], ["??", "JK"])
    assert off.unsure == on.unsure == ((0, 1), (4, 4))


def test_two_grids_of_the_same_cards_are_refused():
    with pytest.raises(PhotoError, match="second deck"):
        find_grids(reading(photograph(lay(5, 5) + lay(5, 5, left=8)), [*NAMES[:25], *NAMES[:13], *NAMES[30:42]]))


def test_a_stored_reading_gives_the_same_grid():
    seen = reading(photograph(lay(5, 5)), [TORN, *NAMES[26:50]])
    (again,), (first,) = find_grids(Reading.from_json(json.loads(json.dumps(seen.to_json())))), find_grids(seen)
    assert (again.grid, again.unsure) == (first.grid, ((0, 0),))


@pytest.mark.parametrize(("clearer", "unsure"), [(0.98, False), (0.8, True)])
def test_an_index_that_wavers_counts_unless_the_other_is_plain(clearer, unsure):
    views = [{"9S": clearer, "NONE": 1 - clearer}, {"9S": 0.55, "9C": 0.45}, "9S"]
    assert named(views) == ["9S" + "!" * unsure]


def test_a_doubt_has_its_reason():
    cards = [
        CardEvidence(views, doubt)
        for views, doubt in zip(
            evidence("AS", {"AS": 0.9, "NONE": 0.1}, TORN, "KD", "2C"),
            [None, None, Doubt.GLARE, Doubt.GLARE, Doubt.COVERED],
            strict=True,
        )
    ]
    doubts = [verdict.doubt for verdict in assign_names(cards, THRESHOLDS)]
    assert doubts == [None, Doubt.TWICE, Doubt.GLARE, None, Doubt.COVERED]
