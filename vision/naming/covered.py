"""Merges the cards that were spotted by an index with those that were seen whole."""

import numpy as np

from pokergrid.scoring.cards import DECK
from pokergrid.vision.arrays import Numbers, Points
from pokergrid.vision.layout.polygons import INDEX_MIDDLE, contains, covered_share, from_card
from pokergrid.vision.naming.candidates import Candidates


def is_on_no_card(spots: Points, seen: Candidates) -> Numbers:
    """Returns whether each spotted index lies outside every uncovered card."""
    middles = from_card(spots, np.array([INDEX_MIDDLE]))[:, 0]
    return contains(seen.corners[seen.lies_on_top], middles).sum(1) == 0


def merge_spotted(seen: Candidates, spotted: Candidates) -> Candidates:
    """Returns both sets of cards without repeats. A covered card is named by its index alone."""
    spotted = _credible(spotted.only(is_on_no_card(spotted.corners, seen)), seen)
    is_own = _starts_at(spotted.corners, seen.corners, seen.thresholds.same_corner) & ~seen.lies_on_top
    is_covered = np.zeros(len(seen), bool)
    for card in np.flatnonzero(~seen.lies_on_top):
        others = np.concatenate([seen.corners[seen.lies_on_top], spotted.corners[~is_own[:, card]]])
        is_covered[card] = covered_share(seen.corners[card], others) > seen.thresholds.covered_share
    is_better_spotted = is_own[spotted.has_clear_index].any(0) & ~seen.has_clear_index & ~seen.is_face_down
    is_whole = ~is_covered & ~is_better_spotted
    partial = (
        spotted.only(~np.any(is_own[:, is_whole], axis=1))
        + seen.only(is_covered & seen.has_clear_index).clearer_end_first().first_index_only()
    )
    return _without_repeats(seen.only(is_whole), partial)


def _credible(spotted: Candidates, seen: Candidates) -> Candidates:
    """Returns the indices to keep: those clearly spotted and clearly read, and weaker ones that touch other cards."""
    is_spotted = spotted.is_card > seen.thresholds.clear_spot_score
    is_legible = is_spotted & (spotted.evidence[:, 0, : len(DECK)].sum(1) > 0.5)
    is_clear = is_spotted & spotted.has_clear_index
    cards = np.concatenate([seen.corners[seen.lies_on_top], spotted.corners[is_clear]])
    touches_card = np.array(
        [covered_share(spot, cards) > seen.thresholds.touching_share for spot in spotted.corners], bool
    )
    return spotted.only(is_clear | (touches_card & (spotted.has_clear_index | is_legible)))


def _starts_at(spots: Points, corners: Points, reach: float) -> Numbers:
    """Returns, shaped (spots, cards), whether each spotted outline starts within `reach` widths of a corner."""
    distances = np.linalg.norm(spots[:, None, :1] - corners, axis=3).min(2)
    return distances < np.linalg.norm(spots[:, 1] - spots[:, 0], axis=1)[:, None] * reach


def _without_repeats(whole: Candidates, partial: Candidates) -> Candidates:
    """Returns all the cards, each once, though it may show two indices or four."""
    cards = whole + partial.only(np.argsort(-partial.agreement))
    names, centres = cards.evidence[..., :-1].sum(1).argmax(1), cards.corners.mean(1)
    kept = list(range(len(whole)))
    for card in range(len(whole), len(cards)):
        outline = cards.corners[card]
        is_near = np.linalg.norm(centres[kept] - centres[card], axis=1) < np.linalg.norm(outline[2] - outline[0])
        is_twin = is_near & (names[kept] == names[card]) & cards.has_clear_index[card]
        if not (is_twin | _starts_at(outline[None], cards.corners[kept, ::2], cards.thresholds.same_corner)[0]).any():
            kept.append(card)
    return cards.only(kept)
