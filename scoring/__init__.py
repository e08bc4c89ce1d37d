"""The rules of Sudoku Poker and Poker Parry. Nothing here needs an imaging library, pages or storage."""

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.grid import Grid
from pokergrid.scoring.grid_text import parse_grids
from pokergrid.scoring.sudoku import Options, Score, score

__all__ = ["Grid", "InputError", "Options", "Score", "parse_grids", "score"]
