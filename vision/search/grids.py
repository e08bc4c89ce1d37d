"""Looks for the cards that a game's layout calls for: in gaps, and in a block of backs."""

import numpy as np

from pokergrid.scoring.grid import MIDDLE_SIZES
from pokergrid.vision.arrays import Numbers, Points
from pokergrid.vision.layout.blocks import best_window, places_round
from pokergrid.vision.layout.lattice import gap_outlines
from pokergrid.vision.layout.perspective import to_table
from pokergrid.vision.layout.polygons import contains, covered_share
from pokergrid.vision.naming.backs import difference_from_backs, with_backs
from pokergrid.vision.naming.candidates import Candidates
from pokergrid.vision.naming.loose_cards import cards_in_grids
from pokergrid.vision.networks.model import Model
from pokergrid.vision.photo.crops import Cropper
from pokergrid.vision.photo.quality import is_in_frame
from pokergrid.vision.reading import BACK, NAMES
from pokergrid.vision.search.examine import MAX_OUTLINES, examine, examine_as_outlined, retry_unclear, with_found

MAX_SEARCHES = 3
MIN_LOOSE_BACKS = 2


def search_gaps(model: Model, cropper: Cropper, cards: Candidates) -> Candidates:
    """Returns the cards with any that the detector missed in the gaps of their rows and columns."""
    for _ in range(MAX_SEARCHES):
        gaps, before = gap_outlines(cards.corners, model.thresholds)[:MAX_OUTLINES], len(cards)
        if len(cards := search_outlines(model, cropper, cards, gaps)) <= before:
            break
    return cards


def search_outlines(model: Model, cropper: Cropper, cards: Candidates, expected: Points) -> Candidates:
    """Returns the cards with any others that lie where one is expected."""
    expected = expected[[covered_share(each, cards.corners) < model.thresholds.max_covered_share for each in expected]]
    if not len(expected):
        return cards
    found = retry_unclear(model, cropper, examine(model, cropper, expected), min_presence=0)
    # Squaring up fails where a card has no edge to see, so the expected outline itself is tried too.
    found += examine_as_outlined(model, cropper, expected)
    is_likely = (found.agreement > model.thresholds.gap_agreement) & (found.outline_score > 0.5)
    is_new = found.has_clear_index & ~np.isin(found.likeliest, cards.likeliest)
    return with_found(cropper, cards, found, is_likely | is_new | found.is_clear_face)


def complete_game(model: Model, cropper: Cropper, cards: Candidates) -> Candidates:
    """Returns the cards with the rest of any grid of backs that was found in part."""
    if cards.is_face_down.sum() < MIN_LOOSE_BACKS:
        return cards
    grids, in_grids = cards_in_grids(cards)
    for touching in (False, True):
        while grids < 2 and (filled := _fill_block(model, cropper, cards, in_grids, touching)):
            more, in_more = cards_in_grids(filled)
            if more <= grids:
                break
            cards, grids, in_grids = filled, more, in_more
    return cards


def _fill_block(
    model: Model, cropper: Cropper, cards: Candidates, in_grids: Numbers, touching: bool
) -> Candidates | None:
    """Returns the cards with a further whole grid, if the loose ones lie in a 5x5 block of what looks like backs.

    Backs with no border show no edges where they touch, so their places are measured out from a face among them.
    """
    is_back, is_face = ~in_grids & cards.is_face_down, ~in_grids & cards.is_clear & ~cards.is_face_down
    if is_back.sum() < MIN_LOOSE_BACKS and touching and is_face.sum() > MIDDLE_SIZES[0] and in_grids.any():
        # No back of that grid was found. Its faces lie further from the other grid than the middle cards do.
        distances = np.linalg.norm(cards.corners.mean(1) - cards.corners[in_grids].mean((0, 1)), axis=1)
        is_face[np.flatnonzero(is_face)[np.argsort(distances[is_face])[: MIDDLE_SIZES[0]]]] = False
    elif is_back.sum() < MIN_LOOSE_BACKS or not is_face.any():
        return None
    flatten = to_table(cards.corners[cards.is_clear & ~(cards.is_face_down & touching)])
    places, held = places_round(cards.corners, flatten, np.flatnonzero(is_face), np.flatnonzero(is_back), touching)
    is_open = (held < 0) & is_in_frame(cropper, places.reshape(-1, 4, 2), cards.thresholds).reshape(held.shape)
    is_open[is_open] = ~contains(cards.corners[in_grids], places[is_open].mean(1)).any(1)
    if not best_window(is_open | (held >= 0), lead=0):
        return None
    found = examine_as_outlined(model, cropper, places[is_open])
    differences = difference_from_backs(cropper, found, cards.only(cards.is_face_down))
    likeness = (held >= 0).astype(float)
    # A cloth can pass for a back with the face network, so that counts only for what is somewhat like the known ones.
    likeness[is_open] = np.clip(2 - differences, found.evidence[:, 2, NAMES.index(BACK)] * (differences < 2), 1)
    if not (window := best_window(likeness, lead=1)):
        return None
    in_window = np.zeros_like(is_open)
    in_window[window] = True
    is_misplaced = is_back & (np.array([covered_share(each, places[in_window]) for each in cards.corners]) > 0.5)
    is_misplaced[held[held >= 0]] = False
    # A place that is only somewhat like a back stays, without a name, for the players to check.
    found = with_backs(found.without_names(), differences < 1)
    return cards.only(~is_misplaced) + found.only((in_window & (likeness > 0.1))[is_open])
