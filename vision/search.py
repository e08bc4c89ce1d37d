"""Turns the detector's boxes into cards, and looks again wherever one may have been missed."""

from dataclasses import replace

import numpy as np

from pokergrid.scoring.cards import JOKER
from pokergrid.vision.arrays import Numbers, Points
from pokergrid.vision.layout.lattice import gap_outlines
from pokergrid.vision.layout.polygons import card_size, covered_share, rolled
from pokergrid.vision.naming.backs import find_backs, is_cloth, table_outlines, with_backs
from pokergrid.vision.naming.candidates import Candidates
from pokergrid.vision.naming.covered import is_on_no_card, is_worth_reading, merge_spotted
from pokergrid.vision.naming.verdicts import CELLS
from pokergrid.vision.networks.classifiers import classify, classify_indices
from pokergrid.vision.networks.detector import Boxes, find_corners
from pokergrid.vision.networks.model import Model
from pokergrid.vision.networks.spotter import spot_indices
from pokergrid.vision.photo.crops import Cropper
from pokergrid.vision.photo.quality import is_in_frame
from pokergrid.vision.reading import flipped

# These bound the time that one photo can take.
MAX_RETRIES = 12
MAX_SEARCHES = 3
MAX_GAPS = 24
EDGES_UNKNOWN = 0.5
"""The probability of a card for an outline that was not squared up: neither for nor against."""


def find_cards(model: Model, cropper: Cropper, found: Boxes) -> tuple[Candidates, Cropper, bool]:
    """Returns the cards, the picture that their corners are in, and whether that is the photo's mirror image."""
    boxes, faint = (each * max(cropper.picture.shape) for each in found)
    cards, cropper, is_mirrored = _examine_unmirrored(model, cropper, boxes)
    cards = _retry_unclear(model, cropper, _with_backs(cropper, cards), model.thresholds.retry_presence).filtered()
    cards = _add_faint(model, cropper, cards, _mirrored(faint, cropper) if is_mirrored else faint)
    cards = _search_gaps(model, cropper, cards)
    if len(boxes) and not cards.is_plain_grid:
        cards = _add_covered_cards(model, cropper, cards, boxes)
    return _doubt_jokers_and_backs(model, cropper, cards.without_strays().without_guesses()), cropper, is_mirrored


def _examine(model: Model, cropper: Cropper, boxes: Points, passes: int = 2) -> Candidates:
    """Returns a candidate for each box, with its corners found and its three views classified."""
    corners, is_card = find_corners(model, cropper, boxes, passes)
    return Candidates(corners, *classify(model, cropper, corners), is_card, model.thresholds)


def _examine_as_outlined(model: Model, cropper: Cropper, outlines: Points) -> Candidates:
    return Candidates(
        outlines, *classify(model, cropper, outlines), np.full(len(outlines), EDGES_UNKNOWN), model.thresholds
    )


def _examine_quickly(model: Model, cropper: Cropper, boxes: Points) -> Candidates:
    """Returns a candidate for each box, squared up once, and again only if its views do not yet agree."""
    cards = _examine(model, cropper, boxes, passes=1)
    is_plain = cards.is_unanimous & (cards.agreement > model.thresholds.plain)
    return cards.only(is_plain) + _examine(model, cropper, cards.corners[~is_plain], passes=1)


def _examine_unmirrored(model: Model, cropper: Cropper, boxes: Points) -> tuple[Candidates, Cropper, bool]:
    """Returns the candidates, their picture, and whether that was flipped to make the indices read the right way."""
    cards = _examine_quickly(model, cropper, boxes)
    if cards.mirror_score > model.thresholds.try_mirror:
        mirror = Cropper(np.ascontiguousarray(cropper.picture[:, ::-1]), model.backend)
        others = _examine(model, mirror, _mirrored(boxes, mirror))
        # A deck with its indices on the right looks mirrored too, but is no easier to read when flipped.
        if others.mirror_score < cards.mirror_score / 2 and others.only(others.is_face_up).is_readable:
            return others, mirror, True
    return cards, cropper, False


def _mirrored(boxes: Points, cropper: Cropper) -> Points:
    return flipped(boxes, cropper.picture.shape[1])[:, [1, 0, 3, 2]]


def _with_backs(cropper: Cropper, cards: Candidates) -> Candidates:
    return with_backs(cards, find_backs(cropper, cards))


def _doubt_jokers_and_backs(model: Model, cropper: Cropper, cards: Candidates) -> Candidates:
    """Returns the cards with jokers unsure unless wholly in view, and backs unless they look like the others."""
    if (is_back := find_backs(cropper, cards)).any():
        table = _examine_as_outlined(model, cropper, table_outlines(cropper, cards))
        if is_cloth(cropper, cards.only(is_back), table, len(cards) >= model.thresholds.min_grid_cards):
            cards = cards.only(~is_back | (cards.is_card > 0.5))
            is_back = np.zeros(len(cards), bool)
    is_joker = cards.evidence[:, 2].argmax(1) == CELLS.index(JOKER)
    is_supported = is_back | (is_joker & is_in_frame(cropper, cards.corners, cards.thresholds))
    return with_backs(cards, is_back).doubt_jokers_and_backs(is_supported)


def _retry_unclear(model: Model, cropper: Cropper, cards: Candidates, min_presence: float) -> Candidates:
    """Returns the cards, each unclear one replaced by the best of three tries, as the usual cause is a bad outline."""
    unclear = np.flatnonzero(~cards.is_clear & (cards.presence >= min_presence))[:MAX_RETRIES]
    if not len(unclear):
        return cards
    outlines = cards.corners[unclear]
    wider = outlines + (outlines - outlines.mean(1, keepdims=True)) * 0.12
    pool = cards + _examine(model, cropper, np.concatenate([outlines, rolled(wider, 1)]))
    tries = np.stack([unclear, *np.split(np.arange(len(cards), len(pool)), 2)])
    chosen = np.arange(len(cards))
    chosen[unclear] = tries[pool.agreement[tries].argmax(0), np.arange(len(unclear))]
    return pool.only(chosen)


def _add_faint(model: Model, cropper: Cropper, cards: Candidates, faint: Points) -> Candidates:
    """Returns the cards with any in the faint boxes between them that prove to be clear faces, or backs."""
    free = [box for box in faint if covered_share(box, cards.corners) < model.thresholds.max_covered_share]
    if not (free and len(cards)):
        return cards
    found = _examine(model, cropper, np.array(free[:MAX_GAPS]))
    return _with_found(cropper, cards, found, found.is_clear_face)


def _with_found(cropper: Cropper, cards: Candidates, found: Candidates, is_likely: Numbers) -> Candidates:
    """Returns the cards with those of a further search that are likely, or look like backs that are already known."""
    # A search also turns up bare table. Capped here, what it finds has no vote on what a back is, and is never
    # kept for its edges alone.
    found = replace(found, is_card=found.is_card * cards.thresholds.back_edges)
    is_back = find_backs(cropper, cards + found)[len(cards) :]
    return (cards + with_backs(found, is_back).only(is_back | is_likely)).filtered()


def _search_gaps(model: Model, cropper: Cropper, cards: Candidates) -> Candidates:
    """Returns the cards with any that the detector missed in the gaps of their rows and columns."""
    for _ in range(MAX_SEARCHES):
        if not len(gaps := gap_outlines(cards.corners, model.thresholds)[:MAX_GAPS]):
            break
        found = _retry_unclear(model, cropper, _examine(model, cropper, gaps), min_presence=0)
        # Squaring up fails where a card has no edge to see, so the gap's own outline is tried too.
        found += _examine_as_outlined(model, cropper, gaps)
        is_likely = (found.agreement > model.thresholds.gap_agreement) & (found.is_card > 0.5)
        is_new = found.has_clear_index & ~np.isin(found.likeliest, cards.likeliest)
        before, cards = len(cards), _with_found(cropper, cards, found, is_likely | is_new | found.is_clear_face)
        if len(cards) <= before:
            break
    return cards


def _add_covered_cards(model: Model, cropper: Cropper, cards: Candidates, boxes: Points) -> Candidates:
    """Returns the cards with any that show only an index, or were badly outlined."""
    clear = cards.corners[cards.is_clear_face]
    outlines, scores = spot_indices(
        model, cropper, card_size(next(each for each in (clear, cards.corners, boxes) if len(each)))
    )
    if not (is_wanted := is_worth_reading(outlines[:, 0], cards)).any():
        return cards
    outlines, scores = outlines[is_wanted], scores[is_wanted]
    spotted = Candidates(outlines[:, 0], *classify_indices(model, cropper, outlines), scores, model.thresholds)
    is_new = is_on_no_card(spotted.corners, cards) & (scores > model.thresholds.sure_spot_score)
    whole = _examine(model, cropper, spotted.corners[is_new])
    return merge_spotted((cards + whole.only(whole.is_clear_face)).filtered(), spotted.as_lone_indices())
