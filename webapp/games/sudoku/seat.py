"""One player's grid, with the photos and the entered cards that make it."""

import hashlib
import secrets
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, TypeVar

from pokergrid.scoring.card_text import parse_cell
from pokergrid.scoring.cards import Cell, code_of
from pokergrid.scoring.grid import PLACES, Grid, Place, rotated_place
from pokergrid.scoring.hands import Kind
from pokergrid.scoring.photo_faults import Doubt
from pokergrid.scoring.sudoku import PickedHands
from pokergrid.webapp.core.game import PhotoLoader
from pokergrid.webapp.core.photos import GamePhoto, GridPhoto
from pokergrid.webapp.core.reader import GridInput
from pokergrid.webapp.core.report import Json

Value = TypeVar("Value")
Position = tuple[int, Place]
"""A seat, and a place in its grid."""


class NamedCard(NamedTuple):
    """What the reader made of one place, at the game's last change of cards, photos or jokers."""

    cell: Cell
    unsure: bool
    alternatives: tuple[Cell, ...] = ()
    suspicion: float = 0
    """The probability that this is really a card that lies in neither grid."""
    doubt: Doubt | None = None
    """Why it is unsure. Earlier releases stored no reason."""


def _new_stamp() -> str:
    return secrets.token_hex(4)


@dataclass(frozen=True)
class Seat:
    photos: tuple[GridPhoto, ...] = ()
    named: Mapping[Place, NamedCard] = field(default_factory=dict)
    given: Mapping[Place, Cell] = field(default_factory=dict)
    """The cards that a player typed or confirmed, which overrule the photos."""
    doubted: frozenset[Place] = frozenset()
    """Places that were in doubt in the export that this grid was read from, or where a photo overruled a given card."""
    picks: PickedHands | None = None
    """While there are picks, they are scored and the cards are ignored."""
    oriented: bool = True
    stamp: str = field(default_factory=_new_stamp, compare=False)
    """Changes whenever the cards move, so that a tap on an old page cannot land on the wrong card."""

    @classmethod
    def typed(cls, grid: Grid) -> "Seat":
        return cls(given={place: cell for place, cell in grid.items() if cell})

    @property
    def is_empty(self) -> bool:
        return not (self.photos or self.given or self.picks)

    @property
    def is_in_play(self) -> bool:
        """Whether some of its cards are surely face down."""
        return not (self.is_empty or self.picks) and any(at not in self.unsure for at in PLACES if not self.grid[at])

    @cached_property
    def grid(self) -> Grid:
        cells = {} if self.picks else {place: card.cell for place, card in self.named.items()} | dict(self.given)
        return Grid(tuple(map(cells.get, PLACES)))

    @cached_property
    def unsure(self) -> frozenset[Place]:
        read = {place for place, card in self.named.items() if card.unsure and place not in self.given}
        return frozenset() if self.picks else self.doubted | read

    @property
    def cards_version(self) -> str:
        """A text that changes whenever a player changes this grid's cards; empty if it has none."""
        entered = (self.stamp, sorted((place, code_of(cell)) for place, cell in self.given.items()))
        return hashlib.sha256(repr(entered).encode()).hexdigest()[:12] if self.photos or self.given else ""

    @property
    def version(self) -> str:
        """The same, for its picked hands too."""
        return self.cards_version + ",".join(kind or "" for kind in (self.picks.kinds if self.picks else ()))

    @property
    def for_reader(self) -> GridInput:
        return GridInput((), {}) if self.picks else GridInput(self.photos, self.given)

    @property
    def evidence(self) -> set[object]:
        """What the names of its photos' cards depend on, whichever way round the grid lies."""
        photos, given = self.for_reader
        return {*(part.photo for part in photos), *((self.picture_of(place), cell) for place, cell in given.items())}

    def adds_photo_to(self, earlier: "Seat") -> bool:
        ours, theirs = ({part.photo for part in each.photos} for each in (self, earlier))
        return bool(theirs) and theirs < ours

    def replaces(self, earlier: "Seat") -> bool:
        """Whether this is another grid in place of the earlier one, and not that one changed."""
        return self.stamp != earlier.stamp and not self.adds_photo_to(earlier)

    def picture_of(self, place: Place) -> tuple[GamePhoto, int] | None:
        """Returns the latest photo that shows the place, and which of its cards lies there."""
        return next(((part.photo, part.window[place]) for part in self.photos[::-1] if place in part.window), None)

    def why_unsure(self, place: Place) -> str:
        """Returns a sentence, if the reader has given a reason."""
        is_read = place in self.unsure and place in self.named and self.picture_of(place)
        return doubt.words if is_read and (doubt := self.named[place].doubt) else ""

    def has_moved(self, elsewhere: Collection[Cell]) -> bool:
        """Whether an entered card may be a move since the photos, and not a correction of what they show.

        `elsewhere` holds every card that the game's photos plainly show.
        """
        pictures = {place: picture for place in PLACES if (picture := self.picture_of(place))}
        plain = {at: photo.plain_cards[card] for at, (photo, card) in pictures.items() if card in photo.plain_cards}

        def is_move(place: Place, cell: Cell) -> bool:
            if place not in plain or plain[place] == cell:
                return place not in plain and bool(cell) and cell in elsewhere
            # A plain misread is of a finished grid's face, and gets the rank or the suit right.
            alike = any(ours == theirs for ours, theirs in zip(code_of(cell), code_of(plain[place]), strict=True))
            return cell in elsewhere or None in plain.values() or not alike

        return any(is_move(place, cell) for place, cell in self.given.items() if place in pictures)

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

    def without_contradicted(self, earlier: "Seat", latest: "Seat") -> "Seat":
        """Returns the seat with a doubt for each given card that its latest photos, alone, surely show otherwise."""
        places = {
            place
            for place, cell in self.given.items()
            if place not in latest.unsure and latest.grid[place] not in (None, cell, earlier.grid[place])
        }
        given = {place: cell for place, cell in self.given.items() if place not in places}
        return replace(self, given=given, doubted=self.doubted | places)

    def with_given(self, cards: Mapping[Place, Cell]) -> "Seat":
        return replace(self, given={**self.given, **cards}, doubted=self.doubted - set(cards))

    def after_turn(self, grid: Grid) -> "Seat":
        """Returns the seat as a turn has left it. Its photos no longer show the places that changed."""
        changed = {place: cell for place, cell in grid.items() if cell != self.grid[place]}
        parts = (
            replace(part, window={at: part.window[at] for at in part.window.keys() - changed}) for part in self.photos
        )
        given = {place: cell for place, cell in (dict(self.given) | changed).items() if cell or self.photos}
        return replace(self, photos=tuple(part for part in parts if part.window), given=given)

    def with_known(self, earlier: "Seat") -> "Seat":
        """Returns the seat without its doubts about cards that surely lay in the same places before."""
        known = (place for place in self.unsure - earlier.unsure if self.picture_of(place))
        return self.with_given({at: self.grid[at] for at in known if self.grid[at] == earlier.grid[at]})

    def rotated(self, degrees: int) -> "Seat":
        def moved(values: Mapping[Place, Value]) -> dict[Place, Value]:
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
                [
                    *place,
                    code_of(card.cell),
                    card.unsure,
                    list(map(code_of, card.alternatives)),
                    card.suspicion,
                    *filter(None, [card.doubt]),
                ]
                for place, card in sorted(self.named.items())
            ],
            "given": [[*place, code_of(self.given[place])] for place in sorted(self.given)],
            "doubted": sorted(self.doubted),
            "picks": self.picks.kinds if self.picks else None,
            "oriented": self.oriented,
            "stamp": self.stamp,
        }

    @classmethod
    def from_json(cls, stored: Json, photo: PhotoLoader) -> "Seat":
        return cls(
            tuple(
                GridPhoto(photo(part["id"]), {(row, column): card for row, column, card in part["window"]})
                for part in stored["photos"]
            ),
            {
                (row, column): NamedCard(
                    parse_cell(code), unsure, tuple(map(parse_cell, others)), suspicion, *map(Doubt, doubt)
                )
                for row, column, code, unsure, others, suspicion, *doubt in stored["named"]
            },
            {(row, column): parse_cell(code) for row, column, code in stored["given"]},
            frozenset((row, column) for row, column in stored["doubted"]),
            PickedHands(tuple(kind and Kind(kind) for kind in stored["picks"])) if stored["picks"] else None,
            stored["oriented"],
            stored["stamp"],
        )


def position_key(position: Position) -> str:
    """Returns a position as forms name it: a digit each for the seat, the row and the column."""
    return "{}{}{}".format(position[0], *position[1])


def cards_in_common(first: Grid, second: Grid) -> int:
    return sum(bool(cell) and cell == second[place] for place, cell in first.items())
