"""What the shared parts of the app need of a game. Each folder in `games/` provides one `GameType`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from pokergrid.scoring.cards import Cell
from pokergrid.scoring.hands import Kind
from pokergrid.scoring.names import clean_name
from pokergrid.webapp.reader import CardReader, GamePhoto
from pokergrid.webapp.wording import listed

AnyGame_co = TypeVar("AnyGame_co", covariant=True)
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
    options: Any
    """A frozen dataclass with a field for each variation."""
    is_sample: bool = field(default=False, kw_only=True)

    @property
    def report(self) -> Report:
        raise NotImplementedError

    def to_json(self) -> Json:
        """Returns the stored form, which has at least `names`."""
        raise NotImplementedError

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


@dataclass(frozen=True)
class Change(Generic[AnyGame_co]):
    game: AnyGame_co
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
    excludes: tuple[str, ...] = ()
    """The variations that cannot go with any choice of this one but the first."""


@dataclass(frozen=True, kw_only=True)
class GameType:
    kind: str
    title: str
    player_counts: range
    options: Callable[..., Any]
    """Takes a keyword for each of `variations`."""
    variations: Sequence[Variation] = ()
    describe: Callable[..., str] = lambda options, scoring_only=False: "Classic"
    """Names the chosen variations; with `scoring_only`, just those that change points."""
    new_game: Callable[[Sequence[str], Any], Game]
    set_up: Callable[[Any, Sequence[str], Any, CardReader], Change[Game]]
    """Gives a game other names and options."""
    from_json: Callable[[Json, Callable[[str], GamePhoto]], Game]
    upgrade: Callable[[Json, int, Callable[[str], Json]], Json] = lambda state, version, reading_of: state
    """Converts a stored game to the given format version from the one before."""
    sheet: Callable[..., Any]
    """Takes a game, its date, label and note, and returns an `exports.sheet.Sheet`."""
    blank_sheet: Callable[[Any], Any] | None = None
    chart: Callable[[Any], Sequence[Any]] = lambda options: ()
    """Returns a `wording.ChartRow` for each kind of hand under these options."""
    blueprints: Callable[[], Sequence[Any]]
    """Returns Flask blueprints, whose templates include `KIND/game.html` and `KIND/rules.html`."""
    commands: Callable[[], Sequence[Any]] = tuple
    """Returns click commands."""


Registry = Mapping[str, GameType]


def registry(*game_types: GameType) -> Registry:
    return {game_type.kind: game_type for game_type in game_types}


def player_names(typed: Sequence[str | None]) -> tuple[str, ...]:
    """Returns the names cleaned, with "Player N" for a missing one."""
    return tuple(clean_name(name or "") or f"Player {number}" for number, name in enumerate(typed, 1))


def describe_set_up(before: Game, after: Game, describe: Callable[[Any], str]) -> str:
    """Returns a sentence on how the names and options changed."""
    players = f"Players changed from {listed(before.names)} to {listed(after.names)}"
    variations = f"Variations changed from {describe(before.options)} to {describe(after.options)}"
    return "; ".join([players] * (before.names != after.names) + [variations] * (before.options != after.options))
