"""Compares a change with what its player saw, so that nothing is replaced unseen.

A form carries `seen`: the values that its page showed, by name. A question's answer sends the form again with `seen`
brought up to date, so a further change in between raises a further question.
"""

import json
from collections.abc import Callable, Mapping
from typing import NamedTuple

from pokergrid.scoring.errors import InputError

Values = Mapping[str, str]


class Answer(NamedTuple):
    label: str
    fields: Values
    """What to change in the form before it is sent again."""


class ClashError(InputError):
    """The change was not made, because it would replace something that the player has not seen or agreed to."""

    def __init__(self, message: str, *answers: Answer) -> None:
        super().__init__(message)
        self.answers = answers


def having_seen(label: str, seen: Values, **fields: str) -> Answer:
    return Answer(label, {"seen": json.dumps(seen), **fields})


def changed_since(seen: Values, current: Values) -> list[str]:
    """Returns the names whose current values differ from those that the page showed."""
    return [name for name in current if seen.get(name, current[name]) != current[name]]


def require_unchanged(seen: Values, current: Values, message: str, anyway: str) -> None:
    """Raises `ClashError`, with an answer labelled `anyway`, if any of the current values differs from the page's."""
    if changed_since(seen, current):
        raise ClashError(message, having_seen(anyway, {**seen, **current}))


def merge(seen: Values, sent: Values, current: Values, describe: Callable[[str], str]) -> dict[str, str]:
    """Returns the values that the player altered. Raises `ClashError` if someone else altered one differently."""
    edits = {name: value for name, value in sent.items() if value != seen.get(name, current[name])}
    clashes = [name for name in changed_since(seen, current) if edits.get(name, current[name]) != current[name]]
    if clashes:
        raise ClashError(
            f"Someone else has just changed this too. {' '.join(map(describe, clashes))}",
            having_seen("Use mine", {**seen, **{name: current[name] for name in clashes}}),
            having_seen("Keep theirs", {**seen, **{name: sent[name] for name in clashes}}),
        )
    return edits
