"""Makes one game out of the photos, texts and exports that a command or an API call was given."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from pokergrid.scoring.errors import CardTextError, InputError
from pokergrid.scoring.sudoku import MAX_PLAYERS, Options, check_totals, score
from pokergrid.scoring.totals import head_starts_for
from pokergrid.webapp.core.game import player_names
from pokergrid.webapp.games.sudoku.edits.naming import check_grids_differ, settle
from pokergrid.webapp.games.sudoku.edits.whole_grids import photo_warnings
from pokergrid.webapp.games.sudoku.files.read_back import GridFile, read_document
from pokergrid.webapp.games.sudoku.game import NamedCard, Seat, SudokuGame
from pokergrid.webapp.imports.documents import open_document
from pokergrid.webapp.reader.protocol import LazyReader

MAX_PARTS = 4
PHOTO_SUFFIXES = {".jpg", ".jpeg", ".mpo", ".png", ".webp", ".heic", ".heif", ".avif"}


def load_photo(data: bytes, reader: LazyReader, keep: bool = False) -> GridFile:
    grids = reader().read_grids(data, keep)
    return GridFile([Seat((grid,), oriented=False) for grid in grids], [None] * len(grids), None, photo_warnings(grids))


def load_parts(photos: Sequence[bytes], reader: LazyReader, keep: bool = False) -> GridFile:
    """Returns the one grid that one to four photos show together. Raises `InputError` if they cannot be joined."""
    if len(photos) > MAX_PARTS:
        raise InputError(f"A grid can be joined from up to {MAX_PARTS} photos, not {len(photos)}.")
    found = [reader().read_grids(data, keep, partial=True) for data in photos]
    if any(len(grids) > 1 and grids[0].is_whole for grids in found):
        raise InputError("One of these photos shows two grids, but they must all be parts of one.")
    parts, _ = reader().join([max(grids, key=lambda grid: len(grid.window)) for grids in found])
    warnings = list(dict.fromkeys(warning for part in parts for warning in photo_warnings([part])))
    return GridFile([Seat(tuple(parts), oriented=False)], [None], None, warnings)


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
    for number, degrees in enumerate(rotations):
        seats[number] = replace(seats[number].rotated(degrees), oriented=True)
    stored_names = [name for file in loaded for name in file.names]
    all_names = player_names([*names, *stored_names[len(names) :]])
    game = SudokuGame(all_names, stored.pop() if stored else Options(**chosen), tuple(seats))
    extras = [each for file in loaded for each in file.extras or [{}] * len(file.seats)]
    for seat, extra in enumerate(head_starts_for(len(seats), head_starts)[: len(head_starts)]):
        extras[seat] = {**extras[seat], "head_start": extra}
    if (game := game.with_extras(extras)).written:
        check_totals(game.written.totals, game.options)
    check_grids_differ(game, reader)
    game = settle(game, reader)
    # A surplus joker is only a doubt at the table, but here nobody could correct it.
    score([seat.picks or seat.grid for seat in game.seats], game.options)
    if photos := [part for seat in seats[:2] for part in seat.photos[:1]]:
        game = replace(
            game, middle=tuple(NamedCard(*card) for card in reader().middle_cards(photos, game.options.jokers))
        )
    return game
