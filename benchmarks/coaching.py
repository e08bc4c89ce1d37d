"""How well the coach plays, against two plain players, over seeded deals that took no part in its learning."""

import random
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

from pokergrid.scoring.cards import DECK, JOKER, Cell
from pokergrid.scoring.coach.hints import best_move, hint_at
from pokergrid.scoring.coach.judge import Judge
from pokergrid.scoring.coach.position import GRID, KEEP, Move, Position
from pokergrid.scoring.grid import PLACES, Grid, Place
from pokergrid.scoring.sudoku import Method, Options, score

DEALS = 1000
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

Player = Callable[[Position, Place], Move]


def never_swaps(position: Position, flipped: Place) -> Move:
    return Move(KEEP)


def most_points_now(position: Position, flipped: Place) -> Move:
    """Returns the move with the highest total. Few duels are decided early, so ordinary points break their ties."""
    judges = [Judge(position)]
    if position.options.method is Method.HEAD_TO_HEAD:
        judges.append(Judge(replace(position, options=Options())))
    return max(position.moves(flipped), key=lambda move: [each.total(position.after(flipped, move)) for each in judges])


def coach(position: Position, flipped: Place) -> Move:
    return best_move(position, flipped, Judge(position))


def play(player: Player, options: Options, seed: int) -> int:
    """Returns the player's total for one deal. In head to head, the opponent takes the most points now."""
    rng = random.Random(f"benchmark {seed}")
    deck: list[Cell] = rng.sample(DECK, len(DECK))
    players = [player, most_points_now] if options.method is Method.HEAD_TO_HEAD else [player]
    hidden = [dict(zip(PLACES, deck[25 * seat :], strict=False)) for seat in range(len(players))]
    middle, grids = deck[50:], [Grid((None,) * len(PLACES))] * len(players)
    if options.jokers:
        hidden[0][rng.choice(PLACES)], middle = JOKER, deck[48:]
    for _ in PLACES:
        for seat, choose in enumerate(players):
            card = hidden[seat].pop(place := rng.choice(sorted(hidden[seat])))
            grid = Grid(tuple(card if at == place else cell for at, cell in grids[seat].items()))
            position = Position(grid, middle, options, grids[1 - seat] if grids[1:] else None)
            after = position.after(place, move := choose(position, place))
            if move.kind == GRID and move.place and not move.card:
                hidden[seat][place] = hidden[seat].pop(move.place)
            grids[seat], middle = after.grid, list(after.middle)
    return score(grids, options).players[0].total


def strength(_: Path) -> None:
    with ProcessPoolExecutor() as pool:
        for title, options in VARIATIONS.items():
            means, told = [], []
            for player in (never_swaps, most_points_now, coach):
                totals = list(pool.map(partial(play, player, options), range(DEALS), chunksize=25))
                means.append(statistics.mean(totals))
                error = statistics.stdev(totals) / DEALS**0.5
                told.append(f"{player.__name__.replace('_', ' ')} {means[-1]:.2f} ± {error:.2f}")
            print(f"{title}: {'; '.join(told)} ({means[2] / means[1] - 1:+.0%})", flush=True)


def hint_time(_: Path) -> None:
    seconds: list[float] = []

    def timed(position: Position, flipped: Place) -> Move:
        start = time.perf_counter()
        hint_at(position, flipped)
        seconds.append(time.perf_counter() - start)
        return coach(position, flipped)

    for options in VARIATIONS.values():
        play(timed, options, 0)
    print(f"A hint: median {statistics.median(seconds) * 1000:.0f} ms, longest {max(seconds) * 1000:.0f} ms")
