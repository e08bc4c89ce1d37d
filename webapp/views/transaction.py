"""One connection and one transaction for each request."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import wraps
from typing import Any

from flask import flash, g, request

from pokergrid.webapp.store.records import Connection
from pokergrid.webapp.views.state import app_state


def db(read_only: bool | None = None) -> Connection:
    """Returns the request's connection. A POST takes the write lock, unless the first call says otherwise."""
    if "connection" not in g:
        database, writes = app_state().database, request.method == "POST" if read_only is None else not read_only
        g.connection = g.transaction.enter_context(database.writing() if writes else database.reading())
    return g.connection


def notify(*notices: str) -> None:
    """Shows these on the next page, once the request's changes are stored. Empty ones are left out."""
    g.notices += filter(None, notices)


def in_transaction(view: Callable[..., Any]) -> Callable[..., Any]:
    """Returns the view with its changes committed before its answer leaves, or on an error all undone."""

    @wraps(view)
    def run(**values: object) -> Any:
        g.notices = []
        with ExitStack() as g.transaction:
            result = view(**values)
        for notice in g.notices:
            flash(notice)
        return result

    return run
