"""Raises a doubt where a card lies so far under something that it cannot be read, and only its edge shows."""

from dataclasses import replace

import numpy as np

from pokergrid.scoring.cards import DECK
from pokergrid.vision.arrays import Points
from pokergrid.vision.layout.polygons import INDEX_MIDDLE, card_width, covered_share, from_card, rolled
from pokergrid.vision.naming.candidates import Candidates
from pokergrid.vision.reading import EMPTY_VIEW


def doubt_covers(cards: Candidates) -> Candidates:
    """Returns the cards with any made unsure that lies on a card which was not found. Either may be the one meant."""
    evidence = cards.evidence.copy()
    for card in np.flatnonzero(cards.lies_on_top & (cards.covers > cards.thresholds.covers_card)):
        if covered_share(cards.corners[card], np.delete(cards.corners, card, 0)) < cards.thresholds.stray_share:
            evidence[card, 1:] = EMPTY_VIEW
    return replace(cards, evidence=evidence)


def with_hidden_cards(cards: Candidates, hidden: Points) -> Candidates:
    """Returns the cards with a nameless one at each hidden index that belongs to none of them.

    A grid is returned as it is, since a lost card leaves a gap there.
    """
    if not len(cards) or cards.lies_on_top.sum() >= cards.thresholds.min_grid_cards:
        return cards
    ends = np.stack([cards.corners, rolled(cards.corners, 2)], axis=1)
    indices = from_card(ends, np.array([INDEX_MIDDLE]))[:, :, 0]
    is_unread = cards.evidence[:, :2, : len(DECK)].max(2) < cards.thresholds.clear
    # A covered card's second view may be of its first index again.
    is_unread[~cards.lies_on_top & ~is_unread.any(1), 1] = True
    width, outlines, likest = card_width(cards.corners), [], []
    for spot in hidden:
        distances = np.linalg.norm(indices - spot, axis=2) / width
        if distances[is_unread].min(initial=np.inf) > cards.thresholds.same_hidden_index and distances.min() < 1:
            card, end = np.unravel_index(distances.argmin(), distances.shape)
            outlines.append(ends[card, end] + spot - indices[card, end])
            likest.append(int(card))
    if not likest:
        return cards
    nameless = cards.only(likest)
    return cards + replace(nameless, corners=np.array(outlines), evidence=np.zeros_like(nameless.evidence) + EMPTY_VIEW)
