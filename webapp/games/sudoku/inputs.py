"""Makes one game out of the photos, texts and exports that a command or an API call was given."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from pokergrid.scoring.errors import CardTextError, InputError
from pokergrid.scoring.sudoku import MAX_PLAYERS, Options, score
from pokergrid.scoring.totals import head_starts_for
from pokergrid.webapp.core.player import Player, player_names
from pokergrid.webapp.core.reader import LazyReader
from pokergrid.webapp.games.sudoku.files.read_back import GridFile, read_document
from pokergrid.webapp.games.sudoku.game import SudokuGame
from pokergrid.webapp.games.sudoku.seat import NamedCard, Seat
from pokergrid.webapp.games.sudoku.wording import photo_warnings
from pokergrid.webapp.imports.opening import open_document

MAX_PARTS = 4
PHOTO_SUFFIXES = {".jpg", ".jpeg", ".mpo", ".png", ".webp", ".heic", ".heif", ".avif"}


def load_photo(data: bytes, reader: LazyReader, keep: bool = False) -> GridFile:
    grids = reader().read_grids(data, keep)
    seats = [Seat((grid,), oriented=False) for grid in grids]
    return GridFile(seats, [Player("")] * len(grids), None, photo_warnings(grids))


def load_parts(photos: Sequence[bytes], reader: LazyReader, keep: bool = False) -> GridFile:
    """Returns the one grid that one to four photos show together. Raises `InputError` if they cannot be joined."""
    if len(photos) > MAX_PARTS:
        raise InputError(f"A grid can be joined from up to {MAX_PARTS} photos, not {len(photos)}.")
    found = [reader().read_grids(data, keep, partial=True) for data in photos]
    if any(len(grids) > 1 and grids[0].is_whole for grids in found):
        raise InputError("One of these photos shows two grids, but they must all be parts of one.")
    parts, _ = reader().join([max(grids, key=lambda grid: len(grid.window)) for grids in found])
    warnings = list(dict.fromkeys(warning for part in parts for warning in photo_warnings([part])))
    return GridFile([Seat(tuple(parts), oriented=False)], [Player("")], None, warnings)


def load_file(data: bytes, name: str, reader: LazyReader, keep_photo: bool = False) -> GridFile:
    """Returns the grids in a file, whose kind is told by its content. Its name only chooses the error for a bad one."""
    try:
        if document := open_document(data):
            return read_document(document)
    except CardTextError:
        if PurePath(name).suffix.lower() not in PHOTO_SUFFIXES:
            raise
    return load_photo(data, reader, keep_photo)


def assemble(
    loaded: Sequence[GridFile],
    chosen: Mapping[str, Any],
    names: Sequence[str],
    rotations: Sequence[int],
    reader: LazyReader,
    head_starts: Sequence[object] = (),
) -> SudokuGame:
    """Returns the game of these grids. `chosen` options, `names` and `head_starts` overrule the files' own."""
    seats = [seat for file in loaded for seat in file.seats]
    if len(seats) > MAX_PLAYERS:
        raise InputError("A game has one or two grids, but there is a third grid.")
    for what, given in (("names", names), ("rotate", rotations)):
        if len(given) > len(seats):
            raise InputError(f"There are more values for {what} ({len(given)}) than grids ({len(seats)}).")
    stored = {replace(file.options, **chosen) for file in loaded if file.options}
    if len(stored) > 1:
        raise InputError("The two files were scored under different variations. Give the ones to use as flags.")
    turns = loaded[0].turns if len(loaded) == 1 else None
    for number, degrees in enumerate(rotations):
        turns = turns and turns.rotated(number, degrees)
        seats[number] = replace(seats[number].rotated(degrees), oriented=True)
    players = [player for file in loaded for player in file.players]
    all_names = player_names([*names, *(player.name for player in players[len(names) :])])
    kept = [player.head_start for player in players[len(head_starts) :]]
    points = [*head_starts_for(len(seats), head_starts)[: len(head_starts)], *kept]
    players = [
        replace(each, name=name, head_start=extra) for each, name, extra in zip(players, all_names, points, strict=True)
    ]
    game = SudokuGame(tuple(players), stored.pop() if stored else Options(**chosen), tuple(seats))
    middle = tuple(NamedCard(cell, False) for cell in (turns.table.middle if turns else ()))
    game = replace(game, turns=turns, middle=middle).completed(game.emptied(), reader)
    game.check_written()
    # A surplus joker is only a doubt at the table, but here nobody could correct it.
    score([seat.picks or seat.grid for seat in game.seats], game.options)
    if photos := [part for seat in seats[:2] for part in seat.photos[:1]]:
        game = replace(
            game, middle=tuple(NamedCard(*card) for card in reader().middle_cards(photos, game.options.jokers))
        )
    return game
