"""Changes to a game of Sudoku Poker, one card or one setting at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pokergrid.scoring.cards import JOKER, MAX_JOKERS, Card, Cell, code_of
from pokergrid.scoring.errors import InputError
from pokergrid.scoring.grid import LINES, place_name
from pokergrid.scoring.hands import Kind
from pokergrid.scoring.sudoku import Method, Options, PickedHands
from pokergrid.webapp.core.conflicts import Answer, ConflictError, Seen, Values
from pokergrid.webapp.core.game import Change, describe_set_up, player_names
from pokergrid.webapp.core.wording import counted, listed
from pokergrid.webapp.games.sudoku.edits.naming import settle
from pokergrid.webapp.games.sudoku.game import NamedCard, Position, Seat, SquaresGame, SudokuGame
from pokergrid.webapp.games.sudoku.options import describe
from pokergrid.webapp.reader.protocol import LazyReader


class CardInUseError(ConflictError):
    """The card surely lies elsewhere, and the player must say which place is right."""


def new_game(names: Sequence[str], options: Options) -> SudokuGame:
    return _with_set_up(SudokuGame((), options, ()), names, options)


def new_squares_game(names: Sequence[str], options: Options) -> SudokuGame:
    table = "english" if options.points == "english" else "american"
    return _with_set_up(SquaresGame((), options, ()), names[:1], Options(points=table))


def set_up(game: SudokuGame, names: Sequence[str], options: Options, reader: LazyReader) -> Change[SudokuGame]:
    """Returns the change to other names and variations. Raises `InputError` if the grids do not allow them."""
    changed = _with_set_up(game, names, options)
    changed = changed if options.jokers == game.options.jokers else settle(changed, reader)
    return Change(changed, describe_set_up(game, changed, describe(game.options), describe(options)))


def _with_set_up(game: SudokuGame, typed_names: Sequence[str], options: Options) -> SudokuGame:
    names = player_names(typed_names)
    if not 1 <= len(names) <= game.max_players:
        raise InputError(f"{game.title} takes one grid{' or two' if game.max_players > 1 else ''}.")
    if any(not seat.is_empty for seat in game.seats[len(names) :]):
        raise InputError(f"{game.names[1]} has a grid in this game, so it needs two players.")
    if options.method is Method.HEAD_TO_HEAD and len(names) < 2:
        raise InputError("Head to head needs two players.")
    if options.method is Method.HEAD_TO_HEAD and any(seat.picks for seat in game.seats):
        raise InputError("Head to head compares cards, so it cannot be used while a grid is scored by hand.")
    seats = (*game.seats, Seat(), Seat())[: len(names)]
    if any(name in names and names.index(name) != seat for seat, name in enumerate(game.names)):
        # The grids have changed owners, so taps from older pages must not land.
        seats = tuple(seat.rotated(0) for seat in seats)
    head_starts = game.head_starts if len(names) == len(game.names) else ()
    return replace(game, names=names, options=options, seats=seats, head_starts=head_starts)


def position_name(game: SudokuGame, position: Position) -> str:
    return f"{game.names[position[0]]}, {place_name(position[1])}"


def check_not_moved(stamps: Values, seen: Seen) -> None:
    """Raises `ConflictError` if one of these grids has moved since the page showed it."""
    seen.require(stamps, "This grid has just been turned, given away or replaced. Look again, and choose once more.")


def rivals(game: SudokuGame, position: Position, cell: Cell) -> list[Position]:
    """Returns where the card surely lies already, if the deck has no further copy of it for this position."""
    if isinstance(cell, Card):
        return [other] if (other := game.sure_positions.get(cell)) and other != position else []
    jokers = [at for at, each in game.cells.items() if each is JOKER and at[1] not in game.seats[at[0]].unsure]
    return jokers if cell is JOKER and position not in jokers and len(jokers) >= MAX_JOKERS else []


def set_card(
    game: SudokuGame,
    position: Position,
    cell: Cell,
    reader: LazyReader,
    resolution: str = "",
    other: Position | None = None,
) -> Change[SudokuGame]:
    """Returns the change that puts a card in a position.

    If the card has `rivals`, `resolution` must be "swap" or "move", for the rival `other` or else the first.
    Otherwise this raises `CardInUseError`.
    """
    if game.seats[position[0]].picks:
        raise ConflictError("This grid is being scored by hand, so it has no cards to change.")
    before, changed = game.cells[position], _give(game, position, cell)
    if cell == before:
        what = f"{card_name(cell)} confirmed"
    else:
        what = f"{card_name(before)} corrected to {card_name(cell)}" if before else f"{card_name(cell)} entered"
    if others := rivals(game, position, cell):
        other = other or others[0]
        if other not in others or resolution not in ("swap", "move"):
            raise card_in_use(game, position, cell, others)
        changed = _give(changed, other, before) if resolution == "swap" else vacate(changed, other)
        what += f", {'swapped with' if resolution == 'swap' else 'taken from'} {position_name(game, other)}"
    return Change(settle(changed, reader), f"{position_name(game, position)}: {what}")


def card_in_use(game: SudokuGame, position: Position, cell: Cell, others: Sequence[Position]) -> CardInUseError:
    """Returns the error that names both places, with an answer for taking the card from each other one."""
    return CardInUseError(
        f"{card_name(cell)} cannot go to {position_name(game, position)}: it is already at "
        f"{' and at '.join(position_name(game, other) for other in others)}.",
        *(
            Answer(f"Take it from {position_name(game, other)}", {"resolution": "move", "other": position_key(other)})
            for other in others
        ),
    )


def position_key(position: Position) -> str:
    """Returns a position as forms name it: a digit each for the seat, the row and the column."""
    return "{}{}{}".format(position[0], *position[1])


def check_card(game: SudokuGame, position: Position, cell: Cell, seen: Seen) -> None:
    """Raises `ConflictError` if another player has put a different card here since the page was drawn."""
    if position[1] in game.seats[position[0]].given and (now := game.cells[position]) != cell:
        message = f"Someone else has just made {position_name(game, position)} {card_name(now)}."
        seen.require({"card": code_of(now)}, message, f"Change it to {card_name(cell)}")


def check_pick(game: SudokuGame, number: int, line: int, kind: Kind, seen: Seen) -> None:
    """Raises `ConflictError` if this pick would replace another, or hide cards, that the page did not show."""
    seat, anyway = game.seats[number], f"Pick {kind.label.lower()} anyway"
    if not seat.picks:
        seen.require({"grid": seat.version}, f"{game.names[number]}'s grid has just changed.", anyway)
    elif (now := seat.picks.kinds[line]) and now is not kind:
        message = f"Someone else has just picked {now.label.lower()} for {LINES[line].name.lower()}."
        seen.require({"pick": now.value}, message, anyway)


def card_name(cell: Cell) -> str:
    return cell.label if cell else "face down"


def _give(game: SudokuGame, position: Position, cell: Cell) -> SudokuGame:
    return game.with_seat(position[0], game.seats[position[0]].with_given({position[1]: cell}))


def vacate(game: SudokuGame, position: Position) -> SudokuGame:
    """Returns the game with a position's card taken away. In a photo, the reader then names it afresh."""
    seat = game.seats[position[0]]
    if seat.photos and game.cells[position] is JOKER:
        # Jokers may repeat, so the reader would give the same name again.
        return game.with_seat(
            position[0], replace(seat.with_given({position[1]: None}), doubted=seat.doubted | {position[1]})
        )
    given = {place: cell for place, cell in seat.given.items() if place != position[1]}
    return game.with_seat(position[0], replace(seat, given=given))


def rotate(game: SudokuGame, number: int, degrees: int = 90) -> Change[SudokuGame]:
    seat = game.seats[number]
    turned = replace(seat.rotated(degrees), oriented=not seat.photos)
    how = "half way round" if degrees == 180 else "clockwise"
    return Change(game.with_seat(number, turned), f"{game.names[number]}'s grid turned {how}")


def switch_owners(game: SudokuGame) -> Change[SudokuGame]:
    return Change(replace(game, seats=game.seats[::-1], owners_guessed=False), "The grids changed owners")


def set_middle(game: SudokuGame, cards: Sequence[NamedCard]) -> Change[SudokuGame]:
    """Returns the change to these middle cards. Raises `InputError` if one surely lies in a grid."""
    cells = [card.cell for card in cards]
    for cell in cells:
        if others := rivals(game, (-1, (0, 0)), cell):
            raise InputError(f"{card_name(cell)} cannot be in the middle: it is at {position_name(game, others[0])}.")
    if len(cells) > (most := 2 + (MAX_JOKERS if game.options.jokers else 0)):
        raise InputError(f"The middle has only {most} cards. Take one away first.")
    if JOKER in cells and not game.options.jokers:
        raise InputError("Jokers are off in this game.")
    return Change(replace(game, middle=tuple(cards)), f"Middle cards: {listed(list(map(card_name, cells))) or 'none'}")


def note_hint(game: SudokuGame, seat: int) -> Change[SudokuGame]:
    return Change(replace(game, hinted=tuple(sorted({*game.hinted, seat}))), f"{game.names[seat]} had a hint")


def confirm_orientation(game: SudokuGame) -> Change[SudokuGame]:
    seats = tuple(replace(seat, oriented=True) for seat in game.seats)
    return Change(replace(game, seats=seats), "Confirmed which way round the grids lie")


def pick_hand(game: SudokuGame, number: int, line: int, kind: Kind, reader: LazyReader) -> Change[SudokuGame]:
    if game.options.method is Method.HEAD_TO_HEAD:
        raise InputError("Head to head compares cards, so it cannot be scored by picking hands.")
    seat = game.seats[number]
    kinds = list((seat.picks or PickedHands()).kinds)
    before, kinds[line] = kinds[line], kind
    what = f"{before.label} corrected to {kind.label}" if before else f"{kind.label} picked"
    changed = game.with_seat(number, replace(seat, picks=PickedHands(tuple(kinds))))
    changed = changed if seat.picks else settle(changed, reader)
    return Change(changed, f"{game.names[number]}, {LINES[line].name.lower()}: {what}")


def drop_picks(game: SudokuGame, number: int, reader: LazyReader) -> Change[SudokuGame]:
    """Returns the change from picked hands back to cards, less those that the other grid now has."""
    seat, taken = game.seats[number], game.sure_positions
    given = {place: cell for place, cell in seat.given.items() if cell not in taken or not seat.picks}
    lost = [cell.label for place, cell in seat.given.items() if cell and place not in given]
    notice = f"Left out, because the other grid now has them: {listed(lost)}." if lost else ""
    changed = game.with_seat(number, replace(seat, picks=None, given=given))
    return Change(settle(changed, reader), f"{game.names[number]} went back from picked hands to cards", notice)


def confirm_cards(game: SudokuGame, cards: Mapping[Position, Cell], reader: LazyReader) -> Change[SudokuGame]:
    """Returns the change that gives many cards at once. Raises `InputError` if one would lie in two places."""
    changed = game
    for position, cell in cards.items():
        changed = _give(changed, position, cell)
    for position, cell in cards.items():
        others = [
            at
            for at, each in changed.cells.items()
            if each == cell and at != position and at[1] not in changed.seats[at[0]].unsure
        ]
        if cell and len(others) >= (MAX_JOKERS if cell is JOKER else 1):
            raise InputError(str(card_in_use(game, position, cell, others)))
    told = [f"{position_name(game, at)} to {card_name(cell)}" for at, cell in cards.items() if cell != game.cells[at]]
    return Change(settle(changed, reader), "; corrected ".join([f"{counted(len(cards), 'card')} checked", *told]))
