"""Turns scenes into what each network trains on, and stores it under a work folder.

`scenes/` is an Ultralytics data set. Each small network has a folder of shards, a pair of arrays (crops, targets) each.
"""

import math
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import cv2
import numpy as np
from PIL import Image
from tqdm import tqdm

from pokergrid.models.training.networks.patches import patches
from pokergrid.models.training.scenes import layouts
from pokergrid.models.training.scenes.render import HIDDEN, SHOWN, Conditions, LaidCard, Scene, render_from
from pokergrid.models.training.scenes.rng import Rng
from pokergrid.models.training.scenes.sources import Sources
from pokergrid.vision.arrays import Numbers, Pixels, Points
from pokergrid.vision.layout.polygons import (
    UNIT_SQUARE,
    area,
    box_corners,
    covered_share,
    from_card,
    overlap,
    rolled,
    to_card,
)
from pokergrid.vision.native import NATIVE, load_model
from pokergrid.vision.networks.classifiers import LETTER_GROUPS
from pokergrid.vision.networks.detector import DETECTOR_SIDE, find_boxes, find_corners
from pokergrid.vision.photo.crops import CORNER, FACE, INDEX, SURROUNDINGS, Cropper
from pokergrid.vision.reading import BACK, NAMES, NOTHING

DETECTOR_SIZE = (DETECTOR_SIDE, 320)
SCENES_PER_SHARD = 100
VALIDATION_SCENES = 24
CARDS_PER_SCENE = 20
MINED_PER_SCENE = 10
UNKNOWN = -100
"""A target that is left out of the loss."""
FANS = (layouts.fanned, layouts.tight_fan, layouts.long_fan, layouts.long_fan_leftwards)
ZOOMS: dict[layouts.Layout, list[float]] = {
    layouts.two_grids: [3, 4, 4.5],
    layouts.scattered: [1.5, 2, 3],
    layouts.shingled: [1.5, 2, 3],
    **{fan: [1.5, 2] for fan in FANS},
}
"""How much larger than the detector's copy a scene is drawn."""
FALSE_FRAMES = [
    *((0.5, 0, 1, 1), (0, 0.5, 1, 1), (0.5, 0.5, 1, 1), (1.15, 0, 1, 1), (0, 1.1, 1, 1)),
    *((0, 0, 1, 0.47), (0, 0, 1, 0.47), (0, 0, 0.5, 0.5), (0.25, 0.25, 0.5, 0.5), (0, 0, 2.2, 1), (-0.5, -0.5, 2, 2)),
]
"""(left, top, width, height) against a real card."""

Example = tuple[str, Pixels, Numbers]
"""The network it is for, a crop, and the answer."""


def generate(work: Path, sources: Sources, count: int, seed: int, workers: int | None = None) -> None:
    for folder in ("scenes/images/train", "scenes/labels/train", "scenes/images/val", "scenes/labels/val"):
        (work / folder).mkdir(parents=True, exist_ok=True)
    shards = [range(first, min(count, first + SCENES_PER_SHARD)) for first in range(0, count, SCENES_PER_SHARD)]
    with ProcessPoolExecutor(workers) as pool, tqdm(total=count, desc="scenes", unit="scene") as progress:
        for done in pool.map(partial(_write_shard, work, sources, seed), shards):
            progress.update(done)
    for number in range(min(count, VALIDATION_SCENES)):
        name = f"val-{number}"
        _write_for_detector(work / "scenes", "val", name, training_scene(Rng(name), sources))


def training_scene(rng: Rng, sources: Sources) -> Scene:
    layout = rng.choices(list(layouts.TRAINING_MIX), list(layouts.TRAINING_MIX.values()))[0]
    zoom = rng.choice(ZOOMS.get(layout, [2, 2.5, 3, 3.5]))
    is_game = layout in (layouts.one_grid, layouts.two_grids)
    conditions = Conditions(
        size=(int(DETECTOR_SIZE[0] * zoom), int(DETECTOR_SIZE[1] * zoom)),
        fill=rng.uniform(0.78, 1.04) if layout is layouts.two_grids or not rng.one_in(3) else rng.uniform(0.42, 0.8),
        harshness=rng.choice([0.2, 0.6, 1]),
        max_tilt=63 if is_game else 54,
        min_tilt=40 if is_game and rng.one_in(3) else 0,
        back_share=0.02 if layout in FANS else rng.choice([0, 0.04, 0.3, 0.5, 0.7, 0.95 if is_game else 0.1]),
        joker_share=0.04,
        clutter_on_top=rng.one_in(7),
        covered_cards=rng.choice([0, 0, 0, 0, 0, 1, 2]),
        thumbs=rng.choice([0, 1] if layout is layouts.fanned else [0, 0, 0, 0, 1, 3]),
        hands=rng.choice([0, 0, 1, 2]),
        mats=rng.choice([0, 0, 0, 0, 1, 3]),
        four_indices=layout is layouts.long_fan_leftwards,
    )
    return render_from(rng, layout, sources, conditions)


def _write_shard(work: Path, sources: Sources, seed: int, numbers: range) -> int:
    cv2.setNumThreads(1)
    examples: dict[str, list[tuple[Pixels, Numbers]]] = {}
    for number in numbers:
        name = f"{seed}-{number}"
        rng = Rng(name)
        scene = training_scene(rng, sources)
        _write_for_detector(work / "scenes", "train", name, scene)
        for network, crop, target in _examples(rng, scene):
            examples.setdefault(network, []).append((crop, target))
    for network, pairs in examples.items():
        (work / network).mkdir(exist_ok=True)
        for part, arrays in zip(("crops", "targets"), zip(*pairs, strict=True), strict=True):
            np.save(work / network / f"{seed}-{numbers.start}.{part}.npy", np.stack(arrays))
    return len(numbers)


def _is_findable(card: LaidCard) -> bool:
    return card.shown > 0.45 or (card.shown > 0.12 and max(card.indices_shown) > SHOWN)


def _write_for_detector(folder: Path, split: str, name: str, scene: Scene) -> None:
    small = cv2.resize(scene.picture, DETECTOR_SIZE, interpolation=cv2.INTER_AREA)
    Image.fromarray(small).save(folder / "images" / split / f"{name}.jpg", quality=92)
    outlines = [(card.corners / scene.picture.shape[1::-1]).clip(0, 1) for card in scene.cards if _is_findable(card)]
    lines = ["0 " + " ".join(f"{value:.5f}" for value in outline.ravel()) for outline in outlines]
    (folder / "labels" / split / f"{name}.txt").write_text("\n".join(lines))


def _examples(rng: Rng, scene: Scene) -> Iterator[Example]:
    cropper = Cropper(scene.picture, NATIVE)
    cards = [card for card in scene.cards if _is_findable(card) or max(card.indices_shown) > SHOWN]
    for number, card in enumerate(rng.sample(cards, min(len(cards), CARDS_PER_SCENE))):
        for _ in range(_is_findable(card) * (2 if len(cards) <= 8 else number < 10)):
            yield _outline_example(rng, cropper, card)
        for end, shown in zip((0, 2), card.indices_shown, strict=True):
            if shown > SHOWN or (shown < HIDDEN and (card.shown > 0.45 or rng.one_in(3))):
                crop = cropper.crop(_jittered(rng, rolled(card.corners, end)), INDEX)
                yield "index", crop, _name_target(card.name if shown > SHOWN else NOTHING, scene)
        if card.shown > 0.95 and card.name != BACK and rng.one_in(8):
            mirrored = cropper.crop(_jittered(rng, card.corners)[[1, 0, 3, 2]], INDEX)
            yield "index", mirrored, np.array([UNKNOWN, UNKNOWN, 1])
        if card.shown > 0.8 or (card.shown < 0.55 and rng.one_in(3)):
            crop = cropper.crop(_jittered(rng, card.corners), FACE)
            yield "face", crop, _name_target(card.name if card.shown > 0.8 else NOTHING, scene)
    for card in scene.cards:
        for outline, shown in card.right_indices:
            if shown > SHOWN and (card.shown < 0.7 or rng.one_in(12)):
                yield "index", cropper.crop(_jittered(rng, outline), INDEX), _name_target(card.name, scene)
    for box in (*_false_boxes(rng, scene), *_false_finds(rng, cropper, scene)):
        yield "square", cropper.crop(box, SURROUNDINGS), np.zeros(10, np.float32)
        if rng.one_in(1.5):
            yield "face", cropper.crop(box, FACE), _name_target(NOTHING, scene)
        index_corners = np.array([card.corners[::2] for card in scene.cards]).reshape(-1, 2)
        if rng.one_in(1.5) and (np.linalg.norm(to_card(box, index_corners), axis=1) > 0.3).all():
            yield "index", cropper.crop(box, INDEX), _name_target(NOTHING, scene)
    yield from _corner_examples(rng, cropper, scene)
    for patch, index_map in patches(rng, cropper, scene):
        yield "spotter", patch, index_map


def _corner_examples(rng: Rng, cropper: Cropper, scene: Scene) -> Iterator[Example]:
    """Yields the corners in view that have a card under them, and some of the others."""
    for number, card in enumerate(scene.cards):
        for end, shown in zip((0, 2), card.indices_shown, strict=True):
            target = _what_lies_under(outline := rolled(card.corners, end), scene.cards[:number])
            if shown > SHOWN and (target.max() > 0 or rng.random() < CARDS_PER_SCENE / len(scene.cards)):
                for _ in range(2 if target[1] > 0 else 1):
                    yield "under", cropper.crop(_jittered(rng, outline), CORNER), target


def _what_lies_under(outline: Points, lower: list[LaidCard]) -> Numbers:
    """Returns whether a lower card's corner shows at the outline's first, and whether one does without its index."""
    found, unknown = np.zeros(2, bool), np.zeros(2, bool)
    for card in lower:
        for end, corner, index in zip((0, 2), card.corners_shown, card.indices_shown, strict=True):
            other = rolled(card.corners, end)
            distance = np.linalg.norm(other[0] - outline[0]) / np.linalg.norm(outline[1] - outline[0])
            if distance < 0.7 and (other[3] - other[0]) @ (outline[3] - outline[0]) > 0:
                is_plain = distance < 0.5 and corner > 0.05
                found |= (is_plain, is_plain and index < 0.55)
                unknown |= (card.shown > 0, card.shown > 0 and index <= SHOWN)
    return np.where(found, 1, unknown * UNKNOWN).astype(np.float32)


def _name_target(name: str, scene: Scene) -> Numbers:
    """Returns the class of an unmirrored crop, the group of its index letter, and 0 for "not mirrored"."""
    is_court = name[0] in "JQK" and name != "JK"
    letter = LETTER_GROUPS.get(scene.letters[name[0]], 0) if is_court and scene.letters else UNKNOWN * is_court
    return np.array([NAMES.index(name), letter, 0])


def _false_finds(rng: Rng, cropper: Cropper, scene: Scene) -> list[Points]:
    """Returns outlines on the bare table that the shipped networks take for cards."""
    model, cards = load_model(), np.array([card.corners for card in scene.cards])
    sides = [DETECTOR_SIDE] if scene.cards else [DETECTOR_SIDE, 640, 256]
    found = [box for side in sides for box in find_boxes(model, scene.picture, side)[0]]
    boxes = [box for box in found if covered_share(box, cards) < 0.2]
    boxes = rng.sample(boxes, min(len(boxes), MINED_PER_SCENE))
    squared = find_corners(model, cropper, np.array(boxes))[0]
    return [*boxes, *(box for box in squared if area(box) > 50 and covered_share(box, cards) < 0.2)]


def _jittered(rng: Rng, corners: Points) -> Points:
    spread = rng.choice([0.008, 0.015, 0.03])
    return from_card(corners, UNIT_SQUARE + rng.arrays.normal(0, spread, (4, 2)) + rng.arrays.normal(0, spread / 2, 2))


def _outline_example(rng: Rng, cropper: Cropper, card: LaidCard) -> Example:
    """Returns an example for the squaring network: eight offsets, "lies sideways" and "is a card"."""
    if rng.one_in(2.5):
        box = rolled(_jittered(rng, card.corners), 1 if rng.one_in(4) else 0)
    else:
        # A mostly covered card can only be told from its neighbour by a close box.
        loose = rng.choice([0.4, 0.7, 1.3]) * (1 if card.shown > 0.7 else 0.4)
        (x, y), (width, height), degrees = cv2.minAreaRect(card.corners.astype(np.float32))
        squareness = min(width, height) / max(width, height)
        dx, dy = rng.arrays.normal(0, 0.05 * loose * min(width, height), 2)
        width, height = np.exp(rng.arrays.normal(0, 0.06 * loose, 2)) * (width, height)
        degrees += rng.gauss(0, (18 if squareness > 0.82 else 7) * loose)
        box = box_corners(x + dx, y + dy, width, height, math.radians(degrees))
    offsets = [to_card(box, rolled(card.corners, quarters)) - UNIT_SQUARE for quarters in range(4)]
    nearest = int(np.argmin([np.square(offset).sum() for offset in offsets]))
    return "square", cropper.crop(box, SURROUNDINGS), np.array([*offsets[nearest].ravel(), nearest % 2, 1], np.float32)


def _false_boxes(rng: Rng, scene: Scene) -> Iterator[Points]:
    """Yields boxes of clutter and bare table, and boxes that straddle cards, hold several or cover part of one."""
    height, width = scene.picture.shape[:2]
    things = [thing for thing in scene.clutter if thing.min() > 0 and (thing.max(0) < (width, height)).all()]
    boxes = [_jittered(rng, thing) for thing in things[:3]]
    for _ in range(1 if scene.cards else 6):
        side = width * rng.choice([rng.uniform(0.05, 0.2), rng.uniform(0.1, 0.6)])
        x, y = rng.uniform(0.1, 0.9) * width, rng.uniform(0.1, 0.9) * height
        boxes.append(box_corners(x, y, side, side * 1.4, rng.uniform(0, math.pi)))
    for card in rng.choices(scene.cards, k=2) if scene.cards else []:
        left, top, across, down = rng.choice(FALSE_FRAMES)
        square = UNIT_SQUARE * (across, down) + (left, top) + rng.arrays.normal(0, 0.03, 2)
        boxes.append(rolled(from_card(rolled(card.corners, rng.choice([0, 2])), square), int(across > down * 1.4)))
    cards = np.array([card.corners for card in scene.cards]).reshape(-1, 4, 2)
    return (box for box in boxes if (overlap(box, cards) < 0.52).all())
