"""The coach's hints, prices and reviews, in words."""

from functools import lru_cache

from pokergrid.scoring.cards import Cell, label_of
from pokergrid.scoring.coach import hints, turn_review
from pokergrid.scoring.coach.judge import Judge
from pokergrid.scoring.coach.reasons import Reason
from pokergrid.scoring.coach.review import Layout, Swap, best_layout, best_swap
from pokergrid.scoring.coach.turn_review import Account
from pokergrid.scoring.errors import InputError
from pokergrid.scoring.grid import Place, place_name
from pokergrid.scoring.table import GRID, KEEP, STEAL, Move, Table
from pokergrid.webapp.core.wording import listed
from pokergrid.webapp.games.sudoku.game import SudokuGame
from pokergrid.webapp.games.sudoku.report import PlayerReport

TOO_SMALL_TO_MATTER = 0.25
"""A cost that is within the coach's own error."""

_cached_layout = lru_cache(maxsize=32)(best_layout)
advise = lru_cache(maxsize=8)(hints.advise)


def swap_for(game: SudokuGame, seat: int) -> Swap | None:
    return best_swap(game.table.grids, seat, game.options)


def layout_for(game: SudokuGame, seat: int) -> Layout:
    return _cached_layout(game.table.grids, seat, game.options)


def swap_sentence(player: PlayerReport, swap: Swap | None) -> str:
    if not swap:
        return "No single swap would have scored more."
    first, second = (label_of(player.grid[place]) for place in swap.places)
    return f"One more swap, {first} with {second}, would have made {swap.total}."


def layout_sentence(player: PlayerReport, layout: Layout) -> str:
    if layout.total == player.score.total:
        return f"We found no layout of your cards that makes more than your {layout.total}."
    return f"The best layout we found for your cards makes {layout.total}."


def table_for_hint(game: SudokuGame, seat: int) -> Table:
    """Returns what a player sees, with their grid first. Raises `InputError` if a card is in doubt."""
    if game.seats[seat].picks:
        raise InputError("A hint needs cards, but this grid is scored by picking hands.")
    doubts = [f"{player.name}, {place_name(place)}" for player in game.report.players for place in player.unsure]
    if doubts := doubts + [f"{label_of(card.cell)} in the middle" for card in game.middle_now if card.unsure]:
        raise InputError(
            f"A hint must not rest on a card in doubt: {listed(doubts[:3])}. Check or type the cards first."
        )
    return game.table.seen_by(seat)


def advise_reply(table: Table, at: Place) -> tuple[Move, Reason]:
    place = hints.best_reply(table, at, Judge(table))
    return Move(GRID, place, table.grids[0][place]) if place else Move(), Reason("")


def move_sentence(flipped: Cell, move: Move, with_place: bool = False) -> str:
    if move.kind == KEEP:
        return f"Keep {label_of(flipped)} where it is."
    other = move.card.label if move.card else "the face-down card"
    whose = " of the other grid" if move.kind == STEAL else ""
    where = (
        f"{f' at {place_name(move.place)}' * (with_place or not move.card)}{whose}"
        if move.place
        else " from the middle"
    )
    return f"Swap {label_of(flipped)} with {other}{where}."


def price_sentence(table: Table, at: Place, move: Move) -> str:
    best, cost = turn_review.price(table, at, move)
    if move == best:
        return "That is the coach's own move."
    if cost is None:
        return "The coach would choose another move."
    if cost < TOO_SMALL_TO_MATTER:
        return "That is about as good as the coach's move."
    return f"That is about {cost:.1f} points worse than the coach's move."


def account_sentences(name: str, account: Account) -> list[str]:
    """Returns a player's total as par, luck and points lost."""
    if account.par is None or account.lost is None:
        return ["Moves have a price only where a game is scored by points."]
    sentences = [f"The coach expects about {account.par:.0f} points from a new deal."]
    if account.luck is not None:
        size = f"{abs(account.luck):.0f}"
        kind = f"kind: worth {size} more" if account.luck > 0 else f"unkind: worth {size} fewer"
        sentences.append(f"The cards were {'as usual' if size == '0' else kind}.")
    whose = f"{name}'s moves" if account.luck is not None else f"{name}'s recorded moves"
    sentences.append(f"{whose} cost {'next to nothing' if account.lost < 0.5 else f'about {account.lost:.0f}'}.")
    return sentences
