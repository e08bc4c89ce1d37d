"""OpenCV is the reference."""

import cv2
import numpy as np
import pytest

from pokergrid.vision.layout import polygons


def test_areas_overlaps_and_homographies_agree_with_opencv():
    rng = np.random.default_rng(0)
    for number in range(300):
        boxes = polygons.box_corners(*rng.uniform((0, 0, 40, 40, 0), (90, 90, 90, 90, 7), (2, 5)).T)
        first, second = (boxes + rng.normal(0, 2, boxes.shape)).astype(np.float32)
        second = second[::-1].copy() if number % 3 == 0 else second
        assert polygons.shared_area(first, second) == pytest.approx(
            cv2.intersectConvexConvex(first, second)[0], abs=0.1
        )
        assert polygons.overlap(first, first) == pytest.approx(1, abs=1e-4)
        expected = cv2.getPerspectiveTransform(polygons.UNIT_SQUARE, first)
        assert polygons.card_homography(first) == pytest.approx(expected, rel=1e-4, abs=1e-4)
        inside = [cv2.pointPolygonTest(first, point, False) >= 0 for point in second.tolist()]
        assert polygons.contains(first[None], second)[:, 0].tolist() == inside


@pytest.mark.parametrize(("shift", "shared"), [((10, 0), 0), ((-10, 0), 0), ((5, 0), 50), ((0, -5), 50), ((0, 0), 100)])
def test_outlines_with_an_edge_in_common(shift, shared):
    square = polygons.UNIT_SQUARE * 10 + 1000
    assert polygons.shared_area(square, square + shift) == pytest.approx(shared, abs=0.01)
