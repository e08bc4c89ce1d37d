"""Undoes perspective. Every card is the same rectangle, so their outlines alone show how the table lies."""

import numpy as np

from pokergrid.vision.arrays import Numbers, Points
from pokergrid.vision.layout.polygons import area, sides, transform

CARD_HEIGHT = 1.45
"""In card widths: between poker size and bridge size."""


def to_table(corners: Points) -> Numbers:
    """Returns the homography from the picture to the table seen from above, in card widths."""
    centres = corners.mean(1)
    middle, reach = centres.mean(0), np.ptp(corners.reshape(-1, 2), axis=0).max()
    offsets = (centres - middle) / reach
    # Under perspective, the cube root of a card's area changes linearly across the picture.
    roots = np.cbrt(area(corners) + 1)
    roots /= np.median(roots)
    terms, weights = np.column_stack([offsets, np.ones(len(roots))]), np.ones(len(roots))
    for _ in range(3):
        weighted = terms.T * weights
        fit = np.linalg.solve(weighted @ terms + np.diag([0.01, 0.01, 0]), weighted @ roots)
        weights = 1 / (1 + ((terms @ fit - roots) / 0.03) ** 2)
    slope = fit[:2] / fit[2]
    slope /= max(1, np.abs((corners - middle) / reach @ slope).max() / 0.8)
    flatten = np.array([[1, 0, 0], [0, 1, 0], [*slope, 1]]) @ np.array(
        [[1, 0, -middle[0]], [0, 1, -middle[1]], [0, 0, reach]]
    )
    squares, axes = np.linalg.eigh(np.median(_stretch(transform(flatten, corners)), axis=0))
    unstretch = np.eye(3)
    unstretch[:2, :2] = axes / np.sqrt(np.maximum(squares, 1e-12)) @ axes.T
    return unstretch @ flatten


def tilt_degrees(corners: Points) -> float:
    """Returns the angle between the vertical and the line of sight to a typical card."""
    squares = np.linalg.eigvalsh(_stretch(corners))
    return float(np.degrees(np.arccos(np.sqrt(np.median(squares[:, 0] / squares[:, 1]).clip(0, 1)))))


def _stretch(corners: Points) -> Numbers:
    """Returns a 2x2 matrix for each card: the identity for one of width 1 seen from above, however it is turned."""
    across, down = sides(corners)
    frames = np.stack([across, down / CARD_HEIGHT], axis=2)
    return frames @ frames.swapaxes(1, 2)
