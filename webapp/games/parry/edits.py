"""The edits of Poker Parry. Each takes a game and returns another, and does nothing else."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pokergrid.scoring.cards import Cell, Rank
from pokergrid.scoring.parry import Move, ParryTable
from pokergrid.webapp.core.edits import NotPossibleError
from pokergrid.webapp.games.parry.game import ParryGame


def play(game: ParryGame, moves: Sequence[Move]) -> ParryGame:
    return _with_stronger(replace(game, moves=(*game.moves, *moves)), None)


def take_back(game: ParryGame, move: int) -> ParryGame:
    """Returns the game reopened, without a hand, however long ago that was played."""
    if move not in range(len(game.moves)):
        raise NotPossibleError
    return _with_stronger(replace(game, moves=(*game.moves[:move], *game.moves[move + 1 :]), finished=False), None)


def beat_with_last(game: ParryGame, target: int) -> ParryGame:
    """Returns the game in which the latest hand beats the one that was played in move `target`."""
    for owner, hand in game.targets:
        if hand.move == target:
            last = replace(game.moves[-1], beats=hand.cards)
            last = last if hand.cards else replace(last, beats_kind=hand.kind, beats_player=owner)
            return play(replace(game, moves=game.moves[:-1]), [last])
    raise NotPossibleError


def add_cards(game: ParryGame, move: int, cards: Sequence[Cell]) -> ParryGame:
    """Returns the game with cards for a hand that was known by its kind."""
    hand, known = game.report.table.check_hand(cards), _without_cards(game, move)
    moves, table = list(game.moves), ParryTable.after(game.names, game.options, game.moves[: move + 1])
    moves[move] = replace(known, cards=hand.cards, kind=None, ranks=())
    for later in range(move + 1, len(moves)):
        table = table.play(moves[later])
        # The move that beat it must now name its cards, as its owner may have another hand of that kind.
        if all(each.move != move for each in table.hands[known.player]):
            moves[later] = replace(moves[later], beats=hand.cards, beats_kind=None, beats_player=None)
            break
    return _with_moves(game, moves)


def give_ranks(game: ParryGame, ranks: Mapping[int, Sequence[Rank]]) -> ParryGame:
    """Returns the game with ranks for the hands of these moves."""
    moves = list(game.moves)
    for move, own in ranks.items():
        moves[move] = replace(_without_cards(game, move), ranks=tuple(own))
    return _with_moves(game, moves)


def name_stronger(game: ParryGame, seat: int) -> ParryGame:
    if not game.report.table.undecided or seat not in game.report.table.still_level:
        raise NotPossibleError
    return _with_stronger(game, seat)


def finish(game: ParryGame, finished: bool) -> ParryGame:
    return replace(game, finished=finished)


def _with_stronger(game: ParryGame, seat: int | None) -> ParryGame:
    return replace(game, players=tuple(replace(each, stronger=at == seat) for at, each in enumerate(game.players)))


def _without_cards(game: ParryGame, move: int) -> Move:
    if move not in range(len(game.moves)) or game.moves[move].cards:
        raise NotPossibleError
    return game.moves[move]


def _with_moves(game: ParryGame, moves: Sequence[Move]) -> ParryGame:
    """Returns the game with more known of its hands. The players' word on a tie stands while it is the same tie."""
    before, after = (_with_stronger(replace(game, moves=tuple(each)), None) for each in (game.moves, moves))
    was, now = ({hand.kind for _, hand in each.report.table.undecided} for each in (before, after))
    return replace(after, players=game.players) if was == now else after
