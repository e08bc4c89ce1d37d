"""Scores Sudoku Poker, with its seven variations."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, TypeVar

from pokergrid.scoring.cards import JOKER, MAX_JOKERS, Card, Cell
from pokergrid.scoring.errors import IllegalGridError, InputError
from pokergrid.scoring.grid import LINES, Grid, Line, Place, place_name
from pokergrid.scoring.hands import Hand, Kind, Strength, order, possible_hands
from pokergrid.scoring.points import STRAIGHT_HIGH, PointsTable, parse_table, table_name
from pokergrid.scoring.totals import leaders, sums_of_hands

UNIQUE_POINTS = 2
MAX_PLAYERS = 2
SAME_GRID_OVERLAP = 13
MOST_LINES_WITH_JOKERS: dict[tuple[Kind, ...], int] = {(Kind.ROYAL_FLUSH,): 4}
MOST_LINES = MOST_LINES_WITH_JOKERS | {
    (Kind.FLUSH, Kind.STRAIGHT_FLUSH, Kind.ROYAL_FLUSH): 5,
    (Kind.FOUR_OF_A_KIND,): 6,
}
"""How many lines of one grid can be of these kinds. Flushes that cross share a suit, which has cards for three."""
_TOO_WEAK_TO_PROTECT = order(False)[: order(False).index(Kind.STRAIGHT)]

Choice = TypeVar("Choice", bound=StrEnum)


class Method(StrEnum):
    POINTS = "points"
    HEAD_TO_HEAD = "head-to-head"
    UNIQUE = "unique"


class Stealing(StrEnum):
    OFF = "off"
    FREE = "free"
    PROTECTED = "protected"


@dataclass(frozen=True, kw_only=True)
class Options:
    """The variations. `method` and `stealing` may be given as strings.

    >>> Options(diagonals=True, method="unique").method is Method.UNIQUE
    True
    """

    diagonals: bool = False
    straight_high: bool = False
    jokers: bool = False
    method: Method = Method.POINTS
    stealing: Stealing = Stealing.OFF
    points: str = "classic"
    """A points table's name, or nine numbers with commas between."""

    def __post_init__(self) -> None:
        for switch in ("diagonals", "straight_high", "jokers"):
            if not isinstance(getattr(self, switch), bool):
                raise InputError(f"{switch} must be true or false.")
        object.__setattr__(self, "method", _choice(Method, self.method))
        object.__setattr__(self, "stealing", _choice(Stealing, self.stealing))
        object.__setattr__(self, "points", table_name(parse_table(self.points)))
        if self.points != "classic" and (self.straight_high or self.method is not Method.POINTS):
            raise InputError("Another points table cannot be used with straight high, head to head or unique hands.")

    def to_json(self) -> dict[str, Any]:
        """Returns the options by name, with `points` only where it is not the default."""
        return {name: value for name, value in asdict(self).items() if (name, value) != ("points", "classic")}

    def counts(self, line: Line) -> bool:
        return self.diagonals or not line.is_diagonal

    @cached_property
    def table(self) -> PointsTable:
        return STRAIGHT_HIGH if self.straight_high else parse_table(self.points)


def _choice(choices: type[Choice], value: str) -> Choice:
    try:
        return choices(value)
    except ValueError:
        raise InputError(f"{choices.__name__.lower()} must be one of: {', '.join(choices)}.") from None


@dataclass(frozen=True)
class LineScore:
    line: Line
    hand: Kind
    points: int
    counted: bool
    complete: bool
    making: tuple[Place, ...] = ()
    """The cards that make the hand, without its kickers."""
    stand_ins: tuple[Card, ...] = ()
    """What the line's jokers stood for."""
    strength: Strength = (0, ())


@dataclass(frozen=True)
class PlayerScore:
    lines: tuple[LineScore, ...]
    """Five rows, five columns, two diagonals."""
    protected: tuple[Place, ...] = ()

    @property
    def rows(self) -> tuple[LineScore, ...]:
        return self.lines[:5]

    @property
    def columns(self) -> tuple[LineScore, ...]:
        return self.lines[5:10]

    @property
    def diagonals(self) -> tuple[LineScore, ...]:
        return self.lines[10:]

    @property
    def total(self) -> int:
        return sum(line.points for line in self.lines if line.counted)

    @property
    def complete(self) -> bool:
        return all(line.complete for line in self.lines if line.counted)

    @property
    def best_first(self) -> list[LineScore]:
        return sorted((line for line in self.lines if line.counted), key=lambda line: line.strength, reverse=True)


@dataclass(frozen=True)
class Score:
    players: tuple[PlayerScore, ...]
    options: Options
    head_starts: tuple[int, ...] = ()

    @property
    def _leaders(self) -> list[int]:
        return leaders([player.total for player in self.players], self.head_starts)

    @property
    def complete(self) -> bool:
        return all(player.complete for player in self.players)

    @property
    def tie_break(self) -> tuple[LineScore, LineScore] | None:
        """The two hands that settle a level game of head to head."""
        if self.options.method is not Method.HEAD_TO_HEAD or not self.complete:
            return None
        first, second = self.players
        pairs = zip(first.best_first, second.best_first, strict=True)
        unequal = next((pair for pair in pairs if pair[0].strength != pair[1].strength), None)
        return unequal if len(self._leaders) > 1 else None

    @property
    def winner(self) -> int | None:
        """The winner's index; `None` for a draw, one player or an incomplete game."""
        if len(self.players) < 2 or not self.complete:
            return None
        if hands := self.tie_break:
            return int(hands[1].strength > hands[0].strength)
        return self._leaders[0] if len(self._leaders) == 1 else None


@dataclass(frozen=True)
class PickedHands:
    """A grid scored as on paper: no cards, only the hand that the player names for each of the twelve lines."""

    kinds: tuple[Kind | None, ...] = (None,) * len(LINES)


def score(grids: Sequence[Grid | PickedHands], options: Options | None = None) -> Score:
    """Returns the score of one grid or two. Raises `InputError`, naming every rule that the cards break.

    >>> player = score([Grid.from_rows([["AS", "AH", "7C", "7D", "2S"], *[[None] * 5] * 4])]).players[0]
    >>> player.rows[0].hand.label, player.total
    ('Two pair', 2)
    """
    options = options or Options()
    if errors := rule_violations(grids, options):
        raise IllegalGridError(" ".join(errors))
    players = [_score_cards(grid, options) if isinstance(grid, Grid) else _score_picks(grid, options) for grid in grids]
    if options.method is Method.HEAD_TO_HEAD:
        players = [_score_duels(players[0], players[1]), _score_duels(players[1], players[0])]
    elif options.method is Method.UNIQUE:
        players = [_score_unique_hands(player) for player in players]
    return Score(tuple(players), options)


def rule_violations(grids: Sequence[Grid | PickedHands], options: Options) -> list[str]:
    if not 1 <= len(grids) <= MAX_PLAYERS:
        return [f"A game has one grid or two, not {len(grids)}."]
    places: dict[Cell, list[str]] = {}
    real = [grid for grid in grids if isinstance(grid, Grid)]
    for number, grid in enumerate(real, 1):
        for place, cell in grid.items():
            places.setdefault(cell, []).append(
                f"grid {number}, {place_name(place)}" if len(real) > 1 else place_name(place)
            )
    errors = []
    if options.method is Method.HEAD_TO_HEAD and len(real) < 2:
        errors.append("Head to head needs the cards of two grids.")
    if len(real) == 2 and (error := same_grid_error(real[0].cells, real[1].cells)):
        return [*errors, error]
    errors += [
        f"{cell.label} is in more than one place ({' and '.join(where)})."
        for cell, where in places.items()
        if isinstance(cell, Card) and len(where) > 1
    ]
    jokers = places.get(JOKER, [])
    if jokers and not options.jokers:
        errors.append(f"There is a joker ({' and '.join(jokers)}), but the jokers variation is off.")
    elif len(jokers) > MAX_JOKERS:
        errors.append(f"There are {len(jokers)} jokers ({' and '.join(jokers)}), but a game has two.")
    return errors


def check_totals(totals: Sequence[int], options: Options) -> None:
    """Raises `InputError` for totals that the lines of a game cannot add up to."""
    lines = sum(map(options.counts, LINES))
    if options.method is Method.HEAD_TO_HEAD:
        if len(totals) < 2 or sum(totals) > lines:
            raise InputError(f"In head to head two players share at most {lines} points.")
        return
    possible = (
        range(0, UNIQUE_POINTS * len(Kind), UNIQUE_POINTS)
        if options.method is Method.UNIQUE
        else sums_of_hands(options.table, lines, MOST_LINES_WITH_JOKERS if options.jokers else MOST_LINES)
    )
    for total in totals:
        if total not in possible:
            reason = f"the most is {max(possible)}" if total > max(possible) else "no hands add up to that"
            raise InputError(f"A total of {total} is not possible under these rules: {reason}.")


def same_grid_error(first: Sequence[Cell], second: Sequence[Cell]) -> str | None:
    """Returns a message if two grids share so many cards that they cannot be from one deal."""
    shared = (set(first) & set(second)) - {None, JOKER}
    if len(shared) < SAME_GRID_OVERLAP:
        return None
    return f"The two grids share {len(shared)} cards, so this is the same grid twice or a second deck."


def _score_cards(grid: Grid, options: Options) -> PlayerScore:
    possible = [possible_hands((grid[place] for place in line.places), options.straight_high) for line in LINES]
    counted = [line for line in LINES if options.counts(line)]
    protected = {
        place
        for line, (best, *_) in zip(counted, possible, strict=False)
        if options.stealing is Stealing.PROTECTED and best.kind not in _TOO_WEAK_TO_PROTECT
        for place in line.places
        if grid[place]
    }
    # Of hands that score the same, `max` keeps the first, which is the stronger.
    hands = [max(choices, key=lambda hand: options.table[hand.kind]) for choices in possible]
    if options.method is Method.UNIQUE:
        hands[: len(counted)] = _most_kinds(possible[: len(counted)])
    lines = (_line_score(grid, line, hand, options) for line, hand in zip(LINES, hands, strict=True))
    return PlayerScore(tuple(lines), tuple(sorted(protected)))


def _line_score(grid: Grid, line: Line, hand: Hand, options: Options) -> LineScore:
    real = [place for place in line.places if isinstance(grid[place], Card)]
    wild = [place for place in line.places if grid[place] is JOKER]
    making = hand.making_cards
    return LineScore(
        line,
        hand.kind,
        options.table[hand.kind],
        counted=options.counts(line),
        complete=len(hand.cards) == len(line.places),
        making=tuple(sorted(place for place, card in zip(real + wild, hand.cards, strict=True) if card in making)),
        stand_ins=hand.cards[len(real) :],
        strength=hand.strength(options.straight_high),
    )


def _score_picks(picked: PickedHands, options: Options) -> PlayerScore:
    lines = []
    for line, pick in zip(LINES, picked.kinds, strict=True):
        strength = order(options.straight_high).index(kind := pick or Kind.NOTHING), ()
        lines.append(LineScore(line, kind, options.table[kind], options.counts(line), bool(pick), strength=strength))
    return PlayerScore(tuple(lines))


def _most_kinds(possible: Sequence[Sequence[Hand]]) -> list[Hand]:
    """Returns a hand for each line, with as many kinds as possible. Ties go to the higher readings of jokers."""
    # For each set of kinds, keep the picks (0 is a line's best hand) that reach it with the lowest sum.
    routes: dict[frozenset[Kind], tuple[int, ...]] = {frozenset({Kind.NOTHING}): ()}
    for hands in possible:
        longer = [
            (kinds | {hand.kind}, (*picks, pick)) for kinds, picks in routes.items() for pick, hand in enumerate(hands)
        ]
        routes = dict(sorted(longer, key=lambda route: (sum(route[1]), route[1]), reverse=True))
    _, picks = min(routes.items(), key=lambda route: (-len(route[0]), sum(route[1]), route[1]))
    return [hands[pick] for hands, pick in zip(possible, picks, strict=True)]


def _score_unique_hands(player: PlayerScore) -> PlayerScore:
    seen, lines = {Kind.NOTHING}, []
    for line in player.lines:
        lines.append(replace(line, points=UNIQUE_POINTS if line.counted and line.hand not in seen else 0))
        seen.add(line.hand)
    return replace(player, lines=tuple(lines))


def _score_duels(player: PlayerScore, opponent: PlayerScore) -> PlayerScore:
    lines = (
        replace(
            ours, points=int(ours.counted and ours.complete and theirs.complete and ours.strength > theirs.strength)
        )
        for ours, theirs in zip(player.lines, opponent.lines, strict=True)
    )
    return replace(player, lines=tuple(lines))
