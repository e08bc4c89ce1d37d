"""What the shared parts of the app need of a game. Each folder in `games/` provides one `GameType`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, Self, TypeVar

from pokergrid.scoring.cards import Cell
from pokergrid.scoring.errors import InputError
from pokergrid.scoring.hands import Kind
from pokergrid.scoring.names import clean_name
from pokergrid.scoring.totals import Totals, head_starts_for, parse_total
from pokergrid.webapp.core.photos import GamePhoto
from pokergrid.webapp.core.wording import ChartRow, listed

if TYPE_CHECKING:
    from click import Command
    from flask import Blueprint

    from pokergrid.webapp.exports.sheet import Sheet
    from pokergrid.webapp.reader.protocol import LazyReader

GameT = TypeVar("GameT", bound="Game")
GameT_co = TypeVar("GameT_co", bound="Game", covariant=True)
OptionsT = TypeVar("OptionsT")
Json = dict[str, Any]
HandSummary = tuple[Kind, tuple[int, ...], str]
"""A hand's kind, the ranks that order hands of that kind, and its cards as text."""


class Report(Protocol):
    """A game's result. Pages, JSON, the terminal and every sheet are made from it."""

    @property
    def totals(self) -> Sequence[int]: ...
    @property
    def winners(self) -> Sequence[int]: ...
    @property
    def is_final(self) -> bool: ...
    @property
    def uses_written(self) -> bool:
        """Whether the result is the totals that were written down."""

    @property
    def headline(self) -> str: ...
    @property
    def notes(self) -> Sequence[str]: ...
    def hands_of(self, seat: int) -> Sequence[HandSummary]: ...
    def to_json(self) -> Json: ...


@dataclass(frozen=True)
class Game:
    """What is stored of a game, which is never its score. Each change makes a new value."""

    kind: ClassVar[str]

    names: tuple[str, ...]
    options: object
    """A frozen dataclass with a field for each variation."""
    is_sample: bool = field(default=False, kw_only=True)
    head_starts: tuple[int, ...] = field(default=(), kw_only=True)
    """One for each player, or none at all."""
    written: Totals | None = field(default=None, kw_only=True)
    """The totals that were written down. They are the result until the cards give one."""

    @property
    def report(self) -> Report:
        raise NotImplementedError

    def to_json(self) -> Json:
        """Returns the stored form, which has at least `names`."""
        raise NotImplementedError

    def head_start(self, seat: int) -> int:
        return self.head_starts[seat] if self.head_starts else 0

    def extras(self) -> list[Json]:
        """Returns, for each player, what the game says of them besides their cards. Exports carry the same fields."""
        extras: list[Json] = [
            {"head_start": extra} if (extra := self.head_start(seat)) else {} for seat in range(len(self.names))
        ]
        for seat, total in enumerate(self.written.totals if self.written else ()):
            extras[seat] |= {
                "written_total": total,
                **({"named_winner": True} if self.written and seat == self.written.winner else {}),
            }
        return extras

    def with_extras(self, extras: Sequence[Mapping[str, Any]]) -> Self:
        """Returns the game with those fields, which may be text. Raises `InputError` for a wrong one."""
        head_starts = head_starts_for(len(self.names), [each.get("head_start") or 0 for each in extras])
        totals = [each["written_total"] for each in extras if each.get("written_total", "") != ""]
        if totals and len(totals) != len(self.names):
            raise InputError("Either every player has a written total, or none has.")
        written = Totals(tuple(map(parse_total, totals)), next(iter(seats_marked(extras, "named_winner")), None))
        return replace(self, head_starts=head_starts if any(head_starts) else (), written=written if totals else None)

    @property
    def is_empty(self) -> bool:
        """Whether nothing has been played or entered yet."""
        return False

    @property
    def photos(self) -> Sequence[GamePhoto]:
        return ()

    def confirmed_cards(self) -> Mapping[GamePhoto, Mapping[int, Cell]]:
        """Returns the cards in the game's photos that the reader may learn from."""
        return {}


def seats_marked(extras: Sequence[Mapping[str, Any]], mark: str) -> tuple[int, ...]:
    return tuple(seat for seat, each in enumerate(extras) if str(each.get(mark)).lower() in ("true", "yes"))


@dataclass(frozen=True)
class Change(Generic[GameT_co]):
    game: GameT_co
    description: str
    """For the game's list of changes."""
    notice: str = ""
    """What the player must be told at once."""


@dataclass(frozen=True)
class Variation:
    """One field of a game's options, as forms and command-line flags offer it."""

    name: str
    title: str
    explanation: str = ""
    choices: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """Each value's title and explanation, the default first. A variation without choices is on or off."""
    own: tuple[str, str] | None = None
    """The title and explanation of a further choice that is typed."""
    excludes: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For a choice, or for "own", the variations that cannot go with it."""


@dataclass(frozen=True, kw_only=True)
class GameType(Generic[GameT, OptionsT]):
    kind: str
    title: str
    player_counts: range
    options: type[OptionsT]
    """Takes a keyword for each of `variations`."""
    variations: Sequence[Variation] = ()
    describe: Callable[[OptionsT], str] = lambda options: "Classic"
    """Names the chosen variations."""
    scoring_options: Callable[[OptionsT], OptionsT] = lambda options: options
    """Leaves out the variations that change no points."""
    check_totals: Callable[[Sequence[int], OptionsT], None] = lambda totals, options: None
    """Raises `InputError` for totals that the rules cannot give."""
    hands_break_ties: Callable[[OptionsT], bool] = lambda options: False
    in_league: bool = True
    """Whether it has standings, matches and club nights."""
    pencil_lines: Callable[[OptionsT], Sequence[str]] = lambda options: ()
    """What a score sheet has a row for."""
    new_game: Callable[[Sequence[str], OptionsT], GameT]
    set_up: Callable[[GameT, Sequence[str], OptionsT, "LazyReader"], Change[GameT]]
    """Gives a game other names and options."""
    from_json: Callable[[Json, Callable[[str], GamePhoto]], GameT]
    upgrade: Callable[[Json, int, Callable[[str], Json]], Json] = lambda state, version, reading_of: state
    """Converts a stored game to the given format version from the one before."""
    sheet: Callable[[GameT, datetime, str, str], "Sheet"]
    """Takes a game with its date, label and note."""
    blank_sheet: Callable[[OptionsT], "Sheet"] | None = None
    chart: Callable[[OptionsT], Sequence[ChartRow]] = lambda options: ()
    blueprints: Callable[[], Sequence["Blueprint"]]
    """Their templates include `KIND/game.html` and `KIND/rules.html`."""
    commands: Callable[[], Sequence["Command"]] = tuple


AnyGameType = GameType[Any, Any]
Registry = Mapping[str, AnyGameType]


def registry(*game_types: AnyGameType) -> Registry:
    return {game_type.kind: game_type for game_type in game_types}


def player_names(typed: Sequence[str | None]) -> tuple[str, ...]:
    """Returns the names cleaned, with "Player N" for a missing one."""
    return tuple(clean_name(name or "") or f"Player {number}" for number, name in enumerate(typed, 1))


def describe_set_up(before: Game, after: Game, old_variations: str, new_variations: str) -> str:
    """Returns a sentence on how the names and variations changed."""
    told = []
    if before.names != after.names:
        told.append(f"Players changed from {listed(before.names)} to {listed(after.names)}")
    if before.options != after.options:
        told.append(f"Variations changed from {old_variations} to {new_variations}")
    return "; ".join(told)
