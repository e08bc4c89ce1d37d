"""More than one game: the ranking and the pairing of a club night, and the end of a match."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.matching import cheapest_pairs
from pokergrid.scoring.names import check_distinct, name_key
from pokergrid.scoring.text import quoted

WIN_POINTS, DRAW_POINTS = 2, 1
CLUB_SIZES = range(3, 41)
MATCH_LENGTHS = (3, 5, 7)


@dataclass(frozen=True)
class Result:
    """One finished game. A draw has both players as winners, and a bye has just one player."""

    totals: Mapping[str, int]
    winners: Sequence[str]

    def __post_init__(self) -> None:
        check_distinct(list(self.totals))
        if len(self.totals) not in (1, 2) or not self.winners:
            raise InputError("A result has one player or two, and at least one winner.")
        for name in self.winners:
            if name_key(name) not in map(name_key, self.totals):
                raise InputError(f"The winner {quoted(name)} has no total in this result.")

    def points(self, name: str) -> int:
        winners = set(map(name_key, self.winners))
        return 0 if name_key(name) not in winners else WIN_POINTS if len(winners) == 1 else DRAW_POINTS


Rounds = Sequence[Sequence[Result]]


@dataclass(frozen=True)
class Ranked:
    name: str
    place: int
    points: int
    opponents_points: int
    total: int
    """The sum of the player's own totals."""


def _points(rounds: Rounds) -> Counter[str]:
    points: Counter[str] = Counter()
    for result in (result for results in rounds for result in results):
        points.update({name_key(name): result.points(name) for name in result.totals})
    return points


def rank_players(players: Sequence[str], rounds: Rounds) -> list[Ranked]:
    """Returns the players, the best first: by points, then their opponents' points, then their own totals.

    >>> rounds = [[Result({"Ann": 24, "Ben": 31}, ["Ben"]), Result({"Cy": 0}, ["Cy"])]]
    >>> [(each.name, each.place, each.points) for each in rank_players(["Ann", "Ben", "Cy"], rounds)]
    [('Ben', 1, 2), ('Cy', 2, 2), ('Ann', 3, 0)]
    """
    check_distinct(players)
    points, opponents, totals = _points(rounds), Counter[str](), Counter[str]()
    for result in (result for results in rounds for result in results if len(result.totals) > 1):
        for name, other in zip(result.totals, reversed(list(result.totals)), strict=True):
            opponents[name_key(name)] += points[name_key(other)]
            totals[name_key(name)] += result.totals[name]
    merits = {name: (points[key := name_key(name)], opponents[key], totals[key]) for name in players}
    best_first = sorted(merits.values(), reverse=True)
    ranked = [Ranked(name, best_first.index(merit) + 1, *merit) for name, merit in merits.items()]
    return sorted(ranked, key=lambda each: each.place)


def pair_round(players: Sequence[str], rounds: Rounds) -> list[tuple[str, ...]]:
    """Returns the next round's tables, the leaders' first. A table of one is the bye, and comes last.

    >>> pair_round(["Ann", "Ben", "Cy"], [[Result({"Ann": 24, "Ben": 31}, ["Ben"]), Result({"Cy": 0}, ["Cy"])]])
    [('Ben', 'Cy'), ('Ann',)]
    """
    if len(players) > max(CLUB_SIZES):
        raise InputError(f"A round has at most {max(CLUB_SIZES)} players, not {len(players)}.")
    ranked = rank_players(players, rounds)
    keys, points = [name_key(each.name) for each in ranked], [each.points for each in ranked]
    tables = Counter(frozenset(map(name_key, result.totals)) for results in rounds for result in results)
    # Each aim outweighs all those after it together.
    per_bye_point = len(keys) * (most := max(points, default=0)) ** 2 + 1
    per_rematch = per_bye_point * (most + 1)
    per_earlier_bye = per_rematch * (len(keys) + 1)
    size = len(keys) + len(keys) % 2
    costs = [[0] * size for _ in range(size)]
    for first, second in combinations(range(size), 2):
        if second == len(keys):
            cost = tables[frozenset([keys[first]])] * per_earlier_bye + points[first] * per_bye_point
        else:
            has_met = frozenset([keys[first], keys[second]]) in tables
            cost = (points[first] - points[second]) ** 2 + (per_rematch if has_met else 0)
        costs[first][second] = costs[second][first] = cost
    seated = [tuple(ranked[at].name for at in pair if at < len(keys)) for pair in cheapest_pairs(costs)]
    return sorted(seated, key=len, reverse=True)


def match_winners(players: Sequence[str], results: Sequence[Result], best_of: int) -> list[str]:
    """Returns the winner of a match, or both players if it is drawn; nobody while it goes on."""
    first, second = ranked = sorted(rank_players(players, [results]), key=lambda each: (-each.points, -each.total))
    if first.points - second.points > WIN_POINTS * max(0, best_of - len(results)):
        return [first.name]
    if len(results) < best_of:
        return []
    return [each.name for each in ranked if each.total == first.total]
