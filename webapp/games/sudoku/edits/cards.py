"""Edits of single cards and picked hands."""

from collections.abc import Mapping
from dataclasses import replace

from pokergrid.scoring.cards import JOKER, Cell
from pokergrid.scoring.hands import Kind
from pokergrid.scoring.sudoku import PickedHands
from pokergrid.webapp.core.edits import NotPossibleError
from pokergrid.webapp.games.sudoku.game import SudokuGame
from pokergrid.webapp.games.sudoku.seat import NamedCard, Position


def set_cards(game: SudokuGame, cards: Mapping[Position, Cell]) -> SudokuGame:
    """Returns the game with these cards as the players gave them. One that a middle card replaces goes there."""
    before, middle = game, game.middle_now
    for (seat, place), cell in cards.items():
        if game.seats[seat].picks:
            raise NotPossibleError
        game = game.with_seat(seat, game.seats[seat].with_given({place: cell}))
        if (old := before.cells[seat, place]) and cell in (lying := [card.cell for card in middle]):
            middle[lying.index(cell)] = NamedCard(old, not before.is_sure((seat, place)))
    return game if middle == before.middle_now else replace(game, middle=tuple(middle))


def take_card(game: SudokuGame, position: Position, source: Position, swap: bool) -> SudokuGame:
    """Returns the game with the card at `source` in this position, and that one either swapped or left open."""
    changed = set_cards(game, {position: game.cells[source]})
    return set_cards(changed, {source: game.cells[position]}) if swap else vacate(changed, source)


def vacate(game: SudokuGame, *positions: Position) -> SudokuGame:
    """Returns the game with these positions' cards taken away. In a photo, the reader then names them afresh."""
    for number, place in positions:
        seat = game.seats[number]
        if seat.photos and seat.grid[place] is JOKER:
            # Jokers may repeat, so the reader would give the same name again.
            seat = replace(seat.with_given({place: None}), doubted=seat.doubted | {place})
        else:
            seat = replace(seat, given={at: cell for at, cell in seat.given.items() if at != place})
        game = game.with_seat(number, seat)
    return game


def pick_hand(game: SudokuGame, seat: int, line: int, kind: Kind) -> SudokuGame:
    kinds = (game.seats[seat].picks or PickedHands()).kinds
    return game.with_seat(seat, replace(game.seats[seat], picks=PickedHands((*kinds[:line], kind, *kinds[line + 1 :]))))


def drop_picks(game: SudokuGame, number: int) -> SudokuGame:
    """Returns the game with a grid scored by its cards again, less those that the other grid now has."""
    seat = game.seats[number]
    given = {place: cell for place, cell in seat.given.items() if cell not in game.sure_positions or not seat.picks}
    return game.with_seat(number, replace(seat, picks=None, given=given))
