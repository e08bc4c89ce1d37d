"""Who may do what at a club night: its organiser runs it, and a table's code scores that table and nothing else."""

import base64
import hashlib
import hmac
import secrets
from datetime import date, timedelta

from flask import abort, current_app, g, request

from pokergrid.webapp.store import events, rounds
from pokergrid.webapp.store.connection import Connection
from pokergrid.webapp.store.events import ORGANISER, Event
from pokergrid.webapp.store.scoreboard import Pairing, scoreboard
from pokergrid.webapp.views.common import preference
from pokergrid.webapp.views.state import app_state

OPEN_FOR = timedelta(days=1)
"""For how long a match or a club night that nobody ends stays on the home page, and its codes work."""
SCORING_PAGES = {"games.show", "games.revision", "games.undo", "games.totals", "games.save_totals"}
NOT_ABOUT_A_GAME = {"scan.add_frame", "laptop.running"}
NO_SUCH_CODE = "This table's code no longer works: its club night has ended, or its round was paired again."


def this_device() -> str:
    """Returns a secret that this browser keeps, or a new one for it to keep."""
    return preference("device") or secrets.token_hex(16)


def fingerprint(device: str) -> str:
    return hashlib.sha256(device.encode()).hexdigest()[:24]


def is_organiser(event: Event) -> bool:
    """Whether this device may pair, end and bin an event. Matches, and nights from earlier releases, have no owner."""
    owner = event.about(ORGANISER).get(())
    return not owner or app_state().host.is_owner() or owner == fingerprint(preference("device"))


def table_code(event_id: str, key: str) -> str:
    secret = current_app.secret_key or ""
    signed = hmac.digest(
        secret.encode() if isinstance(secret, str) else secret, f"table {event_id} {key}".encode(), "sha256"
    )
    return base64.b32encode(signed[:5]).decode()


def table_with(connection: Connection, code: str) -> tuple[Event, Pairing]:
    """Returns the table that has this code. Answers 401 unless its night goes on."""
    for event in events.list_events(connection, str(date.today() - OPEN_FOR)):
        if not (event.best_of or event.binned or (board := scoreboard(connection, event)).is_over):
            for table in board.tables:
                if hmac.compare_digest(table_code(event.id, table.key).encode(), code.upper().encode(errors="replace")):
                    return event, table
    return abort(401, NO_SUCH_CODE)


def admit_to_table(code: str) -> None:
    """Lets this request in on a table's code alone, or answers 401 or 403."""
    with app_state().database.reading() as connection:
        event, table = table_with(connection, code)
        g.table_game = rounds.game_id_at(connection, event, table)
    g.scoring_pages = SCORING_PAGES | set(connection.registry[event.kind].scoring_pages)
    is_own_game = (request.view_args or {}).get("game_id") == g.table_game
    if request.endpoint not in NOT_ABOUT_A_GAME and not (is_own_game and may_open(request.endpoint or "")):
        abort(403, f"This code is only for scoring table {table.number} of round {table.round}.")


def may_open(endpoint: str) -> bool:
    """Whether this request's sender may use a page, so that no link leads to a refusal."""
    return "table_game" not in g or bool({endpoint, endpoint.partition(".")[0]} & g.scoring_pages)
