"""Changes to a game of Poker Parry."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pokergrid.scoring.cards import Cell, Rank
from pokergrid.scoring.errors import IllegalMoveError, InputError
from pokergrid.scoring.names import clean_name
from pokergrid.scoring.parry import PLAYER_COUNTS, Move, ParryOptions, PlayedHand, Table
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
    moves = tuple(
        replace(
            move,
            player=seats.index(move.player),
            beats_player=seats.index(move.beats_player) if move.beats_player in seats else None,
        )
        for move in game.moves
    )
    extras = [game.extras()[seat] if seat < len(game.names) else {} for seat in seats]
    try:
        Table.after(names, options, moves)
    except IllegalMoveError as error:
        raise InputError(f"The hands already played do not allow that. {error}") from None
    changed = replace(game, names=names, options=options, moves=moves).with_extras(extras)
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
    return Change(replace(game, moves=(*game.moves, *moves), stronger=None), ", ".join(told))


def take_back(game: ParryGame, move: int) -> Change[ParryGame]:
    """Returns the change that removes a hand, however long ago it was played, and reopens the game."""
    if move not in range(len(game.moves)):
        raise InputError("There is no such move.")
    moves = (*game.moves[:move], *game.moves[move + 1 :])
    try:
        Table.after(game.names, game.options, moves)
    except IllegalMoveError:
        raise InputError("A later move depends on that hand. Take the later one back first.") from None
    kind = game.moves[move].kind
    cards = " ".join(card.label for card in game.moves[move].cards if card) or (kind.label.lower() if kind else "")
    description = f"Took back {game.names[game.moves[move].player]}'s {cards}"
    return Change(replace(game, moves=moves, finished=False, stronger=None), description)


def beat_with_last(game: ParryGame, target: int) -> Change[ParryGame]:
    """Returns the change in which the latest hand beats the one that was played in move `target`."""
    found = [(owner, hand) for owner, hand in targets(game) if hand.move == target]
    if not found:
        raise InputError("The latest hand cannot beat that one.")
    ((owner, hand),), last = found, game.moves[-1]
    last = replace(last, beats=hand.cards) if hand.cards else replace(last, beats_kind=hand.kind, beats_player=owner)
    return play(replace(game, moves=game.moves[:-1]), [last])


def targets(game: ParryGame) -> list[tuple[int, PlayedHand]]:
    """Returns the hands, with their owners, that the latest hand may still beat."""
    if game.finished or not game.moves or (last := game.moves[-1]).beats or last.beats_kind:
        return []
    return game.report.table.beatable(last.player, game.report.table.hands[last.player][-1])


def add_cards(game: ParryGame, move: int, cards: Sequence[Cell]) -> Change[ParryGame]:
    """Returns the change that gives cards to a hand that was known by its kind."""
    hand, known = game.report.table.check_hand(cards), _without_cards(game, move)
    if hand.kind is not known.kind:
        raise InputError(f"These cards are {hand.kind.label.lower()}, which is not the hand that was played.")
    moves, table = list(game.moves), Table.after(game.names, game.options, game.moves[: move + 1])
    moves[move] = replace(known, cards=hand.cards, kind=None, ranks=())
    for later in range(move + 1, len(moves)):
        table = table.play(moves[later])
        # The move that beat it must now name its cards, as its owner may have another hand of that kind.
        if all(each.move != move for each in table.hands[known.player]):
            moves[later] = replace(moves[later], beats=hand.cards, beats_kind=None, beats_player=None)
            break
    return Change(_with_moves(game, moves), f"{game.names[known.player]}'s hand is {describe_hand(hand)}")


def give_ranks(game: ParryGame, ranks: Mapping[int, Sequence[Rank]]) -> Change[ParryGame]:
    """Returns the change that gives ranks to the hands of these moves."""
    moves = list(game.moves)
    for move, own in ranks.items():
        moves[move] = replace(_without_cards(game, move), ranks=tuple(own))
    return Change(_with_moves(game, moves), "Ranks were given to settle the tie")


def name_stronger(game: ParryGame, seat: int) -> Change[ParryGame]:
    if not game.report.table.undecided or seat not in game.report.table.still_level:
        raise InputError("There is no tie for that player to win.")
    return Change(replace(game, stronger=seat), f"{game.names[seat]}'s hand was the stronger")


def _without_cards(game: ParryGame, move: int) -> Move:
    if move not in range(len(game.moves)) or game.moves[move].cards:
        raise InputError("That hand already has its cards, or has been taken back.")
    return game.moves[move]


def _with_moves(game: ParryGame, moves: Sequence[Move]) -> ParryGame:
    """Returns the game with more known of its hands. The players' word on a tie stands while it is the same tie."""
    before, after = (replace(game, moves=tuple(each), stronger=None) for each in (game.moves, moves))
    was, now = ({hand.kind for _, hand in each.report.table.undecided} for each in (before, after))
    return replace(after, stronger=game.stronger if was == now else None)


def finish(game: ParryGame, finished: bool) -> Change[ParryGame]:
    if finished and not game.moves:
        raise InputError("No hand has been recorded. Enter the hands in front of each player first.")
    return Change(replace(game, finished=finished), "Game finished" if finished else "Game reopened")
