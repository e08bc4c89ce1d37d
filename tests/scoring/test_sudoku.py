import json
import random
from itertools import product

import pytest

from pokergrid.scoring import Grid, InputError, Options, score
from pokergrid.scoring.grid import LINES
from pokergrid.scoring.hands import Kind, possible_hands
from pokergrid.scoring.sudoku import PickedHands

from games import ANN, ANN_TOTAL, BEN, BEN_TOTAL, deal, grid
from needs import shared_data


def test_every_reference_case():
    cases = [json.loads(line) for line in (shared_data() / "scoring-cases.jsonl").read_text().splitlines()]
    assert len(cases) > 300
    for case in cases:
        expected, grids = case.pop("expected"), list(map(Grid.from_rows, case.pop("grids")))
        result = score(grids, Options(**case))
        assert [player.total for player in result.players] == expected["totals"]
        assert (result.winner, result.complete) == (expected["winner"], expected["complete"])
        assert [list(map(list, player.protected)) for player in result.players] == expected["protected"]
        if case["method"] != "unique":
            assert [[line.hand for line in player.lines] for player in result.players] == expected["hands"]


def test_points():
    result = score([grid(ANN), grid(BEN)])
    assert [line.points for line in result.players[0].rows] == [9, 7, 6, 4, 2]
    assert ([player.total for player in result.players], result.winner) == ([ANN_TOTAL, BEN_TOTAL], 0)
    assert [line.points for line in score([grid(ANN)], Options(straight_high=True)).players[0].rows] == [9, 7, 5, 6, 2]


def test_nobody_wins_a_half_played_game():
    result = score([grid(ANN), grid(BEN.replace("QC", "??"))])
    assert (result.complete, result.winner) == (False, None)


def test_making_cards_leave_out_kickers_and_name_the_joker():
    row = score([grid(ANN.replace("9H", "JK"))], Options(jokers=True)).players[0].rows[1]
    assert row.making == ((1, 0), (1, 1), (1, 2), (1, 3))
    assert [card.code for card in row.stand_ins] == ["9H"]


def test_unique_reads_jokers_for_the_most_kinds():
    rng = random.Random(2)
    for _ in range(25):
        first = deal(rng, jokers=True, sorted_share=0.7)[0]
        choices = [
            {hand.kind for hand in possible_hands([first[p] for p in line.places], False)} for line in LINES[:10]
        ]
        most = max(len(set(kinds) - {Kind.NOTHING}) for kinds in product(*choices))
        assert score([first], Options(jokers=True, method="unique")).players[0].total == 2 * most


def test_picked_hands_score_like_the_cards_that_make_them():
    for options in (Options(), Options(straight_high=True, diagonals=True), Options(method="unique")):
        by_cards = score([grid(ANN)], options).players[0]
        assert (
            score([PickedHands(tuple(line.hand for line in by_cards.lines))], options).players[0].total
            == by_cards.total
        )


def test_rotation_is_clockwise_and_keeps_the_total():
    assert grid(ANN).rotated(90).to_rows()[0] == ["7H", "AD", "3H", "9H", "AS"]
    assert {score([grid(ANN).rotated(degrees)]).players[0].total for degrees in (90, 180, 270)} == {ANN_TOTAL}


@pytest.mark.parametrize(
    ("texts", "options", "words"),
    [
        (
            [ANN.replace("KS", "AS").replace("2H", "JK")],
            {},
            "A♠ is in more than one place.*row 1, column 2.*jokers variation is off",
        ),
        ([ANN, BEN.replace("QC", "TD")], {}, "grid 1, row 5, column 5 and grid 2, row 5, column 5"),
        ([ANN, ANN], {}, "same grid"),
        ([ANN.replace("AS KS QS", "JK JK JK")], {"jokers": True}, "3 jokers"),
        ([ANN], {"method": "head-to-head"}, "two grids"),
        ([ANN], {"method": "best"}, "method must be"),
        ([ANN], {"diagonals": "yes"}, "diagonals must be"),
    ],
)
def test_faults_are_named(texts, options, words):
    with pytest.raises(InputError, match=words):
        score(list(map(grid, texts)), Options(**options))
