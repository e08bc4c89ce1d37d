"""Which cards lie together, side by side or in a fan."""

import numpy as np

from pokergrid.vision.arrays import Points
from pokergrid.vision.layout.perspective import CARD_HEIGHT, to_table
from pokergrid.vision.layout.polygons import sides, transform
from pokergrid.vision.thresholds import Thresholds


def find_clusters(corners: Points, thresholds: Thresholds) -> list[list[int]]:
    """Returns the indices of each cluster's cards, in the order in which they lie."""
    if len(corners) < 2:
        return [[0]] * len(corners)
    flat = transform(to_table(corners), corners)
    centres, (across, down) = flat.mean(1), sides(flat)
    steps = centres[None] - centres[:, None]
    distances = np.linalg.norm(steps, axis=2) + np.diag(np.full(len(corners), np.inf))
    is_beside = np.abs(np.einsum("ijk,ik->ij", steps, down)) / CARD_HEIGHT < 0.6 * CARD_HEIGHT
    nearest = np.where(is_beside, distances, np.inf).min(1).clip(1, thresholds.widest_step)
    reach = min(thresholds.widest_step, np.median(nearest) + thresholds.hand_gap)
    linked = (is_beside | is_beside.T) & (distances < reach)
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
