"""Everything that players do to a game of Sudoku Poker."""

from collections.abc import Sequence
from dataclasses import replace

from pokergrid.scoring.card_text import name_key
from pokergrid.scoring.cards import JOKER, Card, Cell
from pokergrid.scoring.errors import InputError
from pokergrid.scoring.grid import LINES, Place, place_name
from pokergrid.scoring.grid_text import NamedGrid
from pokergrid.scoring.hands import Kind
from pokergrid.scoring.parry import check_distinct
from pokergrid.scoring.sudoku import MAX_JOKERS, Method, Options, PickedHands
from pokergrid.webapp.games.changes import Change, StaleError, player_names
from pokergrid.webapp.games.shots import Shot
from pokergrid.webapp.games.sudoku import Seat, SudokuGame
from pokergrid.webapp.wording import counted, listed, variations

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
        what = f"{_card_name(cell)} confirmed"
    else:
        what = f"{_card_name(before)} corrected to {_card_name(cell)}" if before else f"{_card_name(cell)} entered"
    if other and other != spot:
        if clash == "swap":
            changed, what = _give(changed, other, before), f"{what}, swapped with {spot_name(game, other)}"
        elif clash == "move":
            changed, what = _forget(changed, other), f"{what}, taken from {spot_name(game, other)}"
        else:
            raise CardInUseError(f"{_card_name(cell)} is already at {spot_name(game, other)}.")
    return Change(changed, f"{spot_name(game, spot)}: {what}")


def _card_name(cell: Cell) -> str:
    return cell.label if cell else "face down"


def _give(game: SudokuGame, spot: Spot, cell: Cell) -> SudokuGame:
    seat = game.seats[spot[0]]
    return game.with_seat(spot[0], replace(seat, given={**seat.given, spot[1]: cell}, doubted=seat.doubted - {spot[1]}))


def _forget(game: SudokuGame, spot: Spot) -> SudokuGame:
    seat = game.seats[spot[0]]
    given = {place: cell for place, cell in seat.given.items() if place != spot[1]}
    return game.with_seat(spot[0], replace(seat, given=given))


def add_photo(game: SudokuGame, seat: int, shot: Shot, windows: list[dict[Place, int]]) -> Change[SudokuGame]:
    seats = [Seat(shot, window, oriented=False) for window in windows]
    return _replace_grids(game, seat, seats, "photo")


def add_text(game: SudokuGame, seat: int, grids: list[NamedGrid]) -> Change[SudokuGame]:
    if [name_key(found.name or "") for found in grids] == [name_key(name) for name in reversed(game.names)]:
        grids = grids[::-1]
    return _replace_grids(game, seat, [Seat.typed(found.grid) for found in grids], "typed grid")


def _replace_grids(game: SudokuGame, first: int, seats: list[Seat], what: str) -> Change[SudokuGame]:
    notices = []
    if len(seats) > len(game.seats):
        second = "Player 2" if name_key(game.names[0]) != "player 2" else "Player 1"
        game = set_up(game, [*game.names, second], game.options).game
        notices.append("There were two grids, so a second player was added.")
    if len(seats) == 2 and what == "photo" and _overlap(game, seats[::-1]) > _overlap(game, seats):
        seats = seats[::-1]
    changed, owners = game, range(2) if len(seats) == 2 else [first]
    for number, seat in zip(owners, seats, strict=True):
        changed = changed.with_seat(number, seat)
    changed.check_grids_differ()
    for number, found in zip(owners, [changed.settled[number] for number in owners], strict=True):
        old, new = game.seats[number], changed.seats[number]
        agreed = {place: cell for place, cell in old.given.items() if cell and found.grid[place] == cell}
        changed = changed.with_seat(number, replace(new, given={**agreed, **new.given}))
        lost = [place for place, cell in old.given.items() if cell and place not in agreed]
        if old.picks or lost:
            entered = "the hands" if old.picks else counted(len(lost), "card")
            notices.append(
                f"The new {what} replaced {entered} entered for {game.names[number]}. Undo brings that back."
            )
    whose = listed([game.names[number] for number in owners])
    return Change(changed, " ".join([f"New {what} for {whose}.", *notices]).removesuffix("."), " ".join(notices))


def _overlap(game: SudokuGame, seats: list[Seat]) -> int:
    """How many cards stay with their owner if the grids are handed out in this order."""
    return sum(
        len(set(seat.source().by_looks()) & set(found.grid.cells) - {None})
        for seat, found in zip(seats, game.settled, strict=True)
    )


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
    changed = game.with_seat(number, replace(game.seats[number], picks=None))
    return Change(changed, f"{game.names[number]} went back from picked hands to cards")
