import random
from collections import Counter

import pytest

from pokergrid.scoring import InputError, Result, pair_round, rank_players
from pokergrid.scoring.events import match_winners
from pokergrid.scoring.matching import cheapest_pairs
from pokergrid.scoring.name_lists import parse_names, with_numbers


def pairings(players):
    """Every way to seat an even number of players."""
    if not players:
        yield []
    for other in players[1:]:
        for rest in pairings([each for each in players[1:] if each != other]):
            yield [(players[0], other), *rest]


def faults(tables, rounds):
    """The rulings' four aims, the most important first."""
    results, points = [result for results in rounds for result in results], Counter()
    for result in results:
        points.update(dict.fromkeys(result.winners, 2 // len(result.winners)))
    seated = [set(result.totals) for result in results]
    tables = [[name for name in table if name] for table in tables]
    byes, pairs = ([table for table in tables if len(table) == size] for size in (1, 2))
    return (
        sum(seated.count(set(bye)) for bye in byes),
        sum(set(pair) in seated for pair in pairs),
        sum(points[name] for (name,) in byes),
        sum((points[first] - points[second]) ** 2 for first, second in pairs),
    )


def played(table, rng):
    totals = {name: rng.randrange(20, 24) * (len(table) - 1) for name in table}
    return Result(totals, [name for name in table if totals[name] == max(totals.values())])


@pytest.mark.parametrize("seed", range(24))
def test_pairing_agrees_with_brute_force_as_players_come_and_go(seed):
    rng, rounds = random.Random(seed), []
    club = list("ABCDEFGHIJ"[: 3 + seed % 8])
    for _ in range(7):
        present = rng.sample(club, max(2, len(club) - rng.choice([0, 0, 1, 2])))
        tables = pair_round(present, rounds)
        assert sorted(name for table in tables for name in table) == sorted(present)
        every_way = pairings(present + [None] * (len(present) % 2))
        assert faults(tables, rounds) == min(faults(way, rounds) for way in every_way)
        assert pair_round(present, rounds) == tables
        rounds.append([played(table, rng) for table in tables])


def test_the_matching_is_the_cheapest_for_any_costs():
    rng = random.Random(0)
    for _ in range(150):
        size, most = rng.choice([2, 4, 6, 8]), rng.choice([2, 5, 1000])
        upper = [[rng.randrange(most) for _ in range(size)] for _ in range(size)]
        costs = [[upper[min(a, b)][max(a, b)] for b in range(size)] for a in range(size)]
        every_cost = (sum(costs[a][b] for a, b in way) for way in pairings(list(range(size))))
        assert sum(costs[a][b] for a, b in cheapest_pairs(costs)) == min(every_cost)


def test_the_ranking_goes_by_points_then_opponents_then_totals_and_skips_a_shared_place():
    rounds = [
        [Result({"A": 9, "B": 1}, ["A"]), Result({"C": 30, "D": 1}, ["C"])],
        [Result({"A": 1, "E": 2}, ["E"]), Result({"B": 0}, ["B"])],
    ]
    ranked = rank_players(list("ABCDEFG"), rounds)
    assert [f"{each.place}{each.name}" for each in ranked] == ["1A", "2E", "3B", "4C", "5D", "6F", "6G"]


@pytest.mark.parametrize(
    ("games", "winners"),
    [
        ([(2, 1)], ""),
        ([(2, 1), (2, 1)], "A"),
        ([(2, 1), (1, 1)], ""),
        ([(2, 1), (1, 9), (1, 1)], "B"),
        ([(2, 1), (1, 2), (1, 1)], "AB"),
    ],
)
def test_a_match_ends_when_one_cannot_be_caught(games, winners):
    totals = [dict(zip("AB", game, strict=True)) for game in games]
    results = [Result(each, [name for name in each if each[name] == max(each.values())]) for each in totals]
    assert match_winners("AB", results, 3) == list(winners)


def test_a_name_twice_or_a_winner_who_did_not_play_is_refused():
    with pytest.raises(InputError, match="Two players are called"):
        pair_round(["Ann", "Ben", "ann"], [])
    with pytest.raises(InputError, match="no total"):
        Result({"Ann": 1, "Ben": 2}, ["Cy"])


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\nBen\nZoë",
        "1. Ann Lee\r\n2) Ben\r\n\r\n3 Zoë\r\n",
        "\ufeff• Ann Lee\n- Ben\n* Zoë",
        "Ann Lee, Ben,Zoë,",
        "Ann Lee, Ben and Zoë.",
        "Players: Ann Lee; Ben; Zoë",
        "Names\nAnn Lee\nBen\nZoë",
        "Year 4\n1. Ann Lee\n2. Ben\n3. Zoë",
        "Tuesday club:\n\nAnn\u00a0Lee\n Ben \nZoe\u0308",
        "Year 5\nAnn Lee\nBen\nZoë",
        "Tuesday 12 March\nWho's coming?\nAnn Lee\nBen\nZoë\nTotal: 3 players",
        "Ann Lee\n2. Ben\n3. Zoë",
        "a) Ann Lee\nb) **Ben**\nc) Zoë",
        "First name\tLast name\tClass\nAnn\tLee\t5B\nBen\t\t5A\nZoë\t\t5B",
        "Ann Lee, ann@example.org\nBen (from 7:30)\nZoë :)",
        "Ann Lee: paid\nBen: paid\nZoë",
        "[12:01, 03/04/2026] Ann Lee: I'm in\n[12:02, 03/04/2026] Ben: me too\n[12:03, 03/04/2026] Zoë: yes",
        "1. Ann Lee 2. Ben 3. Zoë",
        "1\tAnn Lee\n2\tBen\n3\tZoë",
    ],
)
def test_a_pasted_list_gives_the_clean_lists_players(text):
    assert parse_names(text).names == ["Ann Lee", "Ben", "Zoë"]


def test_names_that_resemble_headings_are_kept():
    assert parse_names("Ann, Gary Player, Friday").names == ["Ann", "Gary Player", "Friday"]
    assert parse_names("Gary Player\nFriday").names == ["Gary Player", "Friday"]


def test_two_children_with_one_name_are_told_apart():
    assert with_numbers(parse_names("Sam\nJo\nSam").names, ["jo"]) == ["Sam", "Jo 2", "Sam 2"]
