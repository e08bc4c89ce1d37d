"""What the two games' changes have in common."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.names import clean_name

AnyGame_co = TypeVar("AnyGame_co", covariant=True)


@dataclass(frozen=True)
class Change(Generic[AnyGame_co]):
    game: AnyGame_co
    description: str
    """For the game's list of changes."""
    notice: str = ""
    """What the player must be told at once."""


class StaleError(InputError):
    """Another phone changed the game after this request's page was drawn."""


def player_names(typed: Sequence[str | None]) -> tuple[str, ...]:
    return tuple(clean_name(name or "") or f"Player {number}" for number, name in enumerate(typed, 1))
