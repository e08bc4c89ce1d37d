"""Measures the reader against labelled photos. docs/reader.md defines each figure."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pokergrid.scoring.card_text import parse_cell
from pokergrid.scoring.cards import NO_CARD, code_of
from pokergrid.scoring.errors import InputError
from pokergrid.scoring.grid import SIDE
from pokergrid.scoring.text import decode
from pokergrid.vision.decode import Photo
from pokergrid.vision.errors import PhotoError
from pokergrid.vision.grids import find_grids
from pokergrid.vision.lattice import fit_lattices
from pokergrid.vision.learning import LearntDeck, study
from pokergrid.vision.naming import SeenCard, name_cards
from pokergrid.vision.reader import look_at
from pokergrid.vision.reading import Reading
from pokergrid.vision.runtime import Networks
from pokergrid.vision.windows import find_windows

Rows = list[list[str]]


@dataclass(frozen=True)
class Label:
    file: Path
    cards: list[str]
    grids: list[Rows]
    synthetic: bool


@dataclass(frozen=True)
class Outcome:
    label: Label
    seen: list[SeenCard]
    missed: list[str]
    invented: list[SeenCard]
    misplaced: bool
    silent: bool

    @property
    def wholly_right(self) -> bool:
        return not (self.missed or self.invented or self.misplaced)

    def to_json(self) -> dict[str, object]:
        invented = [card.card for card in self.invented]
        faults = {"missed": self.missed, "invented": invented, "misplaced": self.misplaced, "silent": self.silent}
        return {"file": str(self.label.file), **faults}

    def __str__(self) -> str:
        faults = [
            self.missed and "missed " + " ".join(self.missed),
            self.invented and "invented " + " ".join(card.card for card in self.invented),
            self.misplaced and "grid wrong",
            self.silent and "SILENT",
        ]
        return f"{self.label.file.name}: {'; '.join(str(fault) for fault in faults if fault)}"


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
            labels.append(Label(folder / fields["file"], cards, rows, bool(fields.get("synthetic"))))
        except InputError as error:
            raise InputError(f"line {number}: {error}") from None
        except (ValueError, LookupError, TypeError, AttributeError):
            raise InputError(f'line {number}: a label looks like {{"file": "x.jpg", "cards": ["AS"]}}.') from None
    if not labels:
        raise InputError("This file holds no labels.")
    return labels


def _codes(cards: Sequence[str]) -> list[str]:
    return [code_of(parse_cell(card)) for card in cards]


def assess(label: Label, networks: Networks, deck: LearntDeck | None = None) -> Outcome:
    return compare(label, _read(label, networks, deck)[0])


def learn(labels: Sequence[Label], networks: Networks) -> LearntDeck:
    """What the app would learn if players confirmed these grids."""
    lessons = []
    for label in labels:
        reading, photo = _read(label, networks)
        try:
            grids = zip(find_windows(reading), label.grids, strict=True)
            cells = {card: rows[row][column] for window, rows in grids for (row, column), card in window.items()}
        except (ValueError, IndexError, PhotoError):
            raise InputError(
                f"Cannot learn from {label.file}: its label and its photo need the same 5x5 grids."
            ) from None
        corners = reading.corners[list(cells)] / photo.reduction
        lessons.append(study(networks, photo.pixels, corners, list(map(parse_cell, cells.values()))))
    return LearntDeck(lessons)


def _read(label: Label, networks: Networks, deck: LearntDeck | None = None) -> tuple[Reading, Photo]:
    try:
        return look_at(label.file.read_bytes(), networks, deck)
    except OSError as error:
        raise PhotoError(f"Cannot read {label.file}: {error.strerror}.") from None
    except PhotoError as error:
        raise PhotoError(f"{label.file}: {error}") from None


def compare(label: Label, reading: Reading) -> Outcome:
    seen, wanted, invented = name_cards(reading), Counter(label.cards), []
    for card in sorted(seen, key=lambda card: -card.confidence):
        if wanted[card.card]:
            wanted[card.card] -= 1
        elif card.card != NO_CARD:
            invented.append(card)
    misplaced, silent = _misplacement(label, reading, seen)
    silent = silent or any(not card.unsure for card in invented)
    return Outcome(label, seen, list(wanted.elements()), invented, misplaced, silent)


def _misplacement(label: Label, reading: Reading, seen: list[SeenCard]) -> tuple[bool, bool]:
    """Whether any place holds the wrong thing, and whether any such place goes unflagged."""
    if not label.grids:
        return False, False
    if all(len(rows) == len(rows[0]) == SIDE for rows in label.grids):
        try:
            found = find_grids(reading, jokers=True)
        except PhotoError:
            return True, False
        if len(found) != len(label.grids):
            return True, len(found) > len(label.grids)
        flags = [
            place in grid.unsure
            for grid, rows in zip(found, label.grids, strict=True)
            for place, cell in grid.grid.items()
            if code_of(cell) != rows[place[0]][place[1]]
        ]
        return bool(flags), not all(flags)
    lattices = [{seen[card].card: cell for cell, card in lattice.items()} for lattice in fit_lattices(reading.corners)]
    return not all(any(_holds(lattice, rows) for lattice in lattices) for rows in label.grids), False


def _holds(lattice: dict[str, tuple[int, int]], rows: Rows) -> bool:
    """Every labelled card is in the lattice, and all are shifted from their labelled places alike."""
    shifts = {
        (lattice[card][0] - row, lattice[card][1] - column) if card in lattice else None
        for row, cards in enumerate(rows)
        for column, card in enumerate(cards)
        if card != NO_CARD
    }
    return len(shifts) == 1 and None not in shifts


def figures(outcomes: Sequence[Outcome]) -> dict[str, float]:
    cards = sum(len(outcome.label.cards) for outcome in outcomes)
    right = cards - sum(len(outcome.missed) for outcome in outcomes)
    flags = sum(card.unsure for outcome in outcomes for card in outcome.seen)
    return {
        "photos": len(outcomes),
        "cards": cards,
        "cards_right": right,
        "cards_right_share": round(right / cards, 4) if cards else 1,
        "invented": sum(len(outcome.invented) for outcome in outcomes),
        "wholly_right": sum(outcome.wholly_right for outcome in outcomes),
        "silent": sum(outcome.silent for outcome in outcomes),
        "flags_per_photo": round(flags / len(outcomes), 3),
    }
