"""Games that are played on the screen. Each is stored as its deal and its turns, and shows only what is face up."""

import hashlib
import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import ClassVar, Self

from pokergrid.scoring import deals
from pokergrid.scoring.card_text import parse_cell
from pokergrid.scoring.cards import Cell, code_of
from pokergrid.scoring.coach.opponents import STRENGTHS, like_the_coach, reply_of, with_turn_of
from pokergrid.scoring.errors import InputError
from pokergrid.scoring.grid import PLACES, Grid, Place
from pokergrid.scoring.sudoku import Options
from pokergrid.scoring.table import STEAL, Table
from pokergrid.webapp.core.game import Chosen, PhotoLoader, Variation
from pokergrid.webapp.core.report import Json
from pokergrid.webapp.games.sudoku.game import SquaresGame, SudokuGame
from pokergrid.webapp.games.sudoku.options import SQUARES_TITLE, SQUARES_VARIATIONS, TITLE, VARIATIONS
from pokergrid.webapp.games.sudoku.seat import Seat

FRIEND, NOBODY = "friend", "nobody"
OPPONENTS = {
    "easy": ("Chick", "Easy: it only looks for pairs."),
    "medium": ("Fox", "Medium: it takes the most points now."),
    "hard": ("Owl", "Hard: the coach itself."),
    FRIEND: ("A friend", "Pass the phone between you."),
    NOBODY: ("Nobody", "One grid, by yourself."),
}


@dataclass(frozen=True)
class ScreenGame(SudokuGame):
    kind: ClassVar[str] = "screen"
    title: ClassVar[str] = f"{TITLE} on the screen"
    variations: ClassVar[Sequence[Variation]] = (
        Variation("opponent", "Play against", choices=OPPONENTS, changes_points=False),
        *VARIATIONS,
    )
    in_league: ClassVar[bool] = False
    plays_like: ClassVar[str] = SudokuGame.kind

    opponent: str = "easy"
    deal: Table = field(default=Table(()), repr=False, compare=False)
    day: str = ""
    """For the deal of a day, that day."""

    @staticmethod
    def read_options(chosen: Chosen) -> Options:
        return SudokuGame.read_options({name: value for name, value in chosen.items() if name != "opponent"})

    @property
    def chosen(self) -> Chosen:
        return {each.name: getattr(self.options, each.name, self.opponent) for each in self.variations}

    def with_set_up(self, names: Sequence[str], chosen: Chosen) -> Self:
        """A game that has not begun is dealt again."""
        if (opponent := str(chosen.get("opponent", "easy")) if self.has_moves else NOBODY) not in OPPONENTS:
            raise InputError(f"opponent must be one of: {', '.join(OPPONENTS)}.")
        second = [] if opponent == NOBODY else [OPPONENTS[opponent][0]] if opponent in STRENGTHS else [*names, ""][1:2]
        game = replace(super().with_set_up([names[0], *second], chosen), opponent=opponent)
        if not (self.has_cards or self.day):
            return game._dealt(
                deals.deal(lambda cards: random.SystemRandom().sample(cards, len(cards)), len(game.seats), game.options)
            )
        if game.chosen != self.chosen:
            raise InputError("The cards have been dealt, so the variations and the opponent cannot change.")
        return game

    def emptied(self) -> Self:
        return self.new(self.names) if self.day else super().emptied()

    @classmethod
    def of_day(cls, name: str, day: date) -> Self:
        """Returns that day's deal, which is the same on every device and with every version of Python."""

        def shuffled(cards: Sequence[Cell]) -> list[Cell]:
            return sorted(cards, key=lambda card: hashlib.sha256(f"{day} {code_of(card)}".encode()).digest())

        return replace(cls.new([name], {"opponent": NOBODY}), day=str(day))._dealt(deals.deal(shuffled, 1, Options()))

    def _dealt(self, dealt: Table) -> Self:
        dealt = dealt if self.has_moves else replace(dealt, middle=())
        return replace(self, deal=dealt, seats=tuple(Seat() for _ in dealt.grids)).with_turns(deals.opening_of(dealt))

    @property
    def has_cards(self) -> bool:
        return bool(self.turns and self.turns.steps)

    @property
    def people(self) -> range:
        return range(1 if self.opponent in STRENGTHS else len(self.players))

    @property
    def page(self) -> str:
        return super().page if self.report.is_final else "turns.show"

    @property
    def seat_to_play(self) -> int:
        return card[0] if (card := self.card_to_move) else self.turns_so_far.next_player or 0

    def card_at(self, place: Place) -> Cell:
        """Returns the card that the player to move gets by tapping this place."""
        return deals.flip(self.deal, self.turns_so_far, self.seat_to_play, place).flipped

    def answered(self) -> Self:
        """Returns the game after the app's own turn, if that is due."""
        if self.opponent not in STRENGTHS or self.seat_to_play == 0:
            return self
        choose, turns = STRENGTHS[self.opponent], self.turns_so_far
        if (steal := self.open_turn) and steal.move.place:
            reply = reply_of(choose, turns.table.seen_by(1), steal.move.place)
            turns = turns.without_last().with_turn(steal._replace(reply=reply))
        turns = with_turn_of(choose, 1, self.deal, turns, random.Random(len(turns.steps)))
        return self.with_turns(turns, awaits_move=turns.turns[-1].move.kind == STEAL)

    def played_by_the_coach(self) -> Table:
        """Returns the table that the coach makes of a deal for one."""
        turns, rng = deals.opening_of(self.deal), random.Random(0)
        for _ in PLACES:
            turns = with_turn_of(like_the_coach, 0, self.deal, turns, rng)
        return turns.table

    def check(self, before: Self) -> None:
        cards = (self.table.grids, self.table.middle)
        is_played = (
            not self.photos
            and not self.has_doubts
            and cards == (self.turns_so_far.table.grids, self.turns_so_far.table.middle)
        )
        flips = [[turn[:3] for turn in game.turns_so_far.turns] for game in (before, self)]
        if self.written or not is_played or flips[0] != flips[1][: len(flips[0])]:
            raise InputError("This game is played on the screen, so only a turn can change its cards.")
        super().check(before)

    def undone_to(self, earlier: Self) -> Self:
        """A card that has been seen cannot be unseen."""
        return self

    def to_json(self) -> Json:
        grids = [grid.to_rows() for grid in self.deal.grids]
        stored = super().to_json() | {"deal": {"grids": grids, "middle": list(map(code_of, self.deal.middle))}}
        return stored | {"seats": [], "middle": [], "day": self.day}

    @classmethod
    def from_json(cls, stored: Json, photo: PhotoLoader) -> Self:
        game, dealt = super().from_json(stored, photo), stored["deal"]
        table = Table(tuple(map(Grid.from_rows, dealt["grids"])), tuple(map(parse_cell, dealt["middle"])), game.options)
        seats = tuple(Seat(stamp="") for _ in table.grids)
        game = replace(
            game, deal=table, day=stored["day"], opponent=stored["options"].get("opponent", NOBODY), seats=seats
        )
        return game.with_turns(game.turns_so_far, game.awaits_move)


@dataclass(frozen=True)
class ScreenSquares(ScreenGame):
    """The deal's cards come one by one, and each stays where it is put."""

    kind: ClassVar[str] = "screen-squares"
    title: ClassVar[str] = f"{SQUARES_TITLE} on the screen"
    player_counts: ClassVar[range] = SquaresGame.player_counts
    variations: ClassVar[Sequence[Variation]] = SQUARES_VARIATIONS
    plays_like: ClassVar[str] = SquaresGame.kind
    has_moves: ClassVar[bool] = False

    @staticmethod
    def read_options(chosen: Chosen) -> Options:
        return SquaresGame.read_options(chosen)

    def card_at(self, place: Place) -> Cell:
        return self.deal.grids[0].cells[len(self.turns_so_far.steps) % len(PLACES)]
