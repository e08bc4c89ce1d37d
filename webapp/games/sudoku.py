"""A game of Sudoku Poker, and the report that follows from it."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from pokergrid.scoring.card_text import parse_cell
from pokergrid.scoring.cards import JOKER, MAX_JOKERS, Cell, code_of
from pokergrid.scoring.errors import InputError
from pokergrid.scoring.grid import PLACES, Grid, Place, rotated_place
from pokergrid.scoring.hands import Kind
from pokergrid.scoring.sudoku import Options, PickedHands, score
from pokergrid.webapp.games.shots import Shot
from pokergrid.webapp.report import PlayerReport, Report

if TYPE_CHECKING:
    from pokergrid.vision.grids import GridSource
    from pokergrid.vision.naming import Verdict


def _new_stamp() -> str:
    return secrets.token_hex(4)


@dataclass(frozen=True)
class Seat:
    """One player's grid."""

    shot: Shot | None = None
    window: Mapping[Place, int] = field(default_factory=dict)
    """Which card of the shot lies in each place."""
    given: Mapping[Place, Cell] = field(default_factory=dict)
    """Typed or confirmed by a player; it overrules the shot."""
    doubted: frozenset[Place] = frozenset()
    """Places that were in doubt in the export that this grid was read from."""
    picks: PickedHands | None = None
    """While there are picks, they are scored and the cards wait underneath."""
    oriented: bool = True
    stamp: str = field(default_factory=_new_stamp)
    """Changes whenever the cards move, so that a tap on an old page cannot land on the wrong card."""

    @classmethod
    def typed(cls, grid: Grid) -> "Seat":
        return cls(given={place: cell for place, cell in grid.items() if cell})

    @property
    def is_empty(self) -> bool:
        return not (self.shot or self.given or self.picks)

    def rotated(self, degrees: int) -> "Seat":
        if self.picks and degrees:
            raise InputError("A grid that was scored by hand cannot be rotated.")
        moved = {place: rotated_place(place, degrees) for place in PLACES}
        return replace(
            self,
            window={moved[place]: card for place, card in self.window.items()},
            given={moved[place]: cell for place, cell in self.given.items()},
            doubted=frozenset(moved[place] for place in self.doubted),
            stamp=_new_stamp(),
        )

    def source(self) -> "GridSource":
        from pokergrid.vision.grids import GridSource

        return (
            GridSource()
            if self.picks
            else GridSource(self.shot.reading if self.shot else None, self.window, self.given)
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "shot": self.shot.id if self.shot else None,
            "window": [[*place, card] for place, card in sorted(self.window.items())],
            "given": [[*place, code_of(self.given[place])] for place in sorted(self.given)],
            "doubted": sorted(self.doubted),
            "picks": self.picks.kinds if self.picks else None,
            "oriented": self.oriented,
            "stamp": self.stamp,
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any], shot: Callable[[str], Shot]) -> "Seat":
        return cls(
            shot(stored["shot"]) if stored["shot"] else None,
            {(row, column): card for row, column, card in stored["window"]},
            {(row, column): parse_cell(code) for row, column, code in stored["given"]},
            frozenset((row, column) for row, column in stored["doubted"]),
            PickedHands(tuple(kind and Kind(kind) for kind in stored["picks"])) if stored["picks"] else None,
            stored["oriented"],
            stored["stamp"],
        )


@dataclass(frozen=True)
class Settled:
    """What lies in a grid, all things considered."""

    grid: Grid
    unsure: tuple[Place, ...] = ()
    verdicts: "Mapping[Place, Verdict]" = field(default_factory=dict)


@dataclass(frozen=True)
class SudokuGame:
    kind: ClassVar[str] = "sudoku"

    names: tuple[str, ...]
    options: Options
    seats: tuple[Seat, ...]
    is_sample: bool = False

    @property
    def shots(self) -> list[Shot]:
        return list({seat.shot.id: seat.shot for seat in self.seats if seat.shot}.values())

    @cached_property
    def settled(self) -> list[Settled]:
        if self.shots:
            from pokergrid.vision.grids import settle

            seen = settle([seat.source() for seat in self.seats], self.options.jokers)
            found = [Settled(grid.grid, grid.unsure, grid.verdicts) for grid in seen]
        else:
            found = [Settled(Grid(tuple(map(seat.given.get, PLACES)))) for seat in self.seats]
        return [
            Settled(Grid()) if seat.picks else replace(grid, unsure=tuple(sorted({*grid.unsure, *seat.doubted})))
            for seat, grid in zip(self.seats, found, strict=True)
        ]

    @cached_property
    def surplus_jokers(self) -> list[tuple[int, Place]]:
        """Jokers that the variations do not allow. A player's own word keeps its joker before the reader's does."""
        jokers = [
            (seat, place)
            for seat, found in enumerate(self.settled)
            for place, cell in found.grid.items()
            if cell is JOKER
        ]
        jokers.sort(key=lambda joker: joker[1] not in self.seats[joker[0]].given)
        return jokers[MAX_JOKERS if self.options.jokers else 0 :]

    def check(self) -> None:
        """Refuses what `report` forgives: a surplus joker, or two photos of one grid."""
        self.check_grids_differ()
        score([seat.picks or found.grid for seat, found in zip(self.seats, self.settled, strict=True)], self.options)

    def check_grids_differ(self) -> None:
        if self.shots:
            from pokergrid.vision.grids import check_different

            check_different([seat.source() for seat in self.seats])

    @cached_property
    def report(self) -> Report:
        """A surplus joker counts as a card in doubt, so that a game at the table always has a score."""
        grids, doubts = [], []
        for number, found in enumerate(self.settled):
            surplus = {place for seat, place in self.surplus_jokers if seat == number}
            grids.append(Grid(tuple(None if place in surplus else cell for place, cell in found.grid.items())))
            doubts.append(tuple(sorted({*found.unsure, *surplus})))
        result = score([seat.picks or grid for seat, grid in zip(self.seats, grids, strict=True)], self.options)
        players = zip(self.names, grids, result.players, doubts, self.seats, strict=True)
        return Report(
            tuple(
                PlayerReport(name, grid, lines, unsure, seat.oriented, seat.picks)
                for name, grid, lines, unsure, seat in players
            ),
            result,
        )

    def with_seat(self, number: int, seat: Seat) -> "SudokuGame":
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def rematch(self) -> "SudokuGame":
        return SudokuGame(self.names, self.options, tuple(Seat() for _ in self.names))

    def to_json(self) -> dict[str, Any]:
        seats = [seat.to_json() for seat in self.seats]
        return {"names": self.names, "options": asdict(self.options), "seats": seats, "is_sample": self.is_sample}

    @classmethod
    def from_json(cls, stored: dict[str, Any], shot: Callable[[str], Shot]) -> "SudokuGame":
        seats = tuple(Seat.from_json(seat, shot) for seat in stored["seats"])
        return cls(tuple(stored["names"]), Options(**stored["options"]), seats, stored["is_sample"])
