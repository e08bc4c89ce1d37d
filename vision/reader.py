"""The way from a photo to a `Reading`: find the cards, square them up, and look at each three times."""

from dataclasses import dataclass

import numpy as np

from pokergrid.vision.arrays import Numbers, Pixels, Points
from pokergrid.vision.crops import FACE, INDEX, Cutter, turned
from pokergrid.vision.decode import WORKING_SIDE, Photo, open_photo
from pokergrid.vision.detect import DETECTOR_SIDE, distinct, find_boxes, square_up
from pokergrid.vision.lattice import expected_outlines
from pokergrid.vision.quality import advice_for, card_width
from pokergrid.vision.reading import NAMES, WITNESSES, Reading
from pokergrid.vision.runtime import Network, Networks, load_networks

SMALL_FOR_DETECTOR = 20
SMALL_FOR_READERS = 80
"""Card widths in pixels, below which a closer look pays."""

SAME_CARD_OVERLAP = 0.72
LEAST_PRESENCE = 0.5
LEAST_PRESENCE_UNDETECTED = 0.9


@dataclass(frozen=True)
class _Sightings:
    corners: Points
    evidence: Numbers
    presence: Numbers

    def __add__(self, other: "_Sightings") -> "_Sightings":
        return _Sightings(*map(np.concatenate, zip(vars(self).values(), vars(other).values(), strict=True)))

    def only(self, cards: Numbers | list[int]) -> "_Sightings":
        return _Sightings(self.corners[cards], self.evidence[cards], self.presence[cards])

    def without_repeats(self) -> "_Sightings":
        ranked = self.only(np.argsort(-self.presence))
        return ranked.only(distinct(ranked.corners, SAME_CARD_OVERLAP))


def read_photo(data: bytes) -> Reading:
    """Reads the bytes of a JPEG, PNG, WebP or HEIC. Raises `PhotoError` if they cannot be opened."""
    return look_at(data)[0]


def look_at(data: bytes, networks: Networks | None = None) -> tuple[Reading, Photo]:
    photo = open_photo(data)
    networks = networks or load_networks()
    cutter = Cutter(photo.pixels)
    boxes = _find(networks.detector, cutter, photo.pixels)
    if len(boxes) and photo.reduction > 1.5 and card_width(boxes) < SMALL_FOR_READERS:
        closer = open_photo(data, WORKING_SIDE * 2)
        boxes = boxes * photo.reduction / closer.reduction
        photo, cutter = closer, Cutter(closer.pixels)
    seen = _examine(networks, cutter, boxes, LEAST_PRESENCE)
    if len(expected := expected_outlines(seen.corners)):
        seen = (seen + _examine(networks, cutter, expected, LEAST_PRESENCE_UNDETECTED)).without_repeats()
    seen = seen.only(_reading_order(seen.corners))
    corners = (seen.corners + 0.5) * photo.reduction - 0.5
    return Reading(photo.size, corners, seen.evidence, advice_for(cutter, seen.corners, photo)), photo


def _find(detector: Network, cutter: Cutter, picture: Pixels) -> Points:
    def boxes_at(long_side: int) -> Points:
        small = cutter.at_least(long_side)
        return find_boxes(detector, small, long_side)[0] * max(picture.shape) / max(small.shape)

    boxes = boxes_at(DETECTOR_SIDE)
    width = card_width(boxes) * DETECTOR_SIDE / max(picture.shape) if len(boxes) else 0
    if width < SMALL_FOR_DETECTOR:
        return boxes_at(640 if width > SMALL_FOR_DETECTOR * 0.7 else 832)
    return boxes


def _examine(networks: Networks, cutter: Cutter, boxes: Points, least_presence: float) -> _Sightings:
    corners, is_card = square_up(networks.square, cutter, boxes)
    if not len(corners):
        return _Sightings(corners, np.zeros((0, WITNESSES, len(NAMES))), is_card)
    indices = _name(networks.index, cutter.cut_all(np.concatenate([corners, turned(corners, 2)]), INDEX))
    evidence = np.stack([*np.split(indices, 2), _name(networks.face, cutter.cut_all(corners, FACE))], axis=1)
    # One clear index is enough for a card that lies half under another.
    sees_card = 1 - evidence[..., -1]
    presence = (is_card + sees_card[:, :2].max(1) + sees_card.mean(1)) / 3
    return _Sightings(corners, evidence, presence).only(presence > least_presence).without_repeats()


def _name(network: Network, crops: Pixels) -> Numbers:
    logits = network(crops)[:, [network.classes.index(name) for name in NAMES]]
    odds = np.exp(logits - logits.max(1, keepdims=True))
    return odds / odds.sum(1, keepdims=True)


def _reading_order(corners: Points) -> list[int]:
    """Row by row, as near as loose cards allow."""
    centres, order = corners.mean(1), []
    waiting = np.argsort(centres[:, 1]).tolist()
    while waiting:
        row = [card for card in waiting if centres[card, 1] <= corners[waiting[0], :, 1].max()]
        order += sorted(row, key=lambda card: centres[card, 0])
        waiting = waiting[len(row) :]
    return order
