"""The way from a photo to a `Reading`: find the cards, square them up, and look at each three times."""

import numpy as np

from pokergrid.vision.arrays import Pixels, Points
from pokergrid.vision.covered import is_unexplained, joined
from pokergrid.vision.crops import Cutter, turned
from pokergrid.vision.decode import WORKING_SIDE, Photo, open_photo
from pokergrid.vision.detect import DETECTOR_SIDE, SAME_BOX_OVERLAP, distinct, find_boxes, square_up
from pokergrid.vision.lattice import expected_outlines
from pokergrid.vision.learning import LearntDeck
from pokergrid.vision.quality import advice_for, card_width, humbled
from pokergrid.vision.reading import Reading
from pokergrid.vision.runtime import Network, Networks, load_networks
from pokergrid.vision.sightings import Sightings
from pokergrid.vision.spotting import card_size, spot_indices
from pokergrid.vision.witnesses import testimony

SMALL_FOR_DETECTOR = 20
SMALL_FOR_READERS = 80
"""Card widths in pixels, below which a closer look pays."""

FEW_CARDS = 15
MOST_RETRIES = 12
WORTH_A_RETRY = 0.3
MOST_SEARCHES = 3
MOST_GAPS = 24
LEAST_AGREEMENT_UNDETECTED = 0.55


def read_photo(data: bytes) -> Reading:
    """Reads the bytes of a JPEG, PNG, WebP or HEIC. Raises `PhotoError` if they cannot be opened."""
    return look_at(data)[0]


def look_at(data: bytes, networks: Networks | None = None, deck: LearntDeck | None = None) -> tuple[Reading, Photo]:
    photo = open_photo(data)
    networks = networks or load_networks()
    cutter = Cutter(photo.pixels)
    boxes = _find(networks.detector, cutter, photo.pixels)
    if len(boxes) and photo.reduction > 1.5 and card_width(boxes) < SMALL_FOR_READERS:
        closer = open_photo(data, WORKING_SIDE * 2)
        boxes = boxes * photo.reduction / closer.reduction
        photo, cutter = closer, Cutter(closer.pixels)
    seen = _with_retries(networks, cutter, _examine(networks, cutter, boxes)).sifted()
    seen = _with_gaps_searched(networks, cutter, seen)
    if len(boxes) and not seen.is_plain_grid:
        seen = _with_indices_spotted(networks, cutter, seen, card_size(seen.corners if len(seen) else boxes))
    seen = seen.only(_reading_order(seen.corners)).with_oddities_doubted()
    corners = (seen.corners + 0.5) * photo.reduction - 0.5
    evidence = deck.revised(seen.evidence, seen.looks) if deck else seen.evidence
    advice = advice_for(cutter, seen.corners, photo)
    return Reading(photo.size, corners, humbled(evidence, advice), advice), photo


def _find(detector: Network, cutter: Cutter, picture: Pixels) -> Points:
    """A grid that fills the frame needs one look. Distant cards get a closer one, and close-ups a more distant one."""

    def boxes_at(long_side: int) -> Points:
        small = cutter.at_least(long_side)
        return find_boxes(detector, small, long_side)[0] * max(picture.shape) / max(small.shape)

    boxes = boxes_at(DETECTOR_SIDE)
    width = card_width(boxes) * DETECTOR_SIDE / max(picture.shape) if len(boxes) else 0
    if width < SMALL_FOR_DETECTOR:
        boxes = np.concatenate([boxes_at(640 if width > SMALL_FOR_DETECTOR * 0.7 else 832), boxes])
    elif len(boxes) >= FEW_CARDS:
        return boxes
    if len(boxes) < FEW_CARDS:
        boxes = np.concatenate([boxes, boxes_at(256)])
    return boxes[distinct(boxes, SAME_BOX_OVERLAP)]


def _examine(networks: Networks, cutter: Cutter, boxes: Points) -> Sightings:
    corners, is_card = square_up(networks.square, cutter, boxes)
    return Sightings(corners, *testimony(networks, cutter, corners), is_card)


def _with_retries(
    networks: Networks, cutter: Cutter, seen: Sightings, least_presence: float = WORTH_A_RETRY
) -> Sightings:
    """An unclear card is usually a badly placed outline, so it is squared up again from two other starts."""
    unclear = np.flatnonzero(~seen.is_clear & (seen.presence >= least_presence))[:MOST_RETRIES]
    if not len(unclear):
        return seen
    outlines = seen.corners[unclear]
    wider = outlines + (outlines - outlines.mean(1, keepdims=True)) * 0.12
    pool = seen + _examine(networks, cutter, np.concatenate([outlines, turned(wider, 1)]))
    tries = np.stack([unclear, *np.split(np.arange(len(seen), len(pool)), 2)])
    chosen = np.arange(len(seen))
    chosen[unclear] = tries[pool.agreement[tries].argmax(0), np.arange(len(unclear))]
    return pool.only(chosen)


def _with_gaps_searched(networks: Networks, cutter: Cutter, seen: Sightings) -> Sightings:
    """Each card that is found shows better where its neighbours should be."""
    for _ in range(MOST_SEARCHES):
        if not len(expected := expected_outlines(seen.corners)[:MOST_GAPS]):
            break
        found = _with_retries(networks, cutter, _examine(networks, cutter, expected), least_presence=0)
        is_likely = (found.agreement > LEAST_AGREEMENT_UNDETECTED) & (found.is_card > 0.5)
        before, seen = len(seen), (seen + found.only(is_likely | found.is_clear_face)).sifted()
        if len(seen) <= before:
            break
    return seen


def _with_indices_spotted(networks: Networks, cutter: Cutter, seen: Sightings, size: float) -> Sightings:
    """An index that no clear card accounts for belongs to a covered card, or to one that was badly outlined."""
    outlines, scores = spot_indices(networks.spotter, cutter, size)
    is_new = is_unexplained(outlines, seen)
    if not is_new.any():
        return seen
    outlines = outlines[is_new]
    spotted = Sightings(outlines, *testimony(networks, cutter, outlines), scores[is_new]).by_first_index()
    squared = _examine(networks, cutter, outlines)
    return joined((seen + squared.only(squared.is_clear_face)).sifted(), spotted)


def _reading_order(corners: Points) -> list[int]:
    """Row by row, as near as loose cards allow."""
    centres, order = corners.mean(1), []
    waiting = np.argsort(centres[:, 1]).tolist()
    while waiting:
        row = [card for card in waiting if centres[card, 1] <= corners[waiting[0], :, 1].max()]
        order += sorted(row, key=lambda card: centres[card, 0])
        waiting = waiting[len(row) :]
    return order
