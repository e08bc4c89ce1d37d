"""What becomes of the cards that lie beside a photo's grids, or on them."""

import numpy as np

from pokergrid.scoring.photo_faults import Doubt
from pokergrid.vision.arrays import Numbers
from pokergrid.vision.errors import PhotoError
from pokergrid.vision.layout.lattice import Lattice
from pokergrid.vision.layout.polygons import card_width, overlap
from pokergrid.vision.layout.windows import find_windows
from pokergrid.vision.naming.candidates import Candidates
from pokergrid.vision.reading import Reading

MAX_DISPUTES = 3


def windows_of(cards: Candidates) -> list[Lattice]:
    """Returns the grids that the cards form, if any."""
    try:
        return find_windows(Reading((0, 0), cards.corners, cards.evidence, (), cards.thresholds, cards.doubts_by_card))
    except PhotoError:
        return []


def cards_in_grids(cards: Candidates) -> tuple[int, Numbers]:
    """Returns how many grids the cards form, and whether each card is in one."""
    windows = windows_of(cards)
    return len(windows), np.isin(np.arange(len(cards)), [card for window in windows for card in window.values()])


def without_clutter(cards: Candidates) -> Candidates:
    """Returns the cards less what lies beside their grids and is seldom a card, with disputed places in doubt."""
    pairs = _overlapping_pairs(cards)
    # Laying the cards out takes time, and clear faces that lie apart leave nothing to decide.
    if cards.is_unanimous.all() and not cards.is_face_down.any() and not len(pairs):
        return cards
    grids, in_grids = cards_in_grids(cards)
    if not grids:
        return cards
    is_kept = in_grids | cards.has_clear_index | cards.is_unanimous
    # Backs beside a half-played grid may belong to a second one. Any others are more likely the cloth's pattern.
    if grids == 2 or not cards.is_face_down[in_grids].any():
        is_kept &= in_grids | ~cards.is_face_down
    loose, placed = pairs.T
    disputes = pairs[is_kept[loose] & ~in_grids[loose] & in_grids[placed]]
    # Either of the two may belong in the place. With more than a few such, the cards were dealt to overlap.
    if len(np.unique(disputes[:, 0])) <= MAX_DISPUTES:
        cards = cards.doubted(disputes.ravel(), Doubt.COVERED)
    return cards.only(is_kept)


def _overlapping_pairs(cards: Candidates) -> Numbers:
    """Returns, shaped (pairs, 2), each two cards that lie on each other, in both orders."""
    if len(cards) < 2:
        return np.zeros((0, 2), int)
    centres = cards.corners.mean(1)
    distances = np.linalg.norm(centres[:, None] - centres, axis=2) + np.diag(np.full(len(cards), np.inf))
    near = np.argwhere(distances < card_width(cards.corners) * 1.5)
    return near[overlap(*cards.corners[near.T]) > cards.thresholds.rival_overlap]
