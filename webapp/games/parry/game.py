"""What is stored of a game of Poker Parry."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self

from pokergrid.scoring.card_text import parse_cell
from pokergrid.scoring.cards import Card, Rank, code_of
from pokergrid.scoring.hands import Kind
from pokergrid.scoring.parry import Move, ParryOptions, Table
from pokergrid.webapp.core.game import Game, Json, seats_marked
from pokergrid.webapp.core.photos import GamePhoto
from pokergrid.webapp.games.parry.report import ParryReport


@dataclass(frozen=True)
class ParryGame(Game):
    kind: ClassVar[str] = "parry"

    options: ParryOptions
    moves: tuple[Move, ...] = ()
    finished: bool = False
    graveyard: tuple[Card, ...] = ()
    """Cards beaten by moves that are not known. Only a game read back from an export has any; it is not stored."""
    stronger: int | None = None
    """The player whose hand was the stronger, by the players' word, in a tie between hands without cards."""

    @cached_property
    def report(self) -> ParryReport:
        table = Table.after(self.names, self.options, self.moves)
        table = replace(
            table, graveyard=self.graveyard + table.graveyard, head_starts=self.head_starts, stronger=self.stronger
        )
        return ParryReport(table, self.finished, self.written, self.extras())

    @property
    def is_empty(self) -> bool:
        return not (self.moves or self.written)

    def record_of(self, *seats: int) -> dict[str, str]:
        """Returns what a form that plays a hand for one of these seats must have seen."""
        return {
            f"hands {seat}": f"{self.names[seat]} {sum(move.player == seat for move in self.moves)}" for seat in seats
        }

    def extras(self) -> list[Json]:
        extras = super().extras()
        if self.stronger is not None:
            extras[self.stronger]["stronger"] = True
        if self.written and not self.finished:
            extras[0]["hands_unfinished"] = True
        return extras

    def with_extras(self, extras: Sequence[Mapping[str, Any]]) -> Self:
        return replace(super().with_extras(extras), stronger=next(iter(seats_marked(extras, "stronger")), None))

    def to_json(self) -> Json:
        moves = [
            [
                move.player,
                list(map(code_of, move.cards)),
                list(map(code_of, move.beats)),
                move.kind,
                move.ranks,
                move.beats_kind,
                move.beats_player,
            ]
            for move in self.moves
        ]
        return {
            "names": self.names,
            "options": asdict(self.options),
            "moves": moves,
            "finished": self.finished,
            "extras": self.extras(),
        }

    @classmethod
    def from_json(cls, stored: Json, photo: Callable[[str], GamePhoto]) -> "ParryGame":
        moves = tuple(_stored_move(*move) for move in stored["moves"])
        game = cls(tuple(stored["names"]), ParryOptions(**stored["options"]), moves, stored["finished"])
        return game.with_extras(stored.get("extras", []))


def _stored_move(
    player: int,
    cards: list[str],
    beats: list[str],
    kind: str | None = None,
    ranks: Sequence[int] = (),
    beats_kind: str | None = None,
    beats_player: int | None = None,
) -> Move:
    played, beaten = (tuple(map(parse_cell, codes)) for codes in (cards, beats))
    own_kind, other_kind = (Kind(each) if each else None for each in (kind, beats_kind))
    return Move(player, played, beaten, own_kind, tuple(map(Rank, ranks)), other_kind, beats_player)
