"""What every response shares: its headers, and one plain message for each error."""

import errno
import sqlite3

from flask import Blueprint, Response, current_app, jsonify, make_response, render_template, request
from werkzeug.exceptions import HTTPException

from pokergrid.scoring.errors import InputError, TooLargeError
from pokergrid.webapp.game import StaleError
from pokergrid.webapp.state import BusyError
from pokergrid.webapp.store.records import NoSuchGameError

blueprint = Blueprint("responses", __name__)

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    # Under "no-referrer" browsers would blank the Origin header too, by which the laptop refuses other sites.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}
STATUSES = {TooLargeError: 413, NoSuchGameError: 404, StaleError: 409}
MESSAGES = {
    404: "There is no such page.",
    413: "That is too large: the limit is 100 MB for a photo, 1 MB for text and 1 GB for a backup.",
    500: "Something went wrong in pokergrid, and nothing was changed. The laptop's terminal has the details.",
}
DISK_FULL = "The laptop's disk is full or cannot be written, so this was not saved. Free some space, then try again."


def from_script() -> bool:
    return "X-Pokergrid" in request.headers


@blueprint.after_app_request
def add_headers(response: Response) -> Response:
    if response.status_code == 303 and from_script():
        # Our script decides for itself whether to leave the page or redraw it.
        response.status_code, response.content_type = 200, "application/json"
        response.set_data(jsonify(location=response.headers.pop("Location")).get_data())
    response.headers.update(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _refuse(message: str, status: int) -> Response:
    """Returns the error as JSON for programs and our script, and as a page for everyone else."""
    if request.path.startswith("/api/") or from_script():
        response = make_response(jsonify(error=message), status)
    else:
        response = make_response(render_template("error.html", message=message, status=status), status)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    elif status == 503:
        response.headers["Retry-After"] = "2"
    return response


@blueprint.app_errorhandler(InputError)
def wrong_input(error: InputError) -> Response:
    return _refuse(str(error), next((status for kind, status in STATUSES.items() if isinstance(error, kind)), 400))


@blueprint.app_errorhandler(BusyError)
def busy(error: BusyError) -> Response:
    return _refuse(str(error), 503)


@blueprint.app_errorhandler(HTTPException)
def http_error(error: HTTPException) -> Response:
    status = error.code or 500
    return _refuse(MESSAGES.get(status) or error.description or error.name, status)


@blueprint.app_errorhandler(OSError)
@blueprint.app_errorhandler(sqlite3.OperationalError)
def storage_failure(error: OSError | sqlite3.OperationalError) -> Response:
    cause = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if cause == sqlite3.SQLITE_BUSY:
        return _refuse("The laptop is busy saving something else. Try again in a moment.", 503)
    current_app.logger.error("Storage failed: %s", error)
    unwritable = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)
    if cause in unwritable or getattr(error, "errno", 0) in (errno.ENOSPC, errno.EFBIG):
        return _refuse(DISK_FULL, 507)
    return _refuse(MESSAGES[500], 500)
