"""Grids and games to test with."""

from pokergrid.scoring import Grid, Options, parse_grids
from pokergrid.scoring.cards import DECK, JOKER
from pokergrid.webapp.core.player import Player
from pokergrid.webapp.games.sudoku.game import SudokuGame
from pokergrid.webapp.games.sudoku.inputs import assemble, load_file
from pokergrid.webapp.games.sudoku.seat import Seat
from pokergrid.webapp.reader import native_reader

READER = native_reader

# Rows: royal flush, four of a kind, full house, straight, two pair (28). Columns add 4.
ANN = """\
AS KS QS JS TS
9H 9D 9C 9S 2H
3H 3D 3C 4S 4H
AD 2C 3S 4D 5H
7H 7D 8C 8S TD
"""
ANN_TOTAL = 32
BEN = """\
AH KH QH JH 6H
2D 2S 5D 5C 6C
KD KC QD 7C 8H
JD JC TC 6D 6S
4C 5S 7S 8D QC
"""
BEN_TOTAL = 15
HALF_PLAYED = """\
AS KS QS JS ??
9H 9D ?? ?? 2H
?? 3D ?? ?? ??
?? ?? ?? 4D ??
?? ?? ?? ?? ??

AH ?? ?? ?? TS
?? ?? 5D 5C ??
?? ?? ?? ?? ??
?? JC ?? ?? ??
?? ?? ?? ?? ??
"""


def grid(text):
    return parse_grids(text)[0]


def game_of(*grids, names=("Ann", "Ben"), **options):
    seats = tuple(Seat.typed(grid(each) if isinstance(each, str) else each) for each in grids)
    return SudokuGame(tuple(map(Player, names[: len(seats)])), Options(**options), seats)


def read_back(content, name="game"):
    """The game in a file, and the file as it was loaded."""
    loaded = load_file(content, name, READER)
    return assemble([loaded], {}, [], [], READER), loaded


def deal(rng, jokers=False, sorted_share=0.0, gaps=0):
    """Two grids. Sorting part of the deck by suit or rank makes the rare hands common."""
    cards = list(DECK)
    if rng.random() >= sorted_share:
        rng.shuffle(cards)
    else:
        if rng.random() < 0.4:
            cards.sort(key=lambda card: card.rank)
        cut = rng.randrange(52)
        cards = cards[cut:] + cards[:cut]
        for _ in range(rng.randrange(25)):
            first, second = rng.sample(range(52), 2)
            cards[first], cards[second] = cards[second], cards[first]
    cells = cards[:50]
    for place, cell in zip(rng.sample(range(50), 2 * jokers + gaps), [JOKER] * 2 * jokers + [None] * gaps, strict=True):
        cells[place] = cell
    return [Grid(tuple(cells[:25])), Grid(tuple(cells[25:]))]
