"""The review of a finished game, in words."""

from functools import lru_cache

from pokergrid.scoring.cards import label_of
from pokergrid.scoring.review import Layout, Swap, best_layout, best_swap
from pokergrid.webapp.games.sudoku.game import SudokuGame
from pokergrid.webapp.games.sudoku.report import PlayerReport

_cached_layout = lru_cache(maxsize=32)(best_layout)


def swap_for(game: SudokuGame, seat: int) -> Swap | None:
    return best_swap([player.grid for player in game.report.players], seat, game.options)


def layout_for(game: SudokuGame, seat: int) -> Layout:
    return _cached_layout(tuple(player.grid for player in game.report.players), seat, game.options)


def swap_sentence(player: PlayerReport, swap: Swap | None) -> str:
    if not swap:
        return "No single swap would have scored more."
    first, second = (label_of(player.grid[place]) for place in swap.places)
    return f"One more swap, {first} with {second}, would have made {swap.total}."


def layout_sentence(player: PlayerReport, layout: Layout) -> str:
    if layout.total == player.score.total:
        return f"We found no layout of your cards that makes more than your {layout.total}."
    return f"The best layout we found for your cards makes {layout.total}."
