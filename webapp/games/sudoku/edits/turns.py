"""Edits that play a turn: a flip, then its move, and perhaps a reply."""

from dataclasses import replace
from typing import TypeVar

from pokergrid.scoring.cards import Cell
from pokergrid.scoring.grid import Place
from pokergrid.scoring.table import GRID, KEEP, STEAL, Move, Turn
from pokergrid.webapp.core.edits import NotPossibleError
from pokergrid.webapp.games.sudoku.game import SudokuGame
from pokergrid.webapp.games.sudoku.seat import NamedCard

GameT = TypeVar("GameT", bound=SudokuGame)


def flip(game: GameT, seat: int, at: Place, card: Cell) -> GameT:
    if game.has_doubts:
        raise NotPossibleError
    return game.with_turns(game.turns_so_far.with_turn(Turn(seat, at, card)), awaits_move=game.has_moves)


def mark_flipped(game: GameT, seat: int, at: Place) -> GameT:
    """Returns the game in which a card that is already face up awaits its move."""
    if game.has_doubts or not game.has_moves or not game.table.grids[seat][at] or game.turns_so_far.last_turn:
        raise NotPossibleError
    return game.with_turns(game.turns_so_far.with_flip_at(seat, at), awaits_move=True)


def move(game: GameT, chosen: Move) -> GameT:
    """Returns the game after the move that it awaits. A steal then awaits its reply, which is a move in the grid."""
    if not (turn := game.open_turn) or (turn.move.kind == STEAL and chosen.kind not in (KEEP, GRID)):
        raise NotPossibleError
    turn = turn._replace(reply=chosen.place) if turn.move.kind == STEAL else turn._replace(move=chosen)
    return game.with_turns(game.turns_so_far.without_last().with_turn(turn), awaits_move=chosen.kind == STEAL)


def set_middle_card(game: GameT, index: int, card: Cell) -> GameT:
    """Returns the game with this card in the middle, in place of one or beside them. `None` takes that one away."""
    kept = [each for at, each in enumerate(game.middle_now) if at != index and (each.cell != card or not each.unsure)]
    game = replace(game, middle=(*kept[:index], *([NamedCard(card, False)] if card else []), *kept[index:]))
    game.table.check()
    return game


def confirm_middle(game: GameT) -> GameT:
    return replace(game, middle=tuple(NamedCard(card.cell, False) for card in game.middle_now))


def want_hints(game: GameT, seat: int, wanted: bool) -> GameT:
    wants = tuple(wanted if at == seat else each for at, each in enumerate(game.wants_hints))
    return replace(game, wants_hints=wants).with_hint_noted()


def ask_for_hint(game: GameT) -> GameT:
    """Returns the game with its last flip awaiting a move, and one hint for it."""
    if not (turn := game.turns_so_far.last_turn) or turn.move != Move() or game.has_doubts:
        raise NotPossibleError
    return want_hints(replace(game, awaits_move=True), turn.player, True)
