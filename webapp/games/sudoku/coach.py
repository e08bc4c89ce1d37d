"""The coach's hints and its review of a finished game, in words."""

from dataclasses import replace
from functools import lru_cache

from pokergrid.scoring.card_text import parse_cell
from pokergrid.scoring.cards import Cell, label_of
from pokergrid.scoring.coach.hints import Hint
from pokergrid.scoring.coach.position import KEEP, STEAL, Position
from pokergrid.scoring.coach.reasons import kind_in_words
from pokergrid.scoring.coach.review import Layout, Swap, best_layout, best_swap
from pokergrid.scoring.errors import InputError
from pokergrid.scoring.grid import place_name
from pokergrid.scoring.sudoku import Stealing
from pokergrid.webapp.core.wording import listed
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


def share(total: int, best: int) -> int:
    """Returns a total as a percentage of the best one found."""
    return 100 * total // best if best else 100


def verdict(game: SudokuGame, seat: int) -> str:
    """Returns one true sentence on how a player did with the cards that they had."""
    report, name = game.report, game.names[seat]
    bests = [layout_for(game, each).total for each in range(len(game.seats))]
    shares = list(map(share, report.totals, bests))
    has_worse_cards = bests[seat] < max(bests)
    if report.winner == 1 - seat and has_worse_cards and shares[seat] > shares[1 - seat]:
        return f"{name} lost, but made more of worse cards."
    if report.winner == seat and has_worse_cards:
        return f"{name} won with the worse cards."
    if shares[seat] > min(shares):
        return f"{name} came closer to the best that their cards allowed."
    line = report.players[seat].score.best_first[0]
    return f"{name}'s best line was {line.line.name.lower()}, with {kind_in_words(line.hand)}."


def position_of(game: SudokuGame, seat: int, for_command: bool = False) -> Position:
    """Returns what a player sees of the table. Raises `InputError` if a card is in doubt."""
    if game.seats[seat].picks:
        raise InputError("A hint needs cards, but this grid is scored by picking hands.")
    doubts = [f"{player.name}, {place_name(place)}" for player in game.report.players for place in player.unsure]
    if doubts := doubts + [f"{label_of(card.cell)} in the middle" for card in game.middle_now if card.unsure]:
        raise InputError(
            f"A hint must not rest on a card in doubt: {listed(doubts[:3])}. Check or type the cards first."
        )
    grids = [player.grid for player in game.report.players]
    opponent = grids[1 - seat] if len(grids) > 1 else None
    options = game.options if opponent or for_command else replace(game.options, stealing=Stealing.OFF)
    return Position(grids[seat], [card.cell for card in game.middle_now], options, opponent)


def hint_sentence(flipped: Cell, hint: Hint) -> str:
    if hint.move == KEEP:
        return f"Keep {label_of(flipped)} where it is."
    other = label_of(parse_cell(hint.card)) if hint.card else "the face-down card"
    whose = " of the other grid" if hint.move == STEAL else ""
    where = f"at {place_name(hint.place)}{whose}" if hint.place else "from the middle"
    return f"Swap {label_of(flipped)} with {other} {where}."
