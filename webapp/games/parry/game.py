"""What is stored of a game of Poker Parry, and what follows from it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from pokergrid.scoring.card_text import parse_cell
from pokergrid.scoring.cards import Card, Rank, code_of
from pokergrid.scoring.errors import IllegalMoveError, InputError
from pokergrid.scoring.hands import Kind
from pokergrid.scoring.names import clean_name
from pokergrid.scoring.parry import PLAYER_COUNTS, Move, ParryOptions, ParryTable, PlayedHand, check_totals
from pokergrid.webapp.core.conflicts import Shown
from pokergrid.webapp.core.game import Chosen, Game, PhotoLoader
from pokergrid.webapp.core.player import seat_players
from pokergrid.webapp.core.report import Json
from pokergrid.webapp.core.sheet import Occasion, Sheet
from pokergrid.webapp.core.wording import ChartRow, chart_rows
from pokergrid.webapp.games.parry.options import TITLE, VARIATIONS, describe, hand_points
from pokergrid.webapp.games.parry.report import ParryReport, describe_hand
from pokergrid.webapp.games.parry.sheet import PENCIL_LINES, blank_sheet, game_sheet


@dataclass(frozen=True)
class ParryGame(Game):
    kind, title, player_counts, variations = "parry", TITLE, PLAYER_COUNTS, VARIATIONS
    hands_break_ties, pencil_lines, scoring_pages = True, PENCIL_LINES, ("parry",)

    options: ParryOptions = field(default_factory=ParryOptions)
    moves: tuple[Move, ...] = ()
    finished: bool = False
    graveyard: tuple[Card, ...] = ()
    """Cards beaten by moves that are not known. Only a game read back from an export has any; it is not stored."""

    @staticmethod
    def read_options(chosen: Chosen) -> ParryOptions:
        return ParryOptions(**chosen)  # type: ignore[arg-type]

    def with_set_up(self, names: Sequence[str], chosen: Chosen) -> Self:
        """An empty name is nobody, as long as two players are left."""
        names = [*names, *[""] * min(PLAYER_COUNTS)]
        by_need = sorted(range(len(names)), key=lambda seat: not clean_name(names[seat]))
        seats = sorted(by_need[: max(min(PLAYER_COUNTS), sum(bool(clean_name(name)) for name in names))])
        if dropped := [self.names[move.player] for move in self.moves if move.player not in seats]:
            raise InputError(f"{dropped[0]} has played a hand, so they must stay in the game.")
        moved: dict[int | None, int] = {seat: at for at, seat in enumerate(seats)}
        moves = (
            replace(each, player=moved[each.player], beats_player=moved.get(each.beats_player)) for each in self.moves
        )
        players = seat_players(self.players, seats, [names[seat] for seat in seats])
        return replace(self, players=players, options=self.read_options(chosen), moves=tuple(moves))

    @cached_property
    def report(self) -> ParryReport:
        table = ParryTable.after(self.names, self.options, self.moves)
        stronger = next((seat for seat, player in enumerate(self.players) if player.stronger), None)
        table = replace(
            table, graveyard=self.graveyard + table.graveyard, head_starts=self.head_starts, stronger=stronger
        )
        totals = list(map(table.total, range(len(self.players))))
        return ParryReport(
            self.players, totals, table.winners, self.finished and not table.undecided, table, self.finished
        )

    @property
    def has_cards(self) -> bool:
        return bool(self.moves)

    @property
    def rules(self) -> str:
        return describe(self.options)

    @property
    def chart(self) -> list[ChartRow]:
        return chart_rows(hand_points(self.options), kickers=False)

    @property
    def targets(self) -> list[tuple[int, PlayedHand]]:
        """The hands, with their owners, that the latest hand may still beat."""
        if self.finished or not self.moves or (last := self.moves[-1]).beats or last.beats_kind:
            return []
        return self.report.table.beatable(last.player, self.report.table.hands[last.player][-1])

    def shown(self) -> dict[str, Shown]:
        return super().shown() | {
            f"hands {seat}": Shown(
                f"{name} {sum(move.player == seat for move in self.moves)}",
                f"{name}'s hands have just changed on another phone.",
            )
            for seat, name in enumerate(self.names)
        }

    def check_totals(self, totals: Sequence[int]) -> None:
        check_totals(totals, self.options)

    def check(self, before: Self) -> None:
        if before.finished and len(self.moves) > len(before.moves):
            raise InputError("This game is finished. Reopen it to play another hand.")
        if self.finished and not self.moves:
            raise InputError("No hand has been recorded. Enter the hands in front of each player first.")
        for old, new in zip(before.moves, self.moves, strict=False) if len(self.moves) == len(before.moves) else ():
            if old.kind and new.cards and (made := before.report.table.check_hand(new.cards).kind) is not old.kind:
                raise InputError(f"These cards are {made.label.lower()}, which is not the hand that was played.")
        try:
            ParryTable.after(self.names, self.options, self.moves)
        except IllegalMoveError as error:
            if len(self.moves) < len(before.moves):
                raise InputError("A later move depends on that hand. Take the later one back first.") from None
            if self.options != before.options:
                raise InputError(f"The hands already played do not allow that. {error}") from None
            raise
        if len(self.moves) > len(before.moves):
            self.report.table.check_deck()
        super().check(before)

    def changes_since(self, before: Self) -> Iterator[str]:
        yield from super().changes_since(before)
        if len(self.moves) < len(before.moves):
            gone = next(at for at, move in enumerate(before.moves) if self.moves[at : at + 1] != (move,))
            yield f"Took back {before.names[before.moves[gone].player]}'s {describe_hand(before.hand_of(gone))}"
        elif self.names == before.names:
            changed = [at for at, move in enumerate(self.moves) if before.moves[at : at + 1] != (move,)]
            yield from map(self._describe_move, changed)
        if self.finished != before.finished:
            yield "Game finished" if self.finished else "Game reopened"
        if (seat := self.report.table.stronger) is not None and seat != before.report.table.stronger:
            yield f"{self.names[seat]}'s hand was the stronger"

    def hand_of(self, move: int) -> PlayedHand:
        return ParryTable.after(self.names, self.options, self.moves[: move + 1]).hands[self.moves[move].player][-1]

    def _describe_move(self, move: int) -> str:
        before, after = (ParryTable.after(self.names, self.options, self.moves[:end]) for end in (move, move + 1))
        phrases = [f"{self.names[self.moves[move].player]} played {describe_hand(self.hand_of(move))}"]
        for name, had, left in zip(self.names, before.hands, after.hands, strict=True):
            phrases += [f"beating {name}'s {describe_hand(hand)}" for hand in had if hand not in left]
        return ", ".join(phrases)

    def sheet(self, occasion: Occasion | None) -> Sheet:
        return game_sheet(self.kind, self.report, occasion) if occasion else blank_sheet(self.options)

    def to_json(self) -> Json:
        return super().to_json() | {"moves": list(map(_move_to_json, self.moves)), "finished": self.finished}

    @classmethod
    def from_json(cls, stored: Json, photo: PhotoLoader) -> Self:
        moves = tuple(_stored_move(*move) for move in stored["moves"])
        return replace(super().from_json(stored, photo), moves=moves, finished=stored["finished"])


def _move_to_json(move: Move) -> list[object]:
    cards, beats = (list(map(code_of, cells)) for cells in (move.cards, move.beats))
    return [move.player, cards, beats, move.kind, move.ranks, move.beats_kind, move.beats_player]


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
