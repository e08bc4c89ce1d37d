"""Compares what was read with what was labelled. docs/reader.md defines each figure."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from pokergrid.scoring.card_text import parse_cell
from pokergrid.scoring.cards import NO_CARD, code_of
from pokergrid.scoring.errors import InputError
from pokergrid.scoring.grid import SIDE
from pokergrid.vision.errors import PhotoError
from pokergrid.vision.evaluation.labels import Label, Rows
from pokergrid.vision.layout.lattice import fit_lattices
from pokergrid.vision.layout.windows import find_windows
from pokergrid.vision.naming.grids import GridSource, SeenGrid, find_grids, find_part, join_parts, name_grids
from pokergrid.vision.naming.learning import LearntDeck
from pokergrid.vision.naming.verdicts import SeenCard, name_cards
from pokergrid.vision.networks.model import Model
from pokergrid.vision.reader import learn_cards, read_with_pixels
from pokergrid.vision.reading import Reading
from pokergrid.vision.sizes import Photo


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

    @property
    def is_mostly_missed(self) -> bool:
        return len(self.missed) * 2 > len(self.label.cards)

    def count_backs(self, unsure: bool) -> int:
        """Returns how many of the labelled backs were read as sure backs, or else how many were flagged."""
        seen, backs = [card.unsure for card in self.seen if card.card == NO_CARD], self.label.face_down or 0
        sure = min(backs, seen.count(False))
        return min(backs - sure, seen.count(True)) if unsure else sure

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
    readings = [_read(replace(label, file=file), model, deck)[0] for file in (label.file, *label.more_files)]
    return compare_parts(label, readings) if label.more_files else compare(label, readings[0])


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
    seen = name_cards(reading)
    return outcome_of(label, seen, _misplacement(label, reading, seen))


def compare_parts(label: Label, readings: Sequence[Reading]) -> Outcome:
    """Returns the outcome for the one grid that these photos show together."""
    thresholds = readings[0].thresholds
    try:
        (found,) = name_grids(
            [GridSource(join_parts(list(map(find_part, readings))), {}, thresholds)], True, thresholds
        )
    except PhotoError:
        return outcome_of(label, [], [True])
    seen = [SeenCard(code_of(cell), 1, place in found.unsure, []) for place, cell in found.grid.items()]
    return outcome_of(label, seen, _wrong_places([found], label.grids))


def outcome_of(label: Label, seen: list[SeenCard], wrong_places: list[bool]) -> Outcome:
    """Returns the outcome, given for each wrong place whether it is flagged."""
    wanted, invented = Counter(label.cards), []
    backs = len(seen) if label.face_down is None else label.face_down
    for card in sorted(seen, key=lambda card: -card.confidence):
        if wanted[card.card]:
            wanted[card.card] -= 1
        elif card.card != NO_CARD or (not card.unsure and (backs := backs - 1) < 0):
            invented.append(card)
    # A lost card leaves a gap in a grid. Elsewhere, only a flag makes the players look.
    is_lost = wanted.total() > 0 and not label.grids and bool(seen) and not any(card.unsure for card in seen)
    silent = is_lost or not all(wrong_places) or any(not card.unsure for card in invented)
    return Outcome(label, seen, list(wanted.elements()), invented, bool(wrong_places), silent)


def _misplacement(label: Label, reading: Reading, seen: list[SeenCard]) -> list[bool]:
    """Returns, for each place that holds the wrong card, whether it is flagged. A refusal counts as one flag."""
    if not label.grids:
        return []
    if all(len(rows) == len(rows[0]) == SIDE for rows in label.grids):
        try:
            found = find_grids(reading, jokers=True)
        except PhotoError:
            return [True]
        return _wrong_places(found, label.grids) if len(found) == len(label.grids) else [len(found) < len(label.grids)]
    fitted = fit_lattices(reading.table_corners, reading.thresholds)
    lattices = [{seen[card].card: (cell, seen[card].unsure) for cell, card in lattice.items()} for lattice in fitted]
    return [
        flag
        for rows in label.grids
        for flag in min((_out_of_line(each, rows) for each in lattices), key=len, default=[True])
    ]


def _wrong_places(found: Sequence[SeenGrid], labelled: Sequence[Rows]) -> list[bool]:
    return [
        place in grid.unsure
        for grid, rows in zip(found, labelled, strict=True)
        for place, cell in grid.grid.items()
        if code_of(cell) != rows[place[0]][place[1]]
    ]


def _out_of_line(lattice: dict[str, tuple[tuple[int, int], bool]], rows: Rows) -> list[bool]:
    """Returns a flag for each labelled card that is not in its place in the lattice. One that is absent is flagged."""
    labelled = {
        card: (row, column) for row, cards in enumerate(rows) for column, card in enumerate(cards) if card != NO_CARD
    }
    shifts = {
        card: (lattice[card][0][0] - row, lattice[card][0][1] - column)
        for card, (row, column) in labelled.items()
        if card in lattice
    }
    usual = max(shifts.values(), key=list(shifts.values()).count, default=None)
    return [card not in lattice or lattice[card][1] for card in labelled if card not in shifts or shifts[card] != usual]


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
        "unflagged": sum(
            outcome.wholly_right and not any(card.unsure for card in outcome.seen) for outcome in outcomes
        ),
        "backs": sum(outcome.label.face_down or 0 for outcome in outcomes),
        "backs_sure": sum(outcome.count_backs(unsure=False) for outcome in outcomes),
        "backs_flagged": sum(outcome.count_backs(unsure=True) for outcome in outcomes),
    }
