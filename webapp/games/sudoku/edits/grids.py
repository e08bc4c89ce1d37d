"""Edits of whole grids."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pokergrid.scoring.cards import Cell
from pokergrid.scoring.grid import ROTATIONS, Grid
from pokergrid.scoring.names import name_key
from pokergrid.webapp.core.edits import NotPossibleError
from pokergrid.webapp.games.sudoku.edits.cards import set_cards, vacate
from pokergrid.webapp.games.sudoku.game import SudokuGame
from pokergrid.webapp.games.sudoku.naming import MatchedPhoto
from pokergrid.webapp.games.sudoku.seat import NamedCard, Position, Seat, cards_in_common

SAME_GRID = 8
"""A grid with this many cards in the same places as before is the same grid again."""


def rotate(game: SudokuGame, number: int, degrees: int = 90) -> SudokuGame:
    if (seat := game.seats[number]).picks:
        raise NotPossibleError
    return game.with_seat(number, replace(seat.rotated(degrees), oriented=not seat.photos))


def switch_owners(game: SudokuGame) -> SudokuGame:
    return replace(game, seats=game.seats[::-1], owners_guessed=False)


def confirm_orientation(game: SudokuGame) -> SudokuGame:
    return replace(game, seats=tuple(replace(seat, oriented=True) for seat in game.seats))


def add_photo(game: SudokuGame, seat: int, photo: MatchedPhoto) -> SudokuGame:
    """Returns the game with the photo added to the grids that it continues, or else in place of this seat's.

    A photo of two grids goes to both players.
    """
    # If the photo does not show the middle, the cards that were there may have been swapped since.
    game = replace(game, middle=photo.middle or tuple(NamedCard(card.cell, True) for card in game.middle))
    if photo.joined:
        free = [number for number, each in enumerate(game.seats) if each.is_empty]
        arriving = photo.joined | dict(zip(free, photo.new, strict=False))
        return replace(game, seats=tuple(arriving.get(number, each) for number, each in enumerate(game.seats)))
    new = max(photo.new, photo.new[::-1], key=lambda seats: _kept_by_owners(game, seats))
    arriving = dict(enumerate(new)) if len(new) == 2 else {seat: new[0]}
    game = replace(game, owners_guessed=len(new) == 2 and _kept_by_owners(game, new) < SAME_GRID)
    return replace_grids(game, {number: _turned_as_before(game, number, each) for number, each in arriving.items()})


def type_cards(game: SudokuGame, arriving: Mapping[int, Seat], cards: Mapping[Position, Cell]) -> SudokuGame:
    """Returns the game with typed grids and typed corrections. In a grid with no photo, `None` takes a card away."""
    game = replace_grids(set_cards(game, cards), arriving)
    return vacate(game, *(at for at, cell in cards.items() if not cell and not game.seats[at[0]].photos))


def _kept_by_owners(game: SudokuGame, seats: Sequence[Seat]) -> int:
    """Returns how many cards stay with their owner if the grids are handed out in this order."""
    pairs = zip(seats, game.seats, strict=False) if len(seats) == len(game.seats) else ()
    return sum(len({*new.grid.cells} & {*old.grid.cells} - {None}) for new, old in pairs)


def _turned_as_before(game: SudokuGame, number: int, seat: Seat) -> Seat:
    """Returns the new grid turned to match the one that it replaces, if it is that grid again."""
    before = game.seats[number].grid if number < len(game.seats) else Grid()
    best = max(map(seat.rotated, ROTATIONS), key=lambda turned: cards_in_common(turned.grid, before))
    return best if cards_in_common(best.grid, before) >= SAME_GRID else seat


def replace_grids(game: SudokuGame, arriving: Mapping[int, Seat]) -> SudokuGame:
    """Returns the game with new grids for these seats, and any second player. Entered cards that agree stay."""
    if len(arriving) > len(game.seats):
        game = game.with_set_up([*game.names, "Player 1" if name_key(game.names[0]) == "player 2" else ""], game.chosen)
    for number, new in arriving.items():
        agreed = {place: cell for place, cell in game.seats[number].given.items() if cell and new.grid[place] == cell}
        game = game.with_seat(number, new.with_given(agreed))
    return game
