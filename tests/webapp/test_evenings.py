"""Random evenings, through the app's forms, against a plain model of the rulings that shares no code with it."""

import random
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import permutations

import pytest

SEEDS = [*range(8), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(8, 60))]


@dataclass(eq=False)
class Person:
    name: str
    head_start: int = 0
    is_here: bool = True


@dataclass(eq=False)
class Played:
    id: str
    totals: dict
    head_starts: dict
    binned: bool = False

    @property
    def sums(self):
        return {person: total + self.head_starts[person] for person, total in self.totals.items()}

    @property
    def points(self):
        best = [person for person, each in self.sums.items() if each == max(self.sums.values())]
        return {person: (person in best) * (2 // len(best)) for person in self.sums}


@dataclass
class Seated:
    pair: list
    games: list = field(default_factory=list)
    leaver: Person | None = None

    @property
    def game(self):
        return next((game for game in self.games if not game.binned), None)


class Evening:
    def __init__(self, device, seed):
        self.device, self.rng, self.games, self.names = device, random.Random(seed), [], iter(range(1000))

    def person(self):
        return Person(f"Kid {next(self.names)}")

    def play(self, table, pair):
        totals = {person: self.rng.choice([20, 22, 25, 30]) for person in pair}
        assert self.device.score(self.url, table, **{each.name: totals[each] for each in pair}).status == 200
        with self.device.database.reading() as connection:
            (game_id,) = connection.execute("SELECT id FROM games ORDER BY rowid DESC").fetchone()
        self.games.append(Played(game_id, totals, {person: person.head_start for person in pair}))
        return self.games[-1]

    def correct(self):
        for game in self.some(self.games):
            game.totals = {person: self.rng.choice([20, 25, 30]) for person in game.totals}
            by_name = {person.name: total for person, total in game.totals.items()}
            totals = [by_name[name] for name in self.device.record(game.id).game.names]
            assert self.device.post(f"/games/{game.id}/totals", total=totals).status == 200

    def bin_or_bring_back(self):
        for game in self.some(self.games):
            game.binned = not game.binned
            self.device.post(f"/games/{game.id}/{'bin' if game.binned else 'unbin'}")

    def exchange_names(self):
        """The totals stay with the seats, and the head starts go with the players."""
        for game in self.some(self.games):
            names = self.device.record(game.id).game.names
            assert self.device.post(f"/games/{game.id}/settings", name=names[::-1]).status == 200
            game.totals = dict(zip(game.totals, reversed(game.totals.values()), strict=True))

    def rename(self):
        person, name = self.rng.choice(self.people), self.person().name
        if self.device.post("/player", old=person.name, new=name).status == 200:
            person.name = name

    def give_head_start(self):
        person = self.rng.choice(self.people)
        if self.device.post(f"{self.url}/head-starts", name=person.name, head_start=(points := 5)).status == 200:
            person.head_start = points

    def some(self, items):
        return self.rng.sample(items, min(1, len(items)))

    def check_league(self):
        counts = defaultdict(Counter)
        for game in (game for game in self.games if not game.binned):
            for person, points in game.points.items():
                counts[person.name][points] += 1
        assert self.device.league() == {name: (each[2], each[1], each[0]) for name, each in counts.items()}

    def run(self, steps, *own):
        shared = [self.correct, self.bin_or_bring_back, self.exchange_names, self.rename, self.give_head_start]
        for _ in range(steps):
            self.rng.choice([*shared, *own])()
            self.check()
            self.check_league()


class Match(Evening):
    def start(self):
        self.people, self.best_of, self.first = [self.person(), self.person()], self.rng.choice([3, 5]), 0
        self.people[0].head_start = self.rng.choice([0, 2, 10])
        extras = [person.head_start for person in self.people]
        self.url = self.device.match(*(each.name for each in self.people), best_of=self.best_of, head_start=extras)

    @property
    def winners(self):
        points, sums = Counter(), Counter()
        for count, game in enumerate((game for game in self.games[self.first :] if not game.binned), 1):
            points.update(game.points), sums.update(game.sums)
            first, second = self.people
            if abs(points[first] - points[second]) > 2 * (self.best_of - count) or count == self.best_of:
                best = max((points[person], sums[person]) for person in self.people)
                return {person.name for person in self.people if (points[person], sums[person]) == best}
        return set()

    def play_on(self):
        if self.winners:
            self.url, self.first = self.device.post(f"{self.url}/again").location, len(self.games)
        else:
            self.play(self.device.board(self.url).unfinished[0], self.people)

    def check(self):
        assert set(self.device.board(self.url).winners) == self.winners


class Club(Evening):
    def start(self):
        self.people, self.rounds, self.has_ended = [self.person() for _ in range(self.rng.randint(3, 5))], [], False
        self.url = self.device.club(*(person.name for person in self.people))
        self.device.post(f"{self.url}/take-back")

    @property
    def here(self):
        return [person for person in self.people if person.is_here]

    def pair(self):
        reply = self.device.post(f"{self.url}/rounds/{len(self.rounds) + 1}")
        assert (reply.status == 200) == (not self.has_ended and len(self.here) > 1)
        if reply.status == 200:
            by_name, paired = {each.name: each for each in self.here}, self.device.board(self.url).rounds[-1]
            tables = [Seated([by_name[name] for name in table.names]) for table in paired.tables]
            bye = paired.bye and by_name[paired.bye.name]
            assert sorted(name for names in paired.seating for name in names) == sorted(by_name)
            order = [*(person for table in tables for person in table.pair), *filter(None, [bye])]
            points = self.standing()[0]
            assert self.faults(order, points) == min(self.faults(each, points) for each in permutations(self.here))
            self.rounds.append((tables, bye))

    def faults(self, order, points):
        """What a pairing is judged by, in the rulings' order. An odd player at the end has the bye."""
        pairs, byes = list(zip(order[::2], order[1::2], strict=False)), order[-1:] if len(order) % 2 else []
        met = [set(table.pair) for tables, _ in self.rounds for table in tables]
        return (
            sum(bye in byes for tables, bye in self.rounds if any(table.game for table in tables)),
            sum(set(pair) in met for pair in pairs),
            sum(points[bye] for bye in byes),
            sum((points[first] - points[second]) ** 2 for first, second in pairs),
        )

    def score(self):
        waiting = [(at, each) for at, (tables, _) in enumerate(self.rounds) for each in tables if not each.game]
        for at, seated in self.some(waiting):
            names = {person.name for person in seated.pair}
            (table,) = (each for each in self.device.board(self.url).rounds[at].tables if set(each.names) == names)
            seated.games.append(self.play(table, seated.pair))

    def arrive(self):
        if len(self.people) < 6:
            reply = self.device.post(f"{self.url}/players", players=(person := self.person()).name)
            assert (reply.status == 200) != self.has_ended
            self.people += [person] * (not self.has_ended)

    def leave_or_return(self):
        person = self.rng.choice(self.people)
        if self.people == [person]:
            return
        state = "gone" if person.is_here else "here"
        if self.device.post(f"{self.url}/presence/{state}", name=person.name).status != 200:
            assert self.has_ended
            return
        person.is_here = not person.is_here
        for table in (table for tables, _ in self.rounds[-1:] for table in tables if person in table.pair):
            if not table.game and table.leaver in (None, person):
                table.leaver = next((each for each in table.pair if not each.is_here), None)
        self.forget_those_never_seated()

    def forget_those_never_seated(self):
        seated = [each for tables, bye in self.rounds for each in (bye, *(p for table in tables for p in table.pair))]
        self.people = [person for person in self.people if person.is_here or person in seated]

    def take_back(self):
        tables = self.rounds[-1][0] if self.rounds else []
        if not any(table.games for table in tables if not table.game):
            is_allowed = bool(tables) and not self.has_ended and not any(table.game for table in tables)
            assert (self.device.post(f"{self.url}/take-back").status == 200) == is_allowed
            self.rounds = self.rounds[: len(self.rounds) - is_allowed]
            self.forget_those_never_seated()

    def end_or_play_on(self):
        if self.rounds and (self.has_ended or self.rng.random() < 0.5):
            assert self.device.post(f"{self.url}/{'reopen' if self.has_ended else 'end'}").status == 200
            self.has_ended = not self.has_ended

    def standing(self):
        points, sums, opponents = Counter(), Counter(), defaultdict(list)
        for tables, bye in (each for each in self.rounds if any(table.game for table in each[0])):
            points[bye] += 2
            for table in (table for table in tables if table.game or table.leaver):
                points.update(
                    table.game.points if table.game else {each: 2 * (each != table.leaver) for each in table.pair}
                )
                sums.update(table.game.sums if table.game else {})
                for person, other in permutations(table.pair):
                    opponents[person].append(other)
        return points, {each: sum(points[other] for other in opponents[each]) for each in self.people}, sums

    def check(self):
        keys = {each.name: tuple(figures[each] for figures in self.standing()) for each in self.people}
        places = {name: 1 + sum(other > key for other in keys.values()) for name, key in keys.items()}
        board = self.device.board(self.url)
        assert {each.name: (each.place, each.points, each.opponents_points, each.total) for each in board.ranking} == {
            name: (places[name], *key) for name, key in keys.items()
        }
        has_result = any(table.game for tables, _ in self.rounds for table in tables)
        assert set(board.winners) == {name for name in places if places[name] == 1 and self.has_ended and has_result}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_match_has_the_winner_that_the_rulings_give(device, seed):
    (match := Match(device, seed)).start()
    match.run(30, *[match.play_on] * 5)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_club_night_has_the_pairings_ranking_and_winners_that_the_rulings_give(device, seed):
    (club := Club(device, seed)).start()
    club.run(
        45, *[club.score] * 6, *[club.pair] * 2, club.arrive, club.leave_or_return, club.take_back, club.end_or_play_on
    )
