"""What every response shares: its headers, and one plain message for each error."""

import sqlite3
from collections.abc import Sequence

from flask import Blueprint, Response, current_app, jsonify, make_response, render_template, request
from werkzeug.exceptions import HTTPException

from pokergrid.scoring import limits
from pokergrid.scoring.errors import InputError, TooLargeError
from pokergrid.scoring.limits import MB
from pokergrid.webapp.core.conflicts import Answer, ConflictError
from pokergrid.webapp.store.database import is_disk_full
from pokergrid.webapp.store.records import NoSuchGameError
from pokergrid.webapp.views.state import BusyError, app_state

blueprint = Blueprint("responses", __name__)

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    # Under "no-referrer" browsers would blank the Origin header too, by which the laptop refuses other sites.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}
STATUSES = {TooLargeError: 413, NoSuchGameError: 404}
MESSAGES = {
    404: "There is no such page.",
    413: f"That is too large: the limit is {limits.MAX_PHOTO_BYTES // MB} MB for a photo, "
    f"{limits.MAX_TEXT_BYTES // MB} MB for text and {limits.MAX_UPLOADED_BACKUP_BYTES // MB} MB for a backup.",
    500: "Something went wrong in pokergrid, and nothing was changed.",
}


def from_script() -> bool:
    return "X-Pokergrid" in request.headers


@blueprint.after_app_request
def add_headers(response: Response) -> Response:
    if response.status_code == 303 and from_script():
        # Our script decides for itself whether to leave the page or redraw it.
        response.status_code, response.content_type = 200, "application/json"
        response.set_data(jsonify(location=response.headers.pop("Location")).get_data())
    response.headers.update(HEADERS)
    if "Cache-Control" not in response.headers or "attachment" in response.headers.get("Content-Disposition", ""):
        response.headers["Cache-Control"] = "no-store"
    return response


def _refuse(message: str, status: int, answers: Sequence[Answer] = ()) -> Response:
    """Returns the error as JSON for programs and our script, and as a page for everyone else."""
    if request.path.startswith("/api/") or from_script():
        question = {"answers": [answer._asdict() for answer in answers]} if answers else {}
        response = make_response(jsonify(error=message, **question), status)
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


@blueprint.app_errorhandler(ConflictError)
def conflict(error: ConflictError) -> Response:
    return _refuse(str(error), 409, error.answers)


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
    device = app_state().host.name
    if getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY:
        return _refuse(f"The {device} is busy saving something else. Try again in a moment.", 503)
    current_app.logger.error("Storage failed: %s", error)
    if is_disk_full(error):
        return _refuse(
            f"The {device}'s disk is full or cannot be written, so this was not saved. Free some space and try again.",
            507,
        )
    return _refuse(MESSAGES[500], 500)
