"""A game's result. Pages, JSON, the terminal and every sheet are made from it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pokergrid.scoring.hands import Kind
from pokergrid.scoring.totals import Totals, winners_of
from pokergrid.webapp.core.player import Player
from pokergrid.webapp.core.wording import listed, with_head_start

Json = dict[str, Any]
HandSummary = tuple[Kind, tuple[int, ...], str]
"""A hand's kind, the ranks that order hands of that kind, and its cards as text."""


def written_by(players: Sequence[Player]) -> Totals | None:
    """Returns the totals that were written down, if there are any."""
    totals = tuple(player.written_total for player in players if player.written_total is not None)
    return Totals(totals, next((at for at, each in enumerate(players) if each.named_winner), None)) if totals else None


@dataclass(frozen=True)
class Report(ABC):
    players: Sequence[Player]
    card_totals: Sequence[int]
    card_winners: Sequence[int]
    """Who is ahead by the cards, head starts included. Several are level."""
    has_final_cards: bool

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    @property
    def uses_written(self) -> bool:
        return bool(written_by(self.players)) and not self.has_final_cards

    @property
    def is_final(self) -> bool:
        return self.has_final_cards or self.uses_written

    @property
    def totals(self) -> list[int]:
        return [each.written_total or 0 for each in self.players] if self.uses_written else list(self.card_totals)

    @property
    def shown_totals(self) -> list[str]:
        return [with_head_start(total, each.head_start) for total, each in zip(self.totals, self.players, strict=True)]

    @property
    def winners(self) -> list[int]:
        if (written := written_by(self.players)) and self.uses_written:
            return winners_of(written, [player.head_start for player in self.players], hands_break_ties=True)
        return list(self.card_winners)

    @property
    def notes(self) -> list[str]:
        """Why the result is not final, and what else a reader must know to trust it."""
        if self.uses_written:
            return ["These totals were written down, and not counted from the cards."]
        if (written := written_by(self.players)) and list(written.totals) != self.totals:
            ours, theirs = (listed(list(map(str, totals))) for totals in (self.totals, written.totals))
            return [f"The hands make {ours}, but {theirs} had been written down. The hands count.", *self.card_notes]
        return self.card_notes

    def to_json(self) -> Json:
        return self.cards_json() | ({"by_written_totals": True} if self.uses_written else {})

    @property
    @abstractmethod
    def headline(self) -> str: ...

    @property
    @abstractmethod
    def card_notes(self) -> list[str]: ...

    @abstractmethod
    def hands_of(self, seat: int) -> Sequence[HandSummary]: ...

    @abstractmethod
    def cards_json(self) -> Json: ...
