"""What is stored of a game of Sudoku Poker, and what follows from it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar, Self

from pokergrid.scoring.card_text import parse_cell
from pokergrid.scoring.cards import JOKER, MAX_JOKERS, Card, Cell, code_of
from pokergrid.scoring.errors import InputError
from pokergrid.scoring.grid import LINES, MIDDLE_SIZES, PLACES, Grid, place_name
from pokergrid.scoring.record_json import record_from_json, record_to_json
from pokergrid.scoring.sudoku import MAX_PLAYERS, Method, Options, check_totals, score
from pokergrid.scoring.table import KEEP, STEAL, Table, Turn
from pokergrid.scoring.turn_record import TurnRecord
from pokergrid.scoring.turn_search import newly_flipped
from pokergrid.webapp.core.conflicts import Shown
from pokergrid.webapp.core.game import Chosen, Game, PhotoLoader, Variation
from pokergrid.webapp.core.photos import GamePhoto
from pokergrid.webapp.core.player import seat_players
from pokergrid.webapp.core.reader import LazyReader
from pokergrid.webapp.core.report import Json
from pokergrid.webapp.core.sheet import Occasion, Sheet
from pokergrid.webapp.core.wording import ChartRow, chart_rows, listed
from pokergrid.webapp.games.sudoku import naming, wording
from pokergrid.webapp.games.sudoku.files.sheet import blank_sheet, game_sheet
from pokergrid.webapp.games.sudoku.options import (
    SQUARES_TITLE,
    SQUARES_VARIATIONS,
    TITLE,
    VARIATIONS,
    describe,
    hand_points,
)
from pokergrid.webapp.games.sudoku.report import PlayerReport, SudokuReport
from pokergrid.webapp.games.sudoku.seat import NamedCard, Position, Seat

UNDO_STEPS_WITH_TURNS = 12


@dataclass(frozen=True)
class SudokuGame(Game):
    kind: ClassVar[str] = "sudoku"
    title: ClassVar[str] = TITLE
    player_counts: ClassVar[range] = range(1, MAX_PLAYERS + 1)
    variations: ClassVar[Sequence[Variation]] = VARIATIONS
    scoring_pages: ClassVar[Sequence[str]] = (
        "entry",
        "sudoku",
        "turns",
        "photos.photo_page",
        "photos.photo",
        "photos.crop",
    )
    has_moves: ClassVar[bool] = True
    """Whether cards may be swapped, and so whether there is a middle, a record and a coach."""

    options: Options = field(default_factory=Options)
    seats: tuple[Seat, ...] = ()
    middle: tuple[NamedCard, ...] = ()
    """The communal cards, as they were last photographed or entered."""
    owners_guessed: bool = False
    """Whether one photo or scan gave both grids, and nobody has said whose is whose."""
    turns: TurnRecord | None = None
    """It leads to the cards as they lie, but waits while any is in doubt."""
    awaits_move: bool = False
    """Whether the player who flipped last has yet to move the card, or the victim of their steal to reply."""
    wants_hints: tuple[bool | None, ...] = (None, None)
    """For each seat; `None` until the player has chosen."""

    @staticmethod
    def read_options(chosen: Chosen) -> Options:
        return Options(**chosen)  # type: ignore[arg-type]

    def with_set_up(self, names: Sequence[str], chosen: Chosen) -> Self:
        players = seat_players(self.players, range(len(names)), names)
        seats = (*self.seats, *(Seat() for _ in names))[: len(names)]
        if any(each.name in self.names and self.names.index(each.name) != seat for seat, each in enumerate(players)):
            # The grids have changed owners, so taps from older pages must not land.
            seats = tuple(seat.rotated(0) for seat in seats)
        return replace(self, players=players, options=self.read_options(chosen), seats=seats)

    def with_seat(self, number: int, seat: Seat) -> Self:
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    @property
    def rules(self) -> str:
        return describe(self.options)

    @property
    def chart(self) -> list[ChartRow]:
        return chart_rows(hand_points(self.options))

    @property
    def pencil_lines(self) -> list[str]:
        return [line.name for line in LINES if self.options.counts(line)]

    @property
    def hands_break_ties(self) -> bool:
        return self.options.method is Method.HEAD_TO_HEAD

    @property
    def photos(self) -> list[GamePhoto]:
        return list(dict.fromkeys(part.photo for seat in self.seats for part in seat.photos))

    @property
    def has_cards(self) -> bool:
        return bool(self.turns or self.middle) or not all(seat.is_empty for seat in self.seats)

    @property
    def undo_steps(self) -> int | None:
        return UNDO_STEPS_WITH_TURNS if self.turns else None

    @property
    def has_doubts(self) -> bool:
        return bool(self.report.unsure_count) or any(seat.picks for seat in self.seats)

    @property
    def is_in_play(self) -> bool:
        """Whether it has begun, and has turns to come."""
        has_backs = any(seat.is_in_play for seat in self.seats) or bool(self.turns and any(self.table.face_down))
        return self.has_moves and not self.report.is_final and (has_backs or self.awaits_move)

    @property
    def can_be_reviewed(self) -> bool:
        """Whether it is over. One grid is enough where a record has followed just that player."""
        is_followed_alone = (
            bool(self.turns) and sorted(self.table.face_down) == [0, len(PLACES)] and not self.awaits_move
        )
        return self.has_moves and (self.report.has_all_cards or (is_followed_alone and not self.has_doubts))

    @cached_property
    def table(self) -> Table:
        middle = tuple(card.cell for card in self.middle_now if not card.unsure)
        return Table(tuple(player.grid for player in self.report.players), middle, self.options)

    @property
    def turns_so_far(self) -> TurnRecord:
        return self.turns or TurnRecord.from_table(self.table)

    @property
    def open_turn(self) -> Turn | None:
        return self.turns.last_turn if self.turns and self.awaits_move else None

    @property
    def card_to_move(self) -> Position | None:
        if (turn := self.open_turn) and turn.move.kind == STEAL and turn.move.place:
            return 1 - turn.player, turn.move.place
        return (turn.player, turn.at) if turn else None

    def with_turns(self, turns: TurnRecord, awaits_move: bool = False) -> Self:
        """Returns the game with this record, and its cards where that leaves them."""
        seats = tuple(seat.after_turn(grid) for seat, grid in zip(self.seats, turns.table.grids, strict=True))
        middle = [NamedCard(cell, False) for cell in turns.table.middle]
        middle += [card for card in self.middle_now if card.unsure and card.cell not in turns.table.face_up]
        game = replace(self, seats=seats, middle=tuple(middle[: turns.table.middle_size]), turns=turns)
        return replace(game, awaits_move=awaits_move).with_hint_noted()

    def with_hint_noted(self) -> Self:
        if (card := self.card_to_move) and self.wants_hints[card[0]]:
            return self.with_player(card[0], replace(self.players[card[0]], had_hints=True))
        return self

    @property
    def middle_now(self) -> list[NamedCard]:
        """The middle cards, less any that a grid has since been given."""
        if not self.has_moves:
            return []
        spare_jokers = (MAX_JOKERS if self.options.jokers else 0) - list(self.cells.values()).count(JOKER)
        jokers = [card for card in self.middle if card.cell is JOKER][: max(0, spare_jokers)]
        cards = [card for card in self.middle if isinstance(card.cell, Card) and card.cell not in self.cells.values()]
        return cards + jokers

    @property
    def advice(self) -> list[str]:
        """A sentence for each fault of the photos that are the latest of some place."""
        latest = {picture[0] for seat in self.seats for place in PLACES if (picture := seat.picture_of(place))}
        return list(dict.fromkeys(each.advice for photo in self.photos if photo in latest for each in photo.faults))

    @cached_property
    def cells(self) -> dict[Position, Cell]:
        return {(number, place): cell for number, seat in enumerate(self.seats) for place, cell in seat.grid.items()}

    @cached_property
    def sure_positions(self) -> dict[Card, Position]:
        return naming.sure_positions(self.seats)

    @cached_property
    def surplus_jokers(self) -> list[Position]:
        """The jokers that the variations do not allow. Those that a player gave are the last to count as surplus."""
        jokers = [position for position, cell in self.cells.items() if cell is JOKER]
        jokers.sort(key=lambda joker: joker[1] not in self.seats[joker[0]].given)
        return jokers[MAX_JOKERS if self.options.jokers else 0 :]

    def rivals(self, position: Position | None, cell: Cell) -> list[Position]:
        """Returns where the card surely lies already, if the deck has no further copy of it for this position."""
        sure = [at for at, each in self.cells.items() if cell and each == cell and self.is_sure(at) and at != position]
        return sure if len(sure) >= (MAX_JOKERS if cell is JOKER else 1) else []

    def is_sure(self, position: Position) -> bool:
        return position[1] not in self.seats[position[0]].unsure or position[1] in self.seats[position[0]].given

    def position_name(self, position: Position) -> str:
        return f"{self.names[position[0]]}, {place_name(position[1])}"

    @cached_property
    def report(self) -> SudokuReport:
        """The result. A surplus joker counts as a card in doubt, so that a game at the table always has a score."""
        surplus = [{place for owner, place in self.surplus_jokers if owner == at} for at in range(len(self.seats))]
        grids = [
            Grid(tuple(None if place in jokers else cell for place, cell in seat.grid.items()))
            for seat, jokers in zip(self.seats, surplus, strict=True)
        ]
        result = score([seat.picks or grid for seat, grid in zip(self.seats, grids, strict=True)], self.options)
        players = []
        for number, (seat, lines) in enumerate(zip(self.seats, result.players, strict=True)):
            report = PlayerReport(**vars(self.players[number]), grid=grids[number], score=lines, picks=seat.picks)
            players.append(replace(report, unsure=tuple(sorted(seat.unsure | surplus[number])), oriented=seat.oriented))
        return SudokuReport.of(players, replace(result, head_starts=self.head_starts), self.awaits_move)

    def confirmed_cards(self) -> dict[GamePhoto, dict[int, Cell]]:
        """Returns the cards of each well-photographed grid that was checked, has no doubt left, and has not moved."""
        cards: dict[GamePhoto, dict[int, Cell]] = {}
        plain = {cell for photo in self.photos for cell in photo.plain_cards.values()}
        for seat, player in zip(self.seats, self.report.players, strict=True):
            for part in () if self.is_sample or seat.picks or player.unsure or seat.has_moved(plain) else seat.photos:
                if seat.given.keys() & part.window.keys() and not part.photo.faults:
                    # An earlier photo may show a card that was swapped since.
                    shown = {card: at for at, card in part.window.items() if seat.picture_of(at) == (part.photo, card)}
                    cards.setdefault(part.photo, {}).update({card: player.grid[at] for card, at in shown.items()})
        return {photo: named for photo, named in cards.items() if named}

    def completed(self, before: Self, reader: LazyReader) -> Self:
        ours, theirs = ([game.options.jokers, *(seat.evidence for seat in game.seats)] for game in (self, before))
        has_new_photo = not set(self.photos) <= set(before.photos)
        game = self
        if self.photos and ours != theirs and (has_new_photo or self.turns == before.turns):
            game = replace(self, seats=naming.name_cards(self.seats, self.options, reader()))
        return game._with_turns_to_its_cards(game.turns, has_new_photo or before.has_doubts) if game.turns else game

    def _with_turns_to_its_cards(self, turns: TurnRecord, by_photo: bool) -> Self:
        if (turns.opening.options, len(turns.opening.grids)) != (self.options, len(self.seats)):
            turns = turns.under(self.options, len(self.seats))
        if self.has_doubts or (turns.table.grids, Counter(turns.table.middle)) == (
            self.table.grids,
            Counter(self.table.middle),
        ):
            return replace(self, turns=turns, awaits_move=self.awaits_move and bool(turns.last_turn))
        if not by_photo:
            mended = turns.corrected(self.table)
            return replace(self, turns=mended, awaits_move=self.awaits_move and bool(mended.last_turn))
        later, flipped = turns.with_table(self.table), newly_flipped(turns.table, self.table)
        if flipped and not later.last_turn:
            later = later.with_flip_at(*flipped)
        # A photo with one new card is taken to ask what to do with it.
        turn, is_one_flip = later.last_turn, sum(turns.table.face_down) - sum(self.table.face_down) == 1
        wants = list(self.wants_hints)
        if turn and is_one_flip and turn.move.kind == KEEP and wants[turn.player] is None:
            wants[turn.player] = True
        is_open = bool(turn and turn.move.kind == KEEP and wants[turn.player] and (later != turns or self.awaits_move))
        game = replace(self, turns=later, awaits_move=is_open, wants_hints=tuple(wants))
        return game.with_turns(later, is_open) if self.table.has_both_grids else game.with_hint_noted()

    def undone_to(self, earlier: Self) -> Self:
        return replace(super().undone_to(earlier), wants_hints=self.wants_hints).with_hint_noted()

    def shown(self) -> dict[str, Shown]:
        return super().shown() | dict(wording.shown_grids(self.names, self.seats))

    def check_totals(self, totals: Sequence[int]) -> None:
        check_totals(totals, self.options)

    def check(self, before: Self) -> None:
        if len(self.players) not in self.player_counts:
            raise InputError(f"{self.title} takes one grid{' or two' if 2 in self.player_counts else ''}.")
        if any(not seat.is_empty for seat in before.seats[len(self.seats) :]):
            raise InputError(f"{before.names[1]} has a grid in this game, so it needs two players.")
        if (
            not self.has_moves
            and JOKER in self.cells.values()
            and JOKER not in before.cells.values()
            and not self.photos
        ):
            raise InputError(f"{self.title} has no jokers.")
        if self.hands_break_ties and len(self.players) < 2:
            raise InputError("Head to head needs two players.")
        if self.hands_break_ties and any(seat.picks for seat in self.seats):
            raise InputError("Head to head compares cards, so it cannot be used while a grid is scored by hand.")
        played = self.turns.table if self.turns and before.options.jokers and not self.options.jokers else None
        if played and (JOKER in played.face_up or played.middle[2:]):
            raise InputError("This game's turns have a joker, or more than two middle cards, so it needs jokers.")
        if len(self.middle) > (most := max(len(before.middle), MIDDLE_SIZES[self.options.jokers])):
            raise InputError(f"The middle has only {most} cards. Take one away first.")
        super().check(before)

    def changes_since(self, before: Self) -> Iterator[str]:
        yield from super().changes_since(before)
        played = list(wording.turn_changes(self.names, before.turns, self.turns, self.awaits_move, before.awaits_move))
        if not played or not set(self.photos) <= set(before.photos):
            yield from wording.grid_changes(self.names, before.seats, self.seats)
        yield from played
        if self.middle != before.middle and self.seats == before.seats:
            yield f"Middle cards: {listed([wording.card_name(card.cell) for card in self.middle]) or 'none'}"
        for name, was, now in zip(self.names, before.wants_hints, self.wants_hints, strict=False):
            if now != was:
                yield f"Hints {'on' if now else 'off'} for {name}"
        for old, new in zip(before.players, self.players, strict=False):
            if new.had_hints and not old.had_hints:
                yield f"{new.name} had a hint"

    def notices_since(self, before: Self) -> Iterator[str]:
        yield from super().notices_since(before)
        if len(self.seats) > len(before.seats) and not self.seats[-1].is_empty:
            yield "There were two grids, so a second player was added."
        if not (self.turns and before.is_in_play):
            yield from wording.losses(self.names, before.seats, self.seats)

    def sheet(self, occasion: Occasion | None) -> Sheet:
        if not occasion:
            return blank_sheet(self.report)
        return game_sheet(self.kind, self.title, self.report, occasion, self.turns_json)

    @property
    def turns_json(self) -> Json:
        return record_to_json(self.turns) if self.turns else {}

    def to_json(self) -> Json:
        return super().to_json() | {
            "seats": [seat.to_json() for seat in self.seats],
            "middle": [[code_of(card.cell), card.unsure] for card in self.middle],
            "owners_guessed": self.owners_guessed,
            "record": self.turns_json,
            "awaits_move": self.awaits_move,
            "wants_hints": self.wants_hints,
        }

    @classmethod
    def from_json(cls, stored: Json, photo: PhotoLoader) -> Self:
        game, record = super().from_json(stored, photo), stored.get("record")
        return replace(
            game,
            turns=record_from_json(record, len(game.players), game.options) if record else None,
            awaits_move=stored.get("awaits_move", False),
            wants_hints=tuple(stored.get("wants_hints", cls.wants_hints)),
            seats=tuple(Seat.from_json(seat, photo) for seat in stored["seats"]),
            middle=tuple(NamedCard(parse_cell(code), unsure) for code, unsure in stored.get("middle", [])),
            owners_guessed=stored.get("owners_guessed", False),
        )

    @classmethod
    def upgrade(cls, state: Json, version: int, reading_of: Callable[[str], Json]) -> Json:
        if version != 3:
            return state
        from pokergrid.webapp.games.sudoku.upgrade import to_format_3

        return to_format_3(state, reading_of)


@dataclass(frozen=True)
class SquaresGame(SudokuGame):
    """Poker Squares, the solitaire: one grid, by the American or the English table."""

    kind: ClassVar[str] = "squares"
    title: ClassVar[str] = SQUARES_TITLE
    player_counts: ClassVar[range] = range(1, 2)
    variations: ClassVar[Sequence[Variation]] = SQUARES_VARIATIONS
    in_league: ClassVar[bool] = False
    has_moves: ClassVar[bool] = False

    @staticmethod
    def read_options(chosen: Chosen) -> Options:
        return Options(points="english" if chosen.get("points") == "english" else "american")
