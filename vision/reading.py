"""What the networks saw in one photo, before any card is named."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pokergrid.scoring.cards import DECK, JOKER
from pokergrid.vision.arrays import Numbers, Points
from pokergrid.vision.crops import BACK, NOTHING

NAMES = (*(card.code for card in DECK), JOKER.code, BACK, NOTHING)
WITNESSES = 3
FAINTEST = 1e-4


@dataclass(frozen=True, eq=False)
class Reading:
    size: tuple[int, int]
    """(width, height) of the upright photo at its full size."""
    corners: Points
    """Shaped (cards, 4, 2), in pixels of that size."""
    evidence: Numbers
    """Shaped (cards, 3, 55): how likely each of `NAMES` is by one index, by the other, and by the whole face."""
    advice: tuple[str, ...] = ()
    """What is wrong with the photo as a photo, a sentence for each fault."""

    def __len__(self) -> int:
        return len(self.corners)

    def only(self, cards: list[int]) -> "Reading":
        return Reading(self.size, self.corners[cards], self.evidence[cards], self.advice)

    def to_json(self) -> dict[str, Any]:
        """Stored with games. Evidence goes by name, so that it outlives any change of class order."""
        evidence = [
            [{NAMES[name]: round(float(row[name]), 5) for name in np.flatnonzero(row > FAINTEST)} for row in card]
            for card in self.evidence
        ]
        corners = self.corners.astype(float).round(1).tolist()
        return {"size": self.size, "corners": corners, "evidence": evidence, "advice": self.advice}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Reading":
        evidence = [[[row.get(name, 0) for name in NAMES] for row in card] for card in stored["evidence"]]
        width, height = stored["size"]
        return cls(
            (int(width), int(height)),
            np.array(stored["corners"], float).reshape(len(evidence), 4, 2),
            np.array(evidence, float).reshape(-1, WITNESSES, len(NAMES)),
            tuple(stored["advice"]),
        )
