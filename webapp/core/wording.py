"""Words that pages, sheets and the terminal share."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from pokergrid.scoring.card_text import parse_cells
from pokergrid.scoring.cards import Card
from pokergrid.scoring.hands import Hand, Kind, hand_of

TEXT_GUARD = "'"
"""Goes before a text in a CSV that a spreadsheet would otherwise change."""
HAND_EXAMPLES = {
    Kind.NOTHING: ("2C 5D 9H JS KD", "No match at all."),
    Kind.ONE_PAIR: ("8H 8S 3D JC KH", "Two of the same number."),
    Kind.TWO_PAIR: ("4D 4C 9H 9S AC", "Two of one number and two of another."),
    Kind.THREE_OF_A_KIND: ("7H 7S 7D 2C QH", "Three of the same number."),
    Kind.STRAIGHT: ("3C 4H 5S 6D 7C", "Five numbers in a run. An ace may start it or end it."),
    Kind.FLUSH: ("2H 6H 9H JH KH", "Five of the same suit."),
    Kind.FULL_HOUSE: ("5S 5H 5C KD KC", "Three of one number and two of another."),
    Kind.FOUR_OF_A_KIND: ("6S 6H 6D 6C JD", "All four of a number."),
    Kind.STRAIGHT_FLUSH: ("4C 5C 6C 7C 8C", "A run of five in one suit."),
    Kind.ROYAL_FLUSH: ("TD JD QD KD AD", "Ten, jack, queen, king and ace in one suit."),
}


class ChartRow(NamedTuple):
    example: Hand
    explanation: str
    points: int | None
    """`None` where only the order of the hands matters."""


def chart_rows(points: Mapping[Kind, int], kickers: bool = True) -> list[ChartRow]:
    """Returns an example and an explanation for each kind of hand, in the order given."""
    rows = []
    for kind, worth in points.items():
        text, explanation = HAND_EXAMPLES[kind]
        hand = hand_of([cell for cell in parse_cells(text) if isinstance(cell, Card)])
        shown_worth = worth if len(set(points.values())) > 1 else None
        rows.append(ChartRow(hand if kickers else hand_of(hand.making_cards), explanation, shown_worth))
    return rows


RARE_HANDS = (Kind.FOUR_OF_A_KIND, Kind.STRAIGHT_FLUSH, Kind.ROYAL_FLUSH)


def with_head_start(total: int, head_start: int) -> str:
    """Returns, for example, "27 + 5"."""
    return f"{total} + {head_start}" if head_start else str(total)


def spoken_day(day: date) -> str:
    """Returns a day as people say it: "Today", "Friday", "3 March" or "3 March 2020"."""
    if (ago := (date.today() - day).days) in range(7):
        return ("Today", "Yesterday")[ago] if ago < 2 else f"{day:%A}"
    return f"{day.day} {day:%B}" if day.year == date.today().year else f"{day.day} {day:%B %Y}"


def yes_no(value: bool) -> str:
    """Returns "yes" or "no", which spreadsheets do not translate as they do TRUE and FALSE."""
    return "yes" if value else "no"


def counted(count: int, noun: str) -> str:
    """Returns, for example, "1 card" or "2 cards"."""
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"


def listed(words: Sequence[str]) -> str:
    """Returns, for example, "Ann, Ben and Cy"."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
