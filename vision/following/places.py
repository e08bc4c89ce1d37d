"""Reads the card in each place of a table whose layout is known from an earlier picture."""

from dataclasses import replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from pokergrid.scoring.grid import PLACES
from pokergrid.scoring.photo_faults import Doubt
from pokergrid.vision.arrays import Numbers, Points
from pokergrid.vision.layout.blocks import FACE_WEIGHT
from pokergrid.vision.layout.lattice import Lattice, outline_at
from pokergrid.vision.layout.perspective import to_table
from pokergrid.vision.layout.polygons import card_width, covered_share, rolled, to_card, transform
from pokergrid.vision.naming.backs import find_backs, with_backs
from pokergrid.vision.naming.candidates import Candidates
from pokergrid.vision.networks.model import Model
from pokergrid.vision.photo.crops import Cropper
from pokergrid.vision.photo.quality import is_in_frame
from pokergrid.vision.scan.registration import refined, register
from pokergrid.vision.search.examine import examine, examine_as_outlined
from pokergrid.vision.search.grids import search_outlines

IN_PLACE = 0.42
"""How far a card's middle may lie from that of its place, in its own width and height."""
CROWDED = 0.25
"""The share of a place that others may cover."""
MOST, BETTER = 0.7, 1.3
"""The phone has not moved if this share of the cards are in place, or unless a move fits them so much better."""
NEAR, OUT_OF_LINE = 0.2, 0.3
"""In card widths, between an outline's middle and where it should be."""


class Places(NamedTuple):
    """Where the cards lay: first each place of each grid, in order, and then the middle cards."""

    outlines: Points
    grids: int
    names: Numbers
    """The column of each one's last clear face; -1 for any other."""

    @classmethod
    def of(cls, cards: Candidates, windows: list[Lattice]) -> "Places":
        outlines = np.vstack([_evenly_laid(cards, window) for window in windows])
        return cls(outlines, len(windows), np.full(len(outlines), -1))

    @property
    def in_grids(self) -> int:
        return self.grids * len(PLACES)

    @property
    def windows(self) -> list[Lattice]:
        return [{place: grid * len(PLACES) + at for at, place in enumerate(PLACES)} for grid in range(self.grids)]

    def count_crowded(self) -> int:
        """Returns how many places lie further over others than cards do, as bad outlines of touching backs will."""
        return sum(covered_share(each, self.outlines) - 1 > CROWDED for each in self.outlines)


def _evenly_laid(cards: Candidates, window: Lattice) -> Points:
    """Returns an outline for each place of a grid. Gaps, and backs out of line or shape, go by the other cards."""
    own, flatten = cards.only(list(window.values())), to_table(cards.corners)
    flat, terms = transform(flatten, own.corners), np.array([(*place, 1) for place in window])
    weights = trust = np.where(own.is_clear_face, FACE_WEIGHT, 1.0)
    for _ in range(8):
        fit = np.linalg.lstsq(terms * weights[:, None], flat.mean(1) * weights[:, None], rcond=None)[0]
        misses = np.linalg.norm(terms @ fit - flat.mean(1), axis=1)
        weights = trust / (1 + np.square(misses / NEAR))
    extents = np.ptp(flat @ np.linalg.pinv(fit[:2]), axis=1)
    errors = np.maximum(misses, np.abs(extents - np.median(extents, axis=0)).max(1) * 1.5)
    kept = dict(compress(window.items(), _is_exact(own) | (errors <= max(OUT_OF_LINE, np.median(errors)))))
    return np.array([cards.corners[kept[at]] if at in kept else outline_at(kept, cards.corners, at) for at in PLACES])


def _is_exact(cards: Candidates) -> Numbers:
    """Returns whether each outline can be trusted: that of a face, or of a card whose own edges show."""
    is_apart = np.array([covered_share(each, cards.corners) - 1 < CROWDED for each in cards.corners])
    return cards.is_clear_face | (cards.is_clear & is_apart & (cards.outline_score > cards.thresholds.lost_card))


def read_places(model: Model, cropper: Cropper, found: Candidates, earlier: Places) -> tuple[Candidates, Places]:
    """Returns a candidate for each place of the grids, followed by the faces beside them; and the places as they are.

    `found` holds what the detector saw, which shows how the phone has been nudged.
    """
    found = replace(found, doubts=np.full(len(found), None))
    outlines = _moved_onto(earlier, found.only(found.is_clear))
    in_grids, beside = np.split(outlines, [earlier.in_grids])
    cards = _best_in_each(model, cropper, found, in_grids)
    was_back = earlier.names[: len(cards)] < 0
    is_back = find_backs(cropper, cards) | (cards.is_face_down & was_back & ~cards.has_clear_index)
    in_grids = np.where(_is_exact(cards)[:, None, None], cards.corners, in_grids)
    names = np.where(cards.is_clear_face, cards.likeliest, np.where(is_back, -1, earlier.names[: len(cards)]))

    middle = _faces_beside(in_grids, search_outlines(model, cropper, _faces_beside(in_grids, found), beside))
    cards, is_back = cards + middle, np.append(is_back, np.zeros(len(middle), bool))
    cards = with_backs(cards, is_back).doubt_jokers_and_backs(
        is_back, is_in_frame(cropper, cards.corners, cards.thresholds)
    )
    cards = cards.doubted(_under_other_face(cards, found), Doubt.COVERED)
    if len(middle) < len(beside):
        return cards, Places(
            np.vstack([in_grids, beside]), earlier.grids, np.append(names, earlier.names[len(names) :])
        )
    return cards, Places(np.vstack([in_grids, middle.corners]), earlier.grids, np.append(names, middle.likeliest))


def _moved_onto(earlier: Places, clear: Candidates) -> Points:
    """Returns the places' outlines, moved so that most of these cards lie in one."""
    width = card_width(earlier.outlines)
    seen, known = clear.corners / width, earlier.outlines / width

    def meeting(motion: Numbers) -> float:
        distances = np.linalg.norm(transform(motion, seen).mean(1)[:, None] - known.mean(1), axis=2).min(1)
        return float(np.exp(-np.square(distances / NEAR)).sum())

    is_same = (clear.likeliest[:, None] == earlier.names) & clear.is_clear_face[:, None]
    pairs = [(card, place) for card, place in np.argwhere(is_same).tolist()]
    # Faces have exact outlines, so those that have not moved outweigh any number of backs.
    unmoved = sum(np.abs(seen[card].mean(0) - known[place].mean(0)).max() < NEAR / 2 for card, place in pairs)
    if unmoved * 2 >= max(1, len(pairs)) or meeting(np.eye(3)) >= len(seen) * MOST:
        return earlier.outlines
    motions = [refined(np.eye(3), seen, known), register(seen, known, pairs)]
    best = max((motion for motion in motions if motion is not None), key=meeting)
    # Any fit is a little better than none, and a few bad outlines would then move every place.
    if meeting(best) < meeting(np.eye(3)) * BETTER + 0.5:
        return earlier.outlines
    return transform(np.linalg.inv(best), known) * width


def _best_in_each(model: Model, cropper: Cropper, found: Candidates, places: Points) -> Candidates:
    """Returns the clearest candidate in each place, looking again wherever there is no clear one."""
    best, clarity = _clearest(found, places)
    if len(unclear := places[clarity <= model.thresholds.clear]):
        # Squaring up fails where a card has no edge to see, so the place's own outline is tried too.
        found += examine(model, cropper, unclear) + examine_as_outlined(model, cropper, unclear)
        best, clarity = _clearest(found, places)
    if len(unclear := places[(clarity <= model.thresholds.clear) & ~found.is_face_down[best]]):
        # A back seen at a slant is easily taken to lie sideways, and its place with it.
        found += examine(model, cropper, rolled(unclear, 1), passes=1)
        best, _ = _clearest(found, places)
    return found.only(best)


def _clearest(cards: Candidates, places: Points) -> tuple[Numbers, Numbers]:
    """Returns which card is the clearest in each place, and how clear it is: -1 if there is none."""
    is_there = np.abs(to_card(places, cards.corners.mean(1)) - 0.5).max(2) < IN_PLACE
    # An outline that lies partly on a face can still pass for a back.
    clarity = np.where(is_there, cards.agreement + cards.is_clear_face, -1)
    clarity = np.pad(clarity, ((0, 0), (0, 1)), constant_values=-1)
    return clarity.argmax(1), clarity.max(1)


def _under_other_face(cards: Candidates, found: Candidates) -> Numbers:
    """Returns whether each card is overlapped by a face that was found, but lies in no place."""
    strays = found.corners[found.is_clear_face & ~np.isin(found.likeliest, cards.likeliest)]
    shares = [covered_share(each, strays) if len(strays) else 0 for each in cards.corners]
    return np.array(shares) > CROWDED


def _faces_beside(places: Points, cards: Candidates) -> Candidates:
    """Returns the face-up cards that lie in none of these places."""
    faces = cards.only((cards.has_clear_index | cards.is_unanimous) & ~cards.is_face_down).filtered()
    return faces.only([covered_share(each, places) < cards.thresholds.max_covered_share for each in faces.corners])
