"""Makes one game out of the photos, texts and exports that a command or an API call was given."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from pokergrid.scoring.errors import CardTextError, InputError
from pokergrid.scoring.sudoku import Options
from pokergrid.scoring.text import MAX_TEXT_BYTES, decode
from pokergrid.webapp.games.changes import player_names
from pokergrid.webapp.games.shots import shoot
from pokergrid.webapp.games.sudoku import Seat, SudokuGame
from pokergrid.webapp.sheets.read_back import Loaded, from_text, from_xlsx

PHOTO_SUFFIXES = {".jpg", ".jpeg", ".mpo", ".png", ".webp", ".heic", ".heif"}


def load_photo(data: bytes, keep: bool = False) -> Loaded:
    shot, windows = shoot(data, keep)
    seats = [Seat(shot, window, oriented=False) for window in windows]
    return Loaded(seats, [None] * len(windows), warnings=shot.warnings(windows))


def load_file(data: bytes, name: str, keep_photo: bool = False) -> Loaded:
    """Goes by the content. The name only decides which complaint fits a file that is nothing we know."""
    if data.startswith(b"PK\x03\x04"):
        return from_xlsx(data)
    if data.startswith(b"%PDF"):
        raise InputError("A PDF cannot be read back. Use the CSV, JSON or XLSX export.")
    if not _is_text(data):
        return load_photo(data, keep_photo)
    try:
        return from_text(decode(data))
    except CardTextError:
        if PurePath(name).suffix.lower() in PHOTO_SUFFIXES:
            return load_photo(data)
        raise


def _is_text(data: bytes) -> bool:
    if data.startswith((b"\xff\xd8", b"\x89PNG", b"RIFF")) or data[4:8] == b"ftyp":
        return False
    try:
        decode(data if len(data) <= MAX_TEXT_BYTES else bytes(byte for byte in data[:4096] if byte < 128))
    except CardTextError:
        return False
    return True


def assemble(
    loaded: Sequence[Loaded], chosen: Mapping[str, Any], names: Sequence[str], rotations: Sequence[int]
) -> SudokuGame:
    """`chosen` options and `names` overrule those stored in the files."""
    seats = [seat for file in loaded for seat in file.seats]
    if len(seats) > 2:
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
    game.check()
    return game
