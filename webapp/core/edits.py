"""The edits that every kind of game has. An edit takes a game and returns another, and does nothing else."""

from collections.abc import Sequence
from dataclasses import replace

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.totals import Totals, leaders
from pokergrid.webapp.core.game import GameT


class NotPossibleError(InputError):
    """An edit names something that the game does not have."""

    def __init__(self) -> None:
        super().__init__("That is not possible as the game now stands. Look again.")


def write_totals(game: GameT, written: Totals | None) -> GameT:
    if written and len(written.totals) != len(game.players):
        raise NotPossibleError
    for seat, player in enumerate(game.players):
        total, is_named = (written.totals[seat], written.winner == seat) if written else (None, False)
        game = game.with_player(seat, replace(player, written_total=total, named_winner=is_named))
    # Naming the one who is ahead anyway says nothing, and would be wrong after a correction.
    is_needless = written and leaders(written.totals, game.head_starts) == [written.winner]
    return write_totals(game, Totals(written.totals)) if written and is_needless else game


def set_head_starts(game: GameT, head_starts: Sequence[int]) -> GameT:
    players = (replace(each, head_start=points) for each, points in zip(game.players, head_starts, strict=True))
    return without_stale_winner(replace(game, players=tuple(players)))


def without_stale_winner(game: GameT) -> GameT:
    """Returns the game without a named winner, unless they are still level with another."""
    if not (written := game.written) or written.winner in leaders(written.totals, game.head_starts):
        return write_totals(game, written) if written and len(written.totals) == len(game.players) else game
    return replace(game, players=tuple(replace(each, named_winner=False) for each in game.players))
