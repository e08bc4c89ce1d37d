"""Which cards lie together, side by side or in a fan. Geometry only."""

import numpy as np

from pokergrid.vision.arrays import Points
from pokergrid.vision.plane import CARD_HEIGHT, sides, to_table, transform

WIDEST_STEP = 1.9
NOTICEABLE_GAP = 0.35
"""In card widths: the most from one card's centre to the next, and how much extra space parts two groups."""


def find_clusters(corners: Points) -> list[list[int]]:
    """Each cluster's cards in the order in which they lie."""
    if len(corners) < 2:
        return [[0]] * len(corners)
    flat = transform(to_table(corners), corners)
    centres, (across, down) = flat.mean(1), sides(flat)
    steps = centres[None] - centres[:, None]
    distances = np.linalg.norm(steps, axis=2) + np.diag(np.full(len(corners), np.inf))
    is_beside = np.abs(np.einsum("ijk,ik->ij", steps, down)) / CARD_HEIGHT < 0.6 * CARD_HEIGHT
    nearest = np.where(is_beside, distances, np.inf).min(1).clip(1, WIDEST_STEP)
    linked = (is_beside | is_beside.T) & (distances < min(WIDEST_STEP, np.median(nearest) + NOTICEABLE_GAP))
    cluster_of = np.arange(len(corners))
    for first, second in np.argwhere(linked):
        low, high = sorted(cluster_of[[first, second]])
        cluster_of[cluster_of == high] = low
    clusters = []
    for first in np.unique(cluster_of):
        cards = np.flatnonzero(cluster_of == first)
        direction = across[first] * np.sign(across[first][np.abs(across[first]).argmax()])
        clusters.append(cards[np.argsort(centres[cards] @ direction)].tolist())
    return clusters
