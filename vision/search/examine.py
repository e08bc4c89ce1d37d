"""Runs the small networks on outlines that may hold cards."""

from dataclasses import replace

import numpy as np

from pokergrid.vision.arrays import Numbers, Points
from pokergrid.vision.layout.polygons import covered_share, rolled
from pokergrid.vision.naming.backs import find_backs, with_backs
from pokergrid.vision.naming.candidates import Candidates
from pokergrid.vision.networks.classifiers import classify
from pokergrid.vision.networks.detector import find_corners
from pokergrid.vision.networks.model import Model
from pokergrid.vision.photo.crops import Cropper

# These bound the time that one photo can take.
MAX_RETRIES = 12
MAX_OUTLINES = 24
EDGES_UNKNOWN = 0.5
"""The score of an outline that was not squared up. It counts neither as showing a card's edges nor as lacking them."""


def examine(model: Model, cropper: Cropper, boxes: Points, passes: int = 2) -> Candidates:
    """Returns a candidate for each box, with its corners found and its three views classified."""
    corners, scores = find_corners(model, cropper, boxes, passes)
    return Candidates.of(corners, classify(model, cropper, corners), scores, model.thresholds)


def examine_as_outlined(model: Model, cropper: Cropper, outlines: Points) -> Candidates:
    """Returns a candidate for each outline as it is, without squaring it up."""
    scores = np.full(len(outlines), EDGES_UNKNOWN)
    return Candidates.of(outlines, classify(model, cropper, outlines), scores, model.thresholds)


def retry_unclear(model: Model, cropper: Cropper, cards: Candidates, min_presence: float) -> Candidates:
    """Returns the cards, each unclear one replaced by the best of three tries, as the usual cause is a bad outline."""
    unclear = np.flatnonzero(~cards.is_clear & (cards.presence >= min_presence))[:MAX_RETRIES]
    if not len(unclear):
        return cards
    outlines = cards.corners[unclear]
    wider = outlines + (outlines - outlines.mean(1, keepdims=True)) * 0.12
    pool = cards + examine(model, cropper, np.concatenate([outlines, rolled(wider, 1)]))
    tries = np.stack([unclear, *np.split(np.arange(len(cards), len(pool)), 2)])
    chosen = np.arange(len(cards))
    chosen[unclear] = tries[pool.agreement[tries].argmax(0), np.arange(len(unclear))]
    return pool.only(chosen)


def with_boxes(model: Model, cropper: Cropper, cards: Candidates, boxes: Points) -> Candidates:
    """Returns the cards with any others that these boxes hold."""
    clear = cards.corners[cards.is_clear]
    is_new = [covered_share(box, clear) < model.thresholds.max_covered_share for box in boxes]
    if not any(is_new):
        return cards
    found = retry_unclear(model, cropper, examine(model, cropper, boxes[is_new]), model.thresholds.retry_presence)
    is_new_table = cards.is_known.sum() < model.thresholds.search_gaps_from
    return with_found(cropper, cards, found, found.is_clear_face | (found.lies_on_top & is_new_table), is_new_table)


def with_found(
    cropper: Cropper, cards: Candidates, found: Candidates, is_likely: Numbers, is_trusted: bool = False
) -> Candidates:
    """Returns the cards with those of a further search that are likely, or look like backs that are already known."""
    # A search also turns up bare table. Capped here, what it finds has no vote on what a back is, and is never
    # kept for its edges alone.
    found = found if is_trusted else replace(found, outline_score=found.outline_score * cards.thresholds.back_edges)
    is_back = find_backs(cropper, cards + found)[len(cards) :]
    return (cards + with_backs(found, is_back).only(is_back | is_likely)).filtered()
