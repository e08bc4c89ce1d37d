"""The result of a game of Poker Parry, in words and as JSON."""

from dataclasses import dataclass

from pokergrid.scoring.hands import Hand
from pokergrid.scoring.parry import ParryTable, labels
from pokergrid.webapp.core.report import HandSummary, Json, Report
from pokergrid.webapp.core.wording import listed


@dataclass(frozen=True)
class ParryReport(Report):
    table: ParryTable
    finished: bool

    @property
    def headline(self) -> str:
        if not (ahead := self.winners or self.table.still_level):
            return "No hand played yet"
        who, shown = listed([self.names[player] for player in ahead]), self.shown_totals[ahead[0]]
        points = f"{shown} point{'' if shown == '1' else 's'}"
        if len({self.shown_totals[player] for player in ahead}) > 1:
            points = f"{listed([self.shown_totals[player] for player in ahead])} points"
        if len(self.names) == 2 and len(ahead) == 1:
            return f"{who} {'wins' if self.is_final else 'leads'}, {shown} to {self.shown_totals[1 - ahead[0]]}"
        if len(ahead) > 1:
            return f"{who} {'share the win' if self.is_final else 'are level'} with {points}"
        return f"{who} {'wins' if self.is_final else 'leads'} with {points}"

    @property
    def needed(self) -> str | None:
        """Which hands' cards or ranks are needed before anyone has won."""
        hands = listed([f"{self.names[owner]}'s {hand.kind.label.lower()}" for owner, hand in self.table.undecided])
        return f"Nobody has won yet: the tie rests on the ranks of {hands}." if hands and self.finished else None

    @property
    def card_notes(self) -> list[str]:
        notes = [] if self.finished else ["Unfinished: the game is still being played."]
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

    def cards_json(self) -> Json:
        def as_json(hand: Hand) -> Json:
            points = self.table.options.points(hand.kind)
            return {
                "cards": [card.code for card in hand.cards],
                "hand": hand.kind.value,
                "points": points,
                **({"ranks": [rank.code for rank in hand.ranks]} if hand.ranks and not hand.cards else {}),
            }

        return {
            "players": [
                {"name": player.name, "hands": list(map(as_json, hands)), "total": total, **player.details}
                for player, hands, total in zip(self.players, self.table.hands, self.card_totals, strict=True)
            ],
            "graveyard": [card.code for card in self.table.graveyard],
            "winners": self.winners,
        }


def describe_hand(hand: Hand) -> str:
    known = labels(hand.cards) or " ".join(rank.label for rank in hand.ranks)
    return f"{hand.kind.label.lower()} ({known})" if known else hand.kind.label.lower()
