"""Patches of a scene for the spotter, each with maps of the indices that show in it and of those that are hidden."""

import math
from collections.abc import Iterator

import numpy as np

from pokergrid.models.training.scenes.render import HIDDEN, SHOWN, LaidCard, Scene
from pokergrid.models.training.scenes.rng import Rng
from pokergrid.vision.arrays import Numbers, Pixels, Points
from pokergrid.vision.layout.polygons import INDEX_MIDDLE, both_ends, box_corners, card_size, from_card, rolled, to_card
from pokergrid.vision.networks.spotter import CARD_SIZE, CELL, cell_middles
from pokergrid.vision.photo.crops import Cropper, Window
from pokergrid.vision.reading import BACK

PATCH = Window(0, 0, 1, 1, 97, 97)
"""Its side is a multiple of `CELL` plus one, so that a quarter turn maps the cells' middles onto each other."""
UNDECIDED = -1
MOSTLY_IN_VIEW = 0.85
_AXES = np.array([[0, 0], [0.1, 0], [0, 0.1]]) + INDEX_MIDDLE


def patches(rng: Rng, cropper: Cropper, scene: Scene) -> Iterator[tuple[Pixels, Numbers]]:
    """Yields patches with their index maps, mostly round covered cards, which are what the spotter is for."""
    height, width = scene.picture.shape[:2]
    covered = [card for card in scene.cards if card.shown < MOSTLY_IN_VIEW]
    cards = rng.sample(covered, min(8, len(covered))) * 2 + rng.sample(scene.cards, min(4, len(scene.cards)))
    anywhere = [
        (rng.arrays.uniform(0, (width, height)), width * rng.uniform(0.08, 0.4))
        for _ in range(2 if scene.cards else 10)
    ]
    size = card_size(np.array([card.corners for card in scene.cards])) if scene.cards else width / 8
    by_cards = [(tip + rng.arrays.normal(0, size / 3, 2), size) for tip in scene.fingertips * 3]
    for card in cards:
        end = 2 * int(np.argmax(np.maximum(card.indices_shown, _hidden_indices(card))))
        corner = rng.randrange(4) if rng.one_in(3) else end
        if max((shown for _, shown in card.right_indices), default=0) > max(card.indices_shown):
            corner = 1 + 2 * int(np.argmax([shown for _, shown in card.right_indices]))
        by_cards.append((from_card(rolled(card.corners, corner), _AXES)[0], card_size(card.corners[None])))
    for middle, size in by_cards + anywhere:
        side = size * math.exp(rng.gauss(0.03, 0.16)) * PATCH.width / CARD_SIZE
        x, y = middle + rng.arrays.uniform(-0.3, 0.3, 2) * side
        frame = box_corners(x, y, side, side, rng.uniform(0, 2 * math.pi))
        yield cropper.crop(frame, PATCH), np.dstack([_index_map(scene, frame), _hidden_map(scene, frame)])


def _index_map(scene: Scene, frame: Points) -> Numbers:
    """Returns, for each cell, its nearness to an index, the offset to it, and that card's short and long sides."""
    cells = cell_middles(PATCH.height // CELL + 1, PATCH.width // CELL + 1)
    answers, distances = np.zeros((*cells.shape[:2], 7), np.float32), np.full(cells.shape[:2], 1.5 * CELL)
    for card in scene.cards:
        for outline, shown in [
            *zip(both_ends(card.corners[None])[0], card.indices_shown, strict=True),
            *card.right_indices,
        ]:
            if card.name == BACK or shown < HIDDEN:
                continue
            middle, *ahead = to_card(frame, from_card(outline, _AXES)) * PATCH.width - 0.5
            distance = np.linalg.norm(middle - cells, axis=2)
            is_near = distance < distances
            distances[is_near] = distance[is_near]
            is_whole = shown > SHOWN and middle.min() > 3 and middle.max() < PATCH.width - 4
            answers[is_near, 0] = np.exp(-((distance[is_near] / CELL) ** 4)) if is_whole else UNDECIDED
            answers[is_near, 1:3] = (middle - cells[is_near]) / CARD_SIZE
            answers[is_near, 3:] = (ahead - middle).ravel() / 0.1 / CARD_SIZE
    return answers


def _hidden_indices(card: LaidCard) -> list[float]:
    """Returns, for each end, 1 if its index is hidden though the card gives itself away there, 0 or `UNDECIDED`."""
    answers: list[float] = []
    for index, corner, thumb in zip(card.indices_shown, card.corners_shown, card.indices_under_thumb, strict=True):
        is_under_thumb = thumb > 0.4 and card.shown > 0.05
        if index > SHOWN or not (corner or is_under_thumb):
            answers.append(0)
        else:
            answers.append(1 if index < 0.55 and (corner > 0.07 or is_under_thumb) else UNDECIDED)
    return answers


def _hidden_map(scene: Scene, frame: Points) -> Numbers:
    """Returns each cell's nearness to a hidden index."""
    cells = cell_middles(PATCH.height // CELL + 1, PATCH.width // CELL + 1)
    nearness, is_undecided = np.zeros(cells.shape[:2], np.float32), np.zeros(cells.shape[:2], bool)
    for card in scene.cards:
        for end, answer in zip((0, 2), _hidden_indices(card), strict=True):
            if answer:
                middle = to_card(frame, from_card(rolled(card.corners, end), _AXES))[0] * PATCH.width - 0.5
                distance = np.linalg.norm(middle - cells, axis=2) / (1.4 * CELL)
                if answer == UNDECIDED or middle.min() < 8 or middle.max() > PATCH.width - 9:
                    is_undecided |= distance < 1.4
                else:
                    nearness = np.maximum(nearness, np.exp(-(distance**4)))
    return np.where(is_undecided & (nearness < 0.5), UNDECIDED, nearness).astype(np.float32)
