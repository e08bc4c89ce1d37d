"""Changes to a game of Sudoku Poker, one card or one setting at a time."""

from collections.abc import Sequence
from dataclasses import replace

from pokergrid.scoring.cards import JOKER, MAX_JOKERS, Card, Cell
from pokergrid.scoring.errors import InputError
from pokergrid.scoring.grid import LINES, place_name
from pokergrid.scoring.hands import Kind
from pokergrid.scoring.names import check_distinct
from pokergrid.scoring.sudoku import MAX_PLAYERS, Method, Options, PickedHands
from pokergrid.webapp.game import Change, StaleError, describe_set_up, player_names
from pokergrid.webapp.games.sudoku.game import Position, Seat, SudokuGame
from pokergrid.webapp.games.sudoku.naming import settle
from pokergrid.webapp.games.sudoku.options import describe
from pokergrid.webapp.reader import CardReader
from pokergrid.webapp.wording import listed


class CardInUseError(InputError):
    """The card surely lies elsewhere, and the player must say which place is right."""


def new_game(names: Sequence[str], options: Options) -> SudokuGame:
    return _with_set_up(SudokuGame((), options, ()), names, options)


def set_up(game: SudokuGame, names: Sequence[str], options: Options, reader: CardReader) -> Change[SudokuGame]:
    """Returns the change to other names and variations. Raises `InputError` if the grids do not allow them."""
    changed = _with_set_up(game, names, options)
    changed = changed if options.jokers == game.options.jokers else settle(changed, reader)
    return Change(changed, describe_set_up(game, changed, describe))


def _with_set_up(game: SudokuGame, typed_names: Sequence[str], options: Options) -> SudokuGame:
    names = player_names(typed_names)
    if not 1 <= len(names) <= MAX_PLAYERS:
        raise InputError("Sudoku Poker takes one player or two.")
    check_distinct(names)
    if any(not seat.is_empty for seat in game.seats[len(names) :]):
        raise InputError(f"{game.names[1]} has a grid in this game, so it needs two players.")
    if options.method is Method.HEAD_TO_HEAD and len(names) < 2:
        raise InputError("Head to head needs two players.")
    if options.method is Method.HEAD_TO_HEAD and any(seat.picks for seat in game.seats):
        raise InputError("Head to head compares cards, so it cannot be used while a grid is scored by hand.")
    return replace(game, names=names, options=options, seats=(*game.seats, Seat(), Seat())[: len(names)])


def position_name(game: SudokuGame, position: Position) -> str:
    return f"{game.names[position[0]]}, {place_name(position[1])}"


def check_stamp(game: SudokuGame, seat: int, stamp: str) -> None:
    """Raises `StaleError` if the grid has moved since a page showed it with this stamp."""
    if seat >= len(game.seats) or game.seats[seat].stamp != stamp:
        raise StaleError("This grid has just been turned, swapped or replaced. Look again, and choose once more.")


def set_card(
    game: SudokuGame, position: Position, cell: Cell, reader: CardReader, clash: str | None = None
) -> Change[SudokuGame]:
    """Returns the change that puts a card in a position.

    If the card lies elsewhere, `clash` must be "swap" or "move"; otherwise this raises `CardInUseError`.
    """
    if game.seats[position[0]].picks:
        raise StaleError("This grid is being scored by hand, so it has no cards to change.")
    before, other = game.cells[position], game.sure_positions.get(cell) if isinstance(cell, Card) else None
    if (
        cell is JOKER
        and before is not JOKER
        and sum(list(seat.given.values()).count(JOKER) for seat in game.seats) >= MAX_JOKERS
    ):
        raise InputError("A game has two jokers, and both are in use.")
    changed = _give(game, position, cell)
    if cell == before:
        what = f"{card_name(cell)} confirmed"
    else:
        what = f"{card_name(before)} corrected to {card_name(cell)}" if before else f"{card_name(cell)} entered"
    if other and other != position:
        if clash == "swap":
            changed, what = _give(changed, other, before), f"{what}, swapped with {position_name(game, other)}"
        elif clash == "move":
            changed, what = _forget(changed, other), f"{what}, taken from {position_name(game, other)}"
        else:
            raise CardInUseError(f"{card_name(cell)} is already at {position_name(game, other)}.")
    return Change(settle(changed, reader), f"{position_name(game, position)}: {what}")


def card_name(cell: Cell) -> str:
    return cell.label if cell else "face down"


def _give(game: SudokuGame, position: Position, cell: Cell) -> SudokuGame:
    return game.with_seat(position[0], game.seats[position[0]].with_given({position[1]: cell}))


def _forget(game: SudokuGame, position: Position) -> SudokuGame:
    seat = game.seats[position[0]]
    given = {place: cell for place, cell in seat.given.items() if place != position[1]}
    return game.with_seat(position[0], replace(seat, given=given))


def rotate(game: SudokuGame, number: int) -> Change[SudokuGame]:
    seat = game.seats[number]
    turned = replace(seat.rotated(90), oriented=not seat.photos)
    return Change(game.with_seat(number, turned), f"{game.names[number]}'s grid turned clockwise")


def swap_owners(game: SudokuGame, first_stamp: str) -> Change[SudokuGame]:
    check_stamp(game, 0, first_stamp)
    return Change(replace(game, seats=game.seats[::-1]), "The grids swapped owners")


def confirm_orientation(game: SudokuGame, stamps: Sequence[str]) -> Change[SudokuGame]:
    for seat, stamp in enumerate(stamps):
        check_stamp(game, seat, stamp)
    seats = tuple(replace(seat, oriented=True) for seat in game.seats)
    return Change(replace(game, seats=seats), "Confirmed which way round the grids lie")


def pick_hand(game: SudokuGame, number: int, line: int, kind: Kind, reader: CardReader) -> Change[SudokuGame]:
    if game.options.method is Method.HEAD_TO_HEAD:
        raise InputError("Head to head compares cards, so it cannot be scored by picking hands.")
    seat = game.seats[number]
    kinds = list((seat.picks or PickedHands()).kinds)
    before, kinds[line] = kinds[line], kind
    what = f"{before.label} corrected to {kind.label}" if before else f"{kind.label} picked"
    changed = game.with_seat(number, replace(seat, picks=PickedHands(tuple(kinds))))
    changed = changed if seat.picks else settle(changed, reader)
    return Change(changed, f"{game.names[number]}, {LINES[line].name.lower()}: {what}")


def drop_picks(game: SudokuGame, number: int, reader: CardReader) -> Change[SudokuGame]:
    """Returns the change from picked hands back to cards, less those that the other grid now has."""
    seat, taken = game.seats[number], game.sure_positions
    given = {place: cell for place, cell in seat.given.items() if cell not in taken or not seat.picks}
    lost = [cell.label for place, cell in seat.given.items() if cell and place not in given]
    notice = f"Left out, because the other grid now has them: {listed(lost)}." if lost else ""
    changed = game.with_seat(number, replace(seat, picks=None, given=given))
    return Change(settle(changed, reader), f"{game.names[number]} went back from picked hands to cards", notice)
