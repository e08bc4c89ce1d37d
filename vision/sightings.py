"""Possible cards, and the sifting of real ones from repeats, halves and things that only resemble a card."""

from dataclasses import dataclass, replace

import numpy as np

from pokergrid.scoring.cards import DECK
from pokergrid.scoring.grid import PLACES
from pokergrid.vision.arrays import Numbers, Points
from pokergrid.vision.crops import BACK, turned
from pokergrid.vision.detect import overlap, share_under
from pokergrid.vision.plane import CARD_HEIGHT, sides, to_table, transform
from pokergrid.vision.reading import NAMES

CLEAR = 0.75
LEAST_PRESENCE = 0.5
SAME_CARD_OVERLAP = 0.6
MOSTLY = 0.45
SIZE_TOLERANCE = 1.3
SIZE_TOLERANCE_IF_SURE = 1.12
LEAST_SHARE_READ = 0.25
"""With fewer clear faces than this, the deck may be one that the networks cannot read."""


@dataclass(frozen=True)
class Sightings:
    corners: Points
    evidence: Numbers
    looks: Numbers
    is_card: Numbers
    """The opinion of the network that gave the outline."""

    def __len__(self) -> int:
        return len(self.corners)

    def __add__(self, other: "Sightings") -> "Sightings":
        return Sightings(*map(np.concatenate, zip(vars(self).values(), vars(other).values(), strict=True)))

    def only(self, cards: Numbers | list[int]) -> "Sightings":
        return Sightings(*(part[cards] for part in vars(self).values()))

    @property
    def agreement(self) -> Numbers:
        """How far all three witnesses back one name. A badly placed outline scores low."""
        return self.evidence[..., :-1].mean(1).max(1)

    @property
    def is_clear(self) -> Numbers:
        return self.agreement > CLEAR

    @property
    def is_clear_face(self) -> Numbers:
        return self.evidence[..., : len(DECK)].mean(1).max(1) > CLEAR

    @property
    def is_face_down(self) -> Numbers:
        return self.evidence[:, 2, NAMES.index(BACK)] > CLEAR

    @property
    def lies_on_top(self) -> Numbers:
        """Every witness sees a card, whichever card that is."""
        return self.is_clear | ((self.evidence[..., -1].max(1) < 1 - CLEAR) & (self.is_card > CLEAR))

    @property
    def has_clear_index(self) -> Numbers:
        return self._best_index[1] > CLEAR

    @property
    def is_plain_grid(self) -> bool:
        """Enough cards for a grid, and every one clear."""
        return len(self) >= len(PLACES) and bool(self.is_clear.all())

    @property
    def presence(self) -> Numbers:
        """One clear index is enough for a card that lies half under another."""
        sees_card = 1 - self.evidence[..., -1]
        return (self.is_card + sees_card[:, :2].max(1) + sees_card.mean(1)) / 3

    @property
    def _best_index(self) -> tuple[Numbers, Numbers]:
        """The card that the clearer of the two indices names, and how clearly."""
        by_index = self.evidence[:, :2, : len(DECK)].max(1)
        return by_index.argmax(1), by_index.max(1)

    def by_first_index(self) -> "Sightings":
        """With the other two witnesses abstaining."""
        evidence = self.evidence.copy()
        evidence[:, 1:] = np.eye(evidence.shape[2])[-1]
        return replace(self, evidence=evidence)

    def with_oddities_doubted(self) -> "Sightings":
        """A coaster, or a strange deck's face, passes for a joker or a back. Without the face's word, none is sure."""
        is_odd = ~self.has_clear_index & ~self._is_card_sized(SIZE_TOLERANCE_IF_SURE)
        if self.is_clear_face.sum() < LEAST_SHARE_READ * len(self):
            is_odd |= self.evidence[:, 2].argmax(1) >= len(DECK)
        evidence = self.evidence.copy()
        evidence[is_odd, 2] = np.eye(evidence.shape[2])[-1]
        return replace(self, evidence=evidence)

    def clearer_end_first(self) -> "Sightings":
        is_second = (self.evidence[:, :2, : len(DECK)].max(2).argmax(1) == 1)[:, None, None]
        evidence, looks = (np.where(is_second, part[:, [1, 0, 2]], part) for part in (self.evidence, self.looks))
        return Sightings(np.where(is_second, turned(self.corners, 2), self.corners), evidence, looks, self.is_card)

    def sifted(self) -> "Sightings":
        present = self.only(self.presence > LEAST_PRESENCE)
        ranked = present.only(np.argsort(-present.agreement))
        ranked = ranked.only(ranked._is_card_sized(SIZE_TOLERANCE))
        return ranked.only(ranked._distinct())

    def _distinct(self) -> list[int]:
        """Which are cards in their own right, given those before them."""
        is_clear, centres = self.is_clear, self.corners.mean(1)
        names, clarity = self._best_index
        kept: list[int] = []
        for card, outline in enumerate(self.corners):
            reach = np.linalg.norm(outline[2] - outline[0]) * (0.5 if is_clear[card] else 1)
            near = np.array(kept, int)[np.linalg.norm(centres[kept] - centres[card], axis=1) < reach]
            has_own_name = clarity[card] > CLEAR and names[card] not in names[near]
            if is_clear[card]:
                has_own_place = all(overlap(outline, other) < SAME_CARD_OVERLAP for other in self.corners[near])
            else:
                has_own_place = share_under(outline, self.corners[near]) < MOSTLY
            if has_own_name or has_own_place:
                kept.append(card)
        return kept

    def _is_card_sized(self, tolerance: float) -> Numbers:
        """The clear faces show how large a card is at each spot; a chip or a patch of cloth is not that size."""
        is_clear = self.is_clear_face
        if is_clear.sum() < 4 or is_clear.all():
            return np.ones(len(self), bool)
        across, down = sides(transform(to_table(self.corners[is_clear]), self.corners))
        lengths = np.linalg.norm([across, down / CARD_HEIGHT], axis=2)
        return is_clear | (np.abs(np.log(lengths + 1e-9)).max(0) < np.log(tolerance))
