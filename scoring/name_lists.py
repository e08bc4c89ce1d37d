"""Reads a pasted list of players."""

import re
from itertools import count
from typing import NamedTuple

from pokergrid.scoring.limits import MAX_NAME_LENGTH
from pokergrid.scoring.names import clean_name, name_key
from pokergrid.scoring.text_lines import is_heading, read_lines, split_names, without_list_mark

_NUMBER_WITHIN = re.compile(r"\s\d{1,2}[.)]\s")
_TITLE = re.compile(
    r"\b(?:club|class|list|names?|players|pupils|members|register|attendance|poker|(?:year|grade|group) \d+"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day\b.*\d.*)\b|\?$",
    re.IGNORECASE,
)
_LABEL = re.compile(r"([^(:]*?)\s*:(?:\s+|$)(.*)")
_ASIDE = re.compile(r"\s*\([^()]*:[^()]*\)|\s[:;]-?[()DP]$")
_NO_NAME = re.compile(r"\S+@\S+|\d.*|yes|no|paid|present|absent|[xy]", re.IGNORECASE)


class NameList(NamedTuple):
    names: list[str]
    headings: list[str]
    """The lines that were left out."""


def parse_names(text: str) -> NameList:
    """Returns the names in a list, without its numbers, bullets, headings and remarks. A name may be there twice.

    >>> parse_names("Tuesday club\\n1. Ann\\n2. Ben, Cy and Di")
    NameList(names=['Ann', 'Ben', 'Cy', 'Di'], headings=['Tuesday club'])
    """
    lines = [line.text.strip() for line in read_lines(text, max_notes=None) if any(map(str.isalpha, line.text))]
    found = NameList([], [])
    is_table = sum("\t" in without_list_mark(line) for line in lines) > 1
    # Plain words above a list that counts from one, or has bullets, are its title.
    has_title = len(lines) > 2 and all(without_list_mark(line) != line for line in lines[1:]) and lines[1][0] != "2"
    for number, line in enumerate(lines):
        heading, parts = _heading_and_names(_ASIDE.sub("", unmarked := without_list_mark(line)), is_table)
        if unmarked == line and not heading and (all(map(_is_title, parts)) or (has_title and not number)):
            heading, parts = line, []
        found.headings.extend(filter(None, [heading]))
        found.names.extend(map(clean_name, parts))
    return found


def _is_title(text: str) -> bool:
    return bool(_TITLE.search(text)) or (is_heading(text) and " " in text)


def _heading_and_names(line: str, is_table: bool) -> tuple[str, list[str]]:
    """Returns the heading that a line starts with, if any, and its names. A row of a table is one player."""
    heading = ""
    if labelled := _LABEL.fullmatch(line):
        label, rest = labelled.groups()
        is_list = _is_title(label) or is_heading(label) or not rest or len(split_names(rest)) > 2
        heading, line = (label, rest) if is_list else ("", label)
    cells = line.split("\t") if is_table else split_names(_NUMBER_WITHIN.sub(",", line))
    parts = [each.strip(' ."“”*_#') for each in cells]
    if is_table or heading:
        parts = [part for part in parts if not _NO_NAME.fullmatch(part)]
    parts = [without_list_mark(part) for part in parts if any(map(str.isalpha, part)) and "@" not in part]
    return heading, [" ".join(parts)] if is_table and parts else parts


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
