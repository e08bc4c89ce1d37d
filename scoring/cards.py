"""Playing cards, and the two ways to write them: `TH` for programs and `10♥` for people."""

from dataclasses import dataclass
from enum import Enum, IntEnum, StrEnum

NO_CARD = "??"
MAX_JOKERS = 2


class Rank(IntEnum):
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14

    @property
    def code(self) -> str:
        return "23456789TJQKA"[self - 2]

    @property
    def label(self) -> str:
        return "10" if self is Rank.TEN else self.code


class Suit(StrEnum):
    SPADES = "S"
    HEARTS = "H"
    DIAMONDS = "D"
    CLUBS = "C"

    @property
    def symbol(self) -> str:
        return "♠♥♦♣"["SHDC".index(self)]

    @property
    def is_red(self) -> bool:
        return self in (Suit.HEARTS, Suit.DIAMONDS)


@dataclass(frozen=True, slots=True)
class Card:
    rank: Rank
    suit: Suit

    @property
    def code(self) -> str:
        return self.rank.code + self.suit.value

    @property
    def label(self) -> str:
        return self.rank.label + self.suit.symbol

    @property
    def spoken(self) -> str:
        return f"{self.rank.name} of {self.suit.name}".lower()

    def __repr__(self) -> str:
        return self.code


class Joker(Enum):
    """A joker has no rank and no suit, so it is a type of its own."""

    JOKER = "JK"

    @property
    def code(self) -> str:
        return "JK"

    @property
    def label(self) -> str:
        return "Joker"

    @property
    def spoken(self) -> str:
        return "joker"

    def __repr__(self) -> str:
        return self.code


JOKER = Joker.JOKER

Cell = Card | Joker | None
"""What lies in one place of a grid. `None` is a face-down or missing card."""

RANKS_ACE_FIRST = (Rank.ACE, *list(Rank)[:-1])
DECK = tuple(Card(rank, suit) for suit in Suit for rank in RANKS_ACE_FIRST)


def code_of(cell: Cell) -> str:
    return cell.code if cell else NO_CARD


def label_of(cell: Cell) -> str:
    return cell.label if cell else NO_CARD
