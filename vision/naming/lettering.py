"""Decides once for a photo what the index letter V means: a jack in French decks, and a queen in Dutch ones."""

from pokergrid.scoring.cards import DECK, Rank
from pokergrid.vision.arrays import Numbers, softmax
from pokergrid.vision.thresholds import Thresholds

_JACKS, _QUEENS = ([at for at, card in enumerate(DECK) if card.rank is rank] for rank in (Rank.JACK, Rank.QUEEN))


def with_lettering(evidence: Numbers, traits: Numbers, thresholds: Thresholds) -> Numbers:
    """Returns the evidence with each V given to jacks or to queens; to both equally if no other letter decides."""
    # Shaped (cards, 2, groups): an ordinary letter, V, Dutch B or H, French D or R. A hidden index counts for none.
    letters = softmax(traits[:, :2, :-1]) * evidence[:, :2, : len(DECK)].sum(2, keepdims=True)
    _, is_v, _, _ = (letters.sum(1) > 0.5 * letters.sum((1, 2))[:, None] + 0.1).T
    _, _, is_dutch, is_french = (letters.min(1) > thresholds.clear_letter).any(0)
    queen_share = 0.5 if is_dutch == is_french else float(is_dutch)
    evidence, cards = evidence.copy(), evidence[is_v]
    either = cards[..., _JACKS] + cards[..., _QUEENS]
    cards[..., _JACKS], cards[..., _QUEENS] = either * (1 - queen_share), either * queen_share
    evidence[is_v] = cards
    return evidence
