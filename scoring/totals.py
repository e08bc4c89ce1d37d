"""Games that are known only by their totals, and head starts."""

from collections.abc import Sequence
from typing import NamedTuple

from pokergrid.scoring.cards import Suit
from pokergrid.scoring.errors import InputError
from pokergrid.scoring.hands import Kind
from pokergrid.scoring.points import PointsTable
from pokergrid.scoring.text import quoted

MAX_HEAD_START = 99


class Totals(NamedTuple):
    """What was written down for a game, in place of its cards."""

    totals: tuple[int, ...]
    winner: int | None = None
    """Named by the players, where their hands broke a tie."""


def head_starts_for(players: int, given: Sequence[object]) -> tuple[int, ...]:
    """Returns a head start for each player, 0 where none is given. Raises `InputError` for a wrong one."""
    if len(given) > players:
        raise InputError(f"There are more head starts ({len(given)}) than players ({players}).")
    texts = [str(each).strip() or "0" for each in given]
    if not all(text.isascii() and text.isdigit() and len(text) <= 2 for text in texts):
        raise InputError(f"A head start is a whole number from 0 to {MAX_HEAD_START}.")
    return (*map(int, texts), *[0] * (players - len(given)))


def parse_total(text: object) -> int:
    """Returns a total that was typed. Raises `InputError` unless it is a whole number."""
    if not (digits := str(text).strip()).isdecimal() or len(digits) > 5:
        raise InputError(f"{quoted(digits)} is not a total. Write a whole number, such as 24.")
    return int(digits)


def leaders(totals: Sequence[int], head_starts: Sequence[int]) -> list[int]:
    """Returns the players who have most, head starts included."""
    sums = [total + extra for total, extra in zip(totals, [*head_starts, *[0] * len(totals)], strict=False)]
    return [player for player, each in enumerate(sums) if each == max(sums)]


def winners_of(written: Totals, head_starts: Sequence[int], hands_break_ties: bool) -> list[int]:
    """Returns the winner, or those who drew. Raises `InputError` if the named winner cannot have won."""
    level = leaders(written.totals, head_starts)
    if written.winner is not None and written.winner not in level:
        raise InputError("The winner must have the highest total.")
    if written.winner is not None and len(level) > 1 and not hands_break_ties:
        raise InputError("Equal totals are a draw. Only in head to head and in Poker Parry do hands break a tie.")
    return level if written.winner is None else [written.winner]


def sums_of_hands(table: PointsTable, hands: int) -> set[int]:
    """Returns every total of so many hands, of which no more than four are royal flushes."""
    sums = [{0}]
    for _ in range(hands):
        sums.append({total + table[kind] for total in sums[-1] for kind in Kind if kind is not Kind.ROYAL_FLUSH})
    return {total + royals * table[Kind.ROYAL_FLUSH] for royals in range(len(Suit) + 1) for total in sums[-1 - royals]}
