"""A game's record: its opening and its turns. Every table is derived from it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import accumulate

from pokergrid.scoring.cards import JOKER, Cell
from pokergrid.scoring.errors import IllegalMoveError, InputError
from pokergrid.scoring.grid import PLACES, Grid, Place, rotated_place
from pokergrid.scoring.sudoku import Options, Stealing
from pokergrid.scoring.table import KEEP, STEAL, Table, Turn
from pokergrid.scoring.turn_search import agrees, can_search, variants, ways_between, why_impossible

Step = Turn | Table
"""A table in place of a turn was seen: it next lay so, and the turns that led there are not known."""


@dataclass(frozen=True)
class TurnRecord:
    opening: Table
    """Every card but the middle ones is face down."""
    steps: tuple[Step, ...] = ()

    @classmethod
    def from_table(cls, table: Table) -> "TurnRecord":
        """Returns the record of a game of which only this table is known."""
        if not any(cell for grid in table.grids for cell in grid.cells):
            return cls(table)
        return cls(replace(table, grids=(Grid(),) * len(table.grids), middle=()), (table,))

    @cached_property
    def tables(self) -> list[Table]:
        """The opening, and the table after each step."""
        return list(accumulate(self.steps, _after, initial=self.opening))

    @property
    def table(self) -> Table:
        return self.tables[-1]

    @property
    def turns(self) -> list[Turn]:
        return [step for step in self.steps if isinstance(step, Turn)]

    @property
    def last_turn(self) -> Turn | None:
        """The last step, if it is a turn. It can be amended until the next flip."""
        return step if self.steps and isinstance(step := self.steps[-1], Turn) else None

    @property
    def next_player(self) -> int | None:
        """Whose turn it is; `None` if nothing shows who started."""
        if len(self.table.grids) == 1:
            return 0
        if (left := self.table.face_down)[0] != left[1]:
            return left.index(max(left))
        uneven = (table.face_down for table in reversed(self.tables) if len(set(table.face_down)) > 1)
        return next((each.index(min(each)) for each in uneven), None)

    def check_turn(self, turn: Turn) -> None:
        """Raises `IllegalMoveError`, naming the rule, unless this turn may come next."""
        self.table.check_turn(turn)
        players = [turn.player]
        for step in reversed(self.steps):
            if not isinstance(step, Turn):
                break
            players.append(step.player)
        # A record may follow one player alone.
        if len(set(players)) > 1 and any(map(int.__eq__, players, players[1:])):
            raise IllegalMoveError("The players take turns, but one of them has two in a row.")

    def then(self, *steps: Step) -> "TurnRecord":
        record = TurnRecord(self.opening, (*self.steps, *steps))
        # Replaying the earlier steps each time would make a game's cost grow with the square of its length.
        vars(record)["tables"] = [*self.tables[:-1], *accumulate(steps, _after, initial=self.table)]
        return record

    def without_last(self) -> "TurnRecord":
        return TurnRecord(self.opening, self.steps[:-1])

    def with_turn(self, turn: Turn) -> "TurnRecord":
        """Returns the record with a turn that really was played. One out of order comes after a table that was seen."""
        self.table.check_turn(turn)
        try:
            self.check_turn(turn)
        except IllegalMoveError:
            return self.then(self.table, turn)
        return self.then(turn)

    def explaining(self, table: Table) -> "TurnRecord | None":
        """Returns the record with the turns that lead to this table, if there is one way. It may amend the last."""
        ways = [(self, way) for way in ways_between(self.table, table, self.next_player)] or self._amended_ways(table)
        if len(ways) != 1:
            return None
        record, turns = ways[0]
        try:
            return reduce(TurnRecord.with_turn, turns, record)
        except IllegalMoveError:
            return None

    def _amended_ways(self, table: Table) -> list[tuple["TurnRecord", tuple[Turn, ...]]]:
        if not (last := self.last_turn) or not can_search(self.table, table):
            return []
        earlier, first, is_open = self.without_last(), self.next_player, table.face_down == self.table.face_down
        # Once the next card is flipped, the move that was seen stands, though its reply may have been missed.
        turns = (
            turn
            for turn in variants(earlier.table, last)
            if is_open or last.move.kind == KEEP or (turn.move, last.reply) == (last.move, None)
        )
        return [
            (earlier, (turn, *way)) for turn in turns for way in ways_between(earlier.table.after(turn), table, first)
        ]

    def with_table(self, table: Table) -> "TurnRecord":
        """Returns the record up to this table: by turns where they are certain, and otherwise as seen."""
        if not self.steps and table.grids == self.opening.grids:
            return self if agrees(self.opening, table) else TurnRecord(table)
        return self.explaining(table) or self.then(table)

    def mistake_before(self, table: Table) -> str:
        """Returns why no legal turns lead to this table; "" if some do, or may."""
        if reason := why_impossible(self.table, table):
            return reason
        left, is_whole = table.face_down, self.table.has_both_grids
        if is_whole and abs(left[0] - left[1]) > max(1, abs(self.table.face_down[0] - self.table.face_down[1])):
            return "One player has had more turns than the other."
        is_certain = is_whole and self.table.knows_middle and table.knows_middle and can_search(self.table, table)
        # After a table that was only seen, a turn may have been under way.
        if is_certain and self.last_turn and not (ways_between(self.table, table) or self._amended_ways(table)):
            return "No legal turn moves the cards like that."
        return ""

    def corrected(self, table: Table) -> "TurnRecord":
        """Returns the record after an edit by hand: a misnamed card is mended in the turn that brought it in."""
        old, new = Counter(self.table.face_up), Counter(table.face_up)
        if (old - new).total() == (new - old).total() == 1 and JOKER not in old - new:
            (wrong,), (right,) = old - new, new - old
            mended = self.renamed(wrong, right)
            # An opponent whose grid is not followed may have changed the middle, or stolen a card.
            is_out_of_reach = wrong not in self.table.middle and table.options.stealing is Stealing.OFF
            if (table.has_both_grids or is_out_of_reach) and agrees(mended.table, table) and mended.is_legal:
                return mended
        # Where every turn is known, a middle card that is named late has lain there from the start.
        is_whole = len(self.turns) == len(self.steps) and (
            table.has_both_grids or not (table.grids[1:] and self.steps[1:])
        )
        if is_whole and table.grids == self.table.grids and old < new:
            return TurnRecord(replace(self.opening, middle=(*self.opening.middle, *(new - old).elements())), self.steps)
        if table.face_down == self.table.face_down and (amended := self.explaining(table)):
            return amended
        earlier = self.without_last() if self.steps and not self.last_turn else self
        return earlier.then(table) if earlier.steps else TurnRecord.from_table(table)

    def renamed(self, wrong: Cell, right: Cell) -> "TurnRecord":
        return self._mapped(lambda cell: right if cell == wrong else cell)

    def with_flip_at(self, player: int, place: Place) -> "TurnRecord":
        """Returns the record in which a card that lies face up has only just been flipped."""
        before = self.table.with_card(player, place, None)
        return self.corrected(before).with_turn(Turn(player, place, self.table.grids[player][place]))

    @property
    def is_legal(self) -> bool:
        return self.under(self.opening.options, len(self.opening.grids)) == self

    def under(self, options: Options, players: int) -> "TurnRecord":
        """Returns the record under other variations, with a seen table for each turn that they do not allow."""

        def fitted(table: Table) -> Table:
            return Table((*table.grids, Grid())[:players], table.middle, options)

        record = TurnRecord(fitted(self.opening))
        for step, table in zip(self.steps, self.tables[1:], strict=True):
            try:
                record = record.with_turn(step) if isinstance(step, Turn) else record.then(fitted(table))
            except InputError:
                record = record.then(fitted(table))
        return record

    def rotated(self, player: int, degrees: int) -> "TurnRecord":
        return self._mapped(place=lambda owner, place: rotated_place(place, degrees) if owner == player else place)

    def with_owners_switched(self) -> "TurnRecord":
        steps = (
            each._replace(player=1 - each.player) if isinstance(each, Turn) else each.seen_by(1) for each in self.steps
        )
        return TurnRecord(self.opening, tuple(steps))

    def _mapped(
        self, card: Callable[[Cell], Cell] = lambda cell: cell, place: Callable[[int, Place], Place] = lambda _, at: at
    ) -> "TurnRecord":
        """Returns the record with each card renamed, and each place of each player moved."""

        def table(old: Table) -> Table:
            moved = [
                {place(owner, at): card(cell) for at, cell in each.items()} for owner, each in enumerate(old.grids)
            ]
            grids = tuple(Grid(tuple(cells[at] for at in PLACES)) for cells in moved)
            return Table(grids, tuple(map(card, old.middle)), old.options)

        def turn(old: Turn) -> Turn:
            owner = 1 - old.player if old.move.kind == STEAL else old.player
            move = old.move._replace(place=old.move.place and place(owner, old.move.place), card=card(old.move.card))
            return Turn(
                old.player, place(old.player, old.at), card(old.flipped), move, old.reply and place(owner, old.reply)
            )

        steps = (turn(step) if isinstance(step, Turn) else table(step) for step in self.steps)
        return TurnRecord(table(self.opening), tuple(steps))


def _after(table: Table, step: Step) -> Table:
    return table.after(step) if isinstance(step, Turn) else step
