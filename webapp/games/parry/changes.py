"""Changes to a game of Poker Parry."""

from collections.abc import Sequence
from dataclasses import replace

from pokergrid.scoring.errors import IllegalMoveError, InputError
from pokergrid.scoring.names import clean_name
from pokergrid.scoring.parry import PLAYER_COUNTS, Move, ParryOptions, Table
from pokergrid.webapp.core.game import Change, describe_set_up, player_names
from pokergrid.webapp.games.parry.game import ParryGame
from pokergrid.webapp.games.parry.options import describe
from pokergrid.webapp.games.parry.report import describe_hand
from pokergrid.webapp.reader.protocol import LazyReader


def new_game(names: Sequence[str], options: ParryOptions) -> ParryGame:
    return set_up(ParryGame((), options), names, options).game


def set_up(
    game: ParryGame, typed_names: Sequence[str], options: ParryOptions, _: LazyReader | None = None
) -> Change[ParryGame]:
    """Returns the change to other names and variations. An empty name is nobody, as long as two players are left."""
    seats = [seat for seat, name in enumerate(typed_names) if clean_name(name)]
    unnamed = [seat for seat in range(max(len(typed_names), min(PLAYER_COUNTS))) if seat not in seats]
    seats = sorted(seats + unnamed[: max(0, min(PLAYER_COUNTS) - len(seats))])
    if dropped := [game.names[move.player] for move in game.moves if move.player not in seats]:
        raise InputError(f"{dropped[0]} has played a hand, so they must stay in the game.")
    names = player_names([typed_names[seat] if seat < len(typed_names) else "" for seat in seats])
    moves = tuple(replace(move, player=seats.index(move.player)) for move in game.moves)
    try:
        Table.after(names, options, moves)
    except IllegalMoveError as error:
        raise InputError(f"The hands already played do not allow that. {error}") from None
    changed = replace(game, names=names, options=options, moves=moves)
    return Change(changed, describe_set_up(game, changed, describe(game.options), describe(options)))


def play(game: ParryGame, moves: Sequence[Move]) -> Change[ParryGame]:
    if game.finished:
        raise InputError("This game is finished. Reopen it to play another hand.")
    if not moves:
        raise InputError("There is no hand to put down.")
    table, told = game.report.table, []
    for move in moves:
        after = table.play(move)
        told.append(f"{game.names[move.player]} played {describe_hand(after.hands[move.player][-1])}")
        for name, before, left in zip(game.names, table.hands, after.hands, strict=True):
            told += [f"beating {name}'s {describe_hand(hand)}" for hand in before if hand not in left]
        table = after
    return Change(replace(game, moves=(*game.moves, *moves)), ", ".join(told))


def take_back(game: ParryGame, move: int) -> Change[ParryGame]:
    """Returns the change that removes a hand, however long ago it was played, and reopens the game."""
    if move not in range(len(game.moves)):
        raise InputError("There is no such move.")
    moves = (*game.moves[:move], *game.moves[move + 1 :])
    try:
        Table.after(game.names, game.options, moves)
    except IllegalMoveError:
        raise InputError("A later move depends on that hand. Take the later one back first.") from None
    cards = " ".join(card.label for card in game.moves[move].cards if card)
    description = f"Took back {game.names[game.moves[move].player]}'s {cards}"
    return Change(replace(game, moves=moves, finished=False), description)


def finish(game: ParryGame, finished: bool) -> Change[ParryGame]:
    if finished and not game.moves:
        raise InputError("No hand has been recorded. Enter the hands in front of each player first.")
    return Change(replace(game, finished=finished), "Game finished" if finished else "Game reopened")
