"""The games. A new one is a folder beside these two, and a name in `GAMES`."""

from pokergrid.webapp.core.game import registry
from pokergrid.webapp.games.parry import PARRY
from pokergrid.webapp.games.sudoku import SQUARES, SUDOKU

GAMES = registry(SUDOKU, PARRY, SQUARES)
