"""Edits of whole grids."""

from collections.abc import Mapping
from dataclasses import replace

from pokergrid.scoring.cards import Cell
from pokergrid.scoring.names import name_key
from pokergrid.webapp.core.edits import NotPossibleError
from pokergrid.webapp.games.sudoku.continuing import continuation
from pokergrid.webapp.games.sudoku.edits.cards import set_cards, vacate
from pokergrid.webapp.games.sudoku.game import SudokuGame
from pokergrid.webapp.games.sudoku.naming import MatchedPhoto
from pokergrid.webapp.games.sudoku.seat import NamedCard, Position, Seat


def rotate(game: SudokuGame, number: int, degrees: int = 90) -> SudokuGame:
    if (seat := game.seats[number]).picks:
        raise NotPossibleError
    game = replace(game, turns=game.turns and game.turns.rotated(number, degrees))
    return game.with_seat(number, replace(seat.rotated(degrees), oriented=not seat.photos))


def switch_owners(game: SudokuGame) -> SudokuGame:
    turns = game.turns and game.turns.with_owners_switched()
    return replace(game, seats=game.seats[::-1], turns=turns, owners_guessed=False)


def confirm_owners(game: SudokuGame) -> SudokuGame:
    return replace(game, owners_guessed=False)


def confirm_orientation(game: SudokuGame) -> SudokuGame:
    return replace(game, seats=tuple(replace(seat, oriented=True) for seat in game.seats))


def add_photo(game: SudokuGame, seat: int, photo: MatchedPhoto) -> SudokuGame:
    """Returns the game with the photo added to the grids that it continues, or else in place of this seat's.

    A photo of two grids goes to both players.
    """
    found, known = continuation(game, seat, photo), game.table.middle
    # If the photo does not show the middle, the cards that were there may have been swapped since.
    middle = tuple(NamedCard(card.cell, card.unsure and card.cell not in known) for card in photo.middle)
    before, game = game, replace(game, middle=middle or tuple(NamedCard(card.cell, True) for card in game.middle))
    if photo.joined:
        free = [number for number, each in enumerate(game.seats) if each.is_empty]
        arriving = photo.joined | dict(zip(free, photo.new, strict=False))
        return replace(game, seats=tuple(arriving.get(number, each) for number, each in enumerate(game.seats)))
    if not (found.is_certain or found.is_possible):
        arriving = dict(enumerate(photo.new)) if photo.new[1:] else {seat: photo.new[0]}
        return replace_grids(replace(game, turns=None, awaits_move=False, owners_guessed=len(arriving) > 1), arriving)
    goes_on = (
        before.is_in_play
        and not before.has_doubts
        and any(not game.seats[at].is_empty for at in found.seats if at < len(game.seats))
    )
    is_guess = len(found.seats) > 1 and (game.owners_guessed or not (found.is_certain or before.is_in_play))
    game = replace(game, turns=before.turns_so_far if goes_on else game.turns, owners_guessed=is_guess)
    return replace_grids(game, found.seats)


def type_cards(game: SudokuGame, arriving: Mapping[int, Seat], cards: Mapping[Position, Cell]) -> SudokuGame:
    """Returns the game with typed grids and typed corrections. In a grid with no photo, `None` takes a card away."""
    game = replace_grids(set_cards(game, cards), arriving)
    return vacate(game, *(at for at, cell in cards.items() if not cell and not game.seats[at[0]].photos))


def replace_grids(game: SudokuGame, arriving: Mapping[int, Seat]) -> SudokuGame:
    """Returns the game with new grids for these seats, and any second player. Entered cards that agree stay."""
    if len(arriving) > len(game.seats):
        game = game.with_set_up([*game.names, "Player 1" if name_key(game.names[0]) == "player 2" else ""], game.chosen)
    for number, new in arriving.items():
        agreed = {place: cell for place, cell in game.seats[number].given.items() if cell and new.grid[place] == cell}
        game = game.with_seat(number, new.with_given(agreed))
    return game
