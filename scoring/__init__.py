"""The rules of Sudoku Poker and Poker Parry. Nothing here needs an imaging library, pages or storage."""

from pokergrid.scoring.coach.hints import Hint, hint
from pokergrid.scoring.coach.turn_review import review_turns
from pokergrid.scoring.errors import InputError
from pokergrid.scoring.events import Result, pair_round, rank_players
from pokergrid.scoring.grid import Grid
from pokergrid.scoring.grid_text import parse_grids
from pokergrid.scoring.sudoku import Options, Score, score

__all__ = [
    "Grid",
    "Hint",
    "InputError",
    "Options",
    "Result",
    "Score",
    "hint",
    "pair_round",
    "parse_grids",
    "rank_players",
    "review_turns",
    "score",
]
