"""Changes that put a whole grid into a game of Sudoku Poker."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.grid import ROTATIONS, Grid, Place
from pokergrid.scoring.names import name_key
from pokergrid.scoring.photo_faults import PhotoFault
from pokergrid.webapp.core.conflicts import Answer, ConflictError, Seen
from pokergrid.webapp.core.game import Change
from pokergrid.webapp.core.photos import GridPhoto
from pokergrid.webapp.core.wording import counted, listed
from pokergrid.webapp.games.sudoku.edits.changes import set_up
from pokergrid.webapp.games.sudoku.edits.naming import check_grids_differ, read_alone, settle
from pokergrid.webapp.games.sudoku.game import NamedCard, Seat, SudokuGame
from pokergrid.webapp.reader.protocol import LazyReader

SAME_GRID = 8
"""A grid with this many cards in the same places as before is the same grid again."""
NEARLY_FULL = 20
MAX_STRAYS = 9
MAX_PHOTOS = 8
"""Of one grid. A further one starts it afresh."""
START_AGAIN, REPLACE = "start-again", "replace"
"""The questions that a player may have confirmed."""
FOR_NEXT_GAME = Answer("Use it for the next game", {"next": "yes"}, is_safe=True)


def photo_warnings(grids: Sequence[GridPhoto]) -> list[str]:
    """Returns what must be said of a photo: that it was mirrored, or shows many cards besides its grids."""
    reading = grids[0].photo.reading
    warnings = [PhotoFault.MIRRORED.advice] if PhotoFault.MIRRORED in grids[0].photo.faults else []
    if (left_out := len(reading["corners"]) - sum(len(grid.window) for grid in grids)) > MAX_STRAYS:
        taken = "Only one grid was read" if len(grids) == 1 else "The two fullest grids were read"
        warnings.append(f"{taken}, and {left_out} other cards were left out: check whose grid this is.")
    return warnings


def add_photo(
    game: SudokuGame, seat: int, grids: Sequence[GridPhoto], reader: LazyReader, seen: Seen | None = None
) -> Change[SudokuGame]:
    """Returns the change that a photo makes: it adds to a grid that it shares cards with, or else replaces this seat's.

    A photo of two grids goes to both players. Raises `ConflictError` if it would replace a finished game, or a grid
    that changed since the page was `seen`.
    """
    owners = [_owner(game, seat, grid, len(grids) == 2, reader) for grid in grids]
    joined = dict(filter(None, owners))
    if len(joined) == len(grids) or (joined and not grids[0].is_whole):
        others = [
            grid for grid, owner in zip(grids, owners, strict=True) if not owner or owner[1] is not joined[owner[0]]
        ]
        change = _join_photo(game, joined, others, reader)
    else:
        if seen is not None:
            _check_part_may_replace(game, seat, grids[0], seen)
            check_replaceable(game, [seat] if len(grids) == 1 else range(len(game.seats)), seen)
        placed = [_placed(grid, reader) for grid in grids]
        change = _replace_by_photo(game, seat, placed, reader)
        if seen is not None:
            _check_not_a_new_round(game, change.game, seen)
    middle = tuple(NamedCard(*card) for card in reader().middle_cards(grids, game.options.jokers))
    # If the photo does not show the middle, the cards that were there may have been swapped since.
    middle = middle or tuple(NamedCard(card.cell, True) for card in game.middle)
    change = replace(change, game=replace(change.game, middle=middle))
    return replace(change, notice=" ".join([*photo_warnings(grids), change.notice]).strip())


def _owner(game: SudokuGame, seat: int, grid: GridPhoto, any_seat: bool, reader: LazyReader) -> tuple[int, Seat] | None:
    """Returns the seat whose photos this one joins, with the photo added; `None` if it shows another layout."""
    for number in sorted(range(len(game.seats)), key=lambda number: number != seat):
        old = game.seats[number]
        if (
            old.picks
            or not 0 < len(old.photos) < MAX_PHOTOS
            or (number != seat and grid.is_whole and not any_seat and not old.missing)
        ):
            continue
        with suppress(InputError):
            parts, has_changed = reader().join([*old.photos, *grid.parts])
            if not (has_changed and grid.is_whole):
                return number, old.with_photos(parts)
    return None


def _join_photo(
    game: SudokuGame, joined: dict[int, Seat], others: Sequence[GridPhoto], reader: LazyReader
) -> Change[SudokuGame]:
    """Returns the change to these seats. A part that joins neither goes to an empty seat, if there is one."""
    notices, changed = [], game
    for number, seat in joined.items():
        places = _contradicted(game, seat, len(game.seats[number].photos), reader)
        given = {place: cell for place, cell in seat.given.items() if place not in places}
        changed = changed.with_seat(number, replace(seat, given=given, doubted=seat.doubted | places))
        if places:
            notices.append(
                f"The new photo differs from {counted(len(places), 'card')} entered for {game.names[number]}."
            )
    free = [number for number, each in enumerate(game.seats) if each.is_empty]
    for grid, number in zip(others, free, strict=False):
        changed = changed.with_seat(number, Seat(tuple(_placed(grid, reader)), oriented=False))
    if len(others) > len(free):
        notices.append("Some cards in this photo could not be joined to a grid, and were left out.")
    description = f"Another photo for {listed([game.names[number] for number in joined])}"
    return Change(settle(changed, reader), description, " ".join(notices))


def _contradicted(game: SudokuGame, seat: Seat, earlier: int, reader: LazyReader) -> frozenset[Place]:
    """Returns the given cards that the new photos surely show otherwise, unless the earlier photos read the same."""
    before, now = (
        read_alone(game, Seat(photos), reader).named for photos in (seat.photos[:earlier], seat.photos[earlier:])
    )
    return frozenset(
        place
        for place, cell in seat.given.items()
        if not now[place].unsure and now[place].cell not in (None, cell, before[place].cell)
    )


def _placed(grid: GridPhoto, reader: LazyReader) -> list[GridPhoto]:
    """Returns the photos of a grid with their cards in places of one 5x5 grid."""
    return grid.parts if grid.more else reader().join([grid])[0]


def _check_part_may_replace(game: SudokuGame, seat: int, grid: GridPhoto, seen: Seen) -> None:
    if (
        not grid.is_whole
        and not game.seats[seat].is_empty
        and not game.report.has_final_cards
        and START_AGAIN not in seen.confirmed
    ):
        message = (
            f"This photo shows only part of a grid, and cannot be joined to {game.names[seat]}'s. "
            "Take it so that it shares at least two face-up cards with an earlier one."
        )
        free = [number for number, each in enumerate(game.seats) if each.is_empty]
        others = [
            seen.answer(f"It is part of {game.names[number]}'s grid", is_safe=True, seat=str(number)) for number in free
        ]
        raise ConflictError(
            message,
            Answer("Keep the grid as it is", {}, is_safe=True),
            *others,
            seen.answer("Start the grid again with it", confirm=[START_AGAIN, REPLACE]),
        )


def _replace_by_photo(
    game: SudokuGame, seat: int, grids: Sequence[Sequence[GridPhoto]], reader: LazyReader
) -> Change[SudokuGame]:
    seats = [read_alone(game, Seat(tuple(parts), oriented=False), reader) for parts in grids]
    if len(seats) == len(game.seats) == 2 and _kept_by_owners(game, seats[::-1]) > _kept_by_owners(game, seats):
        seats.reverse()
    arriving = dict(enumerate(seats)) if len(seats) == 2 else {seat: seats[0]}
    turned = {number: _turned_as_before(game, number, new) for number, new in arriving.items()}
    change = replace_grids(game, turned, "photo", reader)
    is_known = len(game.seats) == len(seats) and _kept_by_owners(game, seats) >= SAME_GRID
    return replace(change, game=replace(change.game, owners_guessed=len(seats) == 2 and not is_known))


def seat_meant(game: SudokuGame, seat: int, seen: Seen) -> int:
    """Returns the seat of the player whom the page showed in this one, since names may have changed places."""
    keys, shown = list(map(name_key, game.names)), name_key(seen.values.get(f"player {seat}", ""))
    return keys.index(shown) if shown in keys else seat


def _check_not_a_new_round(game: SudokuGame, changed: SudokuGame, seen: Seen) -> None:
    """Raises `ConflictError` if a nearly full grid would give way to other cards, unless the player has agreed."""
    for name, old, new in zip(game.names, game.seats, changed.seats, strict=False):
        cards = set(old.grid.cells) - {None}
        if (
            len(cards) >= NEARLY_FULL
            and cards_in_common(old.grid, new.grid) < SAME_GRID
            and REPLACE not in seen.confirmed
        ):
            raise ConflictError(
                f"This is not the grid that {name} has in this game.",
                FOR_NEXT_GAME,
                seen.answer(f"Replace {name}'s grid", confirm=[REPLACE]),
            )


def check_replaceable(game: SudokuGame, seats: Sequence[int], seen: Seen) -> None:
    """Raises `ConflictError` unless the player knows what new grids for these seats would replace."""
    whose, versions = listed([f"{game.names[seat]}'s" for seat in seats]), game.versions
    replace_them = seen.answer(f"Replace {whose} {'grids' if len(seats) > 1 else 'grid'}", versions, [REPLACE])
    filled = {f"grid {seat}": versions[f"grid {seat}"] for seat in seats if not game.seats[seat].is_empty}
    if game.report.has_final_cards and (seen.differences(filled) or REPLACE not in seen.confirmed):
        message = f"This game is finished: {game.report.headline}."
        raise ConflictError(message, FOR_NEXT_GAME, replace_them)
    if seen.differences(filled):
        free = [seat for seat, each in enumerate(game.seats) if each.is_empty and len(seats) == 1]
        others = [seen.answer(f"It is {game.names[seat]}'s", versions, is_safe=True, seat=str(seat)) for seat in free]
        message = f"{whose} grid has just been changed on another phone.{' Whose grid is this?' if free else ''}"
        raise ConflictError(message, *others, replace_them)


def cards_in_common(first: Grid, second: Grid) -> int:
    return sum(bool(cell) and cell == second[place] for place, cell in first.items())


def _kept_by_owners(game: SudokuGame, seats: list[Seat]) -> int:
    """Returns how many cards stay with their owner if the grids are handed out in this order."""
    return sum(len({*new.grid.cells} & {*old.grid.cells} - {None}) for new, old in zip(seats, game.seats, strict=True))


def _turned_as_before(game: SudokuGame, number: int, seat: Seat) -> Seat:
    """Returns the new grid turned to match the one that it replaces, if it is that grid again."""
    before = game.seats[number].grid if number < len(game.seats) else Grid()
    matches = {degrees: cards_in_common(seat.grid.rotated(degrees), before) for degrees in ROTATIONS}
    best = max(matches, key=matches.__getitem__)
    return seat.rotated(best) if matches[best] >= SAME_GRID else seat


def replace_grids(game: SudokuGame, arriving: dict[int, Seat], what: str, reader: LazyReader) -> Change[SudokuGame]:
    """Returns the change to the new grids. Entered cards that agree stay, and a notice counts the rest."""
    notices = []
    if len(arriving) > len(game.seats):
        second = "Player 2" if name_key(game.names[0]) != "player 2" else "Player 1"
        game = set_up(game, [*game.names, second], game.options, reader).game
        notices.append("There were two grids, so a second player was added.")
    changed = replace(game, seats=tuple(arriving.get(number, seat) for number, seat in enumerate(game.seats)))
    check_grids_differ(changed, reader)
    found = settle(changed, reader).seats if any(game.seats[number].given for number in arriving) else changed.seats
    for number, new in arriving.items():
        old = game.seats[number]
        agreed = {place: cell for place, cell in old.given.items() if cell and found[number].grid[place] == cell}
        changed = changed.with_seat(number, new.with_given(agreed))
        lost = [place for place, cell in old.given.items() if cell and place not in agreed]
        if old.picks or lost:
            entered = "the hands" if old.picks else counted(len(lost), "card")
            notices.append(
                f"The new {what} replaced {entered} entered for {game.names[number]}. Undo brings that back."
            )
    description = " ".join([f"New {what} for {listed([game.names[number] for number in arriving])}.", *notices])
    return Change(settle(changed, reader), description.removesuffix("."), " ".join(notices))
