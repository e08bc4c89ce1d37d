"""A whole grid arrives in a game of Sudoku Poker, as a photo or as text. Nothing that was there goes silently."""

from dataclasses import replace

from pokergrid.scoring.grid import PLACES, ROTATIONS, Grid, Place, place_name
from pokergrid.scoring.grid_text import NamedGrid
from pokergrid.scoring.names import name_key
from pokergrid.webapp.games.changes import Change
from pokergrid.webapp.games.shots import Shot
from pokergrid.webapp.games.sudoku import Seat, SudokuGame
from pokergrid.webapp.games.sudoku_changes import card_name, set_up
from pokergrid.webapp.wording import counted, listed

SAME_GRID = 8
"""A grid with this many cards in the same places as before is the same grid again."""


def add_photo(game: SudokuGame, seat: int, shot: Shot, windows: list[dict[Place, int]]) -> Change[SudokuGame]:
    seats = [Seat(shot, window, oriented=False) for window in windows]
    if len(seats) == len(game.seats) == 2 and _kept_by_owners(game, seats[::-1]) > _kept_by_owners(game, seats):
        seats.reverse()
    arriving = dict(enumerate(seats)) if len(seats) == 2 else {seat: seats[0]}
    change = _replace(game, {number: _turned_as_before(game, number, new) for number, new in arriving.items()}, "photo")
    return replace(change, notice=" ".join([*shot.warnings(windows), change.notice]).strip())


def add_text(game: SudokuGame, seat: int, grids: list[NamedGrid]) -> Change[SudokuGame]:
    owners = {name_key(name): number for number, name in enumerate(game.names)}
    named = [owners.get(name_key(found.name or "")) for found in grids]
    if len(grids) == 2:
        ordered = grids[::-1] if named[0] == 1 or named[1] == 0 else grids
        return _replace(game, {number: Seat.typed(found.grid) for number, found in enumerate(ordered)}, "typed grid")
    seat, grid = seat if named[0] is None else named[0], grids[0].grid
    if _in_common(grid, game.settled[seat].grid) >= SAME_GRID:
        return _correct(game, seat, grid)
    return _replace(game, {seat: Seat.typed(grid)}, "typed grid")


def _in_common(first: Grid, second: Grid) -> int:
    return sum(bool(cell) and cell == second[place] for place, cell in first.items())


def _correct(game: SudokuGame, number: int, typed: Grid) -> Change[SudokuGame]:
    """The text was offered filled in, so only what differs is the player's word. Other doubts stand."""
    seat, before = game.seats[number], game.settled[number].grid
    edits = {place: typed[place] for place in PLACES if typed[place] != before[place]}
    changed = game.with_seat(number, replace(seat, given={**seat.given, **edits}, doubted=seat.doubted - set(edits)))
    told = [
        f"{place_name(place)} from {card_name(before[place])} to {card_name(cell)}" for place, cell in edits.items()
    ]
    return Change(changed, f"{game.names[number]}'s grid corrected by typing: {'; '.join(told)}")


def _alone(game: SudokuGame, seat: Seat) -> Grid:
    return replace(game, seats=(seat,)).settled[0].grid


def _kept_by_owners(game: SudokuGame, seats: list[Seat]) -> int:
    """How many cards stay with their owner if the grids are handed out in this order."""
    return sum(
        len(set(_alone(game, seat).cells) & set(found.grid.cells) - {None})
        for seat, found in zip(seats, game.settled, strict=True)
    )


def _turned_as_before(game: SudokuGame, number: int, seat: Seat) -> Seat:
    """A retake from another side, or after Rotate, is turned to match the grid that it replaces."""
    if number >= len(game.seats):
        return seat
    seen, before = _alone(game, seat), game.settled[number].grid
    matches = {degrees: _in_common(seen.rotated(degrees), before) for degrees in ROTATIONS}
    best = max(matches, key=matches.__getitem__)
    return seat.rotated(best) if matches[best] >= SAME_GRID else seat


def _replace(game: SudokuGame, arriving: dict[int, Seat], what: str) -> Change[SudokuGame]:
    notices = []
    if len(arriving) > len(game.seats):
        second = "Player 2" if name_key(game.names[0]) != "player 2" else "Player 1"
        game = set_up(game, [*game.names, second], game.options).game
        notices.append("There were two grids, so a second player was added.")
    changed = replace(game, seats=tuple(arriving.get(number, seat) for number, seat in enumerate(game.seats)))
    changed.check_grids_differ()
    found = changed.settled
    for number, new in arriving.items():
        old = game.seats[number]
        agreed = {place: cell for place, cell in old.given.items() if cell and found[number].grid[place] == cell}
        changed = changed.with_seat(number, replace(new, given={**agreed, **new.given}))
        lost = [place for place, cell in old.given.items() if cell and place not in agreed]
        if old.picks or lost:
            entered = "the hands" if old.picks else counted(len(lost), "card")
            notices.append(
                f"The new {what} replaced {entered} entered for {game.names[number]}. Undo brings that back."
            )
    whose = listed([game.names[number] for number in arriving])
    return Change(changed, " ".join([f"New {what} for {whose}.", *notices]).removesuffix("."), " ".join(notices))
