"""Geometry of cards' outlines. An outline is shaped (4, 2); most functions also take a batch of them."""

import numpy as np
from numpy.typing import ArrayLike

from pokergrid.vision.arrays import Numbers, Points

UNIT_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
INDEX_MIDDLE = (0.1, 0.14)
"""Where a card's index is, in card widths and heights."""
_NEXT = [1, 2, 3, 0]


def rolled(corners: Points, quarters: int) -> Points:
    """Returns the same outline, starting so many corners further round."""
    return corners[..., (np.arange(4) + quarters) % 4, :]


def both_ends(corners: Points) -> Points:
    """Returns, shaped (cards, 2, 4, 2), each outline from one index corner and from the other."""
    return np.stack([corners, rolled(corners, 2)], axis=1)


def box_corners(*box: ArrayLike) -> Points:
    """Returns the outline, a short side first, of x, y, width, height and radians: five numbers, or five arrays."""
    x, y, width, height, radians = (np.asarray(part, float)[..., None] for part in box)
    across, down = (UNIT_SQUARE[:, 0] - 0.5) * width, (UNIT_SQUARE[:, 1] - 0.5) * height
    cos, sin = np.cos(radians), np.sin(radians)
    corners = np.stack([x + across * cos - down * sin, y + across * sin + down * cos], axis=-1)
    return np.where((width > height)[..., None], rolled(corners, 1), corners)


def sides(corners: Points) -> tuple[Points, Points]:
    """Returns each card's mean short side and mean long side, as vectors."""
    a, b, c, d = corners.swapaxes(0, 1)
    return (b - a + c - d) / 2, (d - a + c - b) / 2


def card_width(corners: Points) -> float:
    """Returns the median length of the cards' short sides."""
    return float(np.median(np.linalg.norm(corners[:, 1] - corners[:, 0], axis=1)))


def card_size(corners: Points) -> float:
    """Returns the median square root of the cards' areas."""
    return float(np.median(np.sqrt(area(corners))))


def area(corners: Points) -> Numbers:
    return np.abs(_signed_area(corners))


def card_homography(corners: Points) -> Numbers:
    """Returns the 3x3 matrix that takes the unit square to each outline."""
    a, b, c, d = np.moveaxis(np.asarray(corners, float), -2, 0)
    skew, scale = a - b + c - d, _cross(b - c, d - c) + 1e-12
    g, h = (_cross(skew, d - c) / scale)[..., None], (_cross(b - c, skew) / scale)[..., None]
    columns = [(b - a + g * b, g), (d - a + h * d, h), (a, np.ones_like(g))]
    return np.stack([np.concatenate(column, -1) for column in columns], -1)


def transform(homography: Numbers, points: Points) -> Points:
    """Returns the points under one homography, or each row of points under its own."""
    mapped = points @ homography[..., :2].swapaxes(-1, -2) + homography[..., None, :, 2]
    return mapped[..., :2] / mapped[..., 2:]


def from_card(corners: Points, points: Points) -> Points:
    """Returns the picture's coordinates of points given in card widths and heights."""
    return transform(card_homography(corners.astype(np.float32)), points.astype(np.float32)).astype(np.float32)


def to_card(corners: Points, points: Points) -> Points:
    return transform(np.linalg.pinv(card_homography(corners)), points)


def contains(corners: Points, points: Points) -> Numbers:
    """Returns, shaped (points, outlines), whether each point is inside each convex outline."""
    turns = _cross(corners[:, _NEXT] - corners, points[:, None, None] - corners)
    return (turns.min(2) >= 0) | (turns.max(2) <= 0)


def shared_area(first: Points, second: Points) -> Numbers:
    """Returns the area common to two convex outlines, by Green's theorem over the edges of each inside the other."""
    # The shift keeps an edge that both have from counting twice.
    first, second = np.asarray(first, float), np.asarray(second, float) + np.array([1.3e-6, 0.7e-6])
    return np.maximum(_edge_integral(first, second) + _edge_integral(second, first), 0)


def covered_share(outline: Points, others: Points) -> float:
    """Returns the areas that the others share with the outline, added up, over the outline's own area."""
    return float(shared_area(outline, others.reshape(-1, 4, 2)).sum() / (area(outline) + 1))


def overlap(first: Points, second: Points) -> Numbers:
    """Returns the intersection over union."""
    shared = shared_area(first, second)
    return shared / np.maximum(1e-6, area(first) + area(second) - shared)


def distinct(outlines: Points, max_overlap: float) -> list[int]:
    """Returns the indices of the outlines that do not repeat an earlier one: non-maximum suppression."""
    centres, is_open, kept = outlines.mean(1), np.ones(len(outlines), bool), []
    for index, outline in enumerate(outlines):
        if is_open[index]:
            kept.append(index)
            is_open[index] = False
            diagonal = np.hypot(*(outline[2] - outline[0]))
            # Most repeats are so close that their overlap need not be worked out.
            is_open &= np.abs(outlines - outline).max((1, 2)) > diagonal * (1 - max_overlap) / 6
            near = is_open & (np.hypot(*(centres - centres[index]).T) < diagonal / 2)
            if near.any():
                is_open[near] = overlap(outline, outlines[near]) <= max_overlap
    return kept


def _cross(first: Points, second: Points) -> Numbers:
    return first[..., 0] * second[..., 1] - first[..., 1] * second[..., 0]


def _signed_area(corners: Points) -> Numbers:
    return _cross(corners[..., 2, :] - corners[..., 0, :], corners[..., 3, :] - corners[..., 1, :]) / 2


def _edge_integral(outline: Points, clip: Points) -> Numbers:
    """Returns what the parts of the outline's edges inside `clip` add to the area of the intersection."""
    edges = outline[..., _NEXT, :] - outline
    borders = ((clip[..., _NEXT, :] - clip) * np.sign(_signed_area(clip))[..., None, None])[..., None, :, :]
    slopes = _cross(borders, edges[..., None, :]) + 1e-30
    crossings = _cross(borders, clip[..., None, :, :] - outline[..., None, :]) / slopes
    enters, leaves = np.where(slopes > 0, crossings, 0).max(-1), np.where(slopes < 0, crossings, 1).min(-1)
    inside = np.maximum(np.minimum(leaves, 1) - np.maximum(enters, 0), 0)
    return (_cross(outline, edges) * inside).sum(-1) * np.sign(_signed_area(outline)) / 2
