"""Compares a change with what its player saw, so that nothing is replaced unseen.

A form carries `seen`, the values that its page showed, and `confirmed`, the questions that its player has answered.
An answer sends the form again with both brought up to date, so a further change raises a further question.
"""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from pokergrid.scoring.errors import InputError

Values = Mapping[str, str]


class Answer(NamedTuple):
    label: str
    fields: Values
    """What to change in the form before it is sent again. With none, it is not sent."""
    is_safe: bool = False
    """Whether it replaces nothing. Only such an answer is offered as the main one."""


class Shown(NamedTuple):
    """One thing that a page may have shown."""

    value: str
    message: str
    """For a player whose page showed another value."""
    can_be_overruled: bool = True


class ConflictError(InputError):
    """The change was not made, because it would replace something that the player has not seen or agreed to."""

    def __init__(self, message: str, *answers: Answer) -> None:
        super().__init__(message)
        self.answers = answers


@dataclass(frozen=True)
class Seen:
    values: Values = field(default_factory=dict)
    confirmed: frozenset[str] = frozenset()

    def differences(self, current: Values) -> list[str]:
        """Returns the names whose current values differ from those that the page showed."""
        return [name for name in current if self.values.get(name, current[name]) != current[name]]

    def answer(
        self, label: str, values: Values | None = None, confirm: Iterable[str] = (), is_safe: bool = False, **more: str
    ) -> Answer:
        """Returns the answer of a player who has now seen these values and confirmed these questions."""
        seen, confirmed = {**self.values, **(values or {})}, sorted({*self.confirmed, *confirm})
        return Answer(label, {"seen": json.dumps(seen), "confirmed": " ".join(confirmed), **more}, is_safe)

    def require(self, shown: Mapping[str, Shown], anyway: str = "") -> None:
        """Raises `ConflictError` if anything that the page showed has changed. `anyway` labels the answer, if any."""
        if changed := self.differences(values_of(shown)):
            answer = self.answer(anyway, {name: shown[name].value for name in changed})
            blocking = [name for name in changed if not shown[name].can_be_overruled]
            raise ConflictError(shown[[*blocking, *changed][0]].message, *([answer] if anyway and not blocking else []))

    def confirm(self, question: str, message: str, label: str, *others: Answer) -> None:
        """Raises `ConflictError` until the player has answered this question with `label`."""
        if question not in self.confirmed:
            raise ConflictError(message, *others, self.answer(label, confirm=[question]))

    def merge(self, sent: Values, current: Values, describe: Callable[[str], str]) -> dict[str, str]:
        """Returns the values that the player altered. Raises `ConflictError` if someone altered one differently."""
        edits = {name: value for name, value in sent.items() if value != self.values.get(name, current[name])}
        if names := [name for name in self.differences(current) if edits.get(name, current[name]) != current[name]]:
            raise ConflictError(
                f"Someone else has just changed this too. {' '.join(map(describe, names))}",
                self.answer("Use mine", {name: current[name] for name in names}),
                self.answer("Keep theirs", {name: sent[name] for name in names}, is_safe=True),
            )
        return edits


def values_of(shown: Mapping[str, Shown]) -> dict[str, str]:
    return {name: each.value for name, each in shown.items()}
