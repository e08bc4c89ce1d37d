"""What the networks saw in one photo, before any card is named."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from pokergrid.scoring.cards import DECK, JOKER
from pokergrid.scoring.photo_faults import Doubt, PhotoFault
from pokergrid.vision.arrays import Numbers, Points
from pokergrid.vision.thresholds import Thresholds, load_thresholds

BACK = "BACK"
NOTHING = "NONE"
"""The class of a crop that shows no card, or only another card lying on top."""
NAMES = (*(card.code for card in DECK), JOKER.code, BACK, NOTHING)
EMPTY_VIEW = np.eye(len(NAMES))[NAMES.index(NOTHING)]
"""The evidence of a view that surely shows no card."""
VIEWS = 3
"""Each card is classified by one index corner, by the opposite one, and by its whole face."""
SMALLEST_STORED = 1e-4
_COLUMNS = {name: column for column, name in enumerate(NAMES)}


@dataclass(frozen=True, eq=False)
class Reading:
    size: tuple[int, int]
    """(width, height) of the upright photo at its full size."""
    corners: Points
    """Shaped (cards, 4, 2), in pixels of that size."""
    evidence: Numbers
    """Shaped (cards, 3, 55): the probability of each of `NAMES` by each of the `VIEWS`."""
    faults: tuple[PhotoFault, ...] = ()
    thresholds: Thresholds = field(default_factory=load_thresholds, repr=False)
    doubts: Mapping[int, Doubt] = field(default_factory=dict)
    """What the photo shows to be wrong with a card, by its index."""

    @property
    def advice(self) -> tuple[str, ...]:
        """A sentence for each fault of the photo."""
        return tuple(fault.advice for fault in self.faults)

    @property
    def table_corners(self) -> Points:
        """The corners as the cards lie on the table, which in a mirrored photo is the other way round."""
        return flipped(self.corners, self.size[0]) if PhotoFault.MIRRORED in self.faults else self.corners

    def __len__(self) -> int:
        return len(self.corners)

    def __iter__(self) -> Iterator["CardEvidence"]:
        return map(self.card, range(len(self)))

    def card(self, index: int) -> "CardEvidence":
        return CardEvidence(self.evidence[index], self.doubts.get(index))

    def with_cards(self, corners: Points, cards: Sequence["CardEvidence"]) -> "Reading":
        evidence = np.array([card.views for card in cards]).reshape(-1, VIEWS, len(NAMES))
        doubts = {at: card.doubt for at, card in enumerate(cards) if card.doubt}
        return replace(self, corners=corners, evidence=evidence, doubts=doubts)

    def to_json(self) -> dict[str, Any]:
        """Returns the form that is stored with games. It names each class, so it outlives any change of their order."""
        evidence = [
            [
                {NAMES[name]: round(float(row[name]), 5) for name in np.flatnonzero(row > SMALLEST_STORED)}
                for row in card
            ]
            for card in self.evidence
        ]
        corners = self.corners.astype(float).round(1).tolist()
        return {
            "size": self.size,
            "corners": corners,
            "evidence": evidence,
            "faults": [fault.value for fault in self.faults],
            "doubts": [[card, doubt.value] for card, doubt in self.doubts.items()],
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Reading":
        evidence = np.zeros((len(stored["evidence"]), VIEWS, len(NAMES)))
        for views, rows in zip(evidence, stored["evidence"], strict=True):
            for view, row in zip(views, rows, strict=True):
                view[[_COLUMNS[name] for name in row]] = list(row.values())
        width, height = stored["size"]
        return cls(
            (int(width), int(height)),
            np.array(stored["corners"], float).reshape(len(evidence), 4, 2),
            evidence,
            tuple(map(PhotoFault, stored["faults"])),
            doubts={card: Doubt(doubt) for card, doubt in stored.get("doubts", ())},
        )


class CardEvidence(NamedTuple):
    views: Numbers
    doubt: Doubt | None = None


def flipped(corners: Points, width: int) -> Points:
    """Returns where these points lie in the mirror image of a picture of this width."""
    return corners * (-1, 1) + (width - 1, 0)
