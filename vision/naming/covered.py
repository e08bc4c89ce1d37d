"""Merges the cards that were spotted by an index with those that were seen whole."""

from dataclasses import replace

import numpy as np

from pokergrid.scoring.cards import DECK
from pokergrid.scoring.hands import HAND_SIZE
from pokergrid.vision.arrays import Numbers, Points
from pokergrid.vision.layout.polygons import INDEX_MIDDLE, contains, covered_share, from_card, overlap
from pokergrid.vision.naming.candidates import Candidates


def is_on_no_card(spots: Points, seen: Candidates) -> Numbers:
    """Returns whether each spotted index lies outside every uncovered card."""
    return _lies_on(spots, seen.only(seen.lies_on_top)).sum(1) == 0


def is_worth_reading(spots: Points, seen: Candidates) -> Numbers:
    """Returns whether each spotted index is in a hand of a few cards, or outside every card that is already plain."""
    is_plain = seen.is_unanimous | (seen.is_face_down & seen.lies_on_top)
    return _lies_on(spots, seen.only(is_plain & (len(seen) > HAND_SIZE))).sum(1) == 0


def _lies_on(spots: Points, seen: Candidates, margin: float = 0) -> Numbers:
    """Returns, shaped (spots, cards), whether each index is on each card."""
    wider = seen.corners + (seen.corners - seen.corners.mean(1, keepdims=True)) * margin * 2
    return contains(wider, from_card(spots, np.array([INDEX_MIDDLE]))[:, 0])


def merge_spotted(seen: Candidates, spotted: Candidates) -> Candidates:
    """Returns both sets of cards without repeats. A covered card is named by its index alone."""
    seen, steady = _without_doubled_outlines(spotted, seen), spotted.only(spotted.is_steady)
    legible = spotted.only(spotted.evidence[:, 0, : len(DECK)].max(1) > seen.thresholds.steady_index)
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
    cards = _without_repeats(seen.only(is_whole), partial)
    cards = replace(cards, evidence=_with_second_views(cards, legible))
    # A card in a fan can seem uncovered though another lies across its corner, so a further name there is a doubt.
    further = steady.only(~np.isin(steady.likeliest, cards.likeliest)).first_index_only()
    return cards + further.only(np.unique(further.likeliest, return_index=True)[1])


def _without_doubled_outlines(spotted: Candidates, seen: Candidates) -> Candidates:
    """Returns the cards less any whose outline takes in a neighbour: its own index was spotted, and another's on it."""
    is_on = _lies_on(spotted.corners, seen) & spotted.has_clear_index[:, None]
    is_same = spotted.likeliest[:, None] == seen.best_index[0]
    is_own = is_same & _lies_on(spotted.corners, seen, margin=0.1)
    has_own = (is_own & (spotted.outline_score > seen.thresholds.clear_spot_score)[:, None]).any(0)
    return seen.only(seen.is_unanimous | ~(has_own & (is_on & ~is_same).any(0)))


def _with_second_views(cards: Candidates, legible: Candidates) -> Numbers:
    """Returns the evidence, with a spot of each card's one index in place of the index that is hidden.

    An unsteady spot counts only for a card whose own outline gave a plain reading of that index.
    """
    evidence, names = cards.evidence.copy(), cards.likeliest
    is_plain = cards.evidence[:, :2, : len(DECK)].max((1, 2)) > cards.thresholds.sure
    is_match = (legible.likeliest[:, None] == names) & _lies_on(legible.corners, cards) & cards.has_clear_index
    is_match &= legible.is_steady[:, None] | (is_plain & (legible.corners[:, None] != cards.corners).any((2, 3)))
    for spot, card in np.argwhere(is_match):
        hidden = evidence[card, :2, names[card]].argmin()
        # Where cards have four indices, that of the card on top can show in the hidden one's place.
        on_top = names[(overlap(cards.corners[card], cards.corners) > 0.1) & (names != names[card])]
        if evidence[card, hidden, [-1, *on_top]].sum() > 0.5:
            evidence[card, hidden] = legible.evidence[spot, int(legible.is_steady[spot])]
    return evidence


def _credible(spotted: Candidates, seen: Candidates) -> Candidates:
    """Returns the indices to keep: those clearly spotted and clearly read, and weaker ones that touch other cards."""
    thresholds = seen.thresholds
    is_legible = (spotted.outline_score > thresholds.sure_spot_score) & (
        spotted.evidence[:, 0, : len(DECK)].sum(1) > 0.5
    )
    is_clear = (spotted.outline_score > thresholds.clear_spot_score) & spotted.has_clear_index
    cards = np.concatenate([seen.corners[seen.has_clear_index | seen.lies_on_top], spotted.corners[is_clear]])
    touches_card = np.array([covered_share(spot, cards) > thresholds.touching_share for spot in spotted.corners], bool)
    # One that is both faintly spotted and unclear is kept without a name, as a sign that a card may be missing.
    is_named = (spotted.evidence[:, 0, : len(DECK)].max(1) > 0.5) | (
        spotted.outline_score > thresholds.clear_spot_score
    )
    spotted = spotted.without_names(~is_named)
    return spotted.only(is_clear | (touches_card & (spotted.has_clear_index | is_legible)))


def _starts_at(spots: Points, corners: Points, reach: Numbers | float) -> Numbers:
    """Returns, shaped (spots, cards), whether each spotted outline starts within `reach` widths of a corner."""
    distances = np.linalg.norm(spots[:, None, :1] - corners, axis=3).min(2)
    return distances < np.linalg.norm(spots[:, 1] - spots[:, 0], axis=1)[:, None] * reach


def _without_repeats(whole: Candidates, partial: Candidates) -> Candidates:
    """Returns all the cards, each once, though it may show two indices or four."""
    cards = whole + partial.only(np.argsort(-partial.agreement))
    names, centres = cards.likeliest, cards.corners.mean(1)
    is_faint = cards.outline_score < cards.thresholds.clear_spot_score
    is_named = cards.has_clear_index | (is_faint & (cards.evidence[:, 0, : len(DECK)].max(1) > 0.5))
    kept = list(range(len(whole)))
    for card in range(len(whole), len(cards)):
        outline = cards.corners[card]
        is_near = np.linalg.norm(centres[kept] - centres[card], axis=1) < np.linalg.norm(outline[2] - outline[0])
        is_twin = is_near & (names[kept] == names[card]) & is_named[card]
        is_other = (names[:card] != names[card]) & cards.has_clear_index[:card] & cards.has_clear_index[card]
        reach = np.where(is_other, cards.thresholds.same_index, cards.thresholds.same_corner)
        if not is_twin.any() and not _starts_at(outline[None], cards.corners[:card, ::2], reach).any():
            kept.append(card)
    return cards.only(kept)
