"""The one way in which an edit reaches a stored game."""

from collections.abc import Callable, Collection

from pokergrid.scoring.errors import InputError
from pokergrid.webapp.core.game import GameT
from pokergrid.webapp.store import games
from pokergrid.webapp.store.records import Record
from pokergrid.webapp.views.common import seen
from pokergrid.webapp.views.state import app_state
from pokergrid.webapp.views.transaction import db, notify


def change(
    record: Record[GameT],
    edit: Callable[[GameT], GameT],
    anyway: str = "",
    ignoring: Collection[str] = (),
    ask: Callable[[GameT, GameT], None] = lambda before, after: None,
) -> GameT:
    """Applies an edit, names the cards, checks the rules, logs and stores the change, and returns the new game.

    Raises `ConflictError` if the game is no longer as the form's page showed it, `ignoring` some keys; `anyway` labels
    the answer to that, if there is one. `ask` sees the game before and after, and may raise a question of its own.
    """
    before, shown = record.game, {key: each for key, each in record.shown.items() if key not in ignoring}
    try:
        after = edit(before)
    except InputError:
        seen().require(shown)
        raise
    # Two phones that make the same change have nothing to ask each other.
    if after != before:
        seen().require(shown, anyway)
        after.check(before)
        ask(before, after)
        after = after.completed(before, app_state().reader)
        games.change(db(), record, after)
        notify(*after.notices_since(before))
    if record.binned:
        notify("This game is in the bin, so it does not count.")
    return after
