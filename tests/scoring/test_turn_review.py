"""What turns cost, and the three strengths. benchmarks/coaching.py measures both over a thousand deals."""

import random
from statistics import mean

import pytest

from pokergrid.scoring import Options, deals, review_turns
from pokergrid.scoring.coach.opponents import STRENGTHS, with_turn_of
from pokergrid.scoring.record_json import record_to_json
from pokergrid.scoring.table import Move

from plays import random_game


def play(choose, seed, **chosen):
    rng = random.Random(seed)
    record = deals.opening_of(dealt := deals.deal(lambda cards: rng.sample(cards, len(cards)), 1, Options(**chosen)))
    for _ in range(25):
        record = with_turn_of(choose, 0, dealt, record, rng)
    return record


def reviewed(record, **chosen):
    return review_turns(
        {"players": [{"name": "A"}] * len(record.table.grids), "options": chosen, **record_to_json(record)}
    )


@pytest.mark.parametrize("chosen", [{}, {"jokers": True, "diagonals": True}, {"points": "american"}], ids=str)
def test_the_coachs_own_moves_cost_nothing(chosen):
    found = reviewed(play(STRENGTHS["hard"], 1, **chosen), **chosen)
    assert [(turn["cost"], turn["best"]) for turn in found["turns"]] == [
        (0, {key: turn[key] for key in ("move", "place", "card")}) for turn in found["turns"]
    ]


def test_a_total_is_par_and_luck_less_what_was_lost_and_no_cost_looks_ahead():
    record, _ = random_game(1, stealing="free")
    found = reviewed(record, stealing="free")
    for seat, player in enumerate(found["players"]):
        assert player["total"] == pytest.approx(player["par"] + player["luck"] - player["lost"])
        assert player["lost"] == pytest.approx(sum(turn["cost"] for turn in found["turns"] if turn["player"] == seat))
    early = reviewed(random_game(1, 20, stealing="free")[0], stealing="free")
    assert (early["turns"], early["players"][0]["luck"]) == (found["turns"][:20], None)
    assert min(turn["cost"] for turn in found["turns"]) >= 0


def test_the_last_turn_costs_exactly_what_it_left_on_the_table():
    record = play(lambda table, at: Move(), 2)
    table, turn = record.tables[-2].flipped(record.steps[-1]), record.steps[-1]
    best = max(table.moved(0, turn.at, move).totals()[0] for move in table.moves(0, turn.at))
    assert reviewed(record)["turns"][-1]["cost"] == best - record.table.totals()[0] > 0


def test_a_seen_table_or_another_method_leaves_figures_out():
    record, tables = random_game(3)
    gap = reviewed(type(record)(record.opening, (tables[10], *record.steps[10:])))
    assert (set(gap["turns"][0]), gap["players"][0]["luck"], gap["players"][0]["lost"] > 0) == ({"seen"}, None, True)
    unique = reviewed(record, method="unique")
    assert {(turn["cost"], "move" in turn["best"]) for turn in unique["turns"]} == {(None, True)}
    assert [unique["players"][0][key] for key in ("par", "lost", "luck")] == [None] * 3


@pytest.mark.parametrize(("strength", "expected"), [("easy", 14), ("medium", 24), ("hard", 36)])
@pytest.mark.slow
def test_each_strength_has_its_level_and_luck_is_fair_to_it(strength, expected):
    players = [reviewed(play(STRENGTHS[strength], seed))["players"][0] for seed in range(16)]
    # Three standard errors of 16 games.
    assert mean(each["total"] for each in players) == pytest.approx(expected, abs=3.3)
    assert mean(each["luck"] for each in players) == pytest.approx(0, abs=3.3)


def test_the_weakest_opponent_makes_a_pair_when_it_sees_one_and_otherwise_keeps_its_card():
    record = play(STRENGTHS["easy"], 4)
    for table, turn in zip(record.tables, record.steps, strict=False):
        rows = [table.flipped(turn).grids[0].cells[5 * row : 5 * row + 5] for row in range(5)]
        matching = [
            at
            for at, row in enumerate(rows)
            if any(card and card != turn.flipped and card.rank is turn.flipped.rank for card in row)
        ]
        reachable = [at for at in matching if at == turn.at[0] or None in rows[at]]
        assert (turn.move.place or turn.at)[0] in reachable if reachable else turn.move == Move()
