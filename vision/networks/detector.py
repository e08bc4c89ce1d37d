"""Finds cards: oriented boxes from the YOLO, then true corners from the squaring network."""

import numpy as np

from pokergrid.vision.arrays import Numbers, Pixels, Points, sigmoid
from pokergrid.vision.backend import Backend
from pokergrid.vision.layout.polygons import UNIT_SQUARE, box_corners, distinct, from_card, rolled
from pokergrid.vision.networks.model import Model
from pokergrid.vision.photo.crops import GREY, SURROUNDINGS, Cropper
from pokergrid.vision.sizes import stretch

DETECTOR_SIDE = 416
STRIDE = 32
MAX_BOXES = 120


def detect_cards(model: Model, cropper: Cropper, long_side: int = DETECTOR_SIDE) -> Points:
    """Returns a box for each card, in shares of the picture's long side."""
    picture = cropper.at_least(long_side := round(long_side * stretch(cropper.picture.shape[:2])))
    return find_boxes(model, picture, long_side)[0] / max(picture.shape)


def detector_input(backend: Backend, picture: Pixels, long_side: int) -> tuple[Numbers, float]:
    """Returns the picture as Ultralytics feeds it to a network, and the factor by which it was shrunk."""
    shrink = max(picture.shape[:2]) / long_side
    width, height = (max(1, round(side / shrink)) for side in picture.shape[1::-1])
    batch = np.full((1, 3, height + -height % STRIDE, width + -width % STRIDE), GREY, np.float32)
    batch[0, :, :height, :width] = backend.resize(picture, (width, height), shrink > 1.5).transpose(2, 0, 1)
    return batch * np.float32(1 / 255), shrink


def find_boxes(model: Model, picture: Pixels, long_side: int = DETECTOR_SIDE) -> tuple[Points, Numbers]:
    """Returns one pass's boxes, shaped (n, 4, 2), and their scores, the highest first."""
    batch, shrink = detector_input(model.backend, picture, long_side)
    found = model.detector.outputs(batch)[0][0].T
    found = found[found[:, 4] > model.thresholds.min_box_score]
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
