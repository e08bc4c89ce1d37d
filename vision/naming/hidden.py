"""Raises a doubt where a card lies so far under something that it cannot be read, and only its edge shows."""

from dataclasses import replace

import numpy as np

from pokergrid.vision.arrays import Numbers, Points
from pokergrid.vision.layout.polygons import INDEX_MIDDLE, card_width, contains, from_card, overlap, rolled
from pokergrid.vision.naming.candidates import Candidates
from pokergrid.vision.reading import EMPTY_VIEW, NAMES


def with_hidden_cards(cards: Candidates, hidden: Points) -> Candidates:
    """Returns loose cards with a further one, which has no name, for each hidden index that is none of theirs."""
    outlines = _hidden_outlines(cards, hidden)
    nameless = cards.only([0] * len(outlines))
    return cards + replace(nameless, corners=outlines, evidence=np.zeros_like(nameless.evidence) + EMPTY_VIEW)


def doubt_covers(cards: Candidates, hidden: Points, spare: Candidates) -> Candidates:
    """Returns a grid's cards with any unsure that lies on a hidden index, or on the card of a spare one."""
    is_near = overlap(spare.corners[:, None], cards.corners) > 0
    is_taken = is_near @ np.eye(len(NAMES) - 1, dtype=bool)[cards.likeliest]
    # A spot that reads as a neighbour, or as nothing, is a repeat or a pip.
    is_other = (spare.evidence[..., :-1].mean(1) * ~is_taken).sum(1) > cards.thresholds.spare_index
    is_other &= spare.outline_score > cards.thresholds.sure_spot_score
    overlaps = overlap(
        np.concatenate([_hidden_outlines(cards, hidden), spare.corners[is_other]])[:, None], cards.corners
    )
    return cards.doubted(overlaps.argmax(1)[overlaps.max(1) > cards.thresholds.covering_overlap])


def is_spare(spots: Points, cards: Candidates) -> Numbers:
    """Returns whether each spotted index lies on no card, or beside a card's own."""
    if not len(spots):
        return np.zeros(0, bool)
    middles, ends = _index_middles(spots), _index_middles(np.concatenate([cards.corners, rolled(cards.corners, 2)]))
    distances = np.linalg.norm(middles[:, None] - ends, axis=2) / card_width(cards.corners)
    is_near = distances < cards.thresholds.same_hidden_index
    is_own = np.isin(np.arange(len(spots)), distances.argmin(0)[is_near.any(0)])
    return ~is_own & (is_near.any(1) | ~contains(cards.corners, middles).any(1))


def _index_middles(corners: Points) -> Points:
    return from_card(corners, np.array([INDEX_MIDDLE]))[..., 0, :]


def _hidden_outlines(cards: Candidates, hidden: Points) -> Points:
    """Returns a card's outline for each hidden index that is among these cards, but at no unread end of theirs."""
    ends = np.stack([cards.corners, rolled(cards.corners, 2)], axis=1)
    indices, outlines = _index_middles(ends), []
    is_unread = cards.evidence[:, :2, :-1].max(2) < cards.thresholds.clear
    # A covered card's second view may be of its first index again.
    is_unread[~cards.lies_on_top & ~is_unread.any(1), 1] = True
    for spot in hidden:
        distances = np.linalg.norm(indices - spot, axis=2) / card_width(cards.corners)
        if distances.min() < 1 and distances[is_unread].min(initial=np.inf) > cards.thresholds.same_hidden_index:
            nearest = np.unravel_index(distances.argmin(), distances.shape)
            outlines.append(ends[nearest] + spot - indices[nearest])
    return np.array(outlines).reshape(-1, 4, 2)
