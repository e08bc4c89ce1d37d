"""Players' names."""

import re
import unicodedata
from collections.abc import Sequence

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.limits import MAX_NAME_LENGTH
from pokergrid.scoring.text import quoted

_LOOKALIKES = str.maketrans(dict.fromkeys("’‘ʼ´`′", "'") | dict.fromkeys("‐‑‒–—−", "-"))
_SELECTORS = "\ufe0e\ufe0f"


def clean_name(text: str) -> str:
    """Returns the name without stray spaces or control characters. Raises `InputError` if it is too long."""
    spaced = "".join(" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in text)
    name = unicodedata.normalize(
        "NFC",
        " ".join(
            re.sub("[\xad\u200b\u200e\u200f\u2060\u2066-\u2069\ufeff\ufffe\uffff\u202a-\u202e]", "", spaced).split()
        ),
    )
    if len(name) > MAX_NAME_LENGTH:
        raise InputError(f"The name {quoted(name)} is longer than {MAX_NAME_LENGTH} characters.")
    return name if name_key(name) else ""


def name_key(name: str) -> str:
    """Returns a key that is equal for two names of one person. This alone decides that, everywhere.

    Case, spacing, invisible marks, and the forms of apostrophes, hyphens and composed letters make no difference.

    >>> name_key(" D’ARCY") == name_key("D'Arcy")
    True
    """
    letters = unicodedata.normalize("NFKC", name.translate(_LOOKALIKES)).casefold()
    visible = "".join(each for each in letters if unicodedata.category(each) != "Cf" and each not in _SELECTORS)
    return " ".join(unicodedata.normalize("NFC", visible).split())


def check_distinct(names: Sequence[str]) -> None:
    """Raises `InputError` if two of the names are one person's."""
    keys = [name_key(name) for name in names]
    for name, key in zip(names, keys, strict=True):
        if keys.count(key) > 1:
            raise InputError(f"Two players are called {quoted(name)}. Give each their own name.")
