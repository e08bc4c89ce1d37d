"""What the shared parts of the app know of a game. Each folder in `games/` has a subclass of `Game`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from importlib import import_module
from types import ModuleType
from typing import ClassVar, Self, TypeVar

from pokergrid.scoring.cards import Cell
from pokergrid.scoring.errors import InputError
from pokergrid.scoring.totals import Totals, winners_of
from pokergrid.webapp.core.conflicts import Shown
from pokergrid.webapp.core.photos import GamePhoto
from pokergrid.webapp.core.player import Player
from pokergrid.webapp.core.reader import LazyReader
from pokergrid.webapp.core.report import Json, Report, written_by
from pokergrid.webapp.core.sheet import Occasion, Sheet
from pokergrid.webapp.core.wording import ChartRow, listed

GameT = TypeVar("GameT", bound="Game")
Chosen = Mapping[str, object]
"""The value of each variation, by its name."""
PhotoLoader = Callable[[str], GamePhoto]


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
    changes_points: bool = True


@dataclass(frozen=True)
class Game(ABC):
    """What is stored of a game, which is never its score. An edit makes a new value."""

    kind: ClassVar[str]
    title: ClassVar[str]
    player_counts: ClassVar[range]
    variations: ClassVar[Sequence[Variation]]
    in_league: ClassVar[bool] = True
    """Whether it has standings, matches, club nights and a blank sheet."""
    scoring_pages: ClassVar[Sequence[str]] = ()
    """The blueprints and endpoints of its own that a table's code opens."""
    plays_like: ClassVar[str] = ""
    """For a game that is played on the screen, the kind whose rules it follows."""

    players: tuple[Player, ...] = ()
    options: object = None
    """A dataclass with a field for each variation."""
    is_sample: bool = field(default=False, kw_only=True)

    @classmethod
    def templates(cls, name: str) -> list[str]:
        """Returns where to look for one of its templates: under its own kind, then those that it extends."""
        return [*(f"{vars(each)['kind']}/{name}" for each in cls.__mro__ if "kind" in vars(each)), name]

    @classmethod
    def new(cls, names: Sequence[str] = (), chosen: Chosen | None = None) -> Self:
        """Returns an empty game. Raises `InputError` for wrong variations."""
        return cls().with_set_up(names or [""] * min(2, cls.player_counts[-1]), chosen or {})

    def emptied(self) -> Self:
        """Returns a new game with the same players, head starts and variations."""
        players = tuple(Player(each.name, each.head_start) for each in self.players)
        return replace(self.new(self.names, self.chosen), players=players)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def head_starts(self) -> tuple[int, ...]:
        return tuple(player.head_start for player in self.players)

    @property
    def written(self) -> Totals | None:
        return written_by(self.players)

    @property
    def chosen(self) -> Chosen:
        return {each.name: getattr(self.options, each.name) for each in self.variations}

    @property
    def is_empty(self) -> bool:
        """Whether nothing has been played or entered yet."""
        return not (self.has_cards or self.written)

    @property
    def people(self) -> range:
        """The seats of the players who are not the app."""
        return range(0 if self.is_sample else len(self.players))

    @property
    def page(self) -> str:
        """The endpoint of the page that opens it."""
        return "games.show"

    @property
    def undo_steps(self) -> int | None:
        """How many changes can be undone, if not all. Each keeps a copy of the game."""
        return None

    @property
    def photos(self) -> Sequence[GamePhoto]:
        return ()

    def confirmed_cards(self) -> Mapping[GamePhoto, Mapping[int, Cell]]:
        """Returns the cards in the game's photos that the reader may learn from."""
        return {}

    def completed(self, before: Self, reader: LazyReader) -> Self:
        """Returns the game with what follows from an edit of `before`, such as its photos' cards named afresh."""
        return self

    def shown(self) -> dict[str, Shown]:
        """Returns all that a page may have shown of the game. A form names the keys that its change rests on."""
        result = str((self.report.totals, self.report.winners, self.head_starts))
        players = Shown(listed(self.names), f"This game is now between {listed(self.names)}. Look again.", False)
        return {
            "players": players,
            "result": Shown(result, f"This game has just changed. It now stands: {self.report.headline}."),
            "head starts": Shown(str(self.head_starts), "The head starts have just changed. Look again.", False),
        }

    def check(self, before: Self) -> None:
        """Raises `InputError` if the rules do not allow the change from `before`."""
        # An earlier release may have stored totals that are refused now.
        if (self.written, self.options, self.head_starts) != (before.written, before.options, before.head_starts):
            self.check_written()

    def check_written(self) -> None:
        if written := self.written:
            if len(written.totals) != len(self.players):
                raise InputError("Either every player has a written total, or none has.")
            self.check_totals(written.totals)
            winners_of(written, self.head_starts, self.hands_break_ties)

    def changes_since(self, before: Self) -> Iterator[str]:
        """Yields a phrase for each difference, for the game's list of changes."""
        if before.names != self.names:
            yield f"Players changed from {listed(before.names)} to {listed(self.names)}"
        if before.options != self.options:
            yield f"Variations changed from {before.rules} to {self.rules}"
        if before.written != self.written:
            totals = listed([f"{each.name} {each.written_total}" for each in self.players])
            yield f"Totals written down: {totals}" if self.written else "The written totals were cleared"
        if list(filter(None, before.head_starts)) != list(filter(None, self.head_starts)):
            given = listed([f"{each.name} {each.head_start}" for each in self.players if each.head_start])
            yield f"Head start: {given or 'none'}"

    def notices_since(self, before: Self) -> Iterator[str]:
        """Yields what the player must be told at once of the change from `before`."""
        if sum(self.head_starts) < sum(before.head_starts) and self.names != before.names:
            left = listed([each.name for each in before.players if each.head_start and each.name not in self.names])
            yield f"The head start of {left} went with them. To give one here, tap More, then Head start."

    def undone_to(self, earlier: Self) -> Self:
        """Returns an earlier state of this game. A hint cannot be taken back, so its mark stays."""
        marked = zip(
            earlier.players, [*(each.had_hints for each in self.players), *[False] * len(earlier.players)], strict=False
        )
        return replace(earlier, players=tuple(replace(each, had_hints=each.had_hints or mark) for each, mark in marked))

    def with_player(self, seat: int, player: Player) -> Self:
        return replace(self, players=(*self.players[:seat], player, *self.players[seat + 1 :]))

    def to_json(self) -> Json:
        """Returns the stored form."""
        return {"players": list(map(asdict, self.players)), "options": self.chosen, "is_sample": self.is_sample}

    @classmethod
    def from_json(cls, stored: Json, photo: PhotoLoader) -> Self:
        players = tuple(Player(**each) for each in stored["players"])
        return cls(players, cls.read_options(stored["options"]), is_sample=stored["is_sample"])

    @classmethod
    def upgrade(cls, state: Json, version: int, reading_of: Callable[[str], Json]) -> Json:
        """Returns a stored game in the given format version, from the one before."""
        return state

    @staticmethod
    @abstractmethod
    def read_options(chosen: Chosen) -> object:
        """Returns the options, with a default for each that is not chosen. Raises `InputError` for wrong ones."""

    @abstractmethod
    def with_set_up(self, names: Sequence[str], chosen: Chosen) -> Self:
        """Returns the game with these typed names and variations."""

    @abstractmethod
    def check_totals(self, totals: Sequence[int]) -> None:
        """Raises `InputError` for totals that the rules cannot give."""

    @abstractmethod
    def sheet(self, occasion: Occasion | None) -> Sheet:
        """Returns the game's sheet; without an occasion, a blank one for its variations."""

    @property
    @abstractmethod
    def report(self) -> Report: ...

    @property
    @abstractmethod
    def has_cards(self) -> bool: ...

    @property
    @abstractmethod
    def hands_break_ties(self) -> bool: ...

    @property
    @abstractmethod
    def rules(self) -> str:
        """The names of the chosen variations."""

    @property
    @abstractmethod
    def chart(self) -> Sequence[ChartRow]: ...

    @property
    @abstractmethod
    def pencil_lines(self) -> Sequence[str]:
        """What a score sheet has a row for."""


Registry = Mapping[str, type[Game]]


def registry(*kinds: type[Game]) -> Registry:
    return {each.kind: each for each in kinds}


def modules_of(games: Registry, name: str) -> list[ModuleType]:
    """Returns the module of this name in each game's folder. Pages and commands load only where they are used."""
    folders = dict.fromkeys(each.__module__.rpartition(".")[0] for each in games.values())
    return [import_module(f"{folder}.{name}") for folder in folders]
