"""A player as one game has them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace

from pokergrid.scoring.names import clean_name
from pokergrid.scoring.totals import head_starts_for, parse_total


@dataclass(frozen=True)
class Player:
    """Exports name each field as it is named here."""

    name: str
    head_start: int = 0
    written_total: int | None = None
    """The total that was written down. It is the result until the cards give one."""
    named_winner: bool = False
    """Whether the players said that this one won on equal written totals."""
    stronger: bool = False
    """Whether they said that this one's hand was the stronger, in a tie between hands without cards."""
    had_hints: bool = False

    @property
    def details(self) -> dict[str, int]:
        """The fields, besides the name, that say anything."""
        return {name: value for name in DETAILS if (value := getattr(self, name)) != getattr(Player, name)}

    @classmethod
    def read(cls, name: str, details: Mapping[str, object]) -> "Player":
        """Returns the player with these details, which may be text. Raises `InputError` for a wrong one."""
        (head_start,), total = head_starts_for(1, [details.get("head_start") or 0]), details.get("written_total", "")
        marks = (str(details.get(mark)).lower() in ("true", "yes") for mark in DETAILS[2:])
        return cls(name, head_start, None if total == "" else parse_total(total), *marks)


DETAILS = tuple(each.name for each in fields(Player) if each.name != "name")


def player_names(typed: Sequence[str | None]) -> tuple[str, ...]:
    """Returns the names cleaned, with "Player N" for a missing one."""
    return tuple(clean_name(name or "") or f"Player {number}" for number, name in enumerate(typed, 1))


def seat_players(before: Sequence[Player], seats: Sequence[int], typed: Sequence[str]) -> tuple[Player, ...]:
    """Returns the players of these earlier seats under new names. What was scored stays with the seat."""
    kept = [before[seat] if seat < len(before) else Player("") for seat in seats]
    return tuple(replace(player, name=name) for player, name in zip(kept, player_names(typed), strict=True))
