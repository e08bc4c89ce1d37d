"""A player as one game has them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace

from pokergrid.scoring.names import clean_name, name_key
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
    id: str = field(default="", compare=False)
    """Who they are in the roster. The store gives a new name one."""

    @property
    def details(self) -> dict[str, int]:
        """The fields, besides the name and the id, that say anything."""
        return {name: value for name in DETAILS if (value := getattr(self, name)) != getattr(Player, name)}

    @classmethod
    def read(cls, name: str, details: Mapping[str, object]) -> "Player":
        """Returns the player with these details, which may be text. Raises `InputError` for a wrong one."""
        (head_start,), total = head_starts_for(1, [details.get("head_start") or 0]), details.get("written_total", "")
        named, stronger, hinted = (str(details.get(mark)).lower() in ("true", "yes") for mark in DETAILS[2:])
        return cls(name, head_start, None if total == "" else parse_total(total), named, stronger, hinted)


DETAILS = tuple(each.name for each in fields(Player) if each.name not in ("name", "id"))


def player_names(typed: Sequence[str | None]) -> tuple[str, ...]:
    """Returns the names cleaned, with "Player N" for a missing one."""
    return tuple(clean_name(name or "") or f"Player {number}" for number, name in enumerate(typed, 1))


def seat_players(before: Sequence[Player], seats: Sequence[int], typed: Sequence[str]) -> tuple[Player, ...]:
    """Returns the players of these earlier seats under new names.

    What was scored stays with the seat, but a head start goes with its player. Naming "Player 1" keeps theirs.
    """
    names, seated = player_names(typed), []
    by_name = {name_key(player.name): player for player in before}
    for seat, name in zip(seats, names, strict=True):
        old = before[seat] if seat < len(before) else Player("")
        was_unnamed = old.name == f"Player {seat + 1}" and old.name not in names
        person = by_name.get(name_key(name), Player(name, old.head_start if was_unnamed else 0))
        seated.append(replace(old, name=name, head_start=person.head_start, id=person.id))
    return tuple(seated)
