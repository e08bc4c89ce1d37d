"""Splits a text into lines for the grid and move parsers, in time linear in its size."""

import re
import unicodedata
from collections.abc import Iterator

from pokergrid.scoring.errors import TooLargeError
from pokergrid.scoring.limits import MAX_WORDS
from pokergrid.scoring.text import decode

MAX_EMPTY_RUN = 60
"""Longer runs of empty cells or empty rows are cut to this, which is more than any layout of two grids needs."""

_MAY_MATTER = re.compile(
    r"[:?♠-♧❤🂠-🃟]|(?<![a-z])(?:[tjqka][^\s\daeioulnty]|[shdc][tjqka]|(?:[tjqka][shdc])+|jk|joker)(?![a-z])"
    r"|\d[^\d\s]|[shdc]\d|(?:ace|two|three|four|five|six|seven|eight|nine|ten|jack|queen|king)[shdc]\b"
    r"|spade|heart|diamond|club|(?<!\w)[-–—]",
    re.IGNORECASE,
)
_LETTER = re.compile(r"[^\W\d_]")
_EMPTY_CELLS = re.compile(rf"""((?:[ "]{{0,4}}[,;|\t]){{{MAX_EMPTY_RUN}}})[ ",;|\t]*[,;|\t]""")
_WORD = re.compile(r"[^\s,;|]+|[,;|\t]{8}")


def numbered_lines(text: str | bytes) -> Iterator[tuple[int, str]]:
    """Yields the lines that are not blank, with their numbers. Past the top, a run of titles gives only its first.

    Raises `TooLargeError` past `MAX_WORDS`, which no text of grids or moves comes near.
    """
    words = empty_rows = 0
    after_title = False
    for number, line in enumerate(decode(text).splitlines(), 1):
        if not (content := line.strip(" \ufeff\x1a\xa0")):
            continue
        empty_rows = 0 if content.strip(' ",;|\t') else empty_rows + 1
        is_title = _is_plain_title(content)
        if empty_rows > MAX_EMPTY_RUN or (is_title and after_title and number > MAX_EMPTY_RUN):
            continue
        after_title, line = is_title, line[:200] if is_title else _EMPTY_CELLS.sub(r"\1", line)
        if (words := words + max(2, len(_WORD.findall(line)))) > MAX_WORDS:
            raise TooLargeError(f"This text has more than the limit of {MAX_WORDS:,} words that may be cards or names.")
        yield number, line


def _is_plain_title(line: str) -> bool:
    plain = line if line.isascii() else unicodedata.normalize("NFKC", line)
    return bool(_LETTER.search(plain)) and not _MAY_MATTER.search(plain)
