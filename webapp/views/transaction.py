"""One connection and one transaction for each request. A form that is sent twice is carried out once."""

import hashlib
import json
from collections.abc import Callable
from contextlib import ExitStack
from functools import wraps
from typing import Any

from flask import Response, abort, flash, g, request

from pokergrid.scoring.limits import MAX_FORM_BYTES
from pokergrid.webapp.store.connection import Connection
from pokergrid.webapp.views.state import app_state

KEPT_ANSWERS = 2000


def db(read_only: bool | None = None) -> Connection:
    """Returns the request's connection. A POST takes the write lock, unless the first call says otherwise."""
    if "connection" not in g:
        database, g.writes = app_state().database, request.method == "POST" if read_only is None else not read_only
        g.connection = g.transaction.enter_context(database.writing() if g.writes else database.reading())
        # The first sending may have been under way until the lock was taken.
        _repeat_earlier_answer(g.connection)
    return g.connection


def notify(*notices: str) -> None:
    """Shows these on the next page, once the request's changes are stored. Empty ones are left out."""
    g.notices += filter(None, notices)


def _token() -> str | None:
    """Returns a token that is the same for a form that is sent twice, and for nothing else."""
    if request.method != "POST" or request.path.startswith("/api/"):
        return None
    if request.mimetype != "multipart/form-data":
        request.max_content_length = MAX_FORM_BYTES
    sent = (request.path, sorted(request.form.items(multi=True)), [file.filename for file in request.files.values()])
    return hashlib.sha256(repr(sent).encode()).hexdigest()[:32] if "once" in request.form else None


def _repeat_earlier_answer(connection: Connection) -> None:
    if g.token and (row := connection.execute("SELECT headers FROM requests WHERE token = ?", (g.token,)).fetchone()):
        abort(Response(status=303, headers=json.loads(row[0]) or {"Location": f"{request.script_root}/"}))


def in_transaction(view: Callable[..., Any]) -> Callable[..., Any]:
    """Returns the view with its changes committed before its answer leaves, or on an error all undone."""

    @wraps(view)
    def run(**values: object) -> Any:
        g.notices, g.writes, g.token = [], False, _token()
        if g.token:
            with app_state().database.reading() as connection:
                _repeat_earlier_answer(connection)
        with ExitStack() as g.transaction:
            answer = view(**values)
            if g.token and g.writes:
                headers = [pair for pair in answer.headers if pair[0] in ("Location", "Set-Cookie")]
                row = db().execute("INSERT INTO requests VALUES (?, ?)", (g.token, json.dumps(headers))).lastrowid
                db().execute("DELETE FROM requests WHERE rowid <= ? - ?", (row, KEPT_ANSWERS))
        for notice in g.notices:
            flash(notice)
        return answer

    return run
