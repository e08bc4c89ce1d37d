"""Finds a table's layout once, and then reads each picture by it."""

import numpy as np

from pokergrid.scoring.grid import MIDDLE_SIZES, PLACES
from pokergrid.scoring.photo_faults import Doubt
from pokergrid.scoring.sudoku import MAX_PLAYERS
from pokergrid.vision.following.places import Places, read_places
from pokergrid.vision.layout.lattice import Lattice
from pokergrid.vision.naming.candidates import Candidates
from pokergrid.vision.naming.learning import LearntDeck
from pokergrid.vision.naming.loose_cards import windows_of
from pokergrid.vision.networks.model import Model
from pokergrid.vision.reader import as_reading, open_and_detect
from pokergrid.vision.reading import Reading
from pokergrid.vision.search.cards import doubt_hidden_cards, examine_boxes, search_further
from pokergrid.vision.sizes import Photo

MAX_OUT_OF_PLACE = 3
"""With more cards than this out of place, the layout is sought afresh."""
MAX_CROWDED = 3
"""A layout with more places on top of each other is not used."""


class ProppedCamera:
    def __init__(self, model: Model, deck: LearntDeck | None) -> None:
        self._model, self._deck = model, deck
        self._places: Places | None = None

    def read(self, data: bytes, grids: int, middle: int) -> tuple[Reading, Photo, list[Lattice]]:
        """Returns a picture's reading, its pixels, and its grids, or no grids if it does not show the table.

        `grids` and `middle` say how many grids and middle cards to expect.
        """
        model = self._model
        photo, cropper, boxes = open_and_detect(data, model)
        found, cropper, is_mirrored = examine_boxes(model, cropper, boxes)
        tries = [read_places(model, cropper, found, self._places)] if self._places else []
        # Further cards beside a lone grid may be a second one that has come into view.
        has_grown = self._places and self._places.grids == 1 and len(found) > len(PLACES) + middle
        if not tries or has_grown or _out_of_place(tries[0], grids) > MAX_OUT_OF_PLACE:
            found = search_further(model, cropper, found, boxes)
            if (windows := windows_of(found)) and (fresh := Places.of(found, windows)).count_crowded() <= MAX_CROWDED:
                tries.append(read_places(model, cropper, found, fresh))
        best = min(tries, key=lambda each: _out_of_place(each, MAX_PLAYERS), default=None)
        if not best or not _shows_table(best, len(found), grids, middle):
            return as_reading(found, cropper, photo, is_mirrored), photo, []
        cards, places = best
        cards = doubt_hidden_cards(model, cropper, cards, np.zeros((0, 2)))
        # A phone may start this request again after any call to a network, so nothing is kept until the last.
        self._places = places
        return as_reading(cards, cropper, photo, is_mirrored, self._deck), photo, places.windows


def _out_of_place(read: tuple[Candidates, Places], grids: int) -> int:
    """Returns how many cards of so many grids are missing from their places, or lie in none."""
    cards, places = read
    empty = (~cards.lies_on_top & (cards.agreement < 0.5))[: places.in_grids].sum()
    surplus = len(cards) - places.in_grids - max(MIDDLE_SIZES)
    # One face between two places is enough to show that they are wrong.
    between = (MAX_OUT_OF_PLACE + 1) * (Doubt.COVERED in cards.doubts)
    return int(empty) + between + max(0, surplus) + max(0, grids - places.grids) * len(PLACES)


def _shows_table(read: tuple[Candidates, Places], found: int, grids: int, middle: int) -> bool:
    """Whether most places hold a card, and no further grid of those expected seems to lie beside them."""
    cards, places = read
    is_partial = places.grids < grids and max(found, len(cards)) - places.in_grids > middle
    return not is_partial and _out_of_place(read, 0) <= places.in_grids / 2
