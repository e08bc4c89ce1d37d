"""Seeded legal games, played by rules that are written out here a second time."""

import random

from pokergrid.scoring import Grid, Options, score
from pokergrid.scoring.cards import DECK, JOKER
from pokergrid.scoring.grid import PLACES
from pokergrid.scoring.table import Move, Table, Turn
from pokergrid.scoring.turn_record import TurnRecord

VARIATIONS = [
    {},
    {"diagonals": True, "stealing": "free"},
    {"jokers": True, "stealing": "protected"},
    {"jokers": True, "straight_high": True},
    {"points": "american"},
    {"method": "unique", "jokers": True},
    {"method": "head-to-head", "stealing": "free", "diagonals": True},
]


def random_game(seed, turns=50, players=2, first=0, **chosen):
    """Returns the record of a game of random moves, and each of its tables as kept by this function."""
    rng, options = random.Random(seed), Options(**chosen)
    deck, size = rng.sample(DECK, 52), 25 - options.jokers
    hidden = [[*deck[size * seat : size * seat + size], *[JOKER] * options.jokers] for seat in range(players)]
    grids, middle, steps = [dict.fromkeys(PLACES) for _ in hidden], deck[2 * size :], []

    def table():
        return Table(tuple(Grid(tuple(grid.values())) for grid in grids), tuple(middle), options)

    tables = [table()]
    for number in range(min(turns, 25 * players)):
        own, other = grids[player := (first + number) % players], grids[-1 - player]
        at = rng.choice([place for place in PLACES if not own[place]])
        card = own[at] = hidden[player].pop(rng.randrange(len(hidden[player])))
        protected = score(table().grids, options).players[-1 - player].protected
        loot = [place for place in PLACES if other[place] not in (None, card) and place not in protected]
        kind = rng.choice(["keep", "grid", "grid", "middle", *["steal"] * bool(loot and options.stealing != "off")])
        move, reply, place, index = Move(), None, rng.choice(PLACES), rng.randrange(len(middle))
        if kind == "grid" and own[place] != card:
            move, own[at], own[place] = Move(kind, place, own[place]), own[place], card
        elif kind == "middle" and middle[index] != card:
            index = middle.index(middle[index])
            move, own[at], middle[index] = Move(kind, None, middle[index]), middle[index], card
        elif kind == "steal":
            move = Move(kind, stolen := rng.choice(loot), other[stolen])
            own[at], other[stolen] = other[stolen], card
            if other[place] != card and rng.random() < 0.5:
                reply, other[stolen], other[place] = place, other[place], card
        steps.append(Turn(player, at, card, move, reply))
        tables.append(table())
    return TurnRecord(tables[0], tuple(steps)), tables
