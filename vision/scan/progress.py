"""Follows a scan: says after each frame which cards are sure, what would help, and whether it is done."""

from enum import Enum
from typing import NamedTuple

from pokergrid.scoring.grid import PLACES
from pokergrid.scoring.photo_faults import PhotoFault
from pokergrid.vision.errors import PhotoError
from pokergrid.vision.layout.lattice import fit_lattices
from pokergrid.vision.layout.windows import find_windows
from pokergrid.vision.naming.verdicts import assign_names
from pokergrid.vision.reading import Reading
from pokergrid.vision.scan.sightings import TableCard
from pokergrid.vision.scan.table import Mosaic, overhangs
from pokergrid.vision.thresholds import Thresholds

STILL_FRAMES = 3
"""How many frames in a row must show the same hand."""
PATIENCE, FEW_DOUBTS = 8, 3
"""After so many frames that leave only so few cards in doubt, a tap on each is quicker than looking on."""
MAX_STRAYS = 4
"""With more cards than this cut off, or in line with a grid, the view may straddle two grids."""


class Hint(Enum):
    FIND = "Hold the phone over the cards."
    LIGHT = "More light, please."
    STEADIER = "Hold the phone steadier."
    CLOSER = "Move closer."
    ABOVE = "Hold the phone right above the cards."
    HIGHER = "Hold the phone higher."
    LEFT = "Cards are cut off on the left."
    TOP = "Cards are cut off at the top."
    RIGHT = "Cards are cut off on the right."
    BOTTOM = "Cards are cut off at the bottom."
    REST = "Move slowly over the rest of the cards."
    SECOND = "One grid found. Looking for the second."
    DOUBTS = "Move closer to the cards marked ?, or tap Finish."
    STILL = "Hold still…"


FOR_FAULT = {
    PhotoFault.DARK: Hint.LIGHT,
    PhotoFault.BLURRED: Hint.STEADIER,
    PhotoFault.SMALL: Hint.CLOSER,
    PhotoFault.STEEP: Hint.ABOVE,
}


class Progress(NamedTuple):
    frame: int
    is_sure: list[bool]
    """For each card of that frame."""
    hint: Hint
    is_done: bool


class Scan:
    def __init__(self, grids: int, thresholds: Thresholds) -> None:
        """`grids` is how many to look for; 0 for a hand of loose cards."""
        self.table, self._grids, self._thresholds = Mosaic(thresholds, only_in_view=not grids), grids, thresholds
        self._hands: list[frozenset[TableCard]] = []
        self._awaited: set[TableCard] | None = None
        self._nearly_done = 0

    def add(self, frame: Reading) -> Progress:
        number, placed = self.table.add(frame)
        if placed and self._grids == 1:
            self.table.forget_smaller_groups(next(iter(placed.values())))
        cards, whole = self.table.cards, self.table.reading()
        verdicts = assign_names(whole, self._thresholds)
        sure = {card for card, verdict in zip(cards, verdicts, strict=True) if not verdict.unsure}
        if self._grids:
            awaited, self._awaited = self._awaited, None
            need = self._need_for_grids(whole, sure, frame, len(frame) - len(placed), awaited)
        else:
            need = self._need_for_hand(frame, set(placed.values()))
        need = need if placed else Hint.FIND
        return Progress(number, [placed.get(card) in sure for card in range(len(frame))], _hint(frame, need), not need)

    def _need_for_grids(
        self, whole: Reading, sure: set[TableCard], frame: Reading, unplaced: int, awaited: set[TableCard] | None
    ) -> Hint | None:
        """Returns what still keeps the scan from finishing."""
        try:
            windows, cards = find_windows(whole), self.table.cards
        except PhotoError:
            return Hint.REST
        in_grids = [cards[card] for window in windows for card in window.values()]
        if len(windows) < self._grids:
            return Hint.SECOND
        # While cards are cut off, a gap may be only out of view.
        if (gaps := len(windows) * len(PLACES) - len(in_grids)) and overhangs(frame).any():
            return Hint.REST
        in_line = len(fit_lattices(whole.table_corners, self._thresholds)[0]) - len(in_grids)
        if len(windows) == 1 and in_line + unplaced > MAX_STRAYS:
            return Hint.REST
        doubtful = set(in_grids) - sure
        self._nearly_done = self._nearly_done + 1 if len(doubtful) + gaps <= FEW_DOUBTS else 0
        # A card that is out of sight may be on its way elsewhere, so the scan waits for it.
        is_waiting = any(card.missed or card.unread for card in doubtful)
        if self._nearly_done > PATIENCE and (doubtful or gaps) and not is_waiting:
            return None
        if gaps:
            return Hint.REST
        if doubtful:
            # Glare that lingers must not start the wait below again, or slow glare would never let it end.
            self._awaited = awaited if all(card.unread for card in doubtful) else None
            return Hint.DOUBTS
        if not all(card.has_held_still for card in in_grids):
            return Hint.STILL
        # A card that glare hides at this point may have been taken away, so it must be read once more.
        hidden = {card for card in self.table.in_view if card.unread}
        self._awaited = hidden.intersection(in_grids if awaited is None else awaited)
        return Hint.STILL if self._awaited else None

    def _need_for_hand(self, frame: Reading, in_frame: set[TableCard]) -> Hint | None:
        cards = self.table.cards
        self._hands = [*self._hands[1 - STILL_FRAMES :], frozenset(cards)]
        is_still = self._hands.count(self._hands[-1]) == STILL_FRAMES and all(card.has_held_still for card in cards)
        return None if is_still and in_frame == set(cards) and not overhangs(frame).any() else Hint.STILL


def _hint(frame: Reading, need: Hint | None) -> Hint:
    """Returns the one thing that would help most."""
    if need is None:
        return Hint.STILL
    if fault := next((FOR_FAULT[fault] for fault in frame.faults if fault in FOR_FAULT), None):
        return fault
    if need in (Hint.SECOND, Hint.DOUBTS) or not (cut := overhangs(frame).any(0)).any():
        return need
    return Hint.HIGHER if cut.sum() > 1 else (Hint.LEFT, Hint.TOP, Hint.RIGHT, Hint.BOTTOM)[int(cut.argmax())]
