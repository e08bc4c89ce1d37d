"""Learns a family's deck from the cards that they have confirmed.

The networks stay as they are. Each confirmed card nudges the odds of crops that look like it, towards its name and away
from the networks' mistake. This is kernel logistic regression, so a deck that looks different is left alone.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pokergrid.scoring.cards import DECK, Cell
from pokergrid.vision.arrays import Numbers, Pixels, Points
from pokergrid.vision.crops import Cutter, turned
from pokergrid.vision.naming import CELLS, SURE, beliefs
from pokergrid.vision.runtime import Networks
from pokergrid.vision.witnesses import softmax, testimony

REACH = 0.07
"""The cosine distance between two looks over which a nudge falls to about a third."""
STRENGTH = 60
NEIGHBOURS = 6
ROUNDS = 30
LEAST_ODDS = 1e-3

_INDICES, _FACE = slice(0, 2), slice(2, 3)
_KINSHIP = np.eye(len(CELLS), dtype=np.float32)
_KINSHIP[: len(DECK), : len(DECK)] = [
    [((one.rank is other.rank) + (one.suit is other.suit)) / 2 for other in DECK] for one in DECK
]
"""A card also teaches its rank and its suit, so that half a deck helps with the other half."""


@dataclass(frozen=True, eq=False)
class Lesson:
    """Confirmed cards, each seen both ways up: the arrays are shaped (cards, 2, witnesses, ...)."""

    names: Numbers
    """Columns of `CELLS`."""
    evidence: Numbers
    looks: Numbers


def study(networks: Networks, picture: Pixels, corners: Points, cells: Sequence[Cell]) -> Lesson:
    cutter = Cutter(picture)
    ways_up = [testimony(networks, cutter, turned(corners, quarters)) for quarters in (0, 2)]
    evidence, looks = (np.stack(pair, axis=1) for pair in zip(*ways_up, strict=True))
    names = np.array([CELLS.index(cell) for cell in cells], int)
    # A card that plainly lay face down was turned over after the photo: its back is no picture of it.
    kept = (beliefs(evidence[:, 0])[:, -1] < SURE) | (names == CELLS.index(None))
    return Lesson(names[kept], evidence[kept], looks[kept])


class LearntDeck:
    def __init__(self, lessons: Sequence[Lesson]) -> None:
        names = np.concatenate([lesson.names for lesson in lessons])
        evidence = np.concatenate([lesson.evidence for lesson in lessons])
        looks = np.concatenate([lesson.looks for lesson in lessons])
        self._memories = [
            (witnesses, _Memory(names, evidence[:, :, witnesses.start], looks[:, :, witnesses.start]))
            for witnesses in ((_INDICES, _FACE) if len(names) else ())
        ]

    def revised(self, evidence: Numbers, looks: Numbers) -> Numbers:
        evidence = evidence.copy()
        for witnesses, memory in self._memories if len(evidence) else ():
            evidence[:, witnesses] = memory.revised(evidence[:, witnesses], looks[:, witnesses])
        return evidence


class _Memory:
    """What one network has been taught. Whether there is a card at all stays for the network to say."""

    def __init__(self, names: Numbers, evidence: Numbers, looks: Numbers) -> None:
        self._wanted = np.eye(len(CELLS), dtype=np.float32)[np.stack([names, names], axis=1)]
        self._sees_card, self._logits = _split(evidence)
        self._looks = _unit(looks)

    def revised(self, evidence: Numbers, looks: Numbers) -> Numbers:
        """Any one confirmation may be wrong, so the weightiest can raise a doubt but never settle a name by itself."""
        likeness = _likeness(np.tensordot(_unit(looks), self._looks, (2, 2)))
        nearest = np.argsort(-likeness.sum((1, 3)))[:, :NEIGHBOURS]
        likeness = np.take_along_axis(likeness, nearest[:, None, :, None], axis=2)
        heeded = np.ones(nearest.shape, np.float32)
        nudges = np.einsum("cwle,clen->clwn", likeness, self._fit(nearest, heeded))
        heeded[np.arange(len(heeded)), np.ptp(nudges, axis=3).sum(2).argmax(1)] = 0
        sees_card, logits = _split(evidence)
        by_all = softmax(logits + nudges.sum(1))
        by_rest = softmax(logits + np.einsum("cwle,clen->cwn", likeness, self._fit(nearest, heeded)))
        humbler = np.where(by_all.max(2, keepdims=True) < by_rest.max(2, keepdims=True), by_all, by_rest)
        odds = np.where((by_all.argmax(2) == by_rest.argmax(2))[..., None], humbler, (by_all + by_rest) / 2)
        return np.concatenate([odds * sees_card, evidence[..., -1:]], axis=2)

    def _fit(self, nearest: Numbers, heeded: Numbers) -> Numbers:
        """For each card's own neighbours, the nudges that bring them to their confirmed names."""
        looks, logits, wanted, weights = (
            part.reshape(len(nearest), -1, part.shape[-1])
            for part in (
                self._looks[nearest],
                self._logits[nearest],
                self._wanted[nearest],
                self._sees_card[nearest] * heeded[..., None, None] * STRENGTH,
            )
        )
        likeness = _likeness(looks @ looks.swapaxes(1, 2))
        # A step of this size cannot overshoot, however many crops look alike.
        step = 1 / (1 + likeness @ weights / 2)
        nudges = np.zeros_like(wanted)
        for _ in range(ROUNDS):
            nudges += step * (weights * (wanted - softmax(logits + likeness @ nudges @ _KINSHIP)) - nudges)
        return (nudges @ _KINSHIP).reshape(*nearest.shape, 2, -1)


def _split(evidence: Numbers) -> tuple[Numbers, Numbers]:
    """How likely it is that a witness sees a card, and its logits if it does."""
    sees_card = evidence[..., :-1].sum(-1, keepdims=True)
    return sees_card, np.log(evidence[..., :-1] / (sees_card + 1e-9) + LEAST_ODDS)


def _unit(looks: Numbers) -> Numbers:
    return looks / (np.linalg.norm(looks, axis=-1, keepdims=True) + 1e-9)


def _likeness(cosines: Numbers) -> Numbers:
    return np.exp((cosines - 1) / REACH)
