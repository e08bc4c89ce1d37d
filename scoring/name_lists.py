"""Reads a pasted list of players."""

import re
from itertools import count
from typing import NamedTuple

from pokergrid.scoring.errors import TooLargeError
from pokergrid.scoring.limits import MAX_LIST_ENTRIES, MAX_LIST_LENGTH, MAX_NAME_LENGTH
from pokergrid.scoring.names import clean_name, name_key
from pokergrid.scoring.text_lines import is_heading, read_lines, split_names, without_list_mark

_NUMBER_WITHIN = re.compile(r"\s\d{1,2}[.)]\s")
_GROUP = r"(?:year|grade|group|class|form) \d+\w?"
_TITLE = re.compile(
    rf"\b(?:club|class|names?|players|pupils|members|register|attendance|poker|{_GROUP}"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day\b.*\d.*)\b|\?$",
    re.IGNORECASE,
)
_LABEL = re.compile(r"([^(:]*?)\s*:(?:\s+|$)(.*)")
_ASIDE = re.compile(
    rf"\s*\((?:[^()]*:[^()]*|{_GROUP})\)|\s[:;]-?[()DP]$|\s*[<(][^\s<>()@]+@[^\s<>()]+[>)]", re.IGNORECASE
)
_NO_NAME = re.compile(rf"\S+@\S+|\d.*|yes|no|paid|present|absent|[xy]|{_GROUP}", re.IGNORECASE)
_QUOTED = re.compile(r'["“]([^"“”]*,[^"“”]*)["”]')


class NameList(NamedTuple):
    names: list[str]
    left_out: list[str]
    """What was taken for a heading, an address or a remark, cut to the length of a name."""


def parse_names(text: str) -> NameList:
    """Returns the names in a list, without its numbers and bullets. A name may be there twice.

    >>> parse_names("Tuesday club\\n1. Ann\\n2. Ben, Cy and Di")
    NameList(names=['Ann', 'Ben', 'Cy', 'Di'], left_out=['Tuesday club'])
    """
    if len(text) > MAX_LIST_LENGTH:
        raise TooLargeError(f"This list is longer than the limit of {MAX_LIST_LENGTH:,} characters.")
    lines = [line.text.strip() for line in read_lines(text, max_notes=None) if any(map(str.isalpha, line.text))]
    names, left_out = list[str](), list[str]()
    # Plain words above a list that counts from one, or has bullets, are its title.
    has_title = len(lines) > 2 and all(without_list_mark(line) != line for line in lines[1:]) and lines[1][0] != "2"
    is_table = any(map(_NO_NAME.fullmatch, re.findall("\t([^\t\n]+)", "\n".join(lines))))
    is_table |= sum("\t" in without_list_mark(line) for line in lines) > 1
    for number, line in enumerate(lines):
        heading, cells = _heading_and_cells(_ASIDE.sub("", unmarked := without_list_mark(line)), is_table)
        if unmarked == line and not heading and (all(map(_is_title, cells)) or (has_title and not number)):
            heading, cells = " ".join(line.split()), []
        others = [cell for cell in cells if _NO_NAME.fullmatch(cell) and (is_table or heading or "@" in cell)]
        own = [without_list_mark(cell) for cell in cells if cell not in others]
        own = [" ".join(own)] if "\t" in unmarked and is_table and own else own
        names += [name for name in own if len(name) <= MAX_NAME_LENGTH]
        left_out += filter(None, [heading, *others, *(name for name in own if len(name) > MAX_NAME_LENGTH)])
    left_out = list(dict.fromkeys(clean_name(each[:MAX_NAME_LENGTH]) for each in left_out))
    if len(names) > MAX_LIST_ENTRIES:
        raise TooLargeError(f"This list has {len(names)} names, which is far more than can play.")
    return NameList(list(map(clean_name, names)), left_out[:MAX_LIST_ENTRIES])


def _is_title(text: str) -> bool:
    return bool(_TITLE.search(text)) or (is_heading(text) and " " in text)


def _heading_and_cells(line: str, is_table: bool) -> tuple[str, list[str]]:
    """Returns the heading that a line starts with, if any, and its other parts that have letters."""
    heading = ""
    if labelled := _LABEL.fullmatch(line):
        label, rest = labelled.groups()
        is_list = _is_title(label) or is_heading(label) or not rest or len(split_names(rest)) > 2
        heading, line = (label, rest) if is_list else ("", label)
    if is_table and "\t" in line:
        cells = line.split("\t")
    else:
        # A name in quotation marks keeps its comma, unless the marks are round a whole list.
        pieces = _QUOTED.split(_NUMBER_WITHIN.sub(",", line))
        cells = [
            cell
            for at, each in enumerate(pieces)
            for cell in ([each] if at % 2 and each.count(",") == 1 else split_names(each))
        ]
    return heading, [cell.strip(' ."“”*_#@') for cell in cells if any(map(str.isalpha, cell))]


def with_numbers(names: list[str], taken: list[str]) -> list[str]:
    """Returns the names, with a number after each that is already taken or comes a second time.

    >>> with_numbers(["Sam", "sam", "Sam 2"], [])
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
