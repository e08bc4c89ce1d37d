"""A game of Poker Parry, and everything that players do to it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any, ClassVar

from pokergrid.scoring.card_text import parse_cell
from pokergrid.scoring.cards import code_of
from pokergrid.scoring.errors import IllegalMoveError, InputError
from pokergrid.scoring.parry import Move, ParryOptions, Table, Variation
from pokergrid.webapp.games.changes import Change, player_names
from pokergrid.webapp.games.shots import Shot
from pokergrid.webapp.report import ParryReport, describe
from pokergrid.webapp.wording import listed, variations


@dataclass(frozen=True)
class ParryGame:
    kind: ClassVar[str] = "parry"
    is_sample: ClassVar[bool] = False
    shots: ClassVar[Sequence[Shot]] = ()

    names: tuple[str, ...]
    options: ParryOptions
    moves: tuple[Move, ...] = ()
    finished: bool = False

    @cached_property
    def report(self) -> ParryReport:
        return ParryReport(Table.after(self.names, self.options, self.moves), self.finished)

    def rematch(self) -> "ParryGame":
        return ParryGame(self.names, self.options)

    def to_json(self) -> dict[str, Any]:
        moves = [[move.player, list(map(code_of, move.cards)), list(map(code_of, move.beats))] for move in self.moves]
        return {"names": self.names, "options": asdict(self.options), "moves": moves, "finished": self.finished}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "ParryGame":
        variation = stored["options"]["variation"]
        options = ParryOptions(stored["options"]["standard"], variation and Variation(variation))
        moves = tuple(
            Move(player, tuple(map(parse_cell, cards)), tuple(map(parse_cell, beats)))
            for player, cards, beats in stored["moves"]
        )
        return cls(tuple(stored["names"]), options, moves, stored["finished"])


def new_game(names: Sequence[str], options: ParryOptions) -> ParryGame:
    return set_up(ParryGame((), options), names, options).game


def set_up(game: ParryGame, typed_names: Sequence[str], options: ParryOptions) -> Change[ParryGame]:
    names = player_names(typed_names)
    try:
        Table.after(names, options, game.moves)
    except IllegalMoveError as error:
        raise InputError(f"The hands already played do not allow that. {error}") from None
    changes = [f"Players changed from {listed(list(game.names))} to {listed(list(names))}"] * (names != game.names)
    changes += [f"Variations changed from {variations(game.options)} to {variations(options)}"] * (
        options != game.options
    )
    return Change(replace(game, names=names, options=options), "; ".join(changes))


def play(game: ParryGame, moves: Sequence[Move]) -> Change[ParryGame]:
    if game.finished:
        raise InputError("This game is finished. Reopen it to play another hand.")
    if not moves:
        raise InputError("There is no hand to put down.")
    table, told = game.report.table, []
    for move in moves:
        after = table.play(move)
        told.append(f"{game.names[move.player]} played {describe(after.hands[move.player][-1])}")
        for name, before, left in zip(game.names, table.hands, after.hands, strict=True):
            told += [f"beating {name}'s {describe(hand)}" for hand in before if hand not in left]
        table = after
    return Change(replace(game, moves=(*game.moves, *moves)), ", ".join(told))


def take_back(game: ParryGame, move: int) -> Change[ParryGame]:
    """Removes a hand that was recorded wrongly, however long ago. The game must then be finished again."""
    if move not in range(len(game.moves)):
        raise InputError("There is no such move.")
    moves = (*game.moves[:move], *game.moves[move + 1 :])
    try:
        Table.after(game.names, game.options, moves)
    except IllegalMoveError:
        raise InputError("A later move depends on that hand. Take the later one back first.") from None
    cards = " ".join(card.label for card in game.moves[move].cards if card)
    return Change(
        replace(game, moves=moves, finished=False), f"Took back {game.names[game.moves[move].player]}'s {cards}"
    )


def finish(game: ParryGame, finished: bool) -> Change[ParryGame]:
    if finished and not game.moves:
        raise InputError("No hand has been recorded. Enter the hands in front of each player first.")
    return Change(replace(game, finished=finished), "Game finished" if finished else "Game reopened")
