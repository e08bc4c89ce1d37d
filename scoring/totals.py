"""Games that are known only by their totals, and head starts."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import product
from operator import le, or_
from typing import NamedTuple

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


def _digits(number: object) -> str:
    """Returns a number as text, without the ".0" that a spreadsheet may add."""
    return re.sub(r"(?<=\d)[.,]00?$", "", str(number).strip())


def head_starts_for(players: int, given: Sequence[object]) -> tuple[int, ...]:
    """Returns a head start for each player, 0 where none is given. Raises `InputError` for a wrong one."""
    if len(given) > players:
        raise InputError(f"There are more head starts ({len(given)}) than players ({players}).")
    texts = [_digits(each) or "0" for each in given]
    if not all(text.isascii() and text.isdigit() and len(text) <= 2 for text in texts):
        raise InputError(f"A head start is a whole number from 0 to {MAX_HEAD_START}.")
    return (*map(int, texts), *[0] * (players - len(given)))


def parse_total(text: object) -> int:
    """Returns a total that was typed. Raises `InputError` unless it is a whole number."""
    if not (digits := _digits(text)).isdecimal() or len(digits) > 5:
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


def sums_of_hands(table: PointsTable, hands: int, limits: Mapping[tuple[Kind, ...], int]) -> set[int]:
    """Returns every total of so many hands, with no more of each group of kinds than its limit."""
    # For each count of the groups, a number whose bits are the totals.
    reached = {(0,) * len(limits): 1}
    for _ in range(hands):
        earlier, reached = reached, defaultdict(int)
        for (counts, totals), kind in product(earlier.items(), Kind):
            more = tuple(count + (kind in kinds) for count, kinds in zip(counts, limits, strict=True))
            if all(map(le, more, limits.values())):
                reached[more] |= totals << table[kind]
    bits = reduce(or_, reached.values())
    return {total for total in range(bits.bit_length()) if bits >> total & 1}
