"""Labelled synthetic photos: the held-out test sets, and the samples that ship with the app."""

import json
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import cv2
import numpy as np
from PIL import Image
from tqdm import tqdm

from pokergrid.models.training.scenes import surfaces
from pokergrid.models.training.scenes.drawn_deck import DrawnDeck
from pokergrid.models.training.scenes.layouts import Layout, Spot, fanned, one_grid, tight_fan, two_grids, with_strays
from pokergrid.models.training.scenes.render import SHOWN, Conditions, Scene, render, render_from
from pokergrid.models.training.scenes.rng import Rng
from pokergrid.models.training.scenes.sources import Sources
from pokergrid.scoring.card_text import parse_cell
from pokergrid.scoring.cards import JOKER, NO_CARD
from pokergrid.scoring.coach.review import best_swap
from pokergrid.scoring.grid import PLACES, Grid
from pokergrid.scoring.sudoku import Options, score
from pokergrid.vision.arrays import Pixels
from pokergrid.vision.layout.polygons import card_width
from pokergrid.vision.native import NATIVE
from pokergrid.vision.photo.crops import Cropper, Window
from pokergrid.vision.reading import BACK

PLAYED_TOTALS = (31, 26)
STAGES: dict[str, Callable[[Rng], int]] = {
    "opening": lambda rng: 50,
    "early": lambda rng: rng.randint(42, 49),
    "middle": lambda rng: rng.randint(5, 41),
    "late": lambda rng: rng.randint(2, 4),
    "last-back": lambda rng: 1,
    "finished": lambda rng: 0,
}
"""How many cards are face down at each stage of a game."""


def held_out_scenes(
    sources: Sources, count: int, seed: int, both: bool, harsh: bool, face_down: bool = False, stray: bool = False
) -> Iterator[tuple[str, Scene]]:
    for number in tqdm(range(count), desc="grids"):
        rng = Rng(f"test-{seed}-{number}")
        conditions = Conditions(
            size=(2560, 1920) if both else (1280, 960) if harsh and rng.one_in(2) else (2048, 1536),
            fill=rng.uniform(0.72, 0.97),
            harshness=1 if harsh else 0.6,
            back_share=rng.choice([0, 0, 0, 0.15]),
            joker_share=rng.choice([0, 0, 0.04]),
            clutter_on_top=harsh and rng.one_in(5),
        )
        if face_down:
            conditions = replace(conditions, back_share=0, arrange=partial(_partly_turned, rng))
        layout = partial(with_strays, two_grids if both else one_grid, int(stray))
        while not _can_be_labelled(scene := render_from(rng, layout, sources, conditions), hidden=(0, int(stray))):
            pass
        yield f"grid-{number:03}", scene


def propped_scenes(sources: Sources, count: int, seed: int) -> Iterator[tuple[str, Scene]]:
    """Yields tables at each stage of a game in turn, as frames of video from up to 60 degrees."""
    for number in tqdm(range(count), desc="tables"):
        rng, stage = Rng(f"propped-{seed}-{number}"), list(STAGES)[number % len(STAGES)]
        turned = partial(_with_backs, rng, STAGES[stage](rng))
        conditions = Conditions(
            (1920, 1080), rng.uniform(0.82, 0.97), harshness=0.5, min_tilt=15, max_tilt=60, arrange=turned
        )
        while not (
            len((scene := render_from(rng, two_grids, sources, conditions)).cards) == 52 and _can_be_labelled(scene)
        ):
            pass
        yield f"{stage}-{number:03}", scene


def _with_backs(rng: Rng, count: int, spots: list[Spot], names: list[str]) -> list[str]:
    """Returns the cards with so many face down, shared between the grids as turns leave them."""
    first, backs = rng.randrange(2), set[int]()
    for grid in (0, 1):
        cards = [card for card, spot in enumerate(spots) if spot.cell and spot.cell[0] == grid]
        backs.update(rng.sample(cards, (count + (grid == first)) // 2))
    return [BACK if card in backs else name for card, name in enumerate(names)]


def _partly_turned(rng: Rng, spots: list[Spot], names: list[str]) -> list[str]:
    """Returns the cards with 1 to 24 of each grid face down."""
    backs: set[int] = set()
    for grid in (0, 1):
        if cards := [card for card, spot in enumerate(spots) if spot.cell and spot.cell[0] == grid]:
            backs.update(rng.sample(cards, rng.randint(1, len(cards) - 1)))
    return [BACK if card in backs else name for card, name in enumerate(names)]


def held_out_fans(sources: Sources, count: int, seed: int, hidden: bool = False) -> Iterator[tuple[str, Scene]]:
    """Yields fans. With `hidden`, one card of each shows no index: it is under a thumb, or too far under the next."""
    for number in tqdm(range(count), desc="fans"):
        rng, has_thumb = Rng(f"fan-{seed}-{number}"), hidden and number % 2 == 1
        conditions = Conditions((1280, 960), fill=rng.uniform(0.5, 0.95), harshness=0.6, thumbs=int(has_thumb))
        layout = tight_fan if hidden and not has_thumb else fanned
        while not _can_be_labelled(scene := render_from(rng, layout, sources, conditions), hidden=[int(hidden)]):
            pass
        yield f"fan-{number:03}", scene


def sample_scenes(seed: int) -> Iterator[tuple[str, Scene]]:
    """Yields the sample photos. They use only our own drawings, so they may be published."""
    plans: dict[str, tuple[Layout, float, float, float]] = {
        "wood": (one_grid, 15, 0, 0),
        "cloth": (one_grid, 20, 0, 0),
        "slanted": (one_grid, 45, 0, 0),
        "half-played": (one_grid, 20, 0.3, 0),
        "joker": (one_grid, 20, 0, 0.05),
        "two-grids": (two_grids, 15, 0, 0),
    }
    for name, (layout, tilt, backs, jokers) in plans.items():
        rng = Rng(f"sample-{seed}-{name}")
        size = (1920, 1280) if layout is two_grids else (1080, 1360)
        conditions = Conditions(
            size, fill=0.92, harshness=0.2, max_tilt=tilt, back_share=backs, joker_share=jokers, arrange=_as_played
        )
        while True:
            table = surfaces.checks(rng) if name == "cloth" else surfaces.wood(rng)
            if (deck := DrawnDeck(rng, plain=True)).is_jumbo != (name == "cloth"):
                continue
            scene = render(rng, layout, deck, table, conditions, surfaces.plain(rng))
            names = [card.name for card in scene.cards if card.cell]
            is_whole = len(names) == 25 or len(scene.cards) == 52
            across, down = np.abs(scene.cards[0].corners[3] - scene.cards[0].corners[0])
            if (
                _can_be_labelled(scene)
                and is_whole
                and across < down / 4
                and (JOKER.code in names) == bool(jokers)
                and _look_played(scene)
            ):
                break
        yield f"synthetic-{name}", scene


def _as_played(spots: list[Spot], names: list[str]) -> list[str]:
    """Returns the cards after a few good swaps in each whole grid, so that it scores as a played game does."""
    names, options = list(names), Options(jokers=True)
    for number, goal in enumerate(PLAYED_TOTALS):
        at = {spot.cell[1:]: card for card, spot in enumerate(spots) if spot.cell and spot.cell[0] == number}
        if len(at) < len(PLACES) or BACK in names or names.count(JOKER.code) > 1:
            continue
        while True:
            grid = Grid(tuple(parse_cell(names[at[place]]) for place in PLACES))
            if score([grid], options).players[0].total >= goal or not (swap := best_swap([grid], 0, options)):
                break
            first, second = (at[place] for place in swap.places)
            names[first], names[second] = names[second], names[first]
    return names


def _look_played(scene: Scene) -> bool:
    grids = [Grid.from_rows(rows) for rows in grids_as_seen(scene)]
    return all(
        score([grid], Options(jokers=True)).players[0].total in range(25, 41) for grid in grids if grid.is_complete
    )


def write(
    folder: Path, scenes: Iterable[tuple[str, Scene]], quality: int, mirrored: bool = False, in_parts: bool = False
) -> None:
    """Writes the photos and their label file. A label gives the grid as it lies on the table."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "labels.jsonl").open("w", encoding="utf-8") as labels:
        for name, scene in scenes:
            pictures = _two_parts(Rng(name), scene) if in_parts else [scene.picture]
            files = [f"{name}-{number}.jpg" if in_parts else f"{name}.jpg" for number in range(1, len(pictures) + 1)]
            for file, picture in zip(files, pictures, strict=True):
                image = Image.fromarray(picture[:, ::-1] if mirrored else picture)
                image.save(folder / file, quality=quality, comment="Synthetic picture")
            grids = grids_as_seen(scene) if _grid_numbers(scene) else []
            cards = [card.name for card in scene.cards if card.name != BACK and (card.cell or not in_parts)]
            label: dict[str, object] = {
                "file": files[0],
                **({"more_files": files[1:]} if in_parts else {}),
                "cards": cards,
            }
            label["face_down"] = sum(card.name == BACK for card in scene.cards)
            label_of_grids = {"grid": grids[0]} if len(grids) == 1 else {"grids": grids}
            print(json.dumps({**label, **label_of_grids, "synthetic": True}), file=labels)


def _two_parts(rng: Rng, scene: Scene) -> list[Pixels]:
    """Returns two views that share one or two rows. The second is closer, from another angle, and turned."""
    axis, last_of_first, shared = rng.choice([1, 2]), rng.choice([2, 3]), rng.choice([1, 2])
    spans = [range(last_of_first + 1), range(last_of_first + 1 - shared, 5)]
    rng.shuffle(spans)
    parts = []
    for span, turns, wobble in zip(spans, (0, rng.randrange(4)), (0, 0.02), strict=True):
        corners = np.vstack([card.corners for card in scene.cards if card.cell and card.cell[axis] in span])
        (x, y), (width, height), degrees = cv2.minAreaRect(corners.astype(np.float32))
        width, height, degrees = (
            (height, width, (degrees + 45) % 90 - 45) if round(degrees / 90) % 2 else (width, height, degrees)
        )
        size = np.array([width, height]) + card_width(corners.reshape(-1, 4, 2)) * rng.uniform(0.5, 1)
        frame = Spot(x, y, degrees).corners(*size) + rng.arrays.normal(0, wobble * size.min() / 2, (4, 2))
        part = Cropper(scene.picture, NATIVE).crop(
            frame, Window(0, 0, 1, 1, *(size * rng.uniform(1, 1.25)).astype(int).tolist())
        )
        parts.append(np.rot90(part, turns))
    return parts


def _steps(scene: Scene, grid: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Returns the directions of a grid's columns and rows in the picture, and its middle."""
    cards = [(card.cell, card.corners.mean(0)) for card in scene.cards if card.cell and card.cell[0] == grid]
    places = [(cell[1] - 2, cell[2] - 2, 1) for cell, _ in cards]
    down, along, middle = np.linalg.lstsq(places, [centre for _, centre in cards])[0]
    return down / np.linalg.norm(down), along / np.linalg.norm(along), middle


def _grid_numbers(scene: Scene) -> set[int]:
    return {card.cell[0] for card in scene.cards if card.cell}


def _can_be_labelled(scene: Scene, hidden: Container[int] = (0,)) -> bool:
    """Whether all cards but so many show an index, and no grid lies at an angle that makes its rows ambiguous."""
    steps = [_steps(scene, grid) for grid in _grid_numbers(scene)]
    between = np.abs(steps[0][2] - steps[-1][2]) if steps else np.zeros(2)
    return (
        all(abs(abs(down[0]) - abs(along[0])) > 0.15 for down, along, _ in steps)
        and (len(steps) < 2 or between.min() < 0.8 * between.max())
        and sum(max(card.indices_shown) <= SHOWN for card in scene.cards) in hidden
        and all(card.shown > 0 for card in scene.cards)
        and sum(card.name == JOKER.code for card in scene.cards) <= 2
    )


def grids_as_seen(scene: Scene) -> list[list[list[str]]]:
    found = []
    for grid in _grid_numbers(scene):
        names = np.full((5, 5), NO_CARD)
        for card in scene.cards:
            if card.cell and card.cell[0] == grid and card.name != BACK:
                names[card.cell[1:]] = card.name
        down, along, middle = _steps(scene, grid)
        if abs(down[0]) > abs(along[0]):
            names, down, along = names.T, along, down
        found.append((middle, names[:: 1 if down[1] > 0 else -1, :: 1 if along[0] > 0 else -1].tolist()))
    axis = int(np.abs(found[0][0] - found[-1][0]).argmax())
    return [names for _, names in sorted(found, key=lambda pair: pair[0][axis])]
