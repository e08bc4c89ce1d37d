"""Possible cards, and the filters that drop repeats, parts of cards and things that only resemble one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np

from pokergrid.scoring.cards import DECK
from pokergrid.scoring.grid import PLACES
from pokergrid.scoring.photo_faults import Doubt
from pokergrid.vision.arrays import Numbers, Points, sigmoid
from pokergrid.vision.layout.perspective import CARD_HEIGHT, to_table
from pokergrid.vision.layout.polygons import covered_share, overlap, rolled, sides, transform
from pokergrid.vision.reading import BACK, EMPTY_VIEW, NAMES
from pokergrid.vision.thresholds import Thresholds

SIZE_SAMPLE = 4
"""It takes so many clear faces to tell a card's size."""
LONE_BACKS = 2


@dataclass(frozen=True)
class Candidates:
    corners: Points
    evidence: Numbers
    """Shaped (cards, views, names), as in `Reading`: two index views and the face; the last name is "no card"."""
    features: Numbers
    """What each view's network computed before naming it, for comparing cards."""
    traits: Numbers
    """Each view's logits for the group of its court letter and, last, for mirrored print."""
    outline_score: Numbers
    """The probability of a card, by the network that gave the outline."""
    doubts: Numbers
    """A `Doubt` or `None` for each."""
    thresholds: Thresholds

    @classmethod
    def of(cls, corners: Points, views: Sequence[Numbers], scores: Numbers, thresholds: Thresholds) -> "Candidates":
        return cls(corners, views[0], views[1], views[2], scores, np.full(len(corners), None), thresholds)

    def __len__(self) -> int:
        return len(self.corners)

    def __add__(self, other: "Candidates") -> "Candidates":
        return self._mapped(lambda name: np.concatenate([getattr(self, name), getattr(other, name)]))

    def only(self, cards: Numbers | list[int]) -> "Candidates":
        return self._mapped(lambda name: getattr(self, name)[cards])

    def _mapped(self, array: Callable[[str], Any]) -> "Candidates":
        return replace(self, **{each.name: array(each.name) for each in fields(self)[:-1]})

    @property
    def agreement(self) -> Numbers:
        """The three views' mean probability of their likeliest name. A badly placed outline scores low."""
        return self.evidence[..., :-1].mean(1).max(1)

    @property
    def likeliest(self) -> Numbers:
        """The column of each one's likeliest name."""
        return self.evidence[..., :-1].sum(1).argmax(1)

    @property
    def is_clear(self) -> Numbers:
        return self.agreement > self.thresholds.clear

    @property
    def is_unanimous(self) -> Numbers:
        return self.evidence[..., :-1].min(1).max(1) > 0.5

    @property
    def is_steady(self) -> Numbers:
        """Whether both index views read one card clearly."""
        return self.evidence[:, :2, : len(DECK)].min(1).max(1) > self.thresholds.steady_index

    @property
    def is_clear_face(self) -> Numbers:
        return self.evidence[..., : len(DECK)].mean(1).max(1) > self.thresholds.clear

    @property
    def is_face_down(self) -> Numbers:
        return self.evidence[:, 2, NAMES.index(BACK)] > self.thresholds.clear

    @property
    def is_known(self) -> Numbers:
        """Whether each is surely a card, so that it shows the size of the others."""
        return self.is_clear_face | (
            self.is_face_down & self.is_clear & (self.outline_score > self.thresholds.lost_card)
        )

    @property
    def lies_on_top(self) -> Numbers:
        """Whether every view shows a card, so that nothing covers it."""
        return self.is_clear | (
            np.minimum(1 - self.evidence[..., -1].max(1), self.outline_score) > self.thresholds.clear
        )

    @property
    def has_clear_index(self) -> Numbers:
        return self.best_index[1] > self.thresholds.clear

    @property
    def is_plain_grid(self) -> bool:
        """Whether every card is clear, and they are enough for a grid and an even number of middle cards."""
        return len(self) >= len(PLACES) and len(self) % len(PLACES) % 2 == 0 and bool(self.is_clear.all())

    @property
    def is_whole_deck(self) -> bool:
        """Whether they are as many as a deck has, with both jokers or neither, so that no card can be hidden."""
        return len(self) == len(DECK) + 2 or (len(self) == len(DECK) and len(DECK) not in self.likeliest)

    @property
    def is_back_in_deck(self) -> Numbers:
        """Whether each is a back that makes up the deck. One with no edges may be clutter that happens to do so."""
        is_back = self.evidence[..., NAMES.index(BACK)].mean(1) > self.thresholds.back_in_deck
        return is_back & self.is_whole_deck & (self.outline_score > 0.5) & (self.best_index[1] < 0.2)

    @property
    def are_enough_for_grid(self) -> bool:
        return bool(self.lies_on_top.sum() >= self.thresholds.min_grid_cards)

    @property
    def is_readable(self) -> bool:
        """Whether most of these cards show a clear index, as those of a familiar deck do."""
        clear, thresholds = self.has_clear_index.sum(), self.thresholds
        return bool(
            clear >= max(1, len(self)) * thresholds.min_readable_share
            and clear >= (len(self) - thresholds.excused_cards) * thresholds.readable_share
        )

    @property
    def is_face_up(self) -> Numbers:
        return (self.outline_score > 0.5) & (self.evidence[:, 2, NAMES.index(BACK)] < 0.5)

    @property
    def presence(self) -> Numbers:
        """The probability of a card. One clear index is enough, since a card may lie half under another."""
        sees_card = 1 - self.evidence[..., -1]
        return (self.outline_score + sees_card[:, :2].max(1) + sees_card.mean(1)) / 3

    @property
    def mirror_score(self) -> float:
        """The mean probability that the indices of the face-up cards are mirror images."""
        return float(sigmoid(self.traits[self.is_face_up, :2, -1]).mean()) if self.is_face_up.any() else 0

    @property
    def best_index(self) -> tuple[Numbers, Numbers]:
        """The card that the clearer of the two indices names, and how clearly."""
        by_index = self.evidence[:, :2, : len(DECK)].max(1)
        return by_index.argmax(1), by_index.max(1)

    @property
    def doubts_by_card(self) -> dict[int, Doubt]:
        return {card: doubt for card, doubt in enumerate(self.doubts) if doubt}

    def doubted(self, cards: Numbers, doubt: Doubt) -> "Candidates":
        doubts = self.doubts.copy()
        doubts[cards] = doubt
        return replace(self, doubts=doubts)

    def without_names(self, is_nameless: Numbers | bool = True) -> "Candidates":
        """Returns the candidates with every view of these ones, or of all, set to "no card"."""
        return replace(self, evidence=np.where(np.reshape(is_nameless, (-1, 1, 1)), EMPTY_VIEW, self.evidence))

    def first_index_only(self) -> "Candidates":
        """Returns the candidates with their other two views set to "no card"."""
        evidence = self.evidence.copy()
        evidence[:, 1:] = EMPTY_VIEW
        return replace(self, evidence=evidence)

    def as_lone_indices(self) -> "Candidates":
        """Returns candidates whose views were all of one index, with their mean as the first view.

        If every view read it clearly, the least clear is the second view, which lets the card be sure.
        """
        mean, cards = self.evidence.mean(1), np.arange(len(self))
        clarity = self.evidence[cards, :, mean[:, : len(DECK)].argmax(1)]
        is_steady = (clarity.min(1) > self.thresholds.steady_index) & (
            self.outline_score > self.thresholds.sure_spot_score
        )
        evidence = self.first_index_only().evidence
        evidence[:, 0], evidence[is_steady, 1] = mean, self.evidence[cards, clarity.argmin(1)][is_steady]
        return replace(self, evidence=evidence)

    def doubt_jokers_and_backs(self, is_like_backs: Numbers, is_whole: Numbers) -> "Candidates":
        """Returns the candidates with a doubt for jokers and backs that may be coasters, or faces of a strange deck.

        Among readable faces, a back is believed if others are like it, or if it makes up the deck. A joker, or a back
        with hardly any other, must be whole, and of a card's size.
        """
        is_lone_back = self.is_face_down & self.is_unanimous & (self.outline_score > self.thresholds.lost_card)
        is_lone_back &= (self.is_face_down.sum() <= LONE_BACKS) & (self.is_clear_face.sum() >= SIZE_SAMPLE)
        is_joker = self.evidence[:, 2].argmax(1) == len(DECK)
        is_sized = self._is_card_sized(self.thresholds.sure_size_tolerance)
        is_believed = is_like_backs | ((is_joker | is_lone_back) & is_whole & is_sized)
        is_believed |= self.is_back_in_deck
        is_believed &= self.only(~(is_believed & self.is_face_down)).is_readable
        return self.doubted(~is_believed & (self.likeliest >= len(DECK)), Doubt.UNFAMILIAR)

    def without_guesses(self) -> "Candidates":
        """Returns the candidates with no name for those that have neither a card's edges nor a view that names one."""
        is_guess = (self.outline_score < 0.5) & (self.evidence[..., :-1].max((1, 2)) < 0.5)
        return self.without_names(is_guess)

    def clearer_end_first(self) -> "Candidates":
        is_second = (self.evidence[:, :2, : len(DECK)].max(2).argmax(1) == 1)[:, None, None]
        views = (self.evidence, self.features, self.traits)
        evidence, features, traits = (np.where(is_second, part[:, [1, 0, 2]], part) for part in views)
        corners = np.where(is_second, rolled(self.corners, 2), self.corners)
        return replace(self, corners=corners, evidence=evidence, features=features, traits=traits)

    def filtered(self) -> "Candidates":
        """Returns the likely cards without repeats, the clearest first."""
        present = self.only(
            (self.presence > self.thresholds.min_presence) | (self.outline_score > self.thresholds.lost_card)
        )
        # An outline across two backs looks much like one, so backs go by their outlines, and after the clear faces.
        as_back = self.thresholds.clear + present.outline_score / 100
        ranked = present.only(
            np.argsort(-np.where(present.is_face_down & present.is_clear, as_back, present.agreement))
        )
        ranked = ranked.only(ranked._is_card_sized(self.thresholds.size_tolerance))
        return ranked.only(ranked._distinct())

    def without_strays(self) -> "Candidates":
        """Returns the cards less the false outlines that lie across others, if they are enough for a grid."""
        if not self.are_enough_for_grid:
            return self
        is_kept, clear = self.is_clear, self.corners[self.is_clear]
        two_agree = np.median(self.evidence[..., : len(DECK)], axis=1).max(1) > self.thresholds.steady_index
        for card in np.flatnonzero(~is_kept):
            is_apart = covered_share(self.corners[card], clear) < self.thresholds.stray_share
            is_kept[card] = is_apart or two_agree[card]
            # A heap of lone indices in a grid is a picture of cards on a back. The share includes the outline itself.
            if self.evidence[card, 2, -1] > 0.5 and covered_share(self.corners[card], self.corners) > 2:
                is_kept[card] = False
        backs = np.flatnonzero(is_kept & self.is_face_down).tolist()
        while backs:
            shares = {card: covered_share(self.corners[card], self.corners[is_kept]) - 1 for card in backs}
            backs = sorted(
                (card for card in backs if shares[card] > self.thresholds.stray_share), key=shares.__getitem__
            )
            if backs:
                is_kept[backs.pop()] = False
        return self.only(is_kept)

    def _distinct(self) -> list[int]:
        """Returns the indices of the candidates that do not repeat an earlier one."""
        is_clear, centres = self.is_clear & ~self.is_face_down, self.corners.mean(1)
        names, clarity = self.best_index
        kept: list[int] = []
        for card, outline in enumerate(self.corners):
            reach = np.linalg.norm(outline[2] - outline[0]) * (0.5 if is_clear[card] else 1)
            near = np.array(kept, int)[np.linalg.norm(centres[kept] - centres[card], axis=1) < reach]
            has_own_name = clarity[card] > self.thresholds.clear and names[card] not in names[near]
            if is_clear[card]:
                has_own_place = (
                    not len(near) or overlap(outline, self.corners[near]).max() < self.thresholds.same_card_overlap
                )
            else:
                has_own_place = covered_share(outline, self.corners[near]) < self.thresholds.max_covered_share
            if has_own_name or has_own_place:
                kept.append(card)
        return kept

    def _is_card_sized(self, tolerance: float) -> Numbers:
        """Returns whether each candidate is the size that the clear faces give for a card at its spot."""
        is_clear = self.is_clear_face
        if is_clear.sum() < SIZE_SAMPLE or is_clear.all():
            return np.ones(len(self), bool)
        across, down = sides(transform(to_table(self.corners[is_clear]), self.corners))
        lengths = np.linalg.norm([across, down / CARD_HEIGHT], axis=2)
        return is_clear | (np.abs(np.log(lengths + 1e-9)).max(0) < np.log(tolerance))
