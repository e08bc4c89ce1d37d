"""The result of a game of Poker Parry, in words and as JSON."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pokergrid.scoring.hands import Hand
from pokergrid.scoring.parry import Table, labels
from pokergrid.scoring.totals import Totals, winners_of
from pokergrid.webapp.core.game import HandSummary, Json
from pokergrid.webapp.core.wording import listed, with_head_start, written_notes


@dataclass(frozen=True)
class ParryReport:
    table: Table
    finished: bool
    written: Totals | None
    extras: Sequence[Json]

    @property
    def names(self) -> list[str]:
        return list(self.table.names)

    @property
    def has_final_cards(self) -> bool:
        return self.finished and not self.table.undecided

    @property
    def uses_written(self) -> bool:
        return bool(self.written) and not self.has_final_cards

    @property
    def is_final(self) -> bool:
        return self.has_final_cards or self.uses_written

    @property
    def card_totals(self) -> list[int]:
        return [self.table.total(player) for player in range(len(self.names))]

    @property
    def totals(self) -> list[int]:
        return list(self.written.totals) if self.written and self.uses_written else self.card_totals

    @property
    def shown_totals(self) -> list[str]:
        return list(map(with_head_start, self.totals, self.table.head_starts or [0] * len(self.names)))

    @property
    def winners(self) -> list[int]:
        if self.written and self.uses_written:
            return winners_of(self.written, self.table.head_starts, hands_break_ties=True)
        return self.table.winners

    @property
    def headline(self) -> str:
        if not (ahead := self.winners or self.table.still_level):
            return "No hand played yet"
        who, shown = listed([self.names[player] for player in ahead]), self.shown_totals[ahead[0]]
        points = f"{shown} point{'' if shown == '1' else 's'}"
        if len({self.shown_totals[player] for player in ahead}) > 1:
            points = f"{listed([self.shown_totals[player] for player in ahead])} points"
        if len(ahead) > 1:
            return f"{who} {'share the win' if self.is_final else 'are level'} with {points}"
        return f"{who} {'wins' if self.is_final else 'leads'} with {points}"

    @property
    def needed(self) -> str | None:
        """Which hands' cards or ranks are needed before anyone has won."""
        hands = listed([f"{self.names[owner]}'s {hand.kind.label.lower()}" for owner, hand in self.table.undecided])
        return f"Nobody has won yet: the tie rests on the ranks of {hands}." if hands and self.finished else None

    @property
    def notes(self) -> list[str]:
        notes = written_notes(self.written, self.card_totals, self.has_final_cards)
        if self.uses_written:
            return notes
        if not self.finished:
            notes.append("Unfinished: the game is still being played.")
        if needed := self.needed:
            notes.append(needed)
        elif len(self.table.still_level) > len(self.winners) == 1:
            notes.append(
                f"Level on points, and the players said that {self.names[self.winners[0]]}'s hand was the stronger."
            )
        elif tie_break := self.table.tie_break:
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
            return {
                "cards": [card.code for card in hand.cards],
                "hand": hand.kind.value,
                "points": points,
                **({"ranks": [rank.code for rank in hand.ranks]} if hand.ranks and not hand.cards else {}),
            }

        return {
            "players": [
                {"name": name, "hands": list(map(as_json, hands)), "total": total, **extra}
                for name, hands, total, extra in zip(
                    self.names, self.table.hands, self.card_totals, self.extras, strict=True
                )
            ],
            "graveyard": [card.code for card in self.table.graveyard],
            "winners": self.winners,
            **({"by_written_totals": True} if self.uses_written else {}),
        }


def describe_hand(hand: Hand) -> str:
    known = labels(hand.cards) or " ".join(rank.label for rank in hand.ranks)
    return f"{hand.kind.label.lower()} ({known})" if known else hand.kind.label.lower()
