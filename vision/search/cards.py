"""The order in which cards are looked for, and how the results are put together."""

import numpy as np

from pokergrid.vision.arrays import Points
from pokergrid.vision.layout.polygons import both_ends, card_size
from pokergrid.vision.naming.backs import find_backs, is_cloth, table_outlines, with_backs
from pokergrid.vision.naming.candidates import Candidates
from pokergrid.vision.naming.covered import is_on_no_card, is_worth_reading, merge_spotted
from pokergrid.vision.naming.hidden import doubt_covers, trimmed_ends, with_hidden_cards
from pokergrid.vision.naming.loose_cards import without_clutter
from pokergrid.vision.networks.classifiers import classify_indices
from pokergrid.vision.networks.detector import detect_cards
from pokergrid.vision.networks.model import Model
from pokergrid.vision.networks.spotter import spot_indices
from pokergrid.vision.networks.under import look_under
from pokergrid.vision.photo.crops import Cropper
from pokergrid.vision.photo.quality import is_in_frame
from pokergrid.vision.reading import flipped
from pokergrid.vision.search.above import look_from_above
from pokergrid.vision.search.examine import (
    examine,
    examine_as_outlined,
    retry_unclear,
    with_boxes,
)
from pokergrid.vision.search.grids import complete_game, search_gaps

OTHER_SIZES = (832, 256)
"""At which the detector looks for distant cards and for close-ups, if it has found few that read."""


def search_further(model: Model, cropper: Cropper, cards: Candidates, boxes: Points) -> Candidates:
    """Returns all the cards in a picture, given those that `examine_boxes` made of the detector's boxes."""
    cards = with_backs(cards, find_backs(cropper, cards))
    # In a grid, the search of its gaps gives a badly outlined card its second try.
    if not cards.are_enough_for_grid:
        cards = retry_unclear(model, cropper, cards, model.thresholds.retry_presence)
    cards = cards.filtered()
    for side in OTHER_SIZES:
        if not cards.is_known.any():
            boxes = detect_cards(model, cropper, side) * max(cropper.picture.shape)
            cards = with_boxes(model, cropper, cards, boxes)
    hidden = np.zeros((0, 2))
    if not (cards.is_whole_deck and cards.lies_on_top.all()):
        cards = search_gaps(model, cropper, look_from_above(model, cropper, cards))
        if (len(boxes) or len(cards)) and not cards.is_plain_grid:
            cards, hidden = _add_covered_cards(model, cropper, cards, boxes)
        cards = complete_game(model, cropper, cards.without_strays().without_guesses())
    cards = without_clutter(_doubt_jokers_and_backs(model, cropper, cards))
    return doubt_hidden_cards(model, cropper, cards, hidden)


def _examine_quickly(model: Model, cropper: Cropper, boxes: Points) -> Candidates:
    """Returns a candidate for each box, squared up once, and again only if its views do not yet agree."""
    cards = examine(model, cropper, boxes, passes=1)
    is_plain = cards.is_unanimous & (cards.agreement > model.thresholds.plain)
    return cards.only(is_plain) + examine(model, cropper, cards.corners[~is_plain], passes=1)


def examine_boxes(model: Model, cropper: Cropper, boxes: Points) -> tuple[Candidates, Cropper, bool]:
    """Returns the candidates, their picture, and whether that was flipped to make the indices read the right way."""
    cards = _examine_quickly(model, cropper, boxes)
    if cards.mirror_score > model.thresholds.try_mirror:
        mirror = Cropper(np.ascontiguousarray(cropper.picture[:, ::-1]), model.backend)
        others = examine(model, mirror, _mirrored(boxes, mirror))
        # A deck with its indices on the right looks mirrored too, but is no easier to read when flipped.
        if others.mirror_score < cards.mirror_score / 2 and others.only(others.is_face_up).is_readable:
            return others, mirror, True
    return cards, cropper, False


def _mirrored(boxes: Points, cropper: Cropper) -> Points:
    return flipped(boxes, cropper.picture.shape[1])[:, [1, 0, 3, 2]]


def _doubt_jokers_and_backs(model: Model, cropper: Cropper, cards: Candidates) -> Candidates:
    """Returns the cards with jokers unsure unless wholly in view, and backs unless they look like the others."""
    is_back, is_on_cloth = find_backs(cropper, cards), False
    if len(backs := cards.only(is_back if is_back.any() else cards.is_face_down)):
        table = examine_as_outlined(model, cropper, table_outlines(cropper, cards))
        if is_on_cloth := is_cloth(cropper, backs, table, len(cards) >= model.thresholds.min_grid_cards):
            cards = cards.only(~is_back | (cards.outline_score > 0.5))
            is_back = np.zeros(len(cards), bool)
    is_whole = is_in_frame(cropper, cards.corners, cards.thresholds) & ~(is_on_cloth & cards.is_face_down)
    return with_backs(cards, is_back | cards.is_back_in_deck).doubt_jokers_and_backs(is_back, is_whole)


def _add_covered_cards(model: Model, cropper: Cropper, cards: Candidates, boxes: Points) -> tuple[Candidates, Points]:
    """Returns the cards with any that show only an index or were badly outlined, and where indices are hidden."""
    clear = cards.corners[cards.is_clear_face]
    spots = spot_indices(model, cropper, card_size(next(each for each in (clear, cards.corners, boxes) if len(each))))
    if not (is_wanted := is_worth_reading(spots.outlines[:, 0], cards)).any():
        return cards, spots.hidden
    outlines, scores = spots.outlines[is_wanted], spots.scores[is_wanted]
    spotted = Candidates.of(outlines[:, 0], classify_indices(model, cropper, outlines), scores, model.thresholds)
    is_new = is_on_no_card(spotted.corners, cards) & (scores > model.thresholds.sure_spot_score)
    whole = examine(model, cropper, spotted.corners[is_new])
    return merge_spotted((cards + whole.only(whole.is_clear_face)).filtered(), spotted.as_lone_indices()), spots.hidden


def doubt_hidden_cards(model: Model, cropper: Cropper, cards: Candidates, hidden: Points) -> Candidates:
    """Returns the cards with a doubt wherever the edge of a further one shows."""
    if not len(cards) or cards.is_whole_deck:
        return cards
    if cards.are_enough_for_grid:
        return doubt_covers(cards, look_under(model, cropper, trimmed_ends(cards))[0])
    return with_hidden_cards(cards, hidden, look_under(model, cropper, both_ends(cards.corners))[1])
