"""Reads a pasted list of players."""

import re
from itertools import count
from typing import NamedTuple

from pokergrid.scoring.limits import MAX_NAME_LENGTH
from pokergrid.scoring.names import clean_name, name_key
from pokergrid.scoring.text import decode
from pokergrid.scoring.text_lines import is_heading

_MARK = re.compile(r"^\s*(?:[#(]?\d{1,3}(?:\s*[.):,;\t–-]\s*|\s+|$)|(?:[-–—*•·▪◦>☐☑✓✔]+|\[[ x]?\])\s*)+", re.IGNORECASE)
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060]")
_NUMBER_WITHIN = re.compile(r"\s\d{1,2}[.)]\s")
_HEADING_WORD = re.compile(
    r"\b(?:club|class|list|names?|players?|pupils|members|register|attendance|night|poker)\b", re.I
)


class NameList(NamedTuple):
    names: list[str]
    headings: list[str]
    """The lines that were left out."""


def parse_names(text: str) -> NameList:
    """Returns the names in a list, without its numbers, bullets and headings. A name may be there twice.

    >>> parse_names("Tuesday club\\n1. Ann\\n2. Ben, Cy and Di")
    NameList(names=['Ann', 'Ben', 'Cy', 'Di'], headings=['Tuesday club'])
    """
    text = _INVISIBLE.sub("", decode(text)).replace("：", ":")
    lines = [line for line in text.splitlines() if any(map(str.isalpha, line))]
    found, is_marked = NameList([], []), len(lines) > 2 and all(map(_MARK.match, lines[1:]))
    for number, line in enumerate(lines):
        heading, _, rest = (unmarked := _MARK.sub("", line)).rpartition(":")
        parts = [_MARK.sub("", part).strip(' ."“”*_#') for part in _parts(rest)]
        is_title = is_heading(rest) or (_HEADING_WORD.search(rest) and not re.search(r"player \d", rest, re.IGNORECASE))
        if (
            unmarked == line
            and not heading
            and ((is_title and (not number or len(parts) == 1)) or (is_marked and not number))
        ):
            heading, parts = line, []
        found.headings.extend(filter(None, [heading.strip()]))
        found.names.extend(clean_name(part) for part in parts if any(map(str.isalpha, part)))
    return found


def _parts(line: str) -> list[str]:
    *first, last = re.split("[,;|\t，、]", _NUMBER_WITHIN.sub(",", line))
    return [*first, *re.split(r"\s(?:and|&)\s", f" {last}")]


def told_apart(names: list[str], taken: list[str]) -> list[str]:
    """Returns the names, with a number after each that is already taken or comes a second time.

    >>> told_apart(["Sam", "sam", "Sam 2"], [])
    ['Sam', 'sam 3', 'Sam 2']
    """
    used, reserved, distinct = set(map(name_key, taken)), set(map(name_key, names)), []
    for name in names:
        numbered = (f"{name[: MAX_NAME_LENGTH - 4]} {number}" for number in count(2))
        if name_key(name) in used:
            name = next(each for each in numbered if name_key(each) not in used | reserved)
        used.add(name_key(name))
        distinct.append(name)
    return distinct
