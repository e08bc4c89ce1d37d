"""What is stored of a game of Sudoku Poker, and the report that follows from it."""

import hashlib
import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self

from pokergrid.scoring.card_text import parse_cell
from pokergrid.scoring.cards import JOKER, MAX_JOKERS, Card, Cell, code_of
from pokergrid.scoring.errors import InputError
from pokergrid.scoring.grid import PLACES, Grid, Place, rotated_place
from pokergrid.scoring.hands import Kind
from pokergrid.scoring.sudoku import MAX_PLAYERS, Options, PickedHands, score
from pokergrid.webapp.core.game import Game, Json, seats_marked
from pokergrid.webapp.core.photos import GamePhoto, GridPhoto
from pokergrid.webapp.games.sudoku.report import PlayerReport, SudokuReport

Position = tuple[int, Place]
"""A seat, and a place in its grid."""


class NamedCard(NamedTuple):
    """What the reader made of one place, at the game's last change of cards, photos or jokers."""

    cell: Cell
    unsure: bool
    alternatives: tuple[Cell, ...] = ()
    suspicion: float = 0
    """The probability that this is really a card that lies in neither grid."""


def _new_stamp() -> str:
    return secrets.token_hex(4)


@dataclass(frozen=True)
class Seat:
    """One player's grid."""

    photos: tuple[GridPhoto, ...] = ()
    named: Mapping[Place, NamedCard] = field(default_factory=dict)
    given: Mapping[Place, Cell] = field(default_factory=dict)
    """The cards that a player typed or confirmed, which overrule the photos."""
    doubted: frozenset[Place] = frozenset()
    """Places that were in doubt in the export that this grid was read from, or where a photo overruled a given card."""
    picks: PickedHands | None = None
    """While there are picks, they are scored and the cards are ignored."""
    oriented: bool = True
    stamp: str = field(default_factory=_new_stamp)
    """Changes whenever the cards move, so that a tap on an old page cannot land on the wrong card."""

    @classmethod
    def typed(cls, grid: Grid) -> "Seat":
        return cls(given={place: cell for place, cell in grid.items() if cell})

    @property
    def is_empty(self) -> bool:
        return not (self.photos or self.given or self.picks)

    @cached_property
    def grid(self) -> Grid:
        cells = {} if self.picks else {place: card.cell for place, card in self.named.items()} | dict(self.given)
        return Grid(tuple(map(cells.get, PLACES)))

    @cached_property
    def unsure(self) -> frozenset[Place]:
        read = {place for place, card in self.named.items() if card.unsure and place not in self.given}
        return frozenset() if self.picks else self.doubted | read

    @property
    def version(self) -> str:
        """A text that changes whenever a player changes this grid; empty for an empty grid."""
        entered = (self.stamp, sorted((place, code_of(cell)) for place, cell in self.given.items()), self.picks)
        return "" if self.is_empty else hashlib.sha256(repr(entered).encode()).hexdigest()[:12]

    def picture_of(self, place: Place) -> tuple[GamePhoto, int] | None:
        """Returns the latest photo that shows the place, and which of its cards lies there."""
        return next(((part.photo, part.window[place]) for part in self.photos[::-1] if place in part.window), None)

    @property
    def missing(self) -> list[Place]:
        """The places of a photographed grid that no photo shows and no player has filled."""
        return [place for place in self.named if place not in self.given and not self.picture_of(place)]

    def with_photos(self, parts: Sequence[GridPhoto]) -> "Seat":
        """Returns the seat with its photos and further ones, as they lie once joined, which may shift the first."""
        after = {card: place for place, card in parts[0].window.items()}
        shifts = (
            (after[card][0] - row, after[card][1] - column)
            for (row, column), card in self.photos[0].window.items()
            if card in after
        )
        down, across = next(shifts, (0, 0))
        given = {(row + down, column + across): cell for (row, column), cell in self.given.items()}
        stamp = _new_stamp() if down or across else self.stamp
        doubted = frozenset((row + down, column + across) for row, column in self.doubted) & set(PLACES)
        given = {at: given[at] for at in PLACES if at in given}
        return replace(self, photos=tuple(parts), given=given, doubted=doubted, stamp=stamp)

    def with_given(self, cards: Mapping[Place, Cell]) -> "Seat":
        return replace(self, given={**self.given, **cards}, doubted=self.doubted - set(cards))

    def rotated(self, degrees: int) -> "Seat":
        if self.picks and degrees:
            raise InputError("A grid that was scored by hand cannot be rotated.")

        def moved(values: Mapping[Place, Any]) -> dict[Place, Any]:
            return {rotated_place(place, degrees): value for place, value in values.items()}

        photos = tuple(replace(part, window=moved(part.window)) for part in self.photos)
        doubted = frozenset(moved(dict.fromkeys(self.doubted)))
        return Seat(photos, moved(self.named), moved(self.given), doubted, self.picks, self.oriented)

    def to_json(self) -> Json:
        return {
            "photos": [
                {"id": part.photo.id, "window": [[*place, card] for place, card in sorted(part.window.items())]}
                for part in self.photos
            ],
            "named": [
                [*place, code_of(card.cell), card.unsure, list(map(code_of, card.alternatives)), card.suspicion]
                for place, card in sorted(self.named.items())
            ],
            "given": [[*place, code_of(self.given[place])] for place in sorted(self.given)],
            "doubted": sorted(self.doubted),
            "picks": self.picks.kinds if self.picks else None,
            "oriented": self.oriented,
            "stamp": self.stamp,
        }

    @classmethod
    def from_json(cls, stored: Json, photo: Callable[[str], GamePhoto]) -> "Seat":
        return cls(
            tuple(
                GridPhoto(photo(part["id"]), {(row, column): card for row, column, card in part["window"]})
                for part in stored["photos"]
            ),
            {
                (row, column): NamedCard(parse_cell(code), unsure, tuple(map(parse_cell, others)), suspicion)
                for row, column, code, unsure, others, suspicion in stored["named"]
            },
            {(row, column): parse_cell(code) for row, column, code in stored["given"]},
            frozenset((row, column) for row, column in stored["doubted"]),
            PickedHands(tuple(kind and Kind(kind) for kind in stored["picks"])) if stored["picks"] else None,
            stored["oriented"],
            stored["stamp"],
        )


@dataclass(frozen=True)
class SudokuGame(Game):
    kind: ClassVar[str] = "sudoku"
    title: ClassVar[str] = "Sudoku Poker"
    max_players: ClassVar[int] = MAX_PLAYERS

    options: Options
    seats: tuple[Seat, ...]
    middle: tuple[NamedCard, ...] = field(default=(), kw_only=True)
    """The communal cards, as they were last photographed or entered."""
    hinted: tuple[int, ...] = field(default=(), kw_only=True)
    """The seats that have had a hint."""
    owners_guessed: bool = field(default=False, kw_only=True)
    """Whether one photo or scan gave both grids, and nobody has said whose is whose."""

    @property
    def photos(self) -> list[GamePhoto]:
        return list(dict.fromkeys(part.photo for seat in self.seats for part in seat.photos))

    @property
    def is_empty(self) -> bool:
        return not (self.has_cards or self.written)

    @property
    def has_cards(self) -> bool:
        return not all(seat.is_empty for seat in self.seats)

    @property
    def middle_now(self) -> list[NamedCard]:
        """The middle cards, less any that a grid has since been given."""
        spare_jokers = (MAX_JOKERS if self.options.jokers else 0) - list(self.cells.values()).count(JOKER)
        jokers = [card for card in self.middle if card.cell is JOKER][: max(0, spare_jokers)]
        return [
            card for card in self.middle if isinstance(card.cell, Card) and card.cell not in self.cells.values()
        ] + jokers

    def extras(self) -> list[Json]:
        return [
            each | ({"had_hints": True} if seat in self.hinted else {}) for seat, each in enumerate(super().extras())
        ]

    def with_extras(self, extras: Sequence[Mapping[str, Any]]) -> Self:
        return replace(super().with_extras(extras), hinted=seats_marked(extras, "had_hints"))

    @property
    def versions(self) -> dict[str, str]:
        """What a form that replaces whole grids must have seen."""
        grids = {f"grid {number}": seat.version for number, seat in enumerate(self.seats)}
        return grids | {f"player {number}": name for number, name in enumerate(self.names)}

    @property
    def stamps(self) -> dict[str, str]:
        """What a form that names places in the grids must have seen."""
        return {f"stamp {number}": seat.stamp for number, seat in enumerate(self.seats)}

    def stamp_of(self, seat: int) -> dict[str, str]:
        return {f"stamp {seat}": self.seats[seat].stamp}

    @property
    def advice(self) -> list[str]:
        """A sentence for each fault of the photos that are the latest of some place."""
        latest = {picture[0] for seat in self.seats for place in PLACES if (picture := seat.picture_of(place))}
        return list(dict.fromkeys(each.advice for photo in self.photos if photo in latest for each in photo.faults))

    @cached_property
    def cells(self) -> dict[Position, Cell]:
        return {(number, place): cell for number, seat in enumerate(self.seats) for place, cell in seat.grid.items()}

    @cached_property
    def sure_positions(self) -> dict[Card, Position]:
        """Where each card lies that a player gave, or that is in no doubt."""
        return {
            cell: (seat, place)
            for (seat, place), cell in self.cells.items()
            if isinstance(cell, Card) and (place not in self.seats[seat].unsure or place in self.seats[seat].given)
        }

    @cached_property
    def surplus_jokers(self) -> list[Position]:
        """The jokers that the variations do not allow. Those that a player gave are the last to count as surplus."""
        jokers = [position for position, cell in self.cells.items() if cell is JOKER]
        jokers.sort(key=lambda joker: joker[1] not in self.seats[joker[0]].given)
        return jokers[MAX_JOKERS if self.options.jokers else 0 :]

    @cached_property
    def report(self) -> SudokuReport:
        """The result. A surplus joker counts as a card in doubt, so that a game at the table always has a score."""
        grids, doubts = [], []
        for number, seat in enumerate(self.seats):
            surplus = {place for owner, place in self.surplus_jokers if owner == number}
            grids.append(Grid(tuple(None if place in surplus else cell for place, cell in seat.grid.items())))
            doubts.append(tuple(sorted(seat.unsure | surplus)))
        result = score([seat.picks or grid for seat, grid in zip(self.seats, grids, strict=True)], self.options)
        players = zip(self.names, grids, result.players, doubts, self.seats, strict=True)
        return SudokuReport(
            tuple(
                PlayerReport(name, grid, lines, unsure, seat.oriented, seat.picks)
                for name, grid, lines, unsure, seat in players
            ),
            replace(result, head_starts=self.head_starts),
            self.written,
            self.extras(),
        )

    def confirmed_cards(self) -> dict[GamePhoto, dict[int, Cell]]:
        """Returns the cards of each well-photographed grid that a player has checked and that has no doubt left."""
        cards: dict[GamePhoto, dict[int, Cell]] = {}
        for seat, player in zip(self.seats, self.report.players, strict=True):
            for part in () if self.is_sample or seat.picks or player.unsure else seat.photos:
                if seat.given.keys() & part.window.keys() and not part.photo.faults:
                    # An earlier photo may show a card that was swapped since.
                    shown = {card: at for at, card in part.window.items() if seat.picture_of(at) == (part.photo, card)}
                    cards.setdefault(part.photo, {}).update({card: player.grid[at] for card, at in shown.items()})
        return {photo: named for photo, named in cards.items() if named}

    def with_seat(self, number: int, seat: Seat) -> "SudokuGame":
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def to_json(self) -> Json:
        seats = [seat.to_json() for seat in self.seats]
        stored = {"names": self.names, "options": self.options.to_json(), "seats": seats, "is_sample": self.is_sample}
        return {
            **stored,
            "owners_guessed": self.owners_guessed,
            "middle": [[code_of(card.cell), card.unsure] for card in self.middle],
            "extras": self.extras(),
        }

    @classmethod
    def from_json(cls, stored: Json, photo: Callable[[str], GamePhoto]) -> "SudokuGame":
        seats = tuple(Seat.from_json(seat, photo) for seat in stored["seats"])
        game = cls(tuple(stored["names"]), Options(**stored["options"]), seats, is_sample=stored["is_sample"])
        middle = tuple(NamedCard(parse_cell(code), unsure) for code, unsure in stored.get("middle", []))
        game = replace(game, middle=middle, owners_guessed=stored.get("owners_guessed", False))
        return game.with_extras(stored.get("extras", []))


@dataclass(frozen=True)
class SquaresGame(SudokuGame):
    """Poker Squares, the solitaire: one grid, by the American or the English table."""

    kind: ClassVar[str] = "squares"
    title: ClassVar[str] = "Poker Squares"
    max_players: ClassVar[int] = 1
