"""Learns a family's deck from the cards that they have confirmed.

The networks stay as they are. Kernel logistic regression on their features shifts the logits of crops that resemble a
confirmed card, so a deck that looks different is left alone.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pokergrid.scoring.cards import DECK
from pokergrid.vision.arrays import Numbers, softmax
from pokergrid.vision.naming.verdicts import CELLS
from pokergrid.vision.thresholds import Thresholds

NEIGHBOURS = 6
ROUNDS = 30
MIN_ODDS = 1e-3

_INDICES, _FACE = slice(0, 2), slice(2, 3)
_RELATED = np.eye(len(CELLS), dtype=np.float32)
_RELATED[: len(DECK), : len(DECK)] = [
    [((one.rank is other.rank) + (one.suit is other.suit)) / 2 for other in DECK] for one in DECK
]
"""A card also teaches its rank and its suit, so that half a deck helps with the other half."""


@dataclass(frozen=True, eq=False)
class ConfirmedCards:
    """Confirmed cards, each seen both ways up: the arrays are shaped (cards, 2, views, ...)."""

    names: Numbers
    """Columns of `CELLS`."""
    evidence: Numbers
    features: Numbers


class LearntDeck:
    def __init__(self, grids: Sequence[ConfirmedCards], thresholds: Thresholds) -> None:
        names = np.concatenate([grid.names for grid in grids])
        evidence = np.concatenate([grid.evidence for grid in grids])
        features = np.concatenate([grid.features for grid in grids])
        self._thresholds = thresholds
        self._regressions = [
            (views, _KernelRegression(names, evidence[:, :, views.start], features[:, :, views.start], thresholds))
            for views in ((_INDICES, _FACE) if len(names) else ())
        ]

    def adjusted(self, evidence: Numbers, features: Numbers) -> tuple[Numbers, Numbers]:
        """Returns the evidence, shifted towards the names of similar confirmed cards, and which cards stay in doubt.

        An unlearnt king can resemble a learnt jack, so a card that no index showed stays in doubt unless all of its
        views then agree.
        """
        shifted, thresholds = evidence.copy(), self._thresholds
        for views, regression in self._regressions if len(evidence) else ():
            shifted[:, views] = regression.adjusted(evidence[:, views], features[:, views])
        agreement = shifted[..., :-1].mean(1)
        cards, names = np.arange(len(evidence)), agreement.argmax(1)
        before, after = (each[cards, _INDICES, names].max(1) for each in (evidence, shifted))
        is_weak = (before < thresholds.sure_view) & (after >= thresholds.sure_view)
        return shifted, is_weak & (agreement.max(1) < thresholds.learnt_agreement)


class _KernelRegression:
    """Corrects one network's names. The probability that there is a card at all is left as it is."""

    def __init__(self, names: Numbers, evidence: Numbers, features: Numbers, thresholds: Thresholds) -> None:
        self._thresholds = thresholds
        self._wanted = np.eye(len(CELLS), dtype=np.float32)[np.stack([names, names], axis=1)]
        self._sees_card, self._logits = _split(evidence)
        self._features = _unit(features)

    def adjusted(self, evidence: Numbers, features: Numbers) -> Numbers:
        """Returns the shifted evidence. The most influential card alone can only raise a doubt, as it may be wrong."""
        similarity = self._kernel(np.tensordot(_unit(features), self._features, (2, 2)))
        nearest = np.argsort(-similarity.sum((1, 3)))[:, :NEIGHBOURS]
        similarity = np.take_along_axis(similarity, nearest[:, None, :, None], axis=2)
        included = np.ones(nearest.shape, np.float32)
        offsets = np.einsum("cwle,clen->clwn", similarity, self._fit(nearest, included))
        included[np.arange(len(included)), np.ptp(offsets, axis=3).sum(2).argmax(1)] = 0
        sees_card, logits = _split(evidence)
        by_all = softmax(logits + offsets.sum(1))
        by_rest = softmax(logits + np.einsum("cwle,clen->cwn", similarity, self._fit(nearest, included)))
        less_sure = np.where(by_all.max(2, keepdims=True) < by_rest.max(2, keepdims=True), by_all, by_rest)
        odds = np.where((by_all.argmax(2) == by_rest.argmax(2))[..., None], less_sure, (by_all + by_rest) / 2)
        return np.concatenate([odds * sees_card, evidence[..., -1:]], axis=2)

    def _fit(self, nearest: Numbers, included: Numbers) -> Numbers:
        """Returns, for each card's neighbours, the logit offsets that bring them to their confirmed names."""
        features, logits, wanted, weights = (
            part.reshape(len(nearest), -1, part.shape[-1])
            for part in (
                self._features[nearest],
                self._logits[nearest],
                self._wanted[nearest],
                self._sees_card[nearest] * included[..., None, None] * self._thresholds.learning_strength,
            )
        )
        similarity = self._kernel(features @ features.swapaxes(1, 2))
        # A step of this size cannot overshoot, however many crops look alike.
        step = 1 / (1 + similarity @ weights / 2)
        offsets = np.zeros_like(wanted)
        for _ in range(ROUNDS):
            offsets += step * (weights * (wanted - softmax(logits + similarity @ offsets @ _RELATED)) - offsets)
        return (offsets @ _RELATED).reshape(*nearest.shape, 2, -1)

    def _kernel(self, cosines: Numbers) -> Numbers:
        return np.exp((cosines - 1) / self._thresholds.learning_reach)


def _split(evidence: Numbers) -> tuple[Numbers, Numbers]:
    """Returns the probability that a view shows a card, and its logits if it does."""
    sees_card = evidence[..., :-1].sum(-1, keepdims=True)
    return sees_card, np.log(evidence[..., :-1] / (sees_card + 1e-9) + MIN_ODDS)


def _unit(features: Numbers) -> Numbers:
    return features / (np.linalg.norm(features, axis=-1, keepdims=True) + 1e-9)
