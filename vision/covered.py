"""Joins the cards that were spotted by an index to those that were seen whole. Numbers only."""

import cv2
import numpy as np

from pokergrid.scoring.cards import DECK
from pokergrid.vision.arrays import Numbers, Points
from pokergrid.vision.crops import from_card
from pokergrid.vision.detect import share_under
from pokergrid.vision.sightings import Sightings
from pokergrid.vision.spotting import INDEX_MIDDLE

SAME_CORNER = 0.13
"""In card widths."""
COVERED = 0.4
TOUCHING = 0.1
PLAINLY_SPOTTED = 0.8


def is_unexplained(spots: Points, seen: Sightings) -> Numbers:
    """An index within the outline of a card that lies on top is that card's own."""
    tops = seen.corners[seen.lies_on_top].astype(np.float32)
    middles = (from_card(spot, np.array([INDEX_MIDDLE]))[0].tolist() for spot in spots)
    return np.array([all(cv2.pointPolygonTest(card, middle, False) < 0 for card in tops) for middle in middles], bool)


def joined(seen: Sightings, spotted: Sightings) -> Sightings:
    """Where a card lies under others, all but its index shows those others, so the index alone is heeded."""
    spotted = _credible(spotted.only(is_unexplained(spotted.corners, seen)), seen)
    is_own = _starts_at(spotted.corners, seen.corners) & ~seen.lies_on_top
    is_covered = np.zeros(len(seen), bool)
    for card in np.flatnonzero(~seen.lies_on_top):
        others = np.concatenate([seen.corners[seen.lies_on_top], spotted.corners[~is_own[:, card]]])
        is_covered[card] = share_under(seen.corners[card], others) > COVERED
    is_outdone = is_own[spotted.has_clear_index].any(0) & ~seen.has_clear_index & ~seen.is_face_down
    is_whole = ~is_covered & ~is_outdone
    partial = (
        spotted.only(~np.any(is_own[:, is_whole], axis=1))
        + seen.only(is_covered & seen.has_clear_index).clearer_end_first().by_first_index()
    )
    return _without_repeats(seen.only(is_whole), partial)


def _credible(spotted: Sightings, seen: Sightings) -> Sightings:
    """A mark counts if it is both plainly spotted and clearly read, or if it is either and lies among such cards."""
    is_plain = spotted.is_card > PLAINLY_SPOTTED
    is_legible = is_plain & (spotted.evidence[:, 0, : len(DECK)].sum(1) > 0.5)
    is_firm = is_plain & spotted.has_clear_index
    cards = np.concatenate([seen.corners[seen.lies_on_top], spotted.corners[is_firm]])
    has_company = np.array([share_under(spot, cards) > TOUCHING for spot in spotted.corners], bool)
    return spotted.only(is_firm | (has_company & (spotted.has_clear_index | is_legible)))


def _starts_at(spots: Points, corners: Points) -> Numbers:
    """Shaped (spots, cards): whether each spotted outline begins at any of the given corners of each card."""
    distances = np.linalg.norm(spots[:, None, :1] - corners, axis=3).min(2)
    return distances < np.linalg.norm(spots[:, 1] - spots[:, 0], axis=1)[:, None] * SAME_CORNER


def _without_repeats(whole: Sightings, partial: Sightings) -> Sightings:
    """One card may show two indices, or four."""
    cards = whole + partial.only(np.argsort(-partial.agreement))
    names, centres = cards.evidence[..., :-1].sum(1).argmax(1), cards.corners.mean(1)
    kept = list(range(len(whole)))
    for card in range(len(whole), len(cards)):
        outline = cards.corners[card]
        is_near = np.linalg.norm(centres[kept] - centres[card], axis=1) < np.linalg.norm(outline[2] - outline[0])
        is_twin = is_near & (names[kept] == names[card]) & cards.has_clear_index[card]
        if not (is_twin | _starts_at(outline[None], cards.corners[kept, ::2])[0]).any():
            kept.append(card)
    return cards.only(kept)
