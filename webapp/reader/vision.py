"""The app's card reader, made of `pokergrid.vision`."""

import secrets
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import asdict, replace
from functools import lru_cache
from typing import Any

import numpy as np

from pokergrid.scoring.cards import JOKER, Card, Cell
from pokergrid.scoring.grid import MIDDLE_SIZES, PLACES, Grid, Place
from pokergrid.scoring.photo_faults import PhotoFault
from pokergrid.vision.arrays import Pixels, Points
from pokergrid.vision.backend import Backend
from pokergrid.vision.errors import NoGridError
from pokergrid.vision.evaluation.labels import label_photo
from pokergrid.vision.following.camera import ProppedCamera
from pokergrid.vision.layout.parts import MIN_SHARED
from pokergrid.vision.layout.polygons import rolled
from pokergrid.vision.layout.windows import find_windows
from pokergrid.vision.naming.grids import (
    GridSource,
    Part,
    check_grids_differ,
    find_parts,
    has_changed,
    join_parts,
    name_grids,
)
from pokergrid.vision.naming.learning import ConfirmedCards, LearntDeck
from pokergrid.vision.naming.verdicts import assign_names, name_cards
from pokergrid.vision.networks.model import Model
from pokergrid.vision.photo.crops import Cropper, Window
from pokergrid.vision.reader import learn_cards, read_with_pixels
from pokergrid.vision.reading import Reading
from pokergrid.vision.sizes import Photo
from pokergrid.webapp.core.photos import GamePhoto, GridPhoto
from pokergrid.webapp.core.reader import KEPT_SIDE, GridInput, ReadCard, ReadHands, Scan, TableReader
from pokergrid.webapp.reader.scan import VisionScan, hands_in

CROP = Window(-0.12, -0.09, 1.12, 1.09, 260, 350)


class VisionReader:
    """A `CardReader`. What it learns stays in memory, so that it always suits the present weights."""

    def __init__(self, model: Model, deck: LearntDeck | None = None) -> None:
        self._model, self._backend, self._deck = model, model.backend, deck
        self._learnt: dict[object, ConfirmedCards] = {}

    def _read(self, data: bytes) -> Reading:
        return read_with_pixels(data, self._model, self._deck)[0]

    def read_cards(self, data: bytes) -> tuple[list[dict[str, Any]], Sequence[str]]:
        cards = name_cards(reading := self._read(data))
        is_useful = not cards or any(card.unsure for card in cards) or PhotoFault.MIRRORED in reading.faults
        return list(map(asdict, cards)), reading.advice if is_useful else ()

    def read_grids(self, data: bytes | Scan, keep: bool = False, partial: bool = False) -> list[GridPhoto]:
        if not isinstance(data, bytes):
            return data.grids()
        reading, decoded = read_with_pixels(data, self._model, self._deck)
        photo = self._to_store(reading, decoded, keep)
        try:
            return [GridPhoto(photo, window) for window in find_windows(reading)]
        except NoGridError:
            if not partial or len(reading) < MIN_SHARED:
                raise
            return [GridPhoto(photo, part.window, is_whole=False) for part in find_parts(reading)]

    def start_following(self) -> TableReader:
        camera = ProppedCamera(self._model, self._deck)

        def read_table(data: bytes, grids: int, middle: int) -> list[GridPhoto]:
            reading, decoded, windows = camera.read(data, grids, middle)
            photo = self._to_store(reading, decoded, keep=bool(windows))
            return [GridPhoto(photo, window) for window in windows]

        return read_table

    def _to_store(self, reading: Reading, decoded: Photo, keep: bool) -> GamePhoto:
        jpeg = self._backend.small_jpeg(decoded.pixels, KEPT_SIDE) if keep else None
        return GamePhoto(secrets.token_hex(8), reading.to_json(), jpeg)

    def join(self, parts: Sequence[GridPhoto]) -> tuple[list[GridPhoto], bool]:
        joined = join_parts(list(map(_part, parts)))
        return [replace(part, window=each.window) for part, each in zip(parts, joined, strict=True)], has_changed(
            joined
        )

    def start_scan(self, grids: int) -> Scan:
        return VisionScan(self._read, grids, self._model)

    def read_hands(self, data: bytes | Scan, left_out: Collection[Card]) -> ReadHands:
        return hands_in(self._read(data), left_out) if isinstance(data, bytes) else data.hands(left_out)

    def name_grids(
        self, grids: Sequence[GridInput], jokers: bool, middle: Sequence[Cell] = ()
    ) -> list[dict[Place, ReadCard]]:
        sources = [GridSource(list(map(_part, grid.photos)), grid.given, self._model.thresholds) for grid in grids]
        check_grids_differ(sources)
        return [
            {
                place: ReadCard(
                    seen.grid[place], seen.doubts.get(place), source.odds(place), seen.confidence.get(place, 1)
                )
                for place in PLACES
            }
            if source.is_photographed
            else {}
            for source, seen in zip(sources, name_grids(sources, jokers, self._model.thresholds, middle), strict=True)
        ]

    def middle_cards(self, grids: Sequence[GridPhoto], jokers: bool) -> list[tuple[Cell, bool]]:
        parts = [part for grid in grids for part in grid.parts]
        found: dict[tuple[Cell, object], bool] = {}
        for photo in dict.fromkeys(part.photo for part in parts):
            in_grids = {card for part in parts if part.photo == photo for card in part.window.values()}
            if len(reading := _reading(photo)) > len(in_grids):
                for card, seen in enumerate(assign_names(reading, reading.thresholds)):
                    if seen.cell and card not in in_grids:
                        found[seen.cell, card if seen.cell is JOKER else None] = seen.unsure
        if not grids[0].is_whole or len(found) > max(MIDDLE_SIZES):
            return []
        # Too few or too many loose cards may be strays, or the middle with one card hidden.
        expected = MIDDLE_SIZES[jokers]
        is_odd = len(found) != expected or (not jokers and any(cell is JOKER for cell, _ in found))
        return [(cell, unsure or is_odd) for (cell, _), unsure in found.items()][:expected]

    def crop(self, jpeg: bytes, photo: GamePhoto, card: int) -> bytes:
        pixels, (corners,) = self._open_stored(jpeg, photo, [card])
        upright = rolled(corners, 2 if corners[0, 1] > corners[3, 1] else 0)
        return bytes(self._backend.small_jpeg(Cropper(pixels, self._backend).crop(upright, CROP), CROP.height))

    def label(self, photo: GamePhoto, grids: Sequence[tuple[Mapping[Place, int], Grid]]) -> dict[str, Any]:
        return label_photo(Reading.from_json(photo.reading), grids)

    def with_deck(
        self, confirmed: Mapping[GamePhoto, Mapping[int, Cell]], jpeg_of: Callable[[GamePhoto], bytes]
    ) -> "VisionReader":
        keys = {photo: (photo, *cards.items()) for photo, cards in confirmed.items()}
        self._learnt = {key: self._learnt[key] for key in keys.values() if key in self._learnt}
        for photo, cards in confirmed.items():
            if keys[photo] not in self._learnt:
                picture = self._open_stored(jpeg_of(photo), photo, list(cards))
                self._learnt[keys[photo]] = learn_cards(self._model, *picture, list(cards.values()))
        return VisionReader(
            self._model, LearntDeck([*self._learnt.values()], self._model.thresholds) if confirmed else None
        )

    def _open_stored(self, jpeg: bytes, photo: GamePhoto, cards: list[int]) -> tuple[Pixels, Points]:
        """Returns the pixels of a stored photo, and these cards' corners in them."""
        pixels = _decoded(self._backend, jpeg)
        return pixels, np.array(photo.reading["corners"])[cards] * pixels.shape[1] / photo.reading["size"][0]


def _part(part: GridPhoto) -> Part:
    return Part(_reading(part.photo), part.window)


@lru_cache(maxsize=4)
def _reading(photo: GamePhoto) -> Reading:
    return Reading.from_json(photo.reading)


@lru_cache(maxsize=1)
def _decoded(backend: Backend, jpeg: bytes) -> Pixels:
    """Returns a stored photo's pixels, which a page of doubts asks for many times over."""
    return backend.open_photo(jpeg, KEPT_SIDE).pixels
