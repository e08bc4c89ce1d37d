"""What the frames have shown of one place on the table."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pokergrid.scoring.cards import Card
from pokergrid.scoring.photo_faults import Doubt
from pokergrid.vision.arrays import Points
from pokergrid.vision.naming.verdicts import CELLS, fuse
from pokergrid.vision.reading import CardEvidence
from pokergrid.vision.thresholds import Thresholds

MAX_SIGHTINGS = 4
STALE_AFTER = 3
GONE_AFTER = 8
"""Both count frames in a row."""


class Sighting(NamedTuple):
    frame: int
    card: int
    """Its index in that frame's reading."""
    evidence: CardEvidence
    name: int | None
    """A column of `CELLS`; `None` if the card was unclear."""
    is_sure: bool

    @property
    def clarity(self) -> tuple[bool, float]:
        return self.is_sure, round(float(self.evidence.views[:, :-1].max(1).mean()), 1)


@dataclass(eq=False)
class TableCard:
    outline: Points
    """Seen from above, in card widths."""
    sightings: list[Sighting] = field(default_factory=list)
    missed: int = 0
    """Frames in a row that should have shown a card here, and did not."""
    unread: int = 0
    """The same, with frames that showed one too unclear to name: it may be another card by now."""

    @property
    def name(self) -> int | None:
        return max(self.sightings, key=lambda each: (each.clarity, each.frame)).name

    @property
    def has_held_still(self) -> bool:
        return sum(each.name == self.name for each in self.sightings) > 1

    @property
    def is_gone(self) -> bool:
        return self.missed >= (GONE_AFTER if any(each.is_sure for each in self.sightings) else 2)

    def add(self, sighting: Sighting, names_elsewhere: set[int | None]) -> None:
        """Adds a sighting. Another card in this place starts it afresh; what may be a misread is kept, as a doubt."""
        old, new = self.name if self.sightings else None, sighting.name
        differs = old is not None and new is not None and old != new
        if differs and (old in names_elsewhere or (sighting.is_sure and not _look_alike(old, new))):
            self.sightings.clear()
        self.sightings.append(sighting)
        self.missed = 0
        self.unread = 0 if new is not None or old is None else self.unread
        if len(self.sightings) > MAX_SIGHTINGS:
            # The best sighting of each name stays, so that looking longer never outvotes a contradiction.
            ranked = sorted(self.sightings, key=lambda each: (each.clarity, each.frame))
            best = {each.name: each.frame for each in ranked if each.is_sure or each.frame == sighting.frame}
            dropped = next((each for each in ranked if each.frame not in best.values()), ranked[0])
            self.sightings = [each for each in self.sightings if each is not dropped]

    def evidence(self, thresholds: Thresholds) -> CardEvidence:
        """Returns what the sightings show together, with a doubt if the card may have been taken away."""
        evidence = fuse([each.evidence for each in self.sightings], thresholds)
        return evidence._replace(doubt=Doubt.COVERED) if self.unread >= STALE_AFTER else evidence


def _look_alike(first: int | None, second: int | None) -> bool:
    """Whether the reader is apt to take one for the other: one rank in two suits, or two court cards of one suit."""
    one, other = (None if name is None else CELLS[name] for name in (first, second))
    if not isinstance(one, Card) or not isinstance(other, Card):
        return False
    return one.rank is other.rank or (one.suit is other.suit and {one.code[0], other.code[0]} <= set("JQK"))
