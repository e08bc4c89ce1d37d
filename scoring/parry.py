"""Poker Parry. A game is its list of moves; the table is derived from them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from pokergrid.scoring.cards import DECK, JOKER, Card, Cell
from pokergrid.scoring.errors import IllegalMoveError, InputError
from pokergrid.scoring.hands import HAND_SIZE, Hand, Kind, Strength, hand_of
from pokergrid.scoring.points import PARRY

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


def labels(cards: Iterable[Card]) -> str:
    return " ".join(card.label for card in cards)


@dataclass(frozen=True)
class Table:
    names: tuple[str, ...]
    options: ParryOptions
    hands: tuple[tuple[Hand, ...], ...]
    """Those in front of each player, in the order played."""
    graveyard: tuple[Card, ...] = ()
    moves: tuple[Move, ...] = ()

    @classmethod
    def after(cls, names: Sequence[str], options: ParryOptions, moves: Iterable[Move] = ()) -> "Table":
        """Returns the table after the moves.

        >>> Table.after(["Ann", "Ben"], ParryOptions(), [Move(1, DECK[::13])]).winners
        [1]
        """
        if len(names) not in PLAYER_COUNTS:
            raise InputError(f"Poker Parry takes two to four players, not {len(names)}.")
        table = cls(tuple(names), options, ((),) * len(names))
        for move in moves:
            table = table.play(move)
        return table

    def play(self, move: Move) -> "Table":
        """Returns the table after the move. Raises `IllegalMoveError`, naming the rule, if it is illegal."""
        if move.player not in range(len(self.names)):
            raise IllegalMoveError("That player is not in this game.")
        hand = self.check_hand(move.cards)
        hands, graveyard = list(self.hands), self.graveyard
        if move.beats:
            owner, beaten = self._beaten(move.player, hand, _real_cards(move.beats))
            hands[owner] = tuple(other for other in hands[owner] if other != beaten)
            if self.options.variation is not Way.RECYCLE:
                graveyard += beaten.cards
        hands[move.player] += (hand,)
        return replace(self, hands=tuple(hands), graveyard=graveyard, moves=(*self.moves, move))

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

    def beatable(self, player: int, hand: Hand) -> list[tuple[int, Hand]]:
        """Returns the opposing hands that this one may beat, with their owners, strongest first."""
        strength = self.options.strength
        targets = [
            (owner, other)
            for owner, other in self._all_hands()
            if self.options.allows_beating and owner != player and strength(other) < strength(hand)
        ]
        return sorted(targets, key=lambda target: strength(target[1]), reverse=True)

    def total(self, player: int) -> int:
        return sum(self.options.points(hand.kind) for hand in self.hands[player])

    def best_first(self, player: int) -> list[Hand]:
        return sorted(self.hands[player], key=self.options.strength, reverse=True)

    def standing(self, player: int) -> tuple[int, list[Strength]]:
        """Returns a sort key that is greater for a better player: points, then hands from the strongest down."""
        return self.total(player), [self.options.strength(hand) for hand in self.best_first(player)]

    @property
    def winners(self) -> list[int]:
        players = range(len(self.names))
        best = max(map(self.standing, players))
        return [player for player in players if self.hands[player] and self.standing(player) == best]

    @property
    def tie_break(self) -> tuple[Hand, int, Hand | None] | None:
        """If hands settled a tie on points: the deciding hand, the runner-up, and their hand that lost to it."""
        winners = self.winners
        rivals = [player for player in range(len(self.names)) if player not in winners]
        if not winners or not rivals or self.total(rival := max(rivals, key=self.standing)) < self.total(winners[0]):
            return None
        theirs: list[Hand | None] = [*self.best_first(rival), None]
        return next(
            (ours, rival, other)
            for ours, other in zip(self.best_first(winners[0]), theirs, strict=False)
            if other is None or self.options.strength(ours) != self.options.strength(other)
        )

    def _all_hands(self) -> list[tuple[int, Hand]]:
        return [(owner, hand) for owner, hands in enumerate(self.hands) for hand in hands]

    def _holding(self, card: Card) -> tuple[int, Hand] | None:
        return next(((owner, hand) for owner, hand in self._all_hands() if card in hand.cards), None)

    def _beaten(self, player: int, hand: Hand, named: Sequence[Card]) -> tuple[int, Hand]:
        if not self.options.allows_beating:
            raise IllegalMoveError("No hand is beaten in the points variation.")
        found = self._holding(named[0])
        if not found or (len(named) > 1 and set(named) != set(found[1].cards)):
            raise IllegalMoveError(
                f"Only a hand in front of an opponent can be beaten, and {labels(named)} is not one."
            )
        owner, beaten = found
        if owner == player:
            raise IllegalMoveError("You cannot beat your own hand.")
        ours, theirs = self.options.strength(hand), self.options.strength(beaten)
        if ours <= theirs:
            relation = "equal to" if ours == theirs else "weaker than"
            raise IllegalMoveError(
                f"Only a stronger hand beats: {labels(hand.cards)} is {relation} {labels(beaten.cards)}."
            )
        return found


def _real_cards(cells: Sequence[Cell]) -> list[Card]:
    if JOKER in cells:
        raise IllegalMoveError("There are no jokers in Poker Parry.")
    cards = [cell for cell in cells if isinstance(cell, Card)]
    if len(cards) < len(cells):
        raise IllegalMoveError("Every card of a hand must be face up.")
    if len(set(cards)) < len(cards):
        raise IllegalMoveError(f"{max(set(cards), key=cards.count).label} is named twice, but a deck has only one.")
    return cards
