"""A corrected game as photos and a label file for `pokergrid evaluate`, so that a misread can be reported."""

import io
import json
import zipfile
from collections.abc import Callable, Mapping

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.grid import Grid, Place
from pokergrid.webapp.core.photos import GamePhoto
from pokergrid.webapp.core.reader import LazyReader
from pokergrid.webapp.games.sudoku.game import SudokuGame


def misread_report(game: SudokuGame, jpeg_of: Callable[[GamePhoto], bytes], reader: LazyReader) -> bytes:
    """Returns a zip file. Raises `InputError` unless the game has photos and no doubts."""
    if not game.photos or any(seat.photos and seat.picks for seat in game.seats):
        raise InputError("This game has no photo whose cards can be labelled.")
    if game.report.unsure_count:
        raise InputError("Check the cards in doubt first, so that the labels are right.")
    about = {"labels": "model-labelled, then corrected in the app by the players", "synthetic": game.is_sample}
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        labels = []
        for number, photo in enumerate(game.photos, 1):
            archive.writestr(file := f"photo-{number}.jpg", jpeg_of(photo))
            labels.append(json.dumps({"file": file, **reader().label(photo, _grids_in(game, photo)), **about}) + "\n")
        archive.writestr("labels.jsonl", "".join(labels))
    return stream.getvalue()


def _grids_in(game: SudokuGame, photo: GamePhoto) -> list[tuple[Mapping[Place, int], Grid]]:
    """Returns each of the game's grids that the photo shows, with its window."""
    return [(part.window, seat.grid) for seat in game.seats for part in seat.photos if part.photo == photo]
