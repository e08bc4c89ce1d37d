"""The app's `Scan`: it reads each frame, and holds in memory only the pictures that it may yet keep."""

import secrets
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

from pokergrid.scoring.cards import Card
from pokergrid.scoring.grid import MIDDLE_SIZES
from pokergrid.scoring.photo_faults import PhotoFault
from pokergrid.vision.arrays import Points
from pokergrid.vision.errors import NoGridError, PhotoError
from pokergrid.vision.layout.clusters import find_clusters
from pokergrid.vision.layout.windows import find_windows
from pokergrid.vision.naming.grids import find_parts, join_parts
from pokergrid.vision.naming.verdicts import assign_names
from pokergrid.vision.networks.model import Model
from pokergrid.vision.reading import Reading
from pokergrid.vision.scan.progress import Hint, Progress, Scan
from pokergrid.vision.scan.tracking import follow
from pokergrid.webapp.core.photos import GamePhoto, GridPhoto
from pokergrid.webapp.core.reader import KEPT_SIDE, ReadHands


def hands_in(reading: Reading, left_out: Collection[Card]) -> ReadHands:
    """Returns every card in a reading, and which of them lie together."""
    cards = [(verdict.cell, verdict.unsure) for verdict in assign_names(reading, reading.thresholds)]
    named = [(at, cell) for at, (cell, _) in enumerate(cards) if isinstance(cell, Card) and cell not in left_out]
    clusters = find_clusters(reading.table_corners[[at for at, _ in named]], reading.thresholds)
    return ReadHands(cards, [[named[card][1] for card in cluster] for cluster in clusters], reading.advice)


def _shown(frame: Reading, progress: Progress, outlines: dict[int, Points]) -> dict[str, Any]:
    cards = [{"corners": each.round().tolist(), "sure": progress.is_sure[card]} for card, each in outlines.items()]
    return {"size": frame.size, "cards": cards, "hint": progress.hint.value, "done": progress.is_done}


class VisionScan:
    def __init__(self, read: Callable[[bytes], Reading], grids: int, model: Model) -> None:
        self._read, self._scan, self._keeps_pictures = read, Scan(grids, model.thresholds), grids > 0
        self._model, self._backend = model, model.backend
        self._last: tuple[Reading, Progress] | None = None
        self._pictures: dict[int, bytes] = {}

    def add(self, data: bytes) -> dict[str, Any]:
        progress = self._scan.add(frame := self._read(data))
        if self._keeps_pictures:
            pictures = {**self._pictures, progress.frame: data}
            self._pictures = {number: pictures[number] for number in self._scan.table.frames}
        self._last = frame, progress
        # Close to the finish, every frame is read in full.
        is_settled = progress.frame > 1 and progress.hint is not Hint.STILL and len(frame) > 0
        return {**_shown(frame, progress, dict(enumerate(frame.corners))), "follow": is_settled}

    def follow(self, data: bytes) -> dict[str, Any]:
        if not self._last:
            raise PhotoError("That scan was interrupted. Please scan the cards again.")
        picture = self._backend.open_photo(data, KEPT_SIDE).pixels
        return _shown(*self._last, follow(self._model, self._last[0], picture))

    def hands(self, left_out: Collection[Card]) -> ReadHands:
        return hands_in(self._reading(), left_out)

    def _reading(self) -> Reading:
        """Returns all frames as one. Raises `PhotoError` if they showed no cards."""
        if not self._scan.table.cards:
            raise PhotoError("No cards were found, or just one. Hold the phone over two or more, or take a photo.")
        return self._scan.table.reading()

    def grids(self) -> list[GridPhoto]:
        """Returns the one or two grids, or else parts of them, each in as few frames as show it."""
        if not self._keeps_pictures:
            raise PhotoError("That scan was of a hand, not of a grid. Please scan the cards again.")
        whole, cards = self._reading(), self._scan.table.cards
        try:
            windows, is_whole = [dict(window) for window in find_windows(whole)], True
        except NoGridError:
            windows, is_whole = [dict(join_parts([part])[0].window) for part in find_parts(whole)], False
        places = [{cards[card]: place for place, card in window.items()} for window in windows]
        wanted = [card for each in places for card in each]
        beside = [card for card in cards if card not in wanted and card.name is not None]
        frames = [
            (self._photo(number, reading), shown)
            for number, reading, shown in self._scan.table.fewest_frames(wanted + beside[: max(MIDDLE_SIZES)])
        ]
        grids = []
        for place_of in places:
            parts = [
                GridPhoto(photo, {place_of[card]: at for at, card in enumerate(shown) if card in place_of})
                for photo, shown in frames
            ]
            first, *more = sorted((part for part in parts if part.window), key=lambda part: -len(part.window))
            grids.append(replace(first, is_whole=is_whole, more=more))
        return grids

    def _photo(self, number: int, reading: Reading) -> GamePhoto:
        # Other frames show what this one cuts off.
        reading = replace(reading, faults=tuple(fault for fault in reading.faults if fault is not PhotoFault.CUT_OFF))
        jpeg = self._backend.small_jpeg(self._backend.open_photo(self._pictures[number], KEPT_SIDE).pixels, KEPT_SIDE)
        return GamePhoto(secrets.token_hex(8), reading.to_json(), jpeg)
