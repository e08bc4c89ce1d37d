"""Finds cards: loose boxes from the YOLO, then true corners from the squaring network."""

import cv2
import numpy as np
from numpy.typing import ArrayLike

from pokergrid.vision.arrays import Numbers, Pixels, Points
from pokergrid.vision.crops import SURROUNDINGS, UNIT_SQUARE, Cutter, box_corners, from_card, turned
from pokergrid.vision.runtime import Network

DETECTOR_SIDE = 416
STRIDE = 32
LEAST_SCORE = 0.2
SAME_BOX_OVERLAP = 0.68
MOST_BOXES = 120


def detector_input(picture: Pixels, long_side: int) -> tuple[Numbers, float]:
    """The picture as Ultralytics feeds it to a network, and how much it was shrunk."""
    shrink = max(picture.shape[:2]) / long_side
    width, height = (max(1, round(side / shrink)) for side in picture.shape[1::-1])
    small = cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA if shrink > 1.5 else cv2.INTER_LINEAR)
    padded = cv2.copyMakeBorder(small, 0, -height % STRIDE, 0, -width % STRIDE, cv2.BORDER_CONSTANT, value=(114,) * 3)
    return cv2.dnn.blobFromImage(padded, 1 / 255), shrink


def find_boxes(detector: Network, picture: Pixels, long_side: int = DETECTOR_SIDE) -> tuple[Points, Numbers]:
    """Boxes shaped (n, 4, 2) and their scores, the surest first."""
    batch, shrink = detector_input(picture, long_side)
    found = detector(batch)[0].T
    found = found[found[:, 4] > LEAST_SCORE]
    found = found[np.argsort(-found[:, 4])][: MOST_BOXES * 12]
    x, y, width, height, scores, radians = found.T
    boxes = box_corners(x, y, width, height, radians) * shrink
    kept = distinct(boxes, SAME_BOX_OVERLAP)[:MOST_BOXES]
    return boxes[kept], scores[kept]


def shared_area(first: Points, second: Points) -> float:
    return cv2.intersectConvexConvex(np.asarray(first, np.float32), np.asarray(second, np.float32))[0]


def share_under(outline: Points, others: Points) -> float:
    """What the others overlap, added up, over the outline's own area."""
    return sum(shared_area(outline, other) for other in others) / (cv2.contourArea(outline.astype(np.float32)) + 1)


def overlap(first: Points, second: Points) -> float:
    """Shared area over joint area."""
    first, second = np.asarray(first, np.float32), np.asarray(second, np.float32)
    shared = shared_area(first, second)
    return shared / max(1e-6, cv2.contourArea(first) + cv2.contourArea(second) - shared)


def distinct(outlines: Points, most_overlap: float) -> list[int]:
    """Which outlines are not repeats of an earlier one."""
    outlines = np.ascontiguousarray(outlines, np.float32)
    centres, is_open, kept = outlines.mean(1), np.ones(len(outlines), bool), []
    for index, outline in enumerate(outlines):
        if not is_open[index]:
            continue
        kept.append(index)
        is_open[index] = False
        near = np.linalg.norm(centres - centres[index], axis=1) < np.linalg.norm(outline[2] - outline[0]) / 2
        for other in np.flatnonzero(near & is_open):
            is_open[other] = overlap(outline, outlines[other]) <= most_overlap
    return kept


def square_up(network: Network, cutter: Cutter, boxes: Points, passes: int = 2) -> tuple[Points, Numbers]:
    """Each box's card as four corners, and the probability that there is a card. Later passes refine the first."""
    is_card = np.zeros(len(boxes))
    for _ in range(passes if len(boxes) else 0):
        answers = network(cutter.cut_all(boxes, SURROUNDINGS))
        offsets = answers[:, :8].reshape(-1, 4, 2).clip(-0.3, 0.3)
        boxes = np.array(
            [
                turned(from_card(box, UNIT_SQUARE + offset), int(sideways > 0))
                for box, offset, sideways in zip(boxes, offsets, answers[:, 8], strict=True)
            ]
        )
        is_card = _sigmoid(answers[:, 9])
    return boxes, is_card


def _sigmoid(logits: ArrayLike) -> Numbers:
    return (1 + np.tanh(np.asarray(logits) / 2)) / 2
