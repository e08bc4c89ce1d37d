"""Label files: a line of JSON for each photo."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

from pokergrid.scoring.card_text import parse_cell
from pokergrid.scoring.cards import NO_CARD, code_of
from pokergrid.scoring.errors import InputError
from pokergrid.scoring.grid import PLACES, ROTATIONS, Grid, Place, rotated_place
from pokergrid.scoring.text import decode
from pokergrid.vision.errors import NoGridError
from pokergrid.vision.layout.windows import find_windows
from pokergrid.vision.naming.verdicts import name_cards
from pokergrid.vision.reading import Reading

Rows = list[list[str]]


@dataclass(frozen=True)
class Label:
    file: Path
    cards: list[str]
    grids: list[Rows]
    synthetic: bool
    face_down: int | None = None
    """How many backs are in view, where that is known."""
    more_files: Sequence[Path] = ()
    """Further parts of the one grid."""


def parse_labels(data: bytes, folder: Path) -> list[Label]:
    labels = []
    for number, line in enumerate(decode(data).splitlines(), 1):
        if not line.strip():
            continue
        try:
            fields = json.loads(line)
            grids = [fields["grid"]] if fields.get("grid") else fields.get("grids", [])
            cards = [code for code in _codes(fields["cards"]) if code != NO_CARD]
            rows = [list(map(_codes, grid)) for grid in grids]
            backs = None if fields.get("overlap") or "face_down" not in fields else int(fields["face_down"])
            more = [folder / file for file in fields.get("more_files", [])]
            labels.append(Label(folder / fields["file"], cards, rows, bool(fields.get("synthetic")), backs, more))
        except InputError as error:
            raise InputError(f"line {number}: {error}") from None
        except (ValueError, LookupError, TypeError, AttributeError):
            raise InputError(f'line {number}: a label looks like {{"file": "x.jpg", "cards": ["AS"]}}.') from None
    if not labels:
        raise InputError("This file holds no labels.")
    return labels


def _codes(cards: Sequence[str]) -> list[str]:
    return [code_of(parse_cell(card)) for card in cards]


def label_photo(reading: Reading, corrected: Sequence[tuple[Mapping[Place, int], Grid]]) -> dict[str, Any]:
    """Returns a label's cards and grids. A grid lies as the photo shows it, however its window has been turned."""
    names, grids = [card.card for card in name_cards(reading)], []
    try:
        windows = find_windows(reading)
    except NoGridError:
        windows = []
        for window, grid in corrected:
            for place, card in window.items():
                names[card] = code_of(grid[place])
    for window in windows:
        rows = Grid(tuple(parse_cell(names[window[place]]) if place in window else None for place in PLACES)).to_rows()
        for (turned, grid), degrees in product(corrected, ROTATIONS):
            if {rotated_place(place, degrees): card for place, card in turned.items()} == window:
                rows = grid.rotated(degrees).to_rows()
        grids.append(rows)
        names = [NO_CARD if card in window.values() else name for card, name in enumerate(names)]
    cards = [code for code in (*(code for rows in grids for row in rows for code in row), *names) if code != NO_CARD]
    return {"cards": cards, **({"grid": grids[0]} if len(grids) == 1 else {"grids": grids})}
