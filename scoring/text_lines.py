"""The one pass over the lines of a text, a CSV or a workbook's page: it tidies each, and says what it may hold.

A reader may skip only a line that holds no cards. Any other it must use, or refuse with its place.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from pokergrid.scoring.card_text import is_card, is_cell, resembles_cards, split_words
from pokergrid.scoring.errors import CardTextError, InputError, TooLargeError
from pokergrid.scoring.limits import MAX_WORDS
from pokergrid.scoring.names import name_key
from pokergrid.scoring.text import decode, quoted

MAX_RUN = 60
"""Longer runs of empty cells, empty rows or notes are cut to this, which is more than any layout of two grids needs."""
EDGES = ' \t,;|"“”'

_MAY_MATTER = re.compile(
    r"[:?♠-♧❤🂠-🃟]|(?<![a-z])(?:[tjqka][^\s\daeioulnty]|[shdc][tjqka]|(?:[tjqka][shdc])+|jk|joker)(?![a-z])"
    r"|\d[^\d\s]|[shdc]\d|(?:ace|two|three|four|five|six|seven|eight|nine|ten|jack|queen|king)[shdc]\b"
    r"|spade|heart|diamond|club|(?<!\w)[-–—]",
    re.IGNORECASE,
)
_LETTER = re.compile(r"[^\W\d_]")
_EMPTY_CELLS = re.compile(rf"""((?:[ "]{{0,4}}[,;|\t]){{{MAX_RUN}}})[ ",;|\t]*[,;|\t]""")
_WORD = re.compile(r"[^\s,;|]+|[,;|\t]{8}")
_RULE = re.compile(r"[-=+_|:\s]*[-=_]{3}[-=+_|:\s]*|\s*(?:```|~~~)\w*\s*")
_BULLET = re.compile(r"^(\s*)[*•·▪◦>]\s+")
_LIST_MARK = re.compile(
    r"\s*(?:[#(]?\d{1,3}(?:\s*[.)\t–—-]\s*|[,;]\s*|\s+)|\(?[a-z]\)\s*|(?:[-–—*•·▪◦>☐☑✓✔]+|\[[ x]?\])\s*)*",
    re.IGNORECASE,
)
_BOLD = re.compile(r"\*\*|__")
_DAY, _TIME = r"\d{1,4}[-/.] ?\d\d?[-/.] ?\d{1,4}\.?", r"\d\d?[:.]\d\d(?:[:.]\d\d)?(?:\s?[ap]\.?\s?m\b\.?)?"
_WEEKDAY = r"(?:mon|tue|wed|thu|fri|sat|sun)(?:\w{0,4}day)?"
_STAMP = rf"(?:(?:{_DAY}|{_WEEKDAY}|today|yesterday),?\s(?:at\s)?)?{_TIME}(?:,?\s{_DAY})?"
_STAMP_IN_FRONT = re.compile(rf"""^[\s"\u200e]*(?:[\[(]{_STAMP}[\])]\s*|{_STAMP}\s+)(?:[-–]\s+)?(?=[^:]*\w.*:)""", re.I)
_STAMP_BEHIND = re.compile(
    rf"^([^:]{{1,60}}?)(?:,?\s*[\[(]{_STAMP}[\])]|\s[—\s]\s?{_STAMP}|\s{_STAMP}(?=:\s|:$))(?::|\s*$)", re.I
)
_HEADING = re.compile(
    r"(?:(?:the|our|my|final|grand|sub|first|second|left|right|sudoku|poker|parry|family|(?:mon|tues|wednes|thurs|fri"
    r"|satur|sun)day|today|tonight|night|evening|games?|rounds?|match|grids?|tables?|cards|hands|moves|scores?|sheet"
    r"|points|results?|totals?|sum|average|winner|best|strongest|hand|graveyard|title|notes?|comments?|date|time|place|\d+)(?:\W+|$))+"
)


class Holds(Enum):
    NOTHING = auto()
    """Only empty cells."""
    WORDS = auto()
    WORDS_AND_CARDS = auto()
    """Mostly words, with cards side by side among them."""
    CARDS = auto()
    """Mostly cards, empty places, or what may be mistyped cards."""


class Line(NamedTuple):
    number: int
    text: str
    """Without a bullet or a chat's time stamp."""
    holds: Holds


def classify(words: Sequence[str]) -> Holds:
    """Returns what the words of a line or a cell may hold."""
    if not (words := [word for word in words if word]):
        return Holds.NOTHING
    near_misses = sum(resembles_cards(word) or is_cell(word) for word in words if len(word) > 1)
    if sum(map(is_cell, words)) * 2 >= len(words) or near_misses * 2 > len(words):
        return Holds.CARDS
    has_run = any(is_card(first) and is_card(second) for first, second in pairwise(words))
    has_joined = any(len(word) > 4 and resembles_cards(word) and not word.isalnum() for word in words)
    return Holds.WORDS_AND_CARDS if has_run or has_joined else Holds.WORDS


def has_cards(text: str) -> bool:
    """Whether a line or a cell surely has cards in it, and so may not be skipped."""
    if not _MAY_MATTER.search(text := unicodedata.normalize("NFKC", text)):
        return False
    words = split_words(text)
    return any(map(is_card, words)) and classify(words) is not Holds.WORDS


def is_heading(text: str) -> bool:
    """Whether words such as "Total" or "Game 2" head a part of a sheet, and so are nobody's name."""
    return len(text) < 80 and bool(_HEADING.fullmatch(name_key(text.strip(EDGES))))


def without_list_mark(text: str) -> str:
    """Returns a name, or a line that starts with one, without the number or bullet in front."""
    rest = _LIST_MARK.sub("", text, count=1)
    # A player may be called by a number alone.
    return text if rest.startswith(":") else rest


def split_names(text: str) -> list[str]:
    """Returns the parts of a list such as "Ann, Ben and Cy"."""
    *first, last = re.split("[,;|\t，、]", text.strip(EDGES))
    return [*first, *re.split(r"\s(?:and|&)\s", f" {last}")]


def unread_cards(text: str) -> CardTextError:
    return CardTextError(
        f"{quoted(text.strip(EDGES))} has cards that belong nowhere. Put them in place, or remove them."
    )


@contextmanager
def at_place(place: str) -> Iterator[None]:
    """Puts a place, such as "line 3", in front of any `InputError`."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{place}: {error}") from None


def read_lines(text: str | bytes, max_notes: int | None = MAX_RUN) -> list[Line]:
    """Returns the lines that are neither blank nor a rule, in time linear in the text's size.

    Raises `TooLargeError` past `MAX_WORDS`, which no text of grids or moves comes near. A run of plain words is cut
    to `max_notes` lines.
    """
    lines: list[Line] = []
    words = empty_rows = notes = 0
    for number, line in enumerate(decode(text).splitlines(), 1):
        if not (content := line.strip(" \ufeff\x1a\xa0")) or _RULE.fullmatch(content[:400]):
            continue
        empty_rows = 0 if content.strip(EDGES) else empty_rows + 1
        notes = notes + 1 if _is_plain_note(content) else 0
        if empty_rows > MAX_RUN:
            continue
        if max_notes and notes > max_notes:
            lines[-1] = Line(number, line[:200], Holds.WORDS)
            continue
        line = line[:200] if notes and max_notes else _tidied(line)
        if (words := words + max(2, len(_WORD.findall(line)))) > MAX_WORDS:
            raise TooLargeError(f"This text has more than the limit of {MAX_WORDS:,} words that may be cards or names.")
        lines.append(Line(number, line, Holds.WORDS if notes else classify(split_words(line))))
    return lines


def _tidied(line: str) -> str:
    line = _EMPTY_CELLS.sub(r"\1", line).replace("：", ":").replace("\ufeff", "")
    start, rest = _BULLET.sub(r"\1", _BOLD.sub("", line[:200])), line[200:]
    return _STAMP_BEHIND.sub(r"\1:", _STAMP_IN_FRONT.sub("", start)) + rest


def _is_plain_note(line: str) -> bool:
    plain = line if line.isascii() else unicodedata.normalize("NFKC", line)
    return bool(_LETTER.search(plain)) and not _MAY_MATTER.search(plain)
