import json
import random
from itertools import combinations

import pytest

from pokergrid.scoring import Grid, InputError, Options, score
from pokergrid.scoring.cards import DECK, JOKER, Card
from pokergrid.scoring.coach.review import best_layout, best_swap
from pokergrid.scoring.grid import LINES, PLACES
from pokergrid.scoring.hands import Kind, hand_of

from games import ANN, BEN, deal, grid
from needs import shared_data

TABLES = ["american", "english", "9,8,7,6,5,4,3,2,1", "5,0,5,0,999,5,0,1,0"]
VARIATIONS = [
    {},
    {"straight_high": True},
    {"method": "unique"},
    {"method": "head-to-head"},
    *({"points": each} for each in TABLES),
]


def swapped(cards, first, second):
    cells = dict(cards.items())
    return Grid(tuple((cells | {first: cells[second], second: cells[first]}).values()))


@pytest.mark.parametrize("jokers", [0, 1, pytest.param(2, marks=pytest.mark.slow)])
@pytest.mark.parametrize("variation", VARIATIONS, ids=str)
def test_the_best_swap_is_the_best_of_all_300(variation, jokers):
    rng = random.Random(f"{variation}{jokers}")
    options = Options(**variation, jokers=True, diagonals=rng.random() < 0.5)
    ours, theirs = deal(rng, sorted_share=0.5)
    wild = rng.sample(range(25), jokers)
    ours = Grid(tuple(JOKER if at in wild else cell for at, cell in enumerate(ours.cells)))
    others = [theirs] * (options.method == "head-to-head")
    totals = {
        pair: score([swapped(ours, *pair), *others], options).players[0].total for pair in combinations(PLACES, 2)
    }
    swap, before = best_swap([ours, *others], 0, options), score([ours, *others], options).players[0].total
    assert (swap.total if swap else before) == max(before, *totals.values())
    assert not swap or before < swap.total == totals[swap.places]


@pytest.mark.parametrize("variation", VARIATIONS[1:6], ids=str)
def test_a_layout_has_the_same_cards_and_the_total_that_it_claims(variation):
    grids, options = deal(random.Random(str(variation)), jokers=True), Options(**variation, jokers=True)
    layout = best_layout(grids, 1, options)
    assert sorted(map(repr, layout.grid.cells)) == sorted(map(repr, grids[1].cells))
    assert (
        score([grids[0], layout.grid], options).players[1].total == layout.total >= best_swap(grids, 1, options).total
    )


def test_the_search_comes_near_the_best_known_layout_and_repeats_itself():
    known = json.loads((shared_data() / "best-layouts.jsonl").read_text().splitlines()[0])
    cards = [Grid(tuple(sorted(Grid.from_rows(known["grid"]).cells, key=repr)))]
    first, again = (best_layout(cards, 0, Options()) for _ in range(2))
    assert (first == again, first.total >= 0.95 * known["total"]) == (True, True)


@pytest.mark.parametrize("points", TABLES)
def test_each_table_agrees_with_trying_every_card_for_each_joker(points):
    rng, options = random.Random(points), Options(points=points, jokers=True)
    for _ in range(12):
        grids = deal(rng, jokers=True, sorted_share=0.7, gaps=rng.choice([0, 6]))
        for cards, player in zip(grids, score(grids, options).players, strict=True):
            for line, scored in zip(LINES, player.lines, strict=True):
                cells = [cards[place] for place in line.places]
                real = [cell for cell in cells if isinstance(cell, Card)]
                kinds = {
                    hand_of([*real, *more]).kind for more in combinations(set(DECK) - set(real), cells.count(JOKER))
                }
                best = max(kinds, key=lambda kind: (options.table[kind], list(Kind).index(kind)))
                assert (scored.hand, scored.points) == (best, options.table[best])


def test_tables_by_name_and_by_numbers():
    assert [score([grid(ANN)], Options(points=name)).players[0].total for name in ("american", "english")] == [203, 75]
    assert (Options(points="1, 3,6,12,5,10,16,30,030").points, Options(points="1,2,3,4,5,6,7,8,9")) == (
        "english",
        Options(),
    )
    for wrong in (
        {"points": "1,2,3"},
        {"points": "1,2,3,4,5,6,7,8,1000"},
        {"points": [1]},
        {"points": "english", "method": "unique"},
    ):
        with pytest.raises(InputError, match="points"):
            Options(**wrong)


def test_the_command(cli, file):
    ann, ben = cli("review", file(ANN + BEN), "--name", "Ann", "--json").json()["players"]
    assert (list(ann), ann["total"], len(ben["best_swap"]["places"])) == (
        ["name", "total", "best_swap", "best_layout"],
        32,
        2,
    )
    assert score([Grid.from_rows(ben["best_layout"]["grid"])]).players[0].total == ben["best_layout"]["total"] > 30
    assert "The best layout we found for your cards makes" in cli("review", file(BEN)).out
    assert "face up" in cli("review", file(ANN.replace("AS", "??"))).err
