"""The order in which cards are looked for, and how the results are put together."""

import numpy as np

from pokergrid.scoring.cards import JOKER
from pokergrid.vision.arrays import Points
from pokergrid.vision.layout.polygons import card_size, covered_share
from pokergrid.vision.naming.backs import find_backs, is_cloth, table_outlines, with_backs
from pokergrid.vision.naming.candidates import Candidates
from pokergrid.vision.naming.covered import is_on_no_card, is_worth_reading, merge_spotted
from pokergrid.vision.naming.hidden import doubt_covers, is_spare, with_hidden_cards
from pokergrid.vision.naming.verdicts import CELLS
from pokergrid.vision.networks.detector import Boxes
from pokergrid.vision.networks.model import Model
from pokergrid.vision.networks.spotter import Spots, spot_indices
from pokergrid.vision.photo.crops import Cropper
from pokergrid.vision.photo.quality import is_in_frame
from pokergrid.vision.reading import flipped
from pokergrid.vision.search.examine import (
    MAX_OUTLINES,
    examine,
    examine_as_outlined,
    examine_spots,
    retry_unclear,
    with_found,
)
from pokergrid.vision.search.grids import complete_game, search_gaps


def find_cards(model: Model, cropper: Cropper, found: Boxes) -> tuple[Candidates, Cropper, bool]:
    """Returns the cards, the picture that their corners are in, and whether that is the photo's mirror image."""
    boxes, faint = (each * max(cropper.picture.shape) for each in found)
    cards, cropper, is_mirrored = _examine_unmirrored(model, cropper, boxes)
    cards = retry_unclear(model, cropper, _with_backs(cropper, cards), model.thresholds.retry_presence).filtered()
    cards = _add_faint(model, cropper, cards, _mirrored(faint, cropper) if is_mirrored else faint)
    cards = search_gaps(model, cropper, cards)
    if not len(boxes):
        return cards, cropper, is_mirrored
    clear = cards.corners[cards.is_clear_face]
    spots = spot_indices(model, cropper, card_size(next(each for each in (clear, cards.corners, boxes) if len(each))))
    cards = _add_covered_cards(model, cropper, cards, spots).without_strays().without_guesses()
    cards = _doubt_jokers_and_backs(model, cropper, complete_game(model, cropper, cards))
    return _doubt_hidden_cards(model, cropper, cards, spots), cropper, is_mirrored


def _examine_quickly(model: Model, cropper: Cropper, boxes: Points) -> Candidates:
    """Returns a candidate for each box, squared up once, and again only if its views do not yet agree."""
    cards = examine(model, cropper, boxes, passes=1)
    is_plain = cards.is_unanimous & (cards.agreement > model.thresholds.plain)
    return cards.only(is_plain) + examine(model, cropper, cards.corners[~is_plain], passes=1)


def _examine_unmirrored(model: Model, cropper: Cropper, boxes: Points) -> tuple[Candidates, Cropper, bool]:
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


def _with_backs(cropper: Cropper, cards: Candidates) -> Candidates:
    return with_backs(cards, find_backs(cropper, cards))


def _doubt_jokers_and_backs(model: Model, cropper: Cropper, cards: Candidates) -> Candidates:
    """Returns the cards with jokers unsure unless wholly in view, and backs unless they look like the others."""
    if (is_back := find_backs(cropper, cards)).any():
        table = examine_as_outlined(model, cropper, table_outlines(cropper, cards))
        if is_cloth(cropper, cards.only(is_back), table, len(cards) >= model.thresholds.min_grid_cards):
            cards = cards.only(~is_back | (cards.outline_score > 0.5))
            is_back = np.zeros(len(cards), bool)
    is_joker = cards.evidence[:, 2].argmax(1) == CELLS.index(JOKER)
    is_supported = is_back | (is_joker & is_in_frame(cropper, cards.corners, cards.thresholds))
    return with_backs(cards, is_back).doubt_jokers_and_backs(is_supported)


def _add_faint(model: Model, cropper: Cropper, cards: Candidates, faint: Points) -> Candidates:
    """Returns the cards with any in the faint boxes between them that prove to be clear faces, or backs."""
    free = [box for box in faint if covered_share(box, cards.corners) < model.thresholds.max_covered_share]
    if not (free and len(cards)):
        return cards
    found = examine(model, cropper, np.array(free[:MAX_OUTLINES]))
    return with_found(cropper, cards, found, found.is_clear_face)


def _add_covered_cards(model: Model, cropper: Cropper, cards: Candidates, spots: Spots) -> Candidates:
    """Returns the cards with any that show only an index, or were badly outlined."""
    if not (is_wanted := is_worth_reading(spots.outlines[:, 0], cards)).any():
        return cards
    spotted = examine_spots(model, cropper, spots, is_wanted)
    is_new = is_on_no_card(spotted.corners, cards) & (spotted.outline_score > model.thresholds.sure_spot_score)
    whole = examine(model, cropper, spotted.corners[is_new])
    return merge_spotted((cards + whole.only(whole.is_clear_face)).filtered(), spotted.as_lone_indices())


def _doubt_hidden_cards(model: Model, cropper: Cropper, cards: Candidates, spots: Spots) -> Candidates:
    """Returns the cards with a doubt wherever the spotter saw the corner of a card that is none of them."""
    if not cards.are_enough_for_grid:
        return with_hidden_cards(cards, spots.hidden) if len(cards) else cards
    return doubt_covers(
        cards, spots.hidden, examine_spots(model, cropper, spots, is_spare(spots.outlines[:, 0], cards))
    )
