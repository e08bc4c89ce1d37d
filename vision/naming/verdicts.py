"""Names all the cards together, so that none is used twice, and says which are in doubt."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from pokergrid.scoring.assignment import cheapest_assignment
from pokergrid.scoring.cards import DECK, JOKER, Cell, code_of
from pokergrid.scoring.photo_faults import Doubt
from pokergrid.vision.arrays import Numbers
from pokergrid.vision.reading import CardEvidence, Reading
from pokergrid.vision.thresholds import Thresholds

CELLS: tuple[Cell, ...] = (*DECK, JOKER, None)
"""What each column of the evidence stands for. The last is a card's back."""

_SAME_RANK = [[at for at, other in enumerate(DECK) if other.rank is card.rank] for card in DECK]


@dataclass(frozen=True)
class Verdict:
    cell: Cell
    confidence: float
    doubt: Doubt | None

    @property
    def unsure(self) -> bool:
        return self.doubt is not None


@dataclass(frozen=True)
class SeenCard:
    card: str
    """A code such as `TH` or `JK`; `??` for a card that is face down or cannot be named."""
    confidence: float
    unsure: bool
    corners: list[list[int]]


def name_cards(reading: Reading) -> list[SeenCard]:
    """Returns every card in a photo, in any layout."""
    verdicts = assign_names(reading, reading.thresholds)
    return [
        SeenCard(
            code_of(verdict.cell), round(verdict.confidence, 3), verdict.unsure, corners.round().astype(int).tolist()
        )
        for verdict, corners in zip(verdicts, reading.corners, strict=True)
    ]


def combine_views(evidence: Numbers, thresholds: Thresholds) -> Numbers:
    """Returns the probability of each of `CELLS` for each card. A view that shows no card is left out."""
    votes = evidence[..., :-1] + evidence[..., -1:] / len(CELLS) + thresholds.view_error
    weights = np.array([thresholds.index_weight, thresholds.index_weight, thresholds.face_weight])
    odds = np.prod(votes ** weights[:, None], axis=1)
    return odds / odds.sum(1, keepdims=True)


def assign_names(cards: Iterable[CardEvidence], thresholds: Thresholds, taken: Collection[Cell] = ()) -> list[Verdict]:
    """Returns a verdict for each card. `taken` holds the cards that players gave, which can lie nowhere else."""
    if not (cards := list(cards)):
        return []
    unconstrained = combine_views(np.array([card.views for card in cards]), thresholds)
    # Blur and video make suits look alike, so each stays in doubt until the others of its rank are placed.
    share = np.array([[card.doubt in (Doubt.BLURRED, Doubt.SMALL)] for card in cards]) * thresholds.suit_doubt
    unconstrained[:, : len(DECK)] += share * (unconstrained[:, _SAME_RANK].mean(2) - unconstrained[:, : len(DECK)])
    allowed = unconstrained.copy()
    allowed[:, [column for column, card in enumerate(DECK) if card in taken]] = 1e-12
    names = _assign(allowed, thresholds.min_name)
    claims = np.count_nonzero(unconstrained[:, : len(DECK)] > thresholds.clear_match, axis=0)
    verdicts = []
    for (views, doubt), name, odds, rivals in zip(cards, names, unconstrained, _rivals(allowed, names), strict=True):
        confidence = 0 if name is None else float(rivals[name] / rivals.sum())
        is_first_choice = name == odds.argmax()
        is_clear = is_first_choice and confidence >= thresholds.sure and _views_agree(views, odds, rivals, thresholds)
        # The clearest of several look-alikes is trusted only among two, and only in a good photo.
        if name is not None and name < len(DECK) and claims[name] > (1 if doubt else 2):
            doubt = Doubt.TWICE
        # Blur can wipe out a face, which then passes for a back or a joker.
        elif not (doubt and (doubt.is_binding or (doubt is Doubt.BLURRED and (name or 0) >= len(DECK)))):
            is_twice = not is_first_choice and odds.max() > thresholds.dissent
            doubt = None if is_clear else Doubt.TWICE if is_twice else doubt or Doubt.UNCLEAR
        verdicts.append(Verdict(None if name is None else CELLS[name], confidence, doubt))
    return verdicts


def _rivals(allowed: Numbers, names: Sequence[int | None]) -> Numbers:
    """Returns each card's odds, in which another card's name counts only as far as that card could give it up."""
    owners = {name: card for card, name in enumerate(names) if name is not None and name < len(DECK)}
    free, rivals = np.delete(allowed, list(owners), axis=1).sum(1), allowed.copy()
    in_exchange = allowed[:, [name or 0 for name in names]]
    for name, owner in owners.items():
        rivals[:, name] *= ((free[owner] + in_exchange[owner]) / allowed[owner, name]).clip(0.01, 1)
    return rivals


def _views_agree(evidence: Numbers, odds: Numbers, rivals: Numbers, thresholds: Thresholds) -> bool:
    """Whether an index shows the likeliest name clearly, and no view favours one that is free or shows one plainly."""
    name = int(odds.argmax())
    is_open = np.where(np.arange(len(odds)) == name, 1, rivals / odds)
    views = evidence[:, :-1] * is_open
    others, shares = np.delete(views, name, axis=1), views[:, name] / (views.sum(1) + evidence[:, -1] + 0.05) * 1.05
    # Unfamiliar things resemble jokers and backs, so those need the face network to agree.
    support = min(shares[:2].max(), 1 if name < len(DECK) else shares[2])
    objection = np.delete(evidence[:2, : len(DECK)], [name] if name < len(DECK) else [], axis=1).max()
    # An ornate index can be misread at both ends alike, but its pips or picture then object.
    if name < len(DECK) and evidence[2, _SAME_RANK[name]].sum() + evidence[2, -1] < thresholds.ruled_out:
        return False
    dissent = thresholds.dissent if support > thresholds.plain else thresholds.slight_dissent
    return bool(support >= thresholds.sure_view and others.max() < dissent and objection < thresholds.objection)


def _assign(allowed: Numbers, min_name: float) -> Sequence[int | None]:
    """Returns the likeliest names, as columns of `CELLS`, in which only jokers and backs repeat."""
    best = allowed.argmax(1).tolist()
    unique = [name for name in best if name < len(DECK)]
    if len(unique) == len(set(unique)):
        return [name if allowed[card, name] > min_name else None for card, name in enumerate(best)]
    repeatable = allowed[:, len(DECK) :]
    own_choice = np.diag(np.maximum(repeatable.max(1), min_name))
    columns = cheapest_assignment((-np.log(np.hstack([allowed[:, : len(DECK)], own_choice]) + 1e-30)).tolist())
    return [
        int(name) if name < len(DECK) else len(DECK) + int(spare.argmax()) if spare.max() > min_name else None
        for name, spare in zip(columns, repeatable, strict=True)
    ]


def fuse(sightings: Sequence[CardEvidence], thresholds: Thresholds) -> CardEvidence:
    """Returns one card's evidence from several photos of it, with the doubt of most of them, or else of the latest.

    It is a mean, in which clear views count most. Photos of one card share their faults, so many unclear ones never
    add up to a clear one. If one photo rules out another's name, all count equally, which leaves the card in doubt.
    """
    if len(sightings) == 1:
        return sightings[0]
    evidence, doubts = np.array([each.views for each in sightings]), [each.doubt for each in sightings[::-1]]
    odds = combine_views(evidence, thresholds)
    named = odds[odds.max(1) > thresholds.dissent]
    is_disputed = len(named) and named[:, named.argmax(1)].min() < thresholds.min_name
    weights = (evidence[..., :-1].max(2, keepdims=True) + 1e-3) ** 6
    if is_disputed:
        share = (named.argmax(1)[:, None] == odds.argmax(1)).sum(0)
        weights = np.where(odds.max(1) > thresholds.dissent, 1 / np.maximum(share, 1), 0)[:, None, None]
    return CardEvidence((evidence * weights).sum(0) / weights.sum(0), max(doubts, key=doubts.count))
