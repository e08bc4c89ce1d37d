"""Names all the cards together, so that none is used twice, and says which are in doubt. Numbers only."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from pokergrid.scoring.assignment import cheapest_assignment
from pokergrid.scoring.cards import DECK, JOKER, Cell, code_of
from pokergrid.vision.arrays import Numbers
from pokergrid.vision.reading import Reading

CELLS: tuple[Cell, ...] = (*DECK, JOKER, None)
"""What each column of the evidence stands for. The last is a card's back."""

WITNESS_WEIGHTS = np.array([0.7, 0.7, 0.5])
"""Below 1, because three looks at one card in one light are not independent."""
WITNESS_ERROR = 0.001
UNNAMED = 0.02
"""A card is left unnamed rather than given a name less likely than this."""
SURE = 0.97
SURE_WITNESS = 0.75
DISSENT = 0.6


@dataclass(frozen=True)
class Verdict:
    cell: Cell
    confidence: float
    unsure: bool
    likeliest: tuple[Cell, ...]
    """The best guesses by looks alone, for a player to choose from."""


@dataclass(frozen=True)
class SeenCard:
    card: str
    """A code such as `TH` or `JK`; `??` for a card that is face down or cannot be named."""
    confidence: float
    unsure: bool
    corners: list[list[int]]


def name_cards(reading: Reading) -> list[SeenCard]:
    """Every card in a photo, in any layout."""
    return [
        SeenCard(
            code_of(verdict.cell), round(verdict.confidence, 3), verdict.unsure, corners.round().astype(int).tolist()
        )
        for verdict, corners in zip(judge(reading.evidence), reading.corners, strict=True)
    ]


def beliefs(evidence: Numbers) -> Numbers:
    """How likely each of `CELLS` is for each card. A witness that sees no card abstains."""
    votes = evidence[..., :-1] + evidence[..., -1:] / len(CELLS) + WITNESS_ERROR
    odds = np.prod(votes ** WITNESS_WEIGHTS[:, None], axis=1)
    return odds / odds.sum(1, keepdims=True)


def judge(evidence: Numbers, taken: Collection[Cell] = ()) -> list[Verdict]:
    """`taken` holds the cards that a player has typed or confirmed, which therefore lie nowhere else."""
    by_looks = beliefs(evidence)
    allowed = by_looks.copy()
    allowed[:, [column for column, card in enumerate(DECK) if card in taken]] = 1e-12
    names = _assign(allowed)
    claimed = np.zeros_like(allowed)
    for card, name in enumerate(names):
        if name is not None and name < len(DECK) and by_looks[card, name] > SURE:
            claimed[card, name] = 1
    # A rival name no longer counts against a card once it is known to lie elsewhere.
    rivals = allowed * (1 - (claimed.sum(0) - claimed) * 0.99)
    verdicts = []
    for card, name in enumerate(names):
        likeliest = tuple(CELLS[column] for column in np.argsort(-by_looks[card])[:5])
        if name is None:
            verdicts.append(Verdict(None, 0, True, likeliest))
            continue
        confidence = float(rivals[card, name] / rivals[card].sum())
        is_sure = (
            confidence >= SURE
            and name == by_looks[card].argmax()
            and _witnesses_agree(evidence[card], name, rivals[card] / by_looks[card])
        )
        verdicts.append(Verdict(CELLS[name], confidence, not is_sure, likeliest))
    return verdicts


def _witnesses_agree(evidence: Numbers, name: int, is_open: Numbers) -> bool:
    """An index shows this name plainly, and no witness is set on another that is still to be had."""
    others = np.delete(evidence[:, :-1] * is_open, name, axis=1)
    # Anything strange passes for a joker or a back, so those need the whole face as well.
    support = min(evidence[:2, name].max(), 1 if name < len(DECK) else evidence[2, name])
    return bool(support >= SURE_WITNESS and others.max() < DISSENT)


def _assign(allowed: Numbers) -> Sequence[int | None]:
    """The likeliest names, as columns, in which only jokers and backs repeat."""
    best = allowed.argmax(1).tolist()
    unique = [name for name in best if name < len(DECK)]
    if len(unique) == len(set(unique)):
        return [name if allowed[card, name] > UNNAMED else None for card, name in enumerate(best)]
    repeatable = allowed[:, len(DECK) :]
    own_choice = np.diag(np.maximum(repeatable.max(1), UNNAMED))
    columns = cheapest_assignment((-np.log(np.hstack([allowed[:, : len(DECK)], own_choice]) + 1e-30)).tolist())
    return [
        int(name) if name < len(DECK) else len(DECK) + int(spare.argmax()) if spare.max() > UNNAMED else None
        for name, spare in zip(columns, repeatable, strict=True)
    ]
