"""What an open line can still become, if its face-down places are filled from the unseen and the middle cards."""

from collections import Counter
from itertools import combinations_with_replacement
from typing import NamedTuple

from pokergrid.scoring.cards import DECK, Card, Rank
from pokergrid.scoring.coach.line_tables import LineTable, card_code
from pokergrid.scoring.grid import Line
from pokergrid.scoring.hands import Hand, Kind, order
from pokergrid.scoring.table import Table


class Prospect(NamedTuple):
    kind: Kind
    cards: list[Card]
    """Those that would be part of such a hand."""
    unseen: int
    """How many of them are unseen. The others lie in the middle."""


def prospects(table: Table, line: Line) -> list[Prospect]:
    """Returns the other kinds of hand that a line can end as, the best first; none if no card shows in it."""
    cells, options = [table.grids[0][place] for place in line.places], table.options
    if not (suits := {cell.suit for cell in cells if isinstance(cell, Card)}):
        return []

    def best(hands: tuple[Hand, ...]) -> Hand:
        return max(hands, key=lambda hand: (options.table[hand.kind], hand.strength(options.straight_high)))

    # Cards of one rank are alike, except that a line of one suit tells that suit from the others.
    alike: dict[tuple[Rank, bool], list[Card]] = {}
    for card in (card for card in DECK if card in table.unseen or card in table.middle):
        alike.setdefault((card.rank, suits == {card.suit}), []).append(card)
    groups, hand_of, start = list(alike.values()), LineTable(best), sum(map(card_code, cells))
    codes, helping = [card_code(group[0]) for group in groups], dict[Kind, set[int]]()
    for chosen in combinations_with_replacement(range(len(groups)), cells.count(None)):
        if len(set(chosen)) == len(chosen) or all(count <= len(groups[at]) for at, count in Counter(chosen).items()):
            hand = hand_of[start + sum(codes[at] for at in chosen)]
            making = {card.rank for card in hand.making_cards}
            helping.setdefault(hand.kind, set()).update(at for at in chosen if groups[at][0].rank in making)
    found = []
    for kind in order(options.straight_high)[:0:-1]:
        if kind in helping and kind is not hand_of[start].kind:
            cards = sorted((card for at in helping[kind] for card in groups[at]), key=DECK.index)
            found.append(Prospect(kind, cards, sum(card not in table.middle for card in cards)))
    return found
