"""A corrected game as photos and a label file for `pokergrid evaluate`, so that a misread can be reported."""

import io
import json
import zipfile
from collections.abc import Callable

from pokergrid.scoring.cards import NO_CARD
from pokergrid.scoring.errors import InputError
from pokergrid.scoring.grid import ROTATIONS, SIDE
from pokergrid.vision.naming import name_cards
from pokergrid.vision.windows import find_windows
from pokergrid.webapp.games.shots import Shot
from pokergrid.webapp.games.sudoku import SudokuGame


def labelled_photos(game: SudokuGame, jpeg_of: Callable[[Shot], bytes]) -> bytes:
    if not game.shots or any(seat.shot and seat.picks for seat in game.seats):
        raise InputError("This game has no photo whose cards can be labelled.")
    if game.report.unsure_count:
        raise InputError("Check the cards in doubt first, so that the labels are right.")
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        labels = []
        for number, shot in enumerate(game.shots, 1):
            archive.writestr(file := f"photo-{number}.jpg", jpeg_of(shot))
            labels.append(json.dumps({"file": file, **_label(game, shot)}) + "\n")
        archive.writestr("labels.jsonl", "".join(labels))
    return stream.getvalue()


def _label(game: SudokuGame, shot: Shot) -> dict[str, object]:
    """Grids go as the photo shows them, however the players have since turned them."""
    names = [card.card for card in name_cards(shot.reading)]
    grids, cards = [], []
    for window in find_windows(shot.reading):
        rows = [
            [names[window[row, column]] if (row, column) in window else NO_CARD for column in range(SIDE)]
            for row in range(SIDE)
        ]
        for seat, found in zip(game.seats, game.settled, strict=True):
            for degrees in ROTATIONS if seat.shot == shot else ():
                if seat.rotated(degrees).window == window:
                    rows = found.grid.rotated(degrees).to_rows()
        grids.append(rows)
        cards += [code for row in rows for code in row]
        names = [NO_CARD if card in window.values() else name for card, name in enumerate(names)]
    return {
        "cards": [code for code in [*cards, *names] if code != NO_CARD],
        **({"grid": grids[0]} if len(grids) == 1 else {"grids": grids}),
        "labels": "model-labelled, then corrected in the app by the players",
        "synthetic": game.is_sample,
    }
