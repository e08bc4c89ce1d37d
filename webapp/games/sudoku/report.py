"""The result of a game of Sudoku Poker, in words and as JSON."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pokergrid.scoring.cards import DECK, JOKER, MAX_JOKERS, Card, Cell, Joker, label_of
from pokergrid.scoring.grid import Grid, Place
from pokergrid.scoring.sudoku import LineScore, Method, Options, PickedHands, PlayerScore, Score
from pokergrid.webapp.core.player import Player
from pokergrid.webapp.core.report import HandSummary, Json, Report
from pokergrid.webapp.core.wording import RARE_HANDS, counted, listed


@dataclass(frozen=True, kw_only=True)
class PlayerReport(Player):
    grid: Grid
    score: PlayerScore
    unsure: Sequence[Place] = ()
    oriented: bool = True
    """Whether the grid is known to lie as its owner sees it."""
    picks: PickedHands | None = None

    @property
    def scoring_places(self) -> set[Place]:
        """The places whose cards make a hand that scores."""
        return {place for line in self.score.lines if line.counted and line.points for place in line.making}

    def to_json(self) -> Json:
        def hands(lines: tuple[LineScore, ...]) -> list[Json]:
            return [{"hand": line.hand.value, "points": line.points} for line in lines]

        return {
            "name": self.name,
            "grid": self.grid.to_rows(),
            "unsure": [list(place) for place in self.unsure],
            "protected": [list(place) for place in self.score.protected],
            "rows": hands(self.score.rows),
            "columns": hands(self.score.columns),
            "diagonals": hands(self.score.diagonals),
            "total": self.score.total,
            **({"scored_by_hand": list(self.picks.kinds)} if self.picks else {}),
            **self.details,
        }


@dataclass(frozen=True)
class SudokuReport(Report):
    players: Sequence[PlayerReport]
    score: Score
    awaits_move: bool = False

    @classmethod
    def of(cls, players: Sequence[PlayerReport], score: Score, awaits_move: bool) -> "SudokuReport":
        winners = range(len(players)) if score.winner is None else [score.winner]
        report = cls(players, [each.total for each in score.players], winners, False, score, awaits_move)
        return replace(report, has_final_cards=report.is_complete and report.confirmed)

    @property
    def is_complete(self) -> bool:
        """Whether every card is face up, and the last has been kept or swapped."""
        return self.score.complete and not self.awaits_move

    @property
    def options(self) -> Options:
        return self.score.options

    @property
    def unsure_count(self) -> int:
        return sum(len(player.unsure) for player in self.players)

    @property
    def needs_orientation(self) -> bool:
        return self.options.method is Method.HEAD_TO_HEAD and not all(player.oriented for player in self.players)

    @property
    def confirmed(self) -> bool:
        return not self.unsure_count and not self.needs_orientation

    @property
    def winner(self) -> int | None:
        is_decided = len(self.winners) < len(self.players) and (self.uses_written or not self.awaits_move)
        return self.winners[0] if is_decided else None

    @property
    def headline(self) -> str:
        names, totals, winner = self.names, self.shown_totals, self.winner
        if not self.is_final and (not self.is_complete or len(names) == 1):
            return "So far: " + ", ".join(f"{name} {total}" for name, total in zip(names, totals, strict=True))
        if len(names) == 1:
            return f"{names[0]} scores {totals[0]}"
        if winner is None:
            level = f"{totals[0]} each" if totals[0] == totals[1] else " to ".join(totals)
            return f"{'A draw' if self.is_final else 'Level so far'}, {level}"
        return f"{names[winner]} {'wins' if self.is_final else 'leads'}, {totals[winner]} to {totals[1 - winner]}"

    @property
    def rare_hand(self) -> str | None:
        """Words for the best line of a finished game, if it is a rare hand."""
        best = [(player.score.best_first[0], player.name) for player in self.players]
        line, name = max(best, key=lambda each: each[0].strength)
        return f"{line.hand.label} for {name}!" if self.has_final_cards and line.hand in RARE_HANDS else None

    @property
    def doubts(self) -> list[str]:
        """Why the result is not confirmed."""
        doubts = [f"Unconfirmed: {counted(self.unsure_count, 'card')} in doubt."] if self.unsure_count else []
        if self.needs_orientation:
            doubts.append("Unconfirmed: nobody has checked which way round the grids lie.")
        return doubts

    @property
    def card_notes(self) -> list[str]:
        cause = "the last card may still be swapped" if self.score.complete else "some lines are not complete"
        notes = [] if self.is_complete else [f"Unfinished: {cause}, so the score may change."]
        notes += self.doubts
        if hinted := [player.name for player in self.players if player.had_hints]:
            notes.append(f"Had hints: {listed(hinted)}.")
        if by_hand := [player.name for player in self.players if player.picks]:
            notes.append(f"Scored by hand: {listed(by_hand)}.")
        if tie_break := self.tie_break:
            notes.append(tie_break)
        return notes

    @property
    def tie_break(self) -> str | None:
        hands, winner = self.score.tie_break, self.score.winner
        if hands is None or winner is None:
            return None
        better, worse = (
            f"{self.names[seat]}'s {hands[seat].hand.label.lower()} in {hands[seat].line.name.lower()}"
            for seat in (winner, 1 - winner)
        )
        return f"Tie-break on the best hands: {better} beats {worse}."

    @property
    def has_all_cards(self) -> bool:
        return self.has_final_cards and all(player.grid.is_complete for player in self.players)

    @property
    def middle_cards(self) -> list[Card | Joker]:
        """The cards in neither grid, once both grids are complete."""
        cells = [cell for player in self.players for cell in player.grid.cells]
        return [] if len(self.players) < 2 or None in cells else rest_of_deck(cells, self.options)

    def hands_of(self, seat: int) -> list[HandSummary]:
        grid = self.players[seat].grid
        return [
            (line.hand, line.strength[1], " ".join(label_of(grid[place]) for place in line.making))
            for line in self.players[seat].score.best_first
            if not self.uses_written
        ]

    def cards_json(self) -> Json:
        return {
            "players": [player.to_json() for player in self.players],
            "options": self.options.to_json(),
            "complete": self.is_complete,
            "confirmed": self.confirmed,
            "winner": self.winner,
        }


def rest_of_deck(cells: list[Cell], options: Options) -> list[Card | Joker]:
    jokers = (MAX_JOKERS if options.jokers else 0) - cells.count(JOKER)
    return [*(card for card in DECK if card not in cells), *[JOKER] * jokers]
