"""Prices each turn, and splits a total into par, luck and the points that were lost."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from pokergrid.scoring.coach.hints import best_move, table_after
from pokergrid.scoring.coach.judge import Judge
from pokergrid.scoring.coach.values import TABLES, nearest_table, scale_of
from pokergrid.scoring.grid import PLACES, Place
from pokergrid.scoring.record_json import move_to_json, read_record, record_to_json
from pokergrid.scoring.sudoku import Method, Options
from pokergrid.scoring.table import Move, Table, Turn
from pokergrid.scoring.turn_record import TurnRecord

EARLY_SHARE, LATE_SHARE = 0.81, 0.6
"""How much of the networks' estimate of a loss is real, on the first turn and towards the last, which is exact.

They have learnt from good play alone, so they underrate how well a poor grid can be mended. The shares were fitted to
what eleven kinds of player really lost. `make benchmark ARGS=luck` checks them on other deals.
"""


PARS = {
    "classic": ((36.2, 40.3), (36.9, 41.6)),
    "straight-high": ((33.4, 39.1), (36.0, 42.3)),
    "american": ((166.5, 215.3), (164.4, 220.1)),
    "english": ((65.8, 85.3), (67.8, 89.4)),
}
"""The coach's mean total by points table, then without and with diagonals, then jokers: `make benchmark ARGS=par`."""


class PricedTurn(NamedTuple):
    best: Move
    cost: float | None
    """`None` where the method is not points."""


class Account(NamedTuple):
    """One player's `total = par + luck - lost`."""

    total: int
    par: float | None = None
    lost: float | None = None
    luck: float | None = None


class Review(NamedTuple):
    turns: dict[int, PricedTurn]
    """By the number of the step."""
    players: list[Account]


def price(table: Table, at: Place, move: Move) -> PricedTurn:
    """Returns the coach's move for the table's first player, and how many fewer points they can expect after this."""
    best = best_move(table, at, judge := Judge(table))
    if table.options.method is not Method.POINTS:
        return PricedTurn(best, None)
    ideal, real = (sum(judge.line_values(table_after(table, at, each, judge).grids[0])) for each in (best, move))
    left = table.face_down[0] / (len(PLACES) - 1)
    share = LATE_SHARE + (EARLY_SHARE - LATE_SHARE) * left if left else 1
    return PricedTurn(best, round(max(0.0, ideal - real) * share, 2))


def par(options: Options) -> float:
    """Returns what the coach expects to score from a new deal. For a family's own points table, it is an estimate."""
    name = nearest_table(options.table)
    return round(PARS[name][options.diagonals][options.jokers] * scale_of(options.table) / scale_of(TABLES[name]), 1)


@lru_cache(maxsize=8)
def review(record: TurnRecord) -> Review:
    turns = {
        number: price(table.flipped(step).seen_by(step.player), step.at, step.move)
        for number, (table, step) in enumerate(zip(record.tables, record.steps, strict=False))
        if isinstance(step, Turn)
    }
    totals = record.table.totals()
    if record.opening.options.method is not Method.POINTS:
        return Review(turns, list(map(Account, totals)))
    expected, accounts, is_whole = par(record.opening.options), [], len(turns) == len(record.steps)
    for player, total in enumerate(totals):
        own = [priced for turn, priced in zip(record.turns, turns.values(), strict=True) if turn.player == player]
        lost = round(sum(each.cost or 0.0 for each in own), 2)
        is_finished = is_whole and len(own) == len(PLACES) and set(record.table.face_down) <= {0, len(PLACES)}
        accounts.append(Account(total, expected, lost, round(total - expected + lost, 2) if is_finished else None))
    return Review(turns, accounts)


def review_turns(record: Mapping[str, Any]) -> dict[str, Any]:
    """Returns `players` and `turns`, with the figures of docs/interface.md. Raises `InputError` for a wrong record.

    >>> turn = {"player": 0, "at": [0, 0], "flipped": "7H", "move": "keep"}
    >>> sorted(review_turns({"players": [{"name": "Ann"}], "middle": ["KS", "6C"], "turns": [turn]})["players"][0])
    ['lost', 'luck', 'name', 'par', 'total']
    """
    return review_to_json(*read_record(record))


def review_to_json(names: Sequence[str], turns: TurnRecord) -> dict[str, Any]:
    found, steps = review(turns), record_to_json(turns)["turns"]
    for number, priced in found.turns.items():
        steps[number] |= {"best": move_to_json(priced.best), "cost": priced.cost}
    players = [{"name": name, **account._asdict()} for name, account in zip(names, found.players, strict=True)]
    return {"players": players, "turns": steps}
