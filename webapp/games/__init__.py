"""The games. A new one is a folder beside these two, and its class in `GAMES`."""

from pokergrid.webapp.core.game import registry
from pokergrid.webapp.games.parry.game import ParryGame
from pokergrid.webapp.games.sudoku.game import SquaresGame, SudokuGame
from pokergrid.webapp.games.sudoku.screen import ScreenGame, ScreenSquares

GAMES = registry(SudokuGame, ParryGame, SquaresGame, ScreenGame, ScreenSquares)
