"""Compares what was read with what was labelled. docs/reader.md defines each figure."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from pokergrid.scoring.card_text import parse_cell
from pokergrid.scoring.cards import NO_CARD, code_of
from pokergrid.scoring.errors import InputError
from pokergrid.scoring.grid import SIDE
from pokergrid.vision.errors import PhotoError
from pokergrid.vision.evaluation.labels import Label, Rows
from pokergrid.vision.layout.lattice import fit_lattices
from pokergrid.vision.layout.windows import find_windows
from pokergrid.vision.naming.grids import find_grids
from pokergrid.vision.naming.learning import LearntDeck
from pokergrid.vision.naming.verdicts import SeenCard, name_cards
from pokergrid.vision.networks.runtime import Model
from pokergrid.vision.photo.decode import Photo
from pokergrid.vision.reader import learn_cards, read_with_pixels
from pokergrid.vision.reading import Reading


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


def assess(label: Label, model: Model, deck: LearntDeck | None = None) -> Outcome:
    return compare(label, _read(label, model, deck)[0])


def learn(labels: Sequence[Label], model: Model) -> LearntDeck:
    """Returns the deck that the app would learn if players confirmed these grids."""
    confirmed = []
    for label in labels:
        reading, photo = _read(label, model)
        try:
            grids = zip(find_windows(reading), label.grids, strict=True)
            cells = {card: rows[row][column] for window, rows in grids for (row, column), card in window.items()}
        except (ValueError, IndexError, PhotoError):
            raise InputError(
                f"Cannot learn from {label.file}: its label and its photo need the same 5x5 grids."
            ) from None
        corners = reading.corners[list(cells)] / photo.reduction
        confirmed.append(learn_cards(model, photo.pixels, corners, list(map(parse_cell, cells.values()))))
    return LearntDeck(confirmed, model.thresholds)


def _read(label: Label, model: Model, deck: LearntDeck | None = None) -> tuple[Reading, Photo]:
    try:
        return read_with_pixels(label.file.read_bytes(), model, deck)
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
    """Returns whether any place holds the wrong card, and whether any such place is not flagged."""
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
    fitted = fit_lattices(reading.corners, reading.thresholds)
    lattices = [{seen[card].card: cell for cell, card in lattice.items()} for lattice in fitted]
    return not all(any(_holds(lattice, rows) for lattice in lattices) for rows in label.grids), False


def _holds(lattice: dict[str, tuple[int, int]], rows: Rows) -> bool:
    """Whether every labelled card is in the lattice, all at one offset from their labelled places."""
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
