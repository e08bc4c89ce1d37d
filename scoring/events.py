"""More than one game: the ranking and the pairing of a club night, and the end of a match."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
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


def pair_round(players: Sequence[str], rounds: Rounds, seated: Iterable[Sequence[str]] = ()) -> list[tuple[str, ...]]:
    """Returns the next round's tables, the leaders' first. A table of one is the bye, and comes last.

    `seated` lists earlier tables, whose players have met whether or not `rounds` has their result.

    >>> pair_round(["Ann", "Ben", "Cy"], [[Result({"Ann": 24, "Ben": 31}, ["Ben"]), Result({"Cy": 0}, ["Cy"])]])
    [('Ben', 'Cy'), ('Ann',)]
    """
    if len(players) > max(CLUB_SIZES):
        raise InputError(f"A round has at most {max(CLUB_SIZES)} players, not {len(players)}.")
    ranked = rank_players(players, rounds)
    keys, points = [name_key(each.name) for each in ranked], [each.points for each in ranked]
    tables = Counter(frozenset(map(name_key, result.totals)) for results in rounds for result in results)
    met = {*tables, *(frozenset(map(name_key, names)) for names in seated)}
    # Each aim outweighs all those after it together. The last is to spare one whose bye does not count yet.
    per_bye_point = 2 * len(keys) * (most := max(points, default=0)) ** 2 + 2
    per_rematch = per_bye_point * (most + 1)
    per_earlier_bye = per_rematch * (len(keys) + 1)
    size = len(keys) + len(keys) % 2
    costs = [[0] * size for _ in range(size)]
    for first, second in combinations(range(size), 2):
        if second == len(keys):
            alone = frozenset([keys[first]])
            cost = tables[alone] * per_earlier_bye + points[first] * per_bye_point + (alone in met)
        else:
            has_met = frozenset([keys[first], keys[second]]) in met
            cost = 2 * (points[first] - points[second]) ** 2 + (per_rematch if has_met else 0)
        costs[first][second] = costs[second][first] = cost
    paired = [tuple(ranked[at].name for at in pair if at < len(keys)) for pair in cheapest_pairs(costs)]
    return sorted(paired, key=len, reverse=True)


def match_length(players: Sequence[str], results: Sequence[Result], best_of: int) -> int:
    """Returns how many of these games count: in order, until one player cannot be caught."""
    lead = 0
    for played, result in enumerate(results, 1):
        lead += result.points(players[0]) - result.points(players[1])
        if played == best_of or abs(lead) > WIN_POINTS * (best_of - played):
            return played
    return len(results)


def match_winners(players: Sequence[str], results: Sequence[Result], best_of: int) -> list[str]:
    """Returns the winner of a match, or both players if it is drawn; nobody while it goes on."""
    results = results[: match_length(players, results, best_of)]
    first, second = ranked = sorted(rank_players(players, [results]), key=lambda each: (-each.points, -each.total))
    if first.points - second.points > WIN_POINTS * (best_of - len(results)):
        return [first.name]
    return [each.name for each in ranked if each.total == first.total] if len(results) == best_of else []
