"""What lies face up in a game of Sudoku Poker, and the turns that change it."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from pokergrid.scoring.cards import DECK, JOKER, MAX_JOKERS, Card, Cell, label_of
from pokergrid.scoring.errors import IllegalGridError, IllegalMoveError, InputError
from pokergrid.scoring.grid import MIDDLE_SIZES, Grid, Place, place_name
from pokergrid.scoring.sudoku import MAX_PLAYERS, Method, Options, Stealing, rule_violations, score

KEEP, GRID, MIDDLE, STEAL = "keep", "grid", "middle", "steal"


class Move(NamedTuple):
    kind: str = KEEP
    place: Place | None = None
    card: Cell = None
    """What the flipped card is swapped with."""


class Turn(NamedTuple):
    player: int
    at: Place
    flipped: Cell
    move: Move = Move()
    reply: Place | None = None
    """After a steal, where its victim moved the card that they got."""


@dataclass(frozen=True)
class Table:
    grids: tuple[Grid, ...]
    middle: tuple[Cell, ...] = ()
    """Those of the middle cards that are known."""
    options: Options = field(default_factory=Options)

    @property
    def middle_size(self) -> int:
        return MIDDLE_SIZES[self.options.jokers]

    @property
    def knows_middle(self) -> bool:
        return len(self.middle) >= self.middle_size

    @property
    def has_both_grids(self) -> bool:
        """Whether two grids show cards. If not, the game may have a player whose turns nobody records."""
        return sum(any(grid.cells) for grid in self.grids) == MAX_PLAYERS

    @property
    def is_contested(self) -> bool:
        """Whether one player's move can change the other's total."""
        is_direct = self.options.stealing is not Stealing.OFF or self.options.method is Method.HEAD_TO_HEAD
        return is_direct and len(self.grids) > 1

    @property
    def face_down(self) -> list[int]:
        """How many cards each player has still to flip."""
        return [grid.cells.count(None) for grid in self.grids]

    @cached_property
    def face_up(self) -> list[Cell]:
        return [*self.middle, *(cell for grid in self.grids for cell in grid.cells if cell)]

    @cached_property
    def unseen(self) -> list[Card]:
        """The cards, jokers apart, that are face up nowhere."""
        seen = set(self.face_up)
        return [card for card in DECK if card not in seen]

    def seen_by(self, player: int) -> "Table":
        """Returns the table with this player's grid first."""
        return replace(self, grids=self.grids[::-1]) if player else self

    def totals(self) -> list[int]:
        return [player.total for player in score(self.grids, self.options).players]

    def check(self) -> None:
        """Raises `InputError` unless these cards can lie on one table."""
        if errors := rule_violations(self.grids, self.options):
            raise IllegalGridError(" ".join(errors))
        if len(self.middle) > self.middle_size or None in self.middle:
            raise InputError(f"The middle has up to {self.middle_size} cards, all face up.")
        if JOKER in self.middle and not self.options.jokers:
            raise IllegalGridError("There is a joker in the middle, but the jokers variation is off.")
        if self.face_up.count(JOKER) > MAX_JOKERS:
            raise IllegalGridError("A game has two jokers.")
        for cell in self.middle:
            if cell is not JOKER and self.face_up.count(cell) > 1:
                raise IllegalGridError(f"{label_of(cell)} is in more than one place, and one of them is the middle.")

    def can_be_stolen(self, player: int) -> list[Place]:
        """Returns the places of the other grid that this player may steal from."""
        if len(self.grids) < 2 or self.options.stealing is Stealing.OFF:
            return []
        rules = replace(self.options, method=Method.POINTS)
        is_free = self.options.stealing is Stealing.FREE
        protected = () if is_free else score([self.grids[1 - player]], rules).players[0].protected
        return [place for place, cell in self.grids[1 - player].items() if cell and place not in protected]

    def moves(self, player: int, at: Place) -> Iterator[Move]:
        """Yields every legal move of the card at this place that changes something, after that of keeping it."""
        card, other = self.grids[player][at], self.grids[-1 - player]
        yield Move(KEEP)
        yield from (Move(GRID, place, cell) for place, cell in self.grids[player].items() if cell != card)
        yield from (Move(MIDDLE, None, cell) for cell in dict.fromkeys(self.middle) if cell != card)
        yield from (Move(STEAL, place, other[place]) for place in self.can_be_stolen(player) if other[place] != card)

    def with_card(self, player: int, place: Place, cell: Cell) -> "Table":
        grids = (grid.with_card(place, cell) if at == player else grid for at, grid in enumerate(self.grids))
        return Table(tuple(grids), self.middle, self.options)

    def moved(self, player: int, at: Place, move: Move) -> "Table":
        """Returns the table after the card at this place has made the move."""
        if move.kind == KEEP:
            return self
        card = self.grids[player][at]
        if move.place is None:
            index = self.middle.index(move.card) if move.card in self.middle else len(self.middle)
            middle = (*self.middle[:index], card, *self.middle[index + 1 :])
            return Table(self.grids, middle, self.options).with_card(player, at, move.card)
        owner = player if move.kind == GRID else 1 - player
        return self.with_card(player, at, self.grids[owner][move.place]).with_card(owner, move.place, card)

    def flipped(self, turn: Turn) -> "Table":
        """Returns the table as the player saw it when they chose their move."""
        return self.with_card(turn.player, turn.at, turn.flipped)

    def after(self, turn: Turn) -> "Table":
        table = self.flipped(turn).moved(turn.player, turn.at, turn.move)
        if turn.reply and turn.move.place:
            return table.moved(1 - turn.player, turn.move.place, Move(GRID, turn.reply))
        return table

    def check_turn(self, turn: Turn) -> None:
        """Raises `IllegalMoveError`, naming the rule, unless this turn can be played here."""
        if turn.player not in range(len(self.grids)):
            raise IllegalMoveError("That player is not in this game.")
        if card := self.grids[turn.player][turn.at]:
            raise IllegalMoveError(f"Only a face-down card is flipped, but {place_name(turn.at)} shows {card.label}.")
        self._check_unseen(turn.flipped)
        self.flipped(turn)._check_move(turn.player, turn.move)
        if turn.reply and turn.move.kind != STEAL:
            raise IllegalMoveError("Only a steal allows a reply.")

    def _check_unseen(self, card: Cell) -> None:
        if not card:
            raise IllegalMoveError("A card that is flipped, or taken from the middle, lies face up and has a name.")
        if card is JOKER and not self.options.jokers:
            raise IllegalMoveError("There is a joker, but the jokers variation is off.")
        if self.face_up.count(card) >= (MAX_JOKERS if card is JOKER else 1):
            raise IllegalMoveError("A game has two jokers." if card is JOKER else f"{card.label} is already face up.")

    def _check_move(self, player: int, move: Move) -> None:
        if move.kind == MIDDLE and move.card not in self.middle:
            if self.knows_middle:
                raise IllegalMoveError(f"{label_of(move.card)} is not in the middle.")
            self._check_unseen(move.card)
        if move.kind == STEAL and (self.options.stealing is Stealing.OFF or len(self.grids) < 2):
            raise IllegalMoveError("Stealing needs that variation, and two players.")
        if move.place:
            there = self.grids[player if move.kind == GRID else 1 - player][move.place]
            if there != move.card:
                shows = there.label if there else "a face-down card"
                raise IllegalMoveError(f"{place_name(move.place).capitalize()} has {shows}, not {label_of(move.card)}.")
            if move.kind == STEAL and move.place not in self.can_be_stolen(player):
                raise IllegalMoveError(f"{there.label} is protected." if there else "Only a face-up card is stolen.")
