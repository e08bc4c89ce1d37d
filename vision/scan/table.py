"""The cards on the table, as all frames so far show them."""

from itertools import compress

import numpy as np

from pokergrid.scoring.cards import DECK
from pokergrid.vision.arrays import Numbers, Points
from pokergrid.vision.layout.perspective import to_table
from pokergrid.vision.layout.polygons import transform
from pokergrid.vision.naming.verdicts import CELLS, assign_names, combine_views
from pokergrid.vision.reading import Reading
from pokergrid.vision.scan.registration import nearest, register, turned_like
from pokergrid.vision.scan.sightings import Sighting, TableCard
from pokergrid.vision.thresholds import Thresholds

PIXELS_A_CARD = 100
GROUP_GAP = 4
"""In card widths, between groups of cards that no frame has shown together."""
MAX_GROUPS = 3
MAX_CARDS = 120

Group = list[TableCard]


class Mosaic:
    def __init__(self, thresholds: Thresholds, only_in_view: bool = False) -> None:
        """With `only_in_view`, cards are forgotten once the camera has left them."""
        self._thresholds, self._only_in_view, self._count = thresholds, only_in_view, 0
        self._groups: list[Group] = []
        self.frames: dict[int, Reading] = {}
        """By number, those that still show some card best."""
        self.in_view: list[TableCard] = []
        """The known cards that the latest frame should have shown."""

    @property
    def cards(self) -> list[TableCard]:
        return [card for group in self._groups for card in group]

    def add(self, frame: Reading) -> tuple[int, dict[int, TableCard]]:
        """Adds a frame. Returns its number, and the table's card for each of its own that could be placed."""
        self._count += 1
        sightings = _sightings(self._count, frame)
        placed = self._place(frame, sightings) if sightings else {}
        self._groups = [kept for group in self._groups if (kept := [card for card in group if not card.is_gone])]
        self._groups = [group[:MAX_CARDS] for group in self._groups[-MAX_GROUPS:]]
        in_use = {each.frame for card in self.cards for each in card.sightings}
        self.frames = {number: each for number, each in {**self.frames, self._count: frame}.items() if number in in_use}
        return self._count, placed

    def forget_smaller_groups(self, card: TableCard) -> None:
        """Forgets the groups of cards that are smaller than this card's, and were never seen together with it."""
        size = max((len(group) for group in self._groups if card in group), default=0)
        self._groups = [group for group in self._groups if len(group) >= size]

    def reading(self) -> Reading:
        """Returns the table as one photo from above would show it, with its cards in the order of `cards`."""
        outlines, left = [np.zeros((0, 4, 2))], 0.0
        for group in self._groups:
            outlines.append(_outlines(group) - _outlines(group).min((0, 1)) + (left, 0))
            left = outlines[-1][..., 0].max() + GROUP_GAP
        corners = np.concatenate(outlines) * PIXELS_A_CARD
        width, height = corners.max((0, 1), initial=1).astype(int).tolist()
        empty = Reading((width, height), corners, corners[:0], (), self._thresholds)
        return empty.with_cards(corners, [card.evidence(self._thresholds) for card in self.cards])

    def fewest_frames(self, wanted: list[TableCard]) -> list[tuple[int, Reading, list[TableCard]]]:
        """Returns frames that show these cards between them: each one's number, its reading, and that reading's cards.

        Each reading has the evidence of all frames, so the cards are as sure as they were in the scan.
        """
        chosen, waiting = [], set(wanted)
        while waiting:
            shown = {number: self._shown_in(number) for number in self.frames}
            number = max(shown, key=lambda number: (len(waiting & shown[number].keys()), number))
            if not (cards := shown[number]).keys() & waiting:
                cards = {card: each.card for card in waiting for each in card.sightings[-1:]}
                number = next(iter(cards)).sightings[-1].frame
                cards = {card: at for card, at in cards.items() if card.sightings[-1].frame == number}
            waiting -= cards.keys()
            frame, evidence = self.frames[number], [card.evidence(self._thresholds) for card in cards]
            chosen.append((number, frame.with_cards(frame.corners[list(cards.values())], evidence), [*cards]))
        return chosen

    def _shown_in(self, frame: int) -> dict[TableCard, int]:
        """Returns the index in a frame of each card that it shows as that card is now named."""
        return {
            card: each.card
            for card in self.cards
            for each in card.sightings
            if each.frame == frame and each.name == card.name
        }

    def _place(self, frame: Reading, sightings: list[Sighting]) -> dict[int, TableCard]:
        corners = frame.table_corners[[each.card for each in sightings]]
        flatten = to_table(corners)
        flat = transform(flatten, corners)
        if not (found := self._group_for(flat, sightings)):
            return {}
        group, motion = found
        outlines = transform(motion, flat)
        known = nearest(outlines, _outlines(group))
        # The cards of a fan lie too close to be told apart by place alone.
        by_name = dict(_same_names(sightings, group))
        close = {at: other for at, other in by_name.items() if nearest(outlines[[at]], _outlines([group[other]]))}
        known = {at: other for at, other in known.items() if other not in close.values()} | close
        cards = [group[known[at]] if at in known else TableCard(outline) for at, outline in enumerate(outlines)]
        in_frame = transform(np.linalg.inv(motion @ flatten), _outlines(group))
        if self._only_in_view:
            group[:] = compress(group, _is_within(in_frame.mean(1, keepdims=True), frame.size))
            self._groups, self.in_view = [group], list(group)
        else:
            self.in_view = list(compress(group, _is_within(in_frame, frame.size)))
        for card in self.in_view:
            card.missed, card.unread = card.missed + 1, card.unread + 1
        sure_names = {each.name for each in sightings if each.is_sure}
        for card, outline, sighting in zip(cards, outlines, sightings, strict=True):
            card.outline = (turned_like(card.outline, outline) + outline) / 2
            card.add(sighting, sure_names - {sighting.name})
        # A card that this frame surely shows is no longer where it was before.
        moved = sure_names & set(range(len(DECK)))
        for each in self._groups:
            each[:] = [card for card in each if card in cards or card.name not in moved]
        group += [card for card in cards if card not in group]
        return {sighting.card: card for sighting, card in zip(sightings, cards, strict=True)}

    def _group_for(self, flat: Points, sightings: list[Sighting]) -> tuple[Group, Numbers] | None:
        """Returns the group that a frame shows and the map onto it, after joining any groups that it shows together."""
        motions = [(group, _motion_onto(group, flat, sightings)) for group in self._groups]
        fitting = [(group, motion) for group, motion in motions if motion is not None]
        if not fitting:
            if sum(each.name is not None for each in sightings) < 2:
                return None
            # A group with these same cards in other places has been laid out anew, or was too unclear to place.
            self._groups = [
                group for group in self._groups if len(_same_names(sightings, group)) * 2 < _count_face_up(group)
            ]
            self._groups.append([])
            return self._groups[-1], np.eye(3)
        (first, motion), *others = fitting
        for group, own_motion in others:
            for card in group:
                card.outline = transform(motion @ np.linalg.inv(own_motion), card.outline)
            repeats = nearest(_outlines(group), _outlines(first))
            first += [card for at, card in enumerate(group) if at not in repeats]
            group.clear()
        return first, motion


def overhangs(frame: Reading) -> Numbers:
    """Returns whether each card is cut off at the left, top, right and bottom of a frame."""
    beyond = np.concatenate([-frame.corners.min(1), frame.corners.max(1) - frame.size], axis=1)
    widths = np.linalg.norm(frame.corners[:, 1] - frame.corners[:, 0], axis=1)
    return beyond > widths[:, None] * frame.thresholds.max_overhang


def _sightings(number: int, frame: Reading) -> list[Sighting]:
    """Returns a sighting for each card that is wholly in view."""
    if not len(frame):
        return []
    odds, verdicts = combine_views(frame.evidence, frame.thresholds), assign_names(frame, frame.thresholds)
    names = [int(each.argmax()) if each.max() > frame.thresholds.clear_match else None for each in odds]
    return [
        Sighting(number, card, frame.card(card), names[card], not verdicts[card].unsure)
        for card in np.flatnonzero(~overhangs(frame).any(1)).tolist()
    ]


def _same_names(sightings: list[Sighting], group: Group) -> list[tuple[int, int]]:
    """Returns pairs of indices. Jokers and backs may repeat, so they are left out."""
    known = {name: at for at, card in enumerate(group) if (name := card.name) is not None and name < len(DECK)}
    return [(at, known[each.name]) for at, each in enumerate(sightings) if each.name in known]


def _motion_onto(group: Group, flat: Points, sightings: list[Sighting]) -> Numbers | None:
    """Returns the map of a frame onto a group. One shared face is enough only if no other card speaks against it."""
    motion = register(flat, _outlines(group), same_names := _same_names(sightings, group))
    if motion is not None and len(same_names) == 1:
        names = [
            (sightings[at].name, group[other].name)
            for at, other in nearest(transform(motion, flat), _outlines(group)).items()
        ]
        if any(new != old and None not in (new, old) for new, old in names):
            return None
    return motion


def _count_face_up(group: Group) -> int:
    return sum(card.name != CELLS.index(None) for card in group)


def _outlines(group: Group) -> Points:
    return np.array([card.outline for card in group]).reshape(-1, 4, 2)


def _is_within(outlines: Points, size: tuple[int, int]) -> Numbers:
    return np.asarray(((outlines >= 0) & (outlines <= size)).all((1, 2)))
