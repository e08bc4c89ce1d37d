"""How well each opponent plays, and how fair the review is, over seeded deals that the coach never learnt from."""

import os
import random
import statistics
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from pathlib import Path

from pokergrid.scoring import deals
from pokergrid.scoring.coach import turn_review
from pokergrid.scoring.coach.hints import advise
from pokergrid.scoring.coach.judge import Judge
from pokergrid.scoring.coach.opponents import (
    Chooser,
    like_a_child,
    like_the_coach,
    most_points_now,
    reply_of,
    with_turn_of,
)
from pokergrid.scoring.coach.values import TABLES
from pokergrid.scoring.grid import PLACES, Place
from pokergrid.scoring.sudoku import Method, Options, Stealing
from pokergrid.scoring.table import STEAL, Move, Table
from pokergrid.scoring.turn_record import TurnRecord

DEALS = int(os.environ.get("DEALS", 1000))
VARIATIONS = {
    "Classic": Options(),
    "Diagonals": Options(diagonals=True),
    "Jokers": Options(jokers=True),
    "Straight high": Options(straight_high=True),
    "American": Options(points="american"),
    "English": Options(points="english"),
    "Unique hands": Options(method=Method.UNIQUE),
    "Head to head": Options(method=Method.HEAD_TO_HEAD),
}


def never_swaps(table: Table, at: Place) -> Move:
    return Move()


def with_noise(table: Table, at: Place) -> Move:
    """Returns the coach's move, after an error of about a point in the worth of each."""
    judge, rng = Judge(table), random.Random(repr(table))
    return max(table.moves(0, at), key=lambda move: judge.outlook(table.moved(0, at, move)) + rng.gauss(0, 1))


def play(players: Sequence[Chooser], options: Options, seed: int) -> TurnRecord:
    """Returns one game. Two players take turns at starting, and reply to each other's steals."""
    rng = random.Random(f"benchmark {seed}")
    record = deals.opening_of(dealt := deals.deal(lambda cards: rng.sample(cards, len(cards)), len(players), options))
    for number in range(len(PLACES) * len(players)):
        seat = (seed + number) % len(players)
        record = with_turn_of(players[seat], seat, dealt, record, rng)
        if (turn := record.turns[-1]).move.kind == STEAL and turn.move.place:
            reply = reply_of(players[1 - seat], record.table.seen_by(1 - seat), turn.move.place)
            record = record.without_last().with_turn(turn._replace(reply=reply))
    return record


def _totals(players: Sequence[Chooser], options: Options, seed: int) -> list[int]:
    return play(players, options, seed).table.totals()


def _luck(player: Chooser, seed: int) -> float:
    return turn_review.review(play([player], Options(), seed)).players[0].luck or 0


def _mean(values: Sequence[float]) -> str:
    return f"{statistics.mean(values):.2f} ± {statistics.stdev(values) / len(values) ** 0.5:.2f}"


def _games(players: Sequence[Chooser], options: Options) -> list[list[int]]:
    with ProcessPoolExecutor() as pool:
        return list(pool.map(partial(_totals, players, options), range(DEALS), chunksize=25))


def strength(_: Path) -> None:
    """In head to head, the opponent takes the most points now."""
    for title, options in VARIATIONS.items():
        opponent = [most_points_now] * (options.method is Method.HEAD_TO_HEAD)
        means = {
            player.__name__.replace("_", " "): _mean([totals[0] for totals in _games([player, *opponent], options)])
            for player in (like_a_child, most_points_now, like_the_coach)
        }
        print(f"{title}: {'; '.join(map(' '.join, means.items()))}", flush=True)


def stealing(_: Path) -> None:
    for rule in Stealing:
        games = _games([like_the_coach, most_points_now], Options(stealing=rule))
        own, other = (_mean(totals) for totals in zip(*games, strict=True))
        won = sum(ours > theirs for ours, theirs in games)
        print(f"Stealing {rule}: the coach {own}, most points now {other}; the coach wins {won} of {DEALS}", flush=True)


def luck(_: Path) -> None:
    with ProcessPoolExecutor() as pool:
        for player in (like_the_coach, with_noise, most_points_now, like_a_child, never_swaps):
            found = list(pool.map(partial(_luck, player), range(DEALS), chunksize=25))
            print(f"Luck, {player.__name__.replace('_', ' ')}: {_mean(found)}", flush=True)


def par(_: Path) -> None:
    for name, diagonals, jokers in product(TABLES, (False, True), (False, True)):
        points = {"straight_high": True} if name == "straight-high" else {"points": name}
        options = Options(diagonals=diagonals, jokers=jokers, **points)
        found = _mean([totals[0] for totals in _games([like_the_coach], options)])
        print(f"{name}, diagonals {diagonals}, jokers {jokers}: {found}; par is {turn_review.par(options)}", flush=True)


def hint_time(_: Path) -> None:
    seconds: list[float] = []

    def timed(table: Table, at: Place) -> Move:
        start, move = time.perf_counter(), advise(table, at)[0]
        seconds.append(time.perf_counter() - start)
        return move

    for options in VARIATIONS.values():
        play([timed, timed], options, 0)
    print(f"A hint: median {statistics.median(seconds) * 1000:.0f} ms, longest {max(seconds) * 1000:.0f} ms")
