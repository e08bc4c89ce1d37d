"""Poker Parry. A game is its list of moves; the table is derived from them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import product

from pokergrid.scoring.cards import DECK, JOKER, Card, Cell, Rank
from pokergrid.scoring.errors import IllegalMoveError, InputError
from pokergrid.scoring.hands import HAND_SIZE, Hand, Kind, Strength, hand_of, order
from pokergrid.scoring.points import PARRY
from pokergrid.scoring.totals import leaders

PLAYER_COUNTS = range(2, 5)


class Way(StrEnum):
    RECYCLE = "recycle"
    POINTS = "points"


@dataclass(frozen=True)
class ParryOptions:
    standard: bool = False
    """The standard order of hands, in place of the author's straight-high one."""
    variation: Way | None = None

    def __post_init__(self) -> None:
        if self.variation and self.variation not in list(Way):
            raise InputError(f"variation must be one of: {', '.join(Way)}.")
        object.__setattr__(self, "variation", Way(self.variation) if self.variation else None)
        if self.standard and self.variation is Way.POINTS:
            raise InputError("The points variation has its own table, so it cannot use the standard order.")

    @property
    def allows_beating(self) -> bool:
        return self.variation is not Way.POINTS

    def points(self, kind: Kind) -> int:
        return 1 if self.allows_beating else PARRY[kind]

    def strength(self, hand: Hand) -> Strength:
        return hand.strength(straight_high=not self.standard)


@dataclass(frozen=True)
class Move:
    player: int
    cards: tuple[Cell, ...]
    beats: tuple[Cell, ...] = ()
    """The beaten hand, or any one card of it."""
    kind: Kind | None = None
    """For a hand whose cards are not known."""
    ranks: tuple[Rank, ...] = ()
    """That hand's ranks, if the players have given them to settle a tie."""
    beats_kind: Kind | None = None
    beats_player: int | None = None
    """The beaten hand by its kind and, if that is not enough, its owner."""


@dataclass(frozen=True, slots=True)
class PlayedHand(Hand):
    """It has no cards if only its kind is known, and then no ranks until the players give them."""

    move: int = 0


RANKS_TO_GIVE = dict.fromkeys(Kind, 1) | {Kind.TWO_PAIR: 2, Kind.FULL_HOUSE: 2, Kind.FLUSH: HAND_SIZE}
"""How many ranks tell two hands of a kind apart."""
CARDS_IN = dict.fromkeys(Kind, HAND_SIZE) | {
    Kind.ONE_PAIR: 2,
    Kind.TWO_PAIR: 4,
    Kind.THREE_OF_A_KIND: 3,
    Kind.FOUR_OF_A_KIND: 4,
}


MOST_HANDS = {
    "royal flushes": ((Kind.ROYAL_FLUSH,), 4),
    "flushes of any kind": ((Kind.FLUSH, Kind.STRAIGHT_FLUSH, Kind.ROYAL_FLUSH), 8),
    # Each has a five or a ten.
    "straights of any kind": ((Kind.STRAIGHT, Kind.STRAIGHT_FLUSH, Kind.ROYAL_FLUSH), 8),
    "hands with three of a number": ((Kind.THREE_OF_A_KIND, Kind.FULL_HOUSE, Kind.FOUR_OF_A_KIND), len(Rank)),
}


def checked_ranks(kind: Kind, ranks: Sequence[Rank]) -> tuple[Rank, ...]:
    """Returns a hand's ranks in the order in which they count. Raises `IllegalMoveError` if no such hand has them."""
    if kind is Kind.ROYAL_FLUSH:
        return (Rank.ACE,)
    is_run = kind in (Kind.STRAIGHT, Kind.STRAIGHT_FLUSH)
    if ranks and (not len(ranks) == len(set(ranks)) == RANKS_TO_GIVE[kind] or (is_run and ranks[0] < Rank.FIVE)):
        raise IllegalMoveError(f"Those are not the ranks of a hand of {kind.label.lower()}.")
    return tuple(ranks if kind is Kind.FULL_HOUSE else sorted(ranks, reverse=True))


def check_totals(totals: Sequence[int], options: ParryOptions) -> None:
    """Raises `InputError` for totals that one deck cannot give."""
    # The hands of each size that score most, as many of each as a deck has, and pairs from the cards that are left.
    limit = max(
        sum(count * options.points(kind) for kind, count in counts.items()) + left // 2 * options.points(Kind.ONE_PAIR)
        for royals, runs, fours in product(range(5), range(9), range(len(Rank) + 1))
        for counts in [{Kind.ROYAL_FLUSH: royals, Kind.STRAIGHT_FLUSH: runs, Kind.FOUR_OF_A_KIND: fours}]
        if (left := len(DECK) - sum(count * CARDS_IN[kind] for kind, count in counts.items())) >= 0
        and royals + runs <= 8
    )
    if sum(totals) > limit:
        raise InputError(f"These totals add up to {sum(totals)}, but one deck gives at most {limit} points.")


def labels(cards: Iterable[Card]) -> str:
    return " ".join(card.label for card in cards)


@dataclass(frozen=True)
class ParryTable:
    names: tuple[str, ...]
    options: ParryOptions
    hands: tuple[tuple[PlayedHand, ...], ...]
    """Those in front of each player, in the order played."""
    graveyard: tuple[Card, ...] = ()
    moves: tuple[Move, ...] = ()
    head_starts: tuple[int, ...] = ()
    stronger: int | None = None
    """The player whose hand was the stronger, by the players' word, where a tie rests on unknown ranks."""

    @classmethod
    def after(cls, names: Sequence[str], options: ParryOptions, moves: Iterable[Move] = ()) -> "ParryTable":
        """Returns the table after the moves.

        >>> ParryTable.after(["Ann", "Ben"], ParryOptions(), [Move(1, DECK[::13])]).winners
        [1]
        """
        if len(names) not in PLAYER_COUNTS:
            raise InputError(f"Poker Parry takes two to four players, not {len(names)}.")
        table = cls(tuple(names), options, ((),) * len(names))
        for move in moves:
            table = table.play(move)
        return table

    def play(self, move: Move) -> "ParryTable":
        """Returns the table after the move. Raises `IllegalMoveError`, naming the rule, if it is illegal."""
        if move.player not in range(len(self.names)):
            raise IllegalMoveError("That player is not in this game.")
        hand, hands, graveyard = self._hand_in(move), list(self.hands), self.graveyard
        if move.beats or move.beats_kind:
            owner, beaten = self._beaten(move, hand)
            hands[owner] = tuple(other for other in hands[owner] if other != beaten)
            if self.options.variation is not Way.RECYCLE:
                graveyard += beaten.cards
        hands[move.player] += (hand,)
        if sum(CARDS_IN[each.kind] for own in hands for each in own) + len(graveyard) > len(DECK):
            raise IllegalMoveError("With this hand there would be more than 52 cards on the table.")
        return replace(self, hands=tuple(hands), graveyard=graveyard, moves=(*self.moves, move))

    def check_deck(self) -> None:
        """Raises `IllegalMoveError` if one deck cannot make all the hands that are known by their kind."""
        for name, (kinds, most) in MOST_HANDS.items():
            if sum(hand.kind in kinds for _, hand in self._all_hands()) > most:
                raise IllegalMoveError(f"One deck makes at most {most} {name}.")

    def _hand_in(self, move: Move) -> PlayedHand:
        if move.kind and not move.cards:
            return PlayedHand(move.kind, checked_ranks(move.kind, move.ranks), (), len(self.moves))
        hand = self.check_hand(move.cards)
        return PlayedHand(hand.kind, hand.ranks, hand.cards, len(self.moves))

    def check_hand(self, cells: Sequence[Cell]) -> Hand:
        """Returns the hand that these cards make. Raises `IllegalMoveError` if it may not be played."""
        cards = _real_cards(cells)
        if len(cards) > HAND_SIZE:
            raise IllegalMoveError(f"A hand has at most five cards, not {len(cards)}.")
        for card in cards:
            if where := self.location_of(card):
                raise IllegalMoveError(f"{card.label} cannot be played again: it is {where}.")
        hand = hand_of(cards)
        if hand.kind is Kind.NOTHING:
            raise IllegalMoveError(f"{labels(cards) or 'This'} is not a hand: it takes a pair or better.")
        if spare := [card for card in cards if card not in hand.making_cards]:
            verb = "is" if len(spare) == 1 else "are"
            raise IllegalMoveError(f"Only the cards that make the hand go down: {labels(spare)} {verb} spare.")
        return hand

    def location_of(self, card: Card) -> str | None:
        """Returns, in words, where a card that has been played lies; `None` for any other card."""
        if card in self.graveyard:
            return "in the graveyard"
        found = self._holding(card)
        return f"in front of {self.names[found[0]]}" if found else None

    @property
    def live_cards(self) -> list[Card]:
        return [card for card in DECK if not self.location_of(card)]

    @property
    def played_cards(self) -> list[Card]:
        return [card for card in DECK if self.location_of(card)]

    def can_beat(self, hand: Hand, other: Hand) -> bool:
        """Between hands of one kind the players' word is taken, unless the cards of both are known."""
        if hand.kind is other.kind and not (hand.cards and other.cards):
            return hand.kind is not Kind.ROYAL_FLUSH
        return self.options.strength(hand) > self.options.strength(other)

    def beatable(self, player: int, hand: Hand) -> list[tuple[int, PlayedHand]]:
        """Returns the opposing hands that this one may beat, with their owners, strongest first."""
        targets = [
            (owner, other)
            for owner, other in self._all_hands()
            if self.options.allows_beating and owner != player and self.can_beat(hand, other)
        ]
        return sorted(targets, key=lambda target: self.options.strength(target[1]), reverse=True)

    def total(self, player: int) -> int:
        return sum(self.options.points(hand.kind) for hand in self.hands[player])

    def best_first(self, player: int) -> list[PlayedHand]:
        return sorted(self.hands[player], key=self.options.strength, reverse=True)

    @property
    def leaders(self) -> list[int]:
        """Those with the most points, head starts included."""
        return leaders(list(map(self.total, range(len(self.names)))), self.head_starts) if self.moves else []

    def _compare_hands(self) -> tuple[list[int], list[tuple[int, PlayedHand]]]:
        """Returns the leaders with the strongest hands, and any hands whose ranks are needed to narrow them down."""
        level = self.leaders
        for kind in order(not self.options.standard)[::-1]:
            own = {player: [hand for hand in self.best_first(player) if hand.kind is kind] for player in level}
            level = [player for player in level if own[player]] or level
            if len(level) < 2:
                break
            if unknown := [(player, hand) for player in level for hand in own[player] if not hand.ranks]:
                return level, unknown
            best = max([hand.ranks for hand in own[player]] for player in level)
            level = [player for player in level if [hand.ranks for hand in own[player]] == best]
        return level, []

    @property
    def undecided(self) -> list[tuple[int, PlayedHand]]:
        """The hands, with their owners, whose ranks are needed to settle a tie for the win."""
        level, unknown = self._compare_hands()
        return [] if self.stronger in level else unknown

    @property
    def still_level(self) -> list[int]:
        return self._compare_hands()[0]

    @property
    def winners(self) -> list[int]:
        level, unknown = self._compare_hands()
        return [player for player in level if not unknown or player == self.stronger]

    @property
    def tie_break(self) -> tuple[Hand, int, Hand | None] | None:
        """If hands settled a tie on points: the deciding hand, the runner-up, and their hand that lost to it."""

        def strengths(player: int) -> list[Strength]:
            return list(map(self.options.strength, self.best_first(player)))

        winners, unknown = self._compare_hands()
        if unknown or not (rivals := [player for player in self.leaders if player not in winners]):
            return None
        theirs: list[Hand | None] = [*self.best_first(rival := max(rivals, key=strengths)), None]
        return next(
            (ours, rival, other)
            for ours, other in zip(self.best_first(winners[0]), theirs, strict=False)
            if other is None or self.options.strength(ours) != self.options.strength(other)
        )

    def _all_hands(self) -> list[tuple[int, PlayedHand]]:
        return [(owner, hand) for owner, hands in enumerate(self.hands) for hand in hands]

    def _holding(self, card: Card) -> tuple[int, PlayedHand] | None:
        return next(((owner, hand) for owner, hand in self._all_hands() if card in hand.cards), None)

    def _beaten(self, move: Move, hand: Hand) -> tuple[int, PlayedHand]:
        if not self.options.allows_beating:
            raise IllegalMoveError("No hand is beaten in the points variation.")
        owner, beaten = self._named_by_kind(move, move.beats_kind) if move.beats_kind else self._named_by_cards(move)
        if owner == move.player:
            raise IllegalMoveError("You cannot beat your own hand.")
        if not self.can_beat(hand, beaten):
            relation = "equal to" if self.options.strength(hand) == self.options.strength(beaten) else "weaker than"
            ours, theirs = (labels(each.cards) or each.kind.label.lower() for each in (hand, beaten))
            raise IllegalMoveError(f"Only a stronger hand beats: {ours} is {relation} {theirs}.")
        return owner, beaten

    def _named_by_cards(self, move: Move) -> tuple[int, PlayedHand]:
        found = self._holding((named := _real_cards(move.beats))[0])
        if not found or (len(named) > 1 and set(named) != set(found[1].cards)):
            raise IllegalMoveError(
                f"Only a hand in front of an opponent can be beaten, and {labels(named)} is not one."
            )
        return found

    def _named_by_kind(self, move: Move, kind: Kind) -> tuple[int, PlayedHand]:
        """Returns the owner's earliest hand of this kind without cards, or else their only one."""
        owners = set(range(len(self.names))) - {move.player} if move.beats_player is None else {move.beats_player}
        found = [(owner, hand) for owner, hand in self._all_hands() if owner in owners and hand.kind is kind]
        words = kind.label.lower()
        if not found:
            who = "No opponent has" if move.beats_player is None else f"{self.names[move.beats_player]} has no hand of"
            raise IllegalMoveError(f"{who} {words} in front of them.")
        if len({owner for owner, _ in found}) > 1:
            raise IllegalMoveError(f"More than one opponent has {words}. Say whose is beaten.")
        if len(found) > 1 and all(hand.cards for _, hand in found):
            raise IllegalMoveError(
                f"{self.names[found[0][0]]} has {words} more than once. Name a card of the beaten one."
            )
        return min(found, key=lambda each: bool(each[1].cards))


def _real_cards(cells: Sequence[Cell]) -> list[Card]:
    if JOKER in cells:
        raise IllegalMoveError("There are no jokers in Poker Parry.")
    cards = [cell for cell in cells if isinstance(cell, Card)]
    if len(cards) < len(cells):
        raise IllegalMoveError("Every card of a hand must be face up.")
    if len(set(cards)) < len(cards):
        raise IllegalMoveError(f"{max(set(cards), key=cards.count).label} is named twice, but a deck has only one.")
    return cards
