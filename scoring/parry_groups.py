"""Sorts the cards in front of a Poker Parry player into hands, as a proposal for them to split or join."""

from collections.abc import Sequence
from itertools import combinations

from pokergrid.scoring.cards import Card
from pokergrid.scoring.hands import HAND_SIZE, Kind, hand_of

Group = tuple[Card, ...]


def is_hand(cards: Sequence[Card]) -> bool:
    return 2 <= len(cards) <= HAND_SIZE and len(hand_of(cards).making_cards) == len(cards)


def hand_in(cards: Sequence[Card]) -> Group:
    """Returns the cards that make a hand, without any that are spare; none if there are more than five."""
    return hand_of(cards).making_cards if len(cards) <= HAND_SIZE else ()


def propose(clusters: Sequence[Sequence[Card]]) -> list[Group]:
    """Returns the cards as hands, keeping each cluster together where possible. A spare card is a group of one."""
    groups = [group for cluster in clusters for group in _partition(cluster)]
    spare = [card for cluster in clusters for card in cluster if not any(card in group for group in groups)]
    if spare:
        groups += _partition(spare)
    for rank in {card.rank: None for card in spare}:
        if is_hand(
            same := tuple(card for card in spare if card.rank is rank and not any(card in group for group in groups))
        ):
            groups.append(same)
    return [*groups, *((card,) for card in spare if not any(card in group for group in groups))]


def with_taps(groups: Sequence[Group], open_group: int | None, taps: Sequence[Group]) -> tuple[list[Group], int | None]:
    """Returns the groups with tapped cards, and which is then open. No card ever moves to another group.

    The first run of taps joins the open group, if there is one. Each other run is a new group.
    """
    groups, at = list(groups), open_group if open_group in range(len(groups)) else None
    for number, run in enumerate(taps):
        cards = tuple(card for card in run if not any(card in group for group in groups))
        at = None if number else at
        if at is not None:
            groups[at] += cards
        elif cards:
            groups, at = [*groups, cards], len(groups)
    return groups, at


def _partition(cards: Sequence[Card]) -> list[Group]:
    """Returns the runs of neighbouring cards that use the most cards in the fewest hands."""
    best: list[list[Group]] = [[]]
    for end in range(1, len(cards) + 1):
        options = [
            [*best[start], hand] if (hand := hand_of(cards[start:end]).making_cards) else best[start]
            for start in range(max(0, end - HAND_SIZE), end)
        ]
        best.append(max(options, key=lambda groups: (sum(map(len, groups)), -len(groups))))
    return best[-1]


def split(group: Group) -> list[Group]:
    """Returns the two hands that this one could be split into, or an empty list."""
    if not is_hand(group) or hand_of(group).kind not in (Kind.TWO_PAIR, Kind.FULL_HOUSE, Kind.FOUR_OF_A_KIND):
        return []
    first = next(
        part for size in (3, 2) for part in combinations(group, size) if is_hand(part) and is_hand(_rest(group, part))
    )
    return [first, _rest(group, first)]


def joins(groups: Sequence[Group]) -> list[tuple[int, int]]:
    """Returns the index pairs of the groups that together would make one hand."""
    return [pair for pair in combinations(range(len(groups)), 2) if is_hand(groups[pair[0]] + groups[pair[1]])]


def _rest(group: Group, part: Group) -> Group:
    return tuple(card for card in group if card not in part)
