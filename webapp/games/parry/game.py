"""What is stored of a game of Poker Parry."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any, ClassVar

from pokergrid.scoring.card_text import parse_cell
from pokergrid.scoring.cards import Card, code_of
from pokergrid.scoring.parry import Move, ParryOptions, Table
from pokergrid.webapp.core.game import Game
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

    @cached_property
    def report(self) -> ParryReport:
        table = Table.after(self.names, self.options, self.moves)
        return ParryReport(replace(table, graveyard=self.graveyard + table.graveyard), self.finished)

    @property
    def is_empty(self) -> bool:
        return not self.moves

    def record_of(self, seat: int) -> dict[str, str]:
        """Returns what a form that plays a hand for this seat must have seen."""
        return {"player": self.names[seat], "hands": str(sum(move.player == seat for move in self.moves))}

    def to_json(self) -> dict[str, Any]:
        moves = [[move.player, list(map(code_of, move.cards)), list(map(code_of, move.beats))] for move in self.moves]
        return {"names": self.names, "options": asdict(self.options), "moves": moves, "finished": self.finished}

    @classmethod
    def from_json(cls, stored: dict[str, Any], photo: Callable[[str], GamePhoto]) -> "ParryGame":
        options = ParryOptions(**stored["options"])
        moves = tuple(
            Move(player, tuple(map(parse_cell, cards)), tuple(map(parse_cell, beats)))
            for player, cards, beats in stored["moves"]
        )
        return cls(tuple(stored["names"]), options, moves, stored["finished"])
