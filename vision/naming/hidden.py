"""Raises a doubt where a card lies so far under something that it cannot be read, and only its edge shows."""

from dataclasses import replace

import numpy as np

from pokergrid.scoring.grid import MIDDLE_SIZES, PLACES
from pokergrid.scoring.photo_faults import Doubt
from pokergrid.vision.arrays import Numbers, Points
from pokergrid.vision.layout.perspective import to_table
from pokergrid.vision.layout.polygons import (
    INDEX_MIDDLE,
    UNIT_SQUARE,
    both_ends,
    card_width,
    from_card,
    sides,
    transform,
)
from pokergrid.vision.naming.candidates import Candidates

CLOSE_UNDER = (0.03, 0.14)
"""Where the index of a card usually is that lies close under another, in that one's widths and heights."""


def trimmed_ends(cards: Candidates) -> Points:
    """Returns `both_ends` of a grid's cards, each face that is larger than its neighbours drawn back to their size.

    Such an outline has taken in the card beneath, whose edge then lies inside it.
    """
    flat = transform(to_table(cards.corners), cards.corners)
    lengths, centres = np.linalg.norm(sides(flat), axis=2).T, flat.mean(1)
    neighbours = np.argsort(np.linalg.norm(centres[:, None] - centres, axis=2))[:, 1:9]
    excess = np.clip(lengths / np.median(lengths[neighbours], axis=1), 1, cards.thresholds.size_tolerance)
    excess[(excess.max(1) < cards.thresholds.oversize) | cards.is_face_down] = 1
    return from_card(both_ends(cards.corners), 1 - (1 - UNIT_SQUARE) / excess[:, None, None])


def doubt_covers(cards: Candidates, has_card_under: Numbers) -> Candidates:
    """Returns a grid's cards with any unsure that lies on another, since either may belong in the place."""
    # A stray card is most likely from the middle, which is then short of one.
    middle = len(cards) % len(PLACES)
    is_unlikely = middle in MIDDLE_SIZES or len(cards) == 2 * len(PLACES)
    for_faces = cards.thresholds.card_under_unlikely if is_unlikely else cards.thresholds.card_under
    at_least = np.where(cards.is_face_down, cards.thresholds.card_under_back, for_faces)
    return cards.doubted(has_card_under.max(1) > at_least, Doubt.COVERED)


def with_hidden_cards(cards: Candidates, spotted: Points, has_hidden_card: Numbers) -> Candidates:
    """Returns loose cards with a further one, which has no name, for each hidden index that is none of theirs.

    `spotted` holds hidden indices that the spotter found, and `has_hidden_card` is from `look_under`.
    """
    ends, width = both_ends(cards.corners), card_width(cards.corners)
    reach = width * cards.thresholds.same_hidden_index
    indices, close_under = np.moveaxis(from_card(ends, np.array([INDEX_MIDDLE, CLOSE_UNDER])), 2, 0)
    is_unread = cards.evidence[:, :2, :-1].max(2) < cards.thresholds.clear
    # A covered card's second view may be of its first index again.
    is_unread[~cards.lies_on_top & ~is_unread.any(1), 1] = True
    explained, outlines = list(indices[is_unread]), []
    for spot in [*spotted, *close_under[~is_unread & (has_hidden_card > cards.thresholds.hidden_card)]]:
        distances = np.linalg.norm(indices - spot, axis=2)
        if distances.min() < width and all(np.hypot(*spot - each) > reach for each in explained):
            nearest = np.unravel_index(distances.argmin(), distances.shape)
            outlines.append(ends[nearest] + spot - indices[nearest])
            explained.append(spot)
    hidden = replace(cards.only([0] * len(outlines)).without_names(), corners=np.reshape(outlines, (-1, 4, 2)))
    return cards + hidden.doubted(np.arange(len(hidden)), Doubt.COVERED)
