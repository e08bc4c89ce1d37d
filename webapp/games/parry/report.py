"""The result of a game of Poker Parry, in words and as JSON."""

from dataclasses import dataclass
from typing import Any

from pokergrid.scoring.hands import Hand
from pokergrid.scoring.parry import Table, labels
from pokergrid.webapp.core.game import HandSummary
from pokergrid.webapp.core.wording import counted, listed


@dataclass(frozen=True)
class ParryReport:
    table: Table
    is_final: bool

    @property
    def names(self) -> list[str]:
        return list(self.table.names)

    @property
    def totals(self) -> list[int]:
        return [self.table.total(player) for player in range(len(self.names))]

    @property
    def winners(self) -> list[int]:
        return self.table.winners

    @property
    def headline(self) -> str:
        if not self.winners:
            return "No hand played yet"
        who, points = listed([self.names[player] for player in self.winners]), counted(max(self.totals), "point")
        if len(self.winners) > 1:
            return f"{who} {'share the win' if self.is_final else 'are level'} with {points}"
        return f"{who} {'wins' if self.is_final else 'leads'} with {points}"

    @property
    def notes(self) -> list[str]:
        notes = [] if self.is_final else ["Unfinished: the game is still being played."]
        if tie_break := self.table.tie_break:
            ours, rival, theirs = tie_break
            winners, theirs_name = listed([self.names[player] for player in self.winners]), self.names[rival]
            loses = (
                f"beats {theirs_name}'s {describe_hand(theirs)}"
                if theirs
                else f"is one hand more than {theirs_name} has"
            )
            notes.append(
                f"{theirs_name} has as many points, so the strongest hands decide, for {winners}: "
                f"{describe_hand(ours)} {loses}."
            )
        elif self.is_final and len(self.winners) > 1:
            notes.append("Their hands are equally strong too, so they share the win.")
        return notes

    def hands_of(self, seat: int) -> list[HandSummary]:
        return [(hand.kind, hand.ranks, labels(hand.cards)) for hand in self.table.hands[seat]]

    def to_json(self) -> dict[str, Any]:
        def as_json(hand: Hand) -> dict[str, Any]:
            points = self.table.options.points(hand.kind)
            return {"cards": [card.code for card in hand.cards], "hand": hand.kind.value, "points": points}

        return {
            "players": [
                {"name": name, "hands": list(map(as_json, hands)), "total": total}
                for name, hands, total in zip(self.names, self.table.hands, self.totals, strict=True)
            ],
            "graveyard": [card.code for card in self.table.graveyard],
            "winners": self.winners,
        }


def describe_hand(hand: Hand) -> str:
    return f"{hand.kind.label.lower()} ({labels(hand.cards)})"
