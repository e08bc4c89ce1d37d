"""Players' names."""

import re
import unicodedata
from collections.abc import Sequence

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.limits import MAX_NAME_LENGTH
from pokergrid.scoring.text import quoted


def clean_name(text: str) -> str:
    """Returns the name without stray spaces or control characters. Raises `InputError` if it is too long."""
    spaced = "".join(" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in text)
    name = unicodedata.normalize("NFC", " ".join(re.sub("[\ufeff\ufffe\uffff\u202a-\u202e]", "", spaced).split()))
    if len(name) > MAX_NAME_LENGTH:
        raise InputError(f"The name {quoted(name)} is longer than {MAX_NAME_LENGTH} characters.")
    return name


def name_key(name: str) -> str:
    """Returns a key that is equal for two spellings that differ only in case and spacing."""
    return " ".join(name.casefold().split())


def check_distinct(names: Sequence[str]) -> None:
    """Raises `InputError` if two of the names are one person's."""
    keys = [name_key(name) for name in names]
    for name, key in zip(names, keys, strict=True):
        if keys.count(key) > 1:
            raise InputError(f"Two players are called {quoted(name)}. Give each their own name.")
