"""Changes that every kind of game has: writing down its totals, and head starts."""

from collections.abc import Sequence
from dataclasses import replace

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.totals import Totals, head_starts_for, leaders, winners_of
from pokergrid.webapp.core.game import AnyGameType, Change, Game
from pokergrid.webapp.core.wording import listed


def check_written(game: Game, game_type: AnyGameType) -> None:
    """Raises `InputError` if the game's written totals do not fit its players and variations."""
    if game.written:
        if len(game.written.totals) != len(game.names):
            raise InputError("There must be one total for each player. To change the players, clear the totals first.")
        game_type.check_totals(game.written.totals, game.options)
        winners_of(game.written, game.head_starts, game_type.hands_break_ties(game.options))


def write_totals(game: Game, game_type: AnyGameType, written: Totals | None) -> Change[Game]:
    if not written:
        return Change(replace(game, written=None), "The written totals were cleared")
    check_written(replace(game, written=written), game_type)
    told = listed([f"{name} {total}" for name, total in zip(game.names, written.totals, strict=True)])
    return Change(_with_winner_only_in_a_tie(replace(game, written=written)), f"Totals written down: {told}")


def set_head_starts(game: Game, typed: Sequence[object]) -> Change[Game]:
    head_starts = head_starts_for(len(game.names), typed)
    told = listed([f"{name} {extra}" for name, extra in zip(game.names, head_starts, strict=True) if extra])
    changed = replace(game, head_starts=head_starts if any(head_starts) else ())
    return Change(_with_winner_only_in_a_tie(changed), f"Head start: {told or 'none'}")


def _with_winner_only_in_a_tie(game: Game) -> Game:
    if not game.written or (
        len(level := leaders(game.written.totals, game.head_starts)) > 1 and game.written.winner in level
    ):
        return game
    return replace(game, written=Totals(game.written.totals))
