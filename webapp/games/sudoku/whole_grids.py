"""Changes that put a whole grid into a game of Sudoku Poker, from a photo or from text."""

from collections.abc import Sequence
from dataclasses import replace

from pokergrid.scoring.grid import PLACES, ROTATIONS, Grid, place_name
from pokergrid.scoring.grid_text import NamedGrid
from pokergrid.scoring.names import name_key
from pokergrid.webapp.game import Change
from pokergrid.webapp.games.sudoku.changes import card_name, set_up
from pokergrid.webapp.games.sudoku.game import Seat, SudokuGame
from pokergrid.webapp.games.sudoku.naming import check_grids_differ, settle
from pokergrid.webapp.reader import CardReader, GridPhoto
from pokergrid.webapp.wording import counted, listed

SAME_GRID = 8
"""A grid with this many cards in the same places as before is the same grid again."""
MAX_STRAYS = 9


def photo_warnings(grids: Sequence[GridPhoto]) -> list[str]:
    """Returns a warning if a photo of one grid shows so many other cards that they may be a second."""
    if len(grids) > 1 or (left_out := len(grids[0].photo.reading["corners"]) - len(grids[0].window)) <= MAX_STRAYS:
        return []
    return [f"Only one whole grid shows, and {left_out} other cards were left out: check whose grid this is."]


def add_photo(game: SudokuGame, seat: int, grids: Sequence[GridPhoto], reader: CardReader) -> Change[SudokuGame]:
    """Returns the change that gives a photo's grid to this seat, or its two grids to both."""
    seats = [settle(replace(game, seats=(Seat((grid,), oriented=False),)), reader).seats[0] for grid in grids]
    if len(seats) == len(game.seats) == 2 and _kept_by_owners(game, seats[::-1]) > _kept_by_owners(game, seats):
        seats.reverse()
    arriving = dict(enumerate(seats)) if len(seats) == 2 else {seat: seats[0]}
    turned = {number: _turned_as_before(game, number, new) for number, new in arriving.items()}
    change = _replace_grids(game, turned, "photo", reader)
    return replace(change, notice=" ".join([*photo_warnings(grids), change.notice]).strip())


def add_text(game: SudokuGame, seat: int, grids: list[NamedGrid], reader: CardReader) -> Change[SudokuGame]:
    """Returns the change that gives typed grids to this seat, or to the players whom the text names."""
    owners = {name_key(name): number for number, name in enumerate(game.names)}
    named = [owners.get(name_key(found.name or "")) for found in grids]
    if len(grids) == 2:
        ordered = grids[::-1] if named[0] == 1 or named[1] == 0 else grids
        return _replace_grids(game, dict(enumerate(Seat.typed(found.grid) for found in ordered)), "typed grid", reader)
    seat, grid = seat if named[0] is None else named[0], grids[0].grid
    if _in_common(grid, game.seats[seat].grid) >= SAME_GRID:
        return _correct(game, seat, grid, reader)
    return _replace_grids(game, {seat: Seat.typed(grid)}, "typed grid", reader)


def _in_common(first: Grid, second: Grid) -> int:
    return sum(bool(cell) and cell == second[place] for place, cell in first.items())


def _correct(game: SudokuGame, number: int, typed: Grid, reader: CardReader) -> Change[SudokuGame]:
    """Returns the change of just the cards that differ, since the text was offered filled in."""
    before = game.seats[number].grid
    edits = {place: typed[place] for place in PLACES if typed[place] != before[place]}
    told = [f"{place_name(at)} from {card_name(before[at])} to {card_name(cell)}" for at, cell in edits.items()]
    changed = settle(game.with_seat(number, game.seats[number].with_given(edits)), reader) if edits else game
    return Change(changed, f"{game.names[number]}'s grid corrected by typing: {'; '.join(told)}")


def _kept_by_owners(game: SudokuGame, seats: list[Seat]) -> int:
    """Returns how many cards stay with their owner if the grids are handed out in this order."""
    return sum(len({*new.grid.cells} & {*old.grid.cells} - {None}) for new, old in zip(seats, game.seats, strict=True))


def _turned_as_before(game: SudokuGame, number: int, seat: Seat) -> Seat:
    """Returns the new grid turned to match the one that it replaces, if it is that grid again."""
    before = game.seats[number].grid if number < len(game.seats) else Grid()
    matches = {degrees: _in_common(seat.grid.rotated(degrees), before) for degrees in ROTATIONS}
    best = max(matches, key=matches.__getitem__)
    return seat.rotated(best) if matches[best] >= SAME_GRID else seat


def _replace_grids(game: SudokuGame, arriving: dict[int, Seat], what: str, reader: CardReader) -> Change[SudokuGame]:
    """Returns the change to the new grids. Entered cards that agree stay, and a notice counts the rest."""
    notices = []
    if len(arriving) > len(game.seats):
        second = "Player 2" if name_key(game.names[0]) != "player 2" else "Player 1"
        game = set_up(game, [*game.names, second], game.options, reader).game
        notices.append("There were two grids, so a second player was added.")
    changed = replace(game, seats=tuple(arriving.get(number, seat) for number, seat in enumerate(game.seats)))
    check_grids_differ(changed, reader)
    found = settle(changed, reader).seats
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
