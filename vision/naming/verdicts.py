"""Names all the cards together, so that none is used twice, and says which are in doubt."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from pokergrid.scoring.assignment import cheapest_assignment
from pokergrid.scoring.card_text import parse_cell
from pokergrid.scoring.cards import DECK, JOKER, Cell, code_of
from pokergrid.vision.arrays import Numbers
from pokergrid.vision.reading import EMPTY_VIEW, Reading
from pokergrid.vision.thresholds import Thresholds

CELLS: tuple[Cell, ...] = (*DECK, JOKER, None)
"""What each column of the evidence stands for. The last is a card's back."""

_SAME_RANK = [[at for at, other in enumerate(DECK) if other.rank is card.rank] for card in DECK]
_OTHER_SUIT = [CELLS.index(parse_cell(card.code.translate(str.maketrans("SCHD", "CSDH")))) for card in DECK]


@dataclass(frozen=True)
class Verdict:
    cell: Cell
    confidence: float
    unsure: bool


@dataclass(frozen=True)
class SeenCard:
    card: str
    """A code such as `TH` or `JK`; `??` for a card that is face down or cannot be named."""
    confidence: float
    unsure: bool
    corners: list[list[int]]


def name_cards(reading: Reading) -> list[SeenCard]:
    """Returns every card in a photo, in any layout."""
    verdicts = assign_names(reading.evidence, reading.thresholds)
    return [
        SeenCard(
            code_of(verdict.cell), round(verdict.confidence, 3), verdict.unsure, corners.round().astype(int).tolist()
        )
        for verdict, corners in zip(verdicts, reading.corners, strict=True)
    ]


def doubt_suits(evidence: Numbers, thresholds: Thresholds) -> Numbers:
    """Returns the evidence with a share moved to the other suit of each colour, which blur makes look the same."""
    evidence = evidence.copy()
    evidence[..., : len(DECK)] += (evidence[..., _OTHER_SUIT] - evidence[..., : len(DECK)]) * thresholds.suit_doubt
    return evidence


def unclear(views: Numbers, thresholds: Thresholds) -> Numbers:
    """Returns the views with their names in the same order, but none clear enough to make a card sure."""
    kept = thresholds.sure_view * 0.95
    return views * kept + EMPTY_VIEW * (1 - kept)


def combine_views(evidence: Numbers, thresholds: Thresholds) -> Numbers:
    """Returns the probability of each of `CELLS` for each card. A view that shows no card is left out."""
    votes = evidence[..., :-1] + evidence[..., -1:] / len(CELLS) + thresholds.view_error
    weights = np.array([thresholds.index_weight, thresholds.index_weight, thresholds.face_weight])
    odds = np.prod(votes ** weights[:, None], axis=1)
    return odds / odds.sum(1, keepdims=True)


def assign_names(evidence: Numbers, thresholds: Thresholds, taken: Collection[Cell] = ()) -> list[Verdict]:
    """Returns a verdict for each card. `taken` holds the cards that players gave, which can lie nowhere else."""
    unconstrained = combine_views(evidence, thresholds)
    allowed = unconstrained.copy()
    allowed[:, [column for column, card in enumerate(DECK) if card in taken]] = 1e-12
    names = _assign(allowed, thresholds.min_name)
    claimed = np.zeros_like(allowed)
    for card, name in enumerate(names):
        if name is not None and name < len(DECK) and unconstrained[card, name] > thresholds.sure:
            claimed[card, name] = 1
    # A rival name no longer counts against a card once it is known to lie elsewhere.
    rivals = allowed * (1 - (claimed.sum(0) - claimed) * 0.99)
    verdicts = []
    for card, name in enumerate(names):
        if name is None:
            verdicts.append(Verdict(None, 0, True))
            continue
        confidence = float(rivals[card, name] / rivals[card].sum())
        is_sure = (
            confidence >= thresholds.sure
            and name == unconstrained[card].argmax()
            and _views_agree(evidence[card], name, rivals[card] / unconstrained[card], thresholds)
        )
        verdicts.append(Verdict(CELLS[name], confidence, not is_sure))
    return verdicts


def _views_agree(evidence: Numbers, name: int, is_open: Numbers, thresholds: Thresholds) -> bool:
    """Whether an index shows this name clearly, and no view favours another that is free or shows one plainly."""
    others = np.delete(evidence[:, :-1] * is_open, name, axis=1)
    # Unfamiliar things resemble jokers and backs, so those need the face network to agree.
    support = min(evidence[:2, name].max(), 1 if name < len(DECK) else evidence[2, name])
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


def fuse(sightings: Sequence[Numbers], thresholds: Thresholds) -> Numbers:
    """Returns one card's evidence from several photos of it.

    It is a mean, in which clear views count most. Photos of one card share their faults, so many unclear ones never
    add up to a clear one. If one photo rules out another's name, all count equally, which leaves the card in doubt.
    """
    if len(sightings) == 1:
        return sightings[0]
    evidence = np.array(sightings)
    odds = combine_views(evidence, thresholds)
    named = odds[odds.max(1) > thresholds.dissent]
    is_disputed = len(named) and named[:, named.argmax(1)].min() < thresholds.min_name
    weights = (evidence[..., :-1].max(2, keepdims=True) + 1e-3) ** 6
    if is_disputed:
        share = (named.argmax(1)[:, None] == odds.argmax(1)).sum(0)
        weights = np.where(odds.max(1) > thresholds.dissent, 1 / np.maximum(share, 1), 0)[:, None, None]
    return (evidence * weights).sum(0) / weights.sum(0)
