"""Finds cards: oriented boxes from the YOLO, then true corners from the squaring network."""

from typing import NamedTuple

import numpy as np

from pokergrid.vision.arrays import Numbers, Pixels, Points, sigmoid
from pokergrid.vision.backend import Backend
from pokergrid.vision.layout.polygons import UNIT_SQUARE, box_corners, card_width, distinct, from_card, rolled
from pokergrid.vision.networks.model import Model
from pokergrid.vision.photo.crops import GREY, SURROUNDINGS, Cropper
from pokergrid.vision.sizes import stretch

DETECTOR_SIDE = 416
STRIDE = 32
MAX_BOXES = 120


class Boxes(NamedTuple):
    likely: Points
    faint: Points
    """Those with too low a score to be tried like the others."""


def preview_boxes(model: Model, preview: Pixels) -> Boxes:
    """Returns the first pass's boxes from a small copy of a photo, in shares of its long side."""
    return _one_pass(model, preview, round(DETECTOR_SIDE * stretch(preview.shape[:2])))


def _one_pass(model: Model, picture: Pixels, long_side: int) -> Boxes:
    boxes, scores = find_boxes(model, picture, long_side, model.thresholds.faint_box_score)
    is_likely = scores > model.thresholds.min_box_score
    return Boxes(boxes[is_likely] / max(picture.shape), boxes[~is_likely] / max(picture.shape))


def detect_cards(model: Model, cropper: Cropper, previewed: Boxes | None = None) -> Boxes:
    """Returns a box for each card, in shares of the picture's long side.

    Distant cards get a second pass at a larger size, and close-ups at a smaller.
    """
    thresholds, longer = model.thresholds, stretch(cropper.picture.shape[:2])

    def boxes_at(long_side: int) -> Boxes:
        return _one_pass(model, cropper.at_least(round(long_side * longer)), round(long_side * longer))

    boxes, faint = previewed or boxes_at(DETECTOR_SIDE)
    width = card_width(boxes) * DETECTOR_SIDE * longer if len(boxes) else 0
    if width < thresholds.small_for_detector:
        boxes = np.concatenate([boxes_at(640 if width > thresholds.small_for_detector * 0.7 else 832).likely, boxes])
    elif len(boxes) >= thresholds.few_cards:
        return Boxes(boxes, faint)
    if len(boxes) < thresholds.few_cards:
        boxes = np.concatenate([boxes, boxes_at(256).likely])
    return Boxes(boxes[distinct(boxes * max(cropper.picture.shape), thresholds.same_box_overlap)], faint)


def detector_input(backend: Backend, picture: Pixels, long_side: int) -> tuple[Numbers, float]:
    """Returns the picture as Ultralytics feeds it to a network, and the factor by which it was shrunk."""
    shrink = max(picture.shape[:2]) / long_side
    width, height = (max(1, round(side / shrink)) for side in picture.shape[1::-1])
    batch = np.full((1, 3, height + -height % STRIDE, width + -width % STRIDE), GREY, np.float32)
    batch[0, :, :height, :width] = backend.resize(picture, (width, height), shrink > 1.5).transpose(2, 0, 1)
    return batch * np.float32(1 / 255), shrink


def find_boxes(
    model: Model, picture: Pixels, long_side: int = DETECTOR_SIDE, min_score: float | None = None
) -> tuple[Points, Numbers]:
    """Returns one pass's boxes, shaped (n, 4, 2), and their scores, the highest first."""
    batch, shrink = detector_input(model.backend, picture, long_side)
    found = model.detector.outputs(batch)[0][0].T
    found = found[found[:, 4] > (min_score or model.thresholds.min_box_score)]
    x, y, width, height, scores, radians = found[np.argsort(-found[:, 4])][: MAX_BOXES * 12].T
    boxes = box_corners(x, y, width, height, radians) * shrink
    kept = distinct(boxes, model.thresholds.same_box_overlap)[:MAX_BOXES]
    return boxes[kept], scores[kept]


def find_corners(model: Model, cropper: Cropper, boxes: Points, passes: int = 2) -> tuple[Points, Numbers]:
    """Returns the corners of the card in each box, and the probability that it is a card. Later passes refine."""
    is_card = np.zeros(len(boxes))
    for _ in range(passes if len(boxes) else 0):
        answers = model.square.outputs(cropper.crop_all(boxes, SURROUNDINGS))[0]
        boxes = from_card(boxes, UNIT_SQUARE + answers[:, :8].reshape(-1, 4, 2).clip(-0.3, 0.3))
        boxes = np.where(answers[:, 8, None, None] > 0, rolled(boxes, 1), boxes)
        is_card = sigmoid(answers[:, 9])
    return boxes, is_card
