"""The card faces and table textures that scenes are made from, split into those that train and those held out."""

from dataclasses import dataclass
from fnmatch import fnmatch
from functools import cache
from pathlib import Path
from typing import Protocol

import cv2
import numpy as np
from PIL import Image

from pokergrid.models.training.scenes.backs import draw_back
from pokergrid.models.training.scenes.drawn_deck import CARDS, SIZE, DrawnDeck
from pokergrid.models.training.scenes.rng import Rng
from pokergrid.vision.arrays import Pixels
from pokergrid.vision.reading import BACK

HELD_OUT = (
    *("photo-bee", "photo-standard", "vector-atlasnye", "vector-lattmann", "vector-tigullio"),
    *(
        "*-fabric0?7",
        "*-wood4",
        "*-stone4",
        "*-rustic_floor",
        "*-white_marble_floor",
        "*-gray_ceramic_tile",
        "*-wood_2",
    ),
)
DESIGNS_SHARE = 0.52
PICTURE_SUFFIXES = {".jpg", ".jpeg", ".png", ".webp"}


class Deck(Protocol):
    back: Pixels

    def face(self, name: str) -> Pixels: ...


@dataclass(frozen=True)
class Sources:
    decks: tuple[Path, ...] = ()
    tables: tuple[Path, ...] = ()
    designs: Path | None = None
    """A folder for each card, with pictures of it from many decks."""
    adds_drawings: bool = True
    """Whether our own drawn decks and surfaces are mixed in. The held-out scenes leave them out."""

    @classmethod
    def gather(
        cls,
        decks: Path | None,
        tables: Path | None,
        hold_out: tuple[str, ...],
        held_out: bool = False,
        designs: Path | None = None,
    ) -> "Sources":
        def chosen(paths: list[Path]) -> tuple[Path, ...]:
            return tuple(path for path in paths if any(fnmatch(path.stem, name) for name in hold_out) == held_out)

        folders = [path for path in sorted(decks.iterdir()) if path.is_dir() and _pictures(path)] if decks else []
        return cls(chosen(folders), chosen(_pictures(tables) if tables else []), designs, adds_drawings=not held_out)

    def deck(self, rng: Rng, four_indices: bool = False) -> Deck:
        """Returns a random deck. With `four_indices`, one of our own drawing, perhaps with another's pictures."""
        deck = self._faces(rng)
        if four_indices:
            deck = DrawnDeck(rng, deck.face if rng.one_in(1.5) else None, four_indices=True)
        if self.adds_drawings and not rng.one_in(3):
            deck.back = draw_back(rng, SIZE, load_picture(rng.choice(self.tables)) if self.tables else None)
        return deck

    def _faces(self, rng: Rng) -> Deck:
        if self.designs and (not self.adds_drawings or rng.random() < DESIGNS_SHARE):
            mixed = MixedDeck(self.designs, rng)
            return DrawnDeck(rng, mixed.face) if self.adds_drawings and rng.one_in(5) else mixed
        if not self.decks:
            return DrawnDeck(rng)
        # Photographed decks are few, and the nearest thing we have to what a phone will see.
        weights = [2.5 if folder.name.startswith("photo-") else 1 for folder in self.decks]
        deck = FolderDeck(rng.choices(self.decks, weights)[0], rng, varied=self.adds_drawings)
        if self.adds_drawings and rng.one_in(2):
            return DrawnDeck(rng, deck.face if rng.one_in(1.7) else None)
        return deck


class FolderDeck:
    """A folder with a picture a card. Cards that it lacks are drawn. `varied` changes its margins and inks a little."""

    def __init__(self, folder: Path, rng: Rng, varied: bool) -> None:
        self.folder = folder
        self.rng = rng
        self.spare = DrawnDeck(rng, plain=True)
        self.margin = (rng.randint(0, 10), rng.randint(0, 12)) if varied and rng.one_in(2) else (0, 0)
        self.ink_spread = rng.choice((-1, 0, 0, 0, 0, 0, 1)) if varied else 0
        own_backs = _files(folder).get(BACK)
        self.back = _load_face(own_backs[0], whiten=False) if own_backs else self.spare.back

    def face(self, name: str) -> Pixels:
        if name == BACK:
            return self.back
        files = _files(self.folder).get(name)
        if not files or (name not in CARDS and self.rng.one_in(3)):
            return self.spare.face(name)
        face = _load_face(self.rng.choice(files), whiten=name in CARDS)
        if self.ink_spread:
            face = (cv2.erode if self.ink_spread > 0 else cv2.dilate)(face, np.ones((2, 2), np.uint8))
        x, y = self.margin
        if x or y:
            paper = np.percentile(face[::10, ::10], 75, axis=(0, 1)).tolist()
            face = cv2.copyMakeBorder(face[3:-3, 3:-3], y, y, x, x, cv2.BORDER_CONSTANT, value=paper)
        return face


class MixedDeck:
    """A deck in which each card is picked at random from many designs. Its back is drawn."""

    def __init__(self, folder: Path, rng: Rng) -> None:
        self.folder = folder
        self.rng = rng
        self.spare = DrawnDeck(rng, plain=True)
        self.back = self.spare.back

    def face(self, name: str) -> Pixels:
        if name == BACK:
            return self.back
        if not (self.folder / name).is_dir():
            return self.spare.face(name)
        return np.asarray(Image.open(self.rng.choice(_pictures(self.folder / name))).convert("RGB").resize(SIZE))


@cache
def _pictures(folder: Path) -> list[Path]:
    return [path for path in sorted(folder.iterdir()) if path.suffix.lower() in PICTURE_SUFFIXES]


@cache
def _files(folder: Path) -> dict[str, list[Path]]:
    """`JK1` and `JK2` are both jokers, and `BACK1` is a back."""
    files: dict[str, list[Path]] = {}
    for path in _pictures(folder):
        files.setdefault(path.stem.upper().rstrip("0123456789"), []).append(path)
    return files


@cache
def load_picture(path: Path) -> Pixels:
    return np.asarray(Image.open(path).convert("RGB"))


@cache
def _load_face(path: Path, whiten: bool) -> Pixels:
    face = np.asarray(Image.open(path).convert("RGB").resize(SIZE))
    paper = np.percentile(face[::5, ::5], 85, axis=(0, 1))
    if not whiten or paper.max() < 70:
        return face
    # Takes out the colour of the light in which the deck was photographed, since the scene adds its own.
    return np.clip(face * (240 / np.maximum(paper, 1)), 0, 255).astype(np.uint8)
