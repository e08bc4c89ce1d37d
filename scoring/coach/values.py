"""How many more points a line is likely to gain: a small network over its shape and the cards still unseen.

`python -m pokergrid.models.training coach` learns the weights in values.json, one network for each points table.
"""

import json
from collections.abc import Sequence
from functools import cache
from operator import mul
from pathlib import Path
from typing import NamedTuple

from pokergrid.scoring.cards import Rank
from pokergrid.scoring.points import NAMED_TABLES, STRAIGHT_HIGH, PointsTable

WEIGHTS = Path(__file__).with_name("values.json")
TABLES = {**NAMED_TABLES, "straight-high": STRAIGHT_HIGH}
STRAIGHTS = [[(low + step) % len(Rank) for step in range(5)] for low in range(-1, 9)]
"""The ranks of each, counted from the two."""
SHARE_SCALE = 6
"""Shares of the unseen cards are small, and a network learns best from inputs near 1."""

Counts = tuple[int, ...]
Layer = tuple[list[list[float]], list[float]]


class Shape(NamedTuple):
    features: list[float]
    wanted: list[list[int]]
    """Lists of ranks or suits. The share of the unseen cards that is in each is a further feature."""


def _one_of(value: int, choices: range) -> list[float]:
    return [float(value == choice) for choice in choices]


def straight_draw(ranks: Counts) -> tuple[int, list[int]]:
    """Returns the most ranks that one straight shares with a line, and the ranks that such straights lack."""
    shared = [sum(ranks[rank] > 0 for rank in straight) for straight in STRAIGHTS]
    nearest = (straight for straight, count in zip(STRAIGHTS, shared, strict=True) if count == max(shared))
    return max(shared), sorted({rank for straight in nearest for rank in straight if not ranks[rank]})


@cache
def rank_shape(ranks: Counts, jokers: int) -> Shape:
    cards, (most, next_most) = sum(ranks), sorted(ranks, reverse=True)[:2]
    in_straight, gaps = straight_draw(ranks)
    features = [
        *_one_of(cards + jokers, range(6)),
        *_one_of(min(4, most + jokers), range(2, 5)),
        *_one_of(in_straight + jokers, range(3, 6)),
        *(float(next_most == 2), float(in_straight == cards > 0), jokers, sum(ranks[8:]) / 5),
    ]
    singles, sets = ([rank for rank, count in enumerate(ranks) if count in counts] for counts in ((1,), (2, 3)))
    return Shape(features, [singles, sets, gaps if in_straight > 1 else []])


@cache
def suit_shape(suits: Counts, jokers: int) -> Shape:
    features = [*_one_of(max(suits) + jokers, range(2, 6)), float(max(suits) == sum(suits) > 0)]
    return Shape(features, [[suit for suit, count in enumerate(suits) if count == max(suits) > 0][:1]])


def turn_features(face_down: int, diagonals: bool, jokers: bool) -> list[float]:
    return [face_down / 25, 2 / (1 + face_down), float(diagonals), float(jokers)]


def scale_of(table: PointsTable) -> float:
    """Returns what a good line is worth, which is the networks' unit."""
    return max(1, sum(list(table.values())[1:8]) / 7)


def gain(layers: Sequence[Layer], inputs: Sequence[float]) -> float:
    """Returns the network's answer."""
    for weights, biases in layers[:-1]:
        inputs = [max(0, sum(map(mul, row, inputs), bias)) for row, bias in zip(weights, biases, strict=True)]
    return sum(map(mul, layers[-1][0][0], inputs), layers[-1][1][0])


def nearest_table(table: PointsTable) -> str:
    """Returns the name of the points table that is most like this one."""

    def distance(name: str) -> float:
        return sum(
            abs(table[kind] / scale_of(table) - TABLES[name][kind] / scale_of(TABLES[name])) for kind in list(table)[:8]
        )

    return min(TABLES, key=distance)


def network_for(table: PointsTable) -> list[Layer]:
    return _networks()[nearest_table(table)]


@cache
def _networks() -> dict[str, list[Layer]]:
    return json.loads(WEIGHTS.read_bytes())
