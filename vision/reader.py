"""The pipeline from a photo to a `Reading`."""

from collections.abc import Sequence

import numpy as np

from pokergrid.scoring.cards import Cell
from pokergrid.scoring.photo_faults import Doubt, PhotoFault
from pokergrid.vision.arrays import Pixels, Points
from pokergrid.vision.layout.polygons import card_width, rolled
from pokergrid.vision.naming.candidates import Candidates
from pokergrid.vision.naming.learning import ConfirmedCards, LearntDeck
from pokergrid.vision.naming.lettering import with_lettering
from pokergrid.vision.naming.verdicts import CELLS, combine_views
from pokergrid.vision.networks.classifiers import classify
from pokergrid.vision.networks.detector import detect_cards
from pokergrid.vision.networks.model import Model
from pokergrid.vision.photo.crops import Cropper
from pokergrid.vision.photo.quality import find_doubts, find_faults
from pokergrid.vision.reading import Reading, flipped
from pokergrid.vision.search.cards import examine_boxes, search_further
from pokergrid.vision.sizes import WORKING_SIDE, Photo


def read_photo(data: bytes) -> Reading:
    """Returns what is in the bytes of a JPEG, PNG, WebP, AVIF or HEIC. Raises `PhotoError` if they cannot be opened."""
    from pokergrid.vision.native import load_model

    return read_with_pixels(data, load_model())[0]


def read_with_pixels(data: bytes, model: Model, deck: LearntDeck | None = None) -> tuple[Reading, Photo]:
    """Returns the reading, and the decoded photo."""
    photo, cropper, boxes = open_and_detect(data, model)
    cards, cropper, is_mirrored = examine_boxes(model, cropper, boxes)
    cards = search_further(model, cropper, cards, boxes)
    return as_reading(cards.only(_reading_order(cards.corners)), cropper, photo, is_mirrored, deck), photo


def as_reading(
    cards: Candidates, cropper: Cropper, photo: Photo, is_mirrored: bool, deck: LearntDeck | None = None
) -> Reading:
    """Returns the cards in the photo's full size, with its faults and the reasons for doubt."""
    thresholds = cards.thresholds
    evidence, doubts = with_lettering(cards.evidence, cards.traits, thresholds), cards.doubts_by_card
    if deck:
        evidence, is_weak = deck.adjusted(evidence, cards.features)
        doubts = cards.doubted(is_weak, Doubt.UNFAMILIAR).doubts_by_card | doubts
    faults = find_faults(cropper, cards.corners, cards.is_face_down, photo.reduction, thresholds)
    if PhotoFault.BLURRED in faults or PhotoFault.SMALL in faults:
        doubts = dict.fromkeys(range(len(cards)), Doubt.SMALL if PhotoFault.SMALL in faults else Doubt.BLURRED) | doubts
    elif unclear := np.flatnonzero(evidence[..., :-1].min(1).max(1, initial=0) < thresholds.plain).tolist():
        reasons = zip(unclear, find_doubts(cropper, cards.corners[unclear], thresholds), strict=True)
        doubts = {card: reason for card, reason in reasons if reason} | doubts
    corners = (cards.corners + 0.5) * photo.reduction - 0.5
    if is_mirrored and len(cards):
        corners, faults = flipped(corners, photo.size[0]), (*faults, PhotoFault.MIRRORED)
    return Reading(photo.size, corners, evidence, faults, thresholds, doubts)


def open_and_detect(data: bytes, model: Model) -> tuple[Photo, Cropper, Points]:
    """Returns the photo, at a larger size if its cards are small, with its cropper and a box for each card."""
    backend, previewed = model.backend, list[Points]()
    if backend.open_with_preview:
        photo = backend.open_with_preview(
            data, WORKING_SIDE, lambda small: previewed.append(detect_cards(model, Cropper(small, backend)))
        )
    else:
        photo = backend.open_photo(data, WORKING_SIDE)
    cropper = Cropper(photo.pixels, backend)
    boxes = previewed[0] if previewed else detect_cards(model, cropper)
    width = card_width(boxes) * max(photo.pixels.shape) if len(boxes) else 0
    if photo.reduction > 1.5 and width < model.thresholds.small_for_classifiers:
        photo = backend.open_photo(data, WORKING_SIDE * 2)
        cropper = Cropper(photo.pixels, backend)
    return photo, cropper, boxes * max(photo.pixels.shape)


def learn_cards(model: Model, picture: Pixels, corners: Points, cells: Sequence[Cell]) -> ConfirmedCards:
    """Returns what a `LearntDeck` needs of cards whose names players have confirmed."""
    cropper = Cropper(picture, model.backend)
    ways_up = [classify(model, cropper, rolled(corners, quarters)) for quarters in (0, 2)]
    evidence, features, _ = (np.stack(pair, axis=1) for pair in zip(*ways_up, strict=True))
    names = np.array([CELLS.index(cell) for cell in cells], int)
    # A clear back that now has a name was turned over after the photo, so it shows nothing of that card.
    kept = (combine_views(evidence[:, 0], model.thresholds)[:, -1] < model.thresholds.sure) | (names == len(CELLS) - 1)
    return ConfirmedCards(names[kept], evidence[kept], features[kept])


def _reading_order(corners: Points) -> list[int]:
    """Returns the cards' indices row by row, as nearly as loose cards allow."""
    centres, order = corners.mean(1), []
    waiting = np.argsort(centres[:, 1]).tolist()
    while waiting:
        row = [card for card in waiting if centres[card, 1] <= corners[waiting[0], :, 1].max()]
        order += sorted(row, key=lambda card: centres[card, 0])
        waiting = waiting[len(row) :]
    return order
