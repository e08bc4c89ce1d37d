"""What players do to a game of Sudoku Poker, a step at a time. Whole grids arrive through `new_grids`."""

from collections.abc import Sequence
from dataclasses import replace

from pokergrid.scoring.cards import JOKER, MAX_JOKERS, Card, Cell
from pokergrid.scoring.errors import InputError
from pokergrid.scoring.grid import LINES, Place, place_name
from pokergrid.scoring.hands import Kind
from pokergrid.scoring.names import check_distinct
from pokergrid.scoring.sudoku import Method, Options, PickedHands
from pokergrid.webapp.games.changes import Change, StaleError, player_names
from pokergrid.webapp.games.sudoku import Seat, SudokuGame
from pokergrid.webapp.wording import listed, variations

Spot = tuple[int, Place]
"""A seat, and a place in its grid."""


class CardInUseError(InputError):
    """The player must choose what becomes of the card's other place."""


def new_game(names: Sequence[str], options: Options) -> SudokuGame:
    return set_up(SudokuGame((), options, ()), names, options).game


def set_up(game: SudokuGame, typed_names: Sequence[str], options: Options) -> Change[SudokuGame]:
    names = player_names(typed_names)
    if len(names) not in (1, 2):
        raise InputError("Sudoku Poker takes one player or two.")
    check_distinct(names)
    if any(not seat.is_empty for seat in game.seats[len(names) :]):
        raise InputError(f"{game.names[1]} has a grid in this game, so it needs two players.")
    if options.method is Method.HEAD_TO_HEAD and len(names) < 2:
        raise InputError("Head to head needs two players.")
    if options.method is Method.HEAD_TO_HEAD and any(seat.picks for seat in game.seats):
        raise InputError("Head to head compares cards, so it cannot be used while a grid is scored by hand.")
    changes = [f"Players changed from {listed(list(game.names))} to {listed(list(names))}"] * (names != game.names)
    changes += [f"Variations changed from {variations(game.options)} to {variations(options)}"] * (
        options != game.options
    )
    seats = (*game.seats, Seat(), Seat())[: len(names)]
    return Change(replace(game, names=names, options=options, seats=seats), "; ".join(changes))


def spot_name(game: SudokuGame, spot: Spot) -> str:
    return f"{game.names[spot[0]]}, {place_name(spot[1])}"


def cell_at(game: SudokuGame, spot: Spot) -> Cell:
    return game.settled[spot[0]].grid[spot[1]]


def sure_spots(game: SudokuGame) -> dict[Card, Spot]:
    """Where each card lies that is in no doubt."""
    return {
        cell: (seat, place)
        for seat, found in enumerate(game.settled)
        for place, cell in found.grid.items()
        if isinstance(cell, Card) and (place not in found.unsure or place in game.seats[seat].given)
    }


def check_stamp(game: SudokuGame, seat: int, stamp: str) -> None:
    if seat >= len(game.seats) or game.seats[seat].stamp != stamp:
        raise StaleError("This grid has just been turned, swapped or replaced. Look again, and choose once more.")


def set_card(game: SudokuGame, spot: Spot, cell: Cell, clash: str | None = None) -> Change[SudokuGame]:
    """If the card lies elsewhere, `clash` says what to do: "swap" the two, or "move" it here."""
    if game.seats[spot[0]].picks:
        raise StaleError("This grid is being scored by hand, so it has no cards to change.")
    before, other = cell_at(game, spot), sure_spots(game).get(cell) if isinstance(cell, Card) else None
    if (
        cell is JOKER
        and before is not JOKER
        and sum(list(seat.given.values()).count(JOKER) for seat in game.seats) >= MAX_JOKERS
    ):
        raise InputError("A game has two jokers, and both are in use.")
    changed = _give(game, spot, cell)
    if cell == before:
        what = f"{card_name(cell)} confirmed"
    else:
        what = f"{card_name(before)} corrected to {card_name(cell)}" if before else f"{card_name(cell)} entered"
    if other and other != spot:
        if clash == "swap":
            changed, what = _give(changed, other, before), f"{what}, swapped with {spot_name(game, other)}"
        elif clash == "move":
            changed, what = _forget(changed, other), f"{what}, taken from {spot_name(game, other)}"
        else:
            raise CardInUseError(f"{card_name(cell)} is already at {spot_name(game, other)}.")
    return Change(changed, f"{spot_name(game, spot)}: {what}")


def card_name(cell: Cell) -> str:
    return cell.label if cell else "face down"


def _give(game: SudokuGame, spot: Spot, cell: Cell) -> SudokuGame:
    seat = game.seats[spot[0]]
    return game.with_seat(spot[0], replace(seat, given={**seat.given, spot[1]: cell}, doubted=seat.doubted - {spot[1]}))


def _forget(game: SudokuGame, spot: Spot) -> SudokuGame:
    seat = game.seats[spot[0]]
    given = {place: cell for place, cell in seat.given.items() if place != spot[1]}
    return game.with_seat(spot[0], replace(seat, given=given))


def rotate(game: SudokuGame, number: int) -> Change[SudokuGame]:
    seat = game.seats[number]
    turned = replace(seat.rotated(90), oriented=seat.shot is None)
    return Change(game.with_seat(number, turned), f"{game.names[number]}'s grid turned clockwise")


def swap_owners(game: SudokuGame, first_stamp: str) -> Change[SudokuGame]:
    check_stamp(game, 0, first_stamp)
    return Change(replace(game, seats=game.seats[::-1]), "The grids swapped owners")


def confirm_orientation(game: SudokuGame, stamps: Sequence[str]) -> Change[SudokuGame]:
    for seat, stamp in enumerate(stamps):
        check_stamp(game, seat, stamp)
    seats = tuple(replace(seat, oriented=True) for seat in game.seats)
    return Change(replace(game, seats=seats), "Confirmed which way round the grids lie")


def pick_hand(game: SudokuGame, number: int, line: int, kind: Kind) -> Change[SudokuGame]:
    if game.options.method is Method.HEAD_TO_HEAD:
        raise InputError("Head to head compares cards, so it cannot be scored by picking hands.")
    seat = game.seats[number]
    kinds = list((seat.picks or PickedHands()).kinds)
    before, kinds[line] = kinds[line], kind
    what = f"{before.label} corrected to {kind.label}" if before else f"{kind.label} picked"
    changed = game.with_seat(number, replace(seat, picks=PickedHands(tuple(kinds))))
    return Change(changed, f"{game.names[number]}, {LINES[line].name.lower()}: {what}")


def drop_picks(game: SudokuGame, number: int) -> Change[SudokuGame]:
    seat, taken = game.seats[number], sure_spots(game)
    given = {place: cell for place, cell in seat.given.items() if cell not in taken or not seat.picks}
    lost = [cell.label for place, cell in seat.given.items() if cell and place not in given]
    notice = f"Left out, because the other grid now has them: {listed(lost)}." if lost else ""
    changed = game.with_seat(number, replace(seat, picks=None, given=given))
    return Change(changed, f"{game.names[number]} went back from picked hands to cards", notice)
