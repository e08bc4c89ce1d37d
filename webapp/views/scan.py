"""The viewfinder's frames. A finished scan goes to the route that takes photos, in place of one."""

from flask import Blueprint, Response, jsonify, request

from pokergrid.scoring.errors import InputError, TooLargeError
from pokergrid.scoring.limits import MAX_FRAME_BYTES, MB
from pokergrid.webapp.core.reader import Scan
from pokergrid.webapp.views.common import uploaded
from pokergrid.webapp.views.home import last_set_up
from pokergrid.webapp.views.state import app_state
from pokergrid.webapp.views.transaction import db

blueprint = Blueprint("scan", __name__)

MAX_SCANS = 4


def frame() -> bytes:
    if (request.content_length or 0) > MAX_FRAME_BYTES:
        raise TooLargeError(f"This frame is larger than the limit of {MAX_FRAME_BYTES // MB} MB.")
    return uploaded("frame").read()


@blueprint.post("/scan")
def add_frame() -> Response:
    picture, state, name = frame(), app_state(), request.form.get("scan", "")
    if name not in state.scans:
        db(read_only=True)
        with state.reader_with_deck() as reader:
            for old in list(state.scans)[: 1 - MAX_SCANS]:
                del state.scans[old]
            state.scans[name] = reader.start_scan(_grids_wanted())
    with state.queue.turn():
        return jsonify(_scan(name).follow(picture) if request.form.get("follow") else _scan(name).add(picture))


def _grids_wanted() -> int:
    """Returns how many grids to look for. In place of a number, a kind of game stands for its last players."""
    wanted = request.form.get("grids", "1")
    return int(wanted) if wanted in ("0", "1", "2") else len(last_set_up(wanted).names)


def photo_or_scan() -> bytes | Scan:
    """Returns the scan that the form names, or else its photo. A scan comes with its last frame, in case it is gone."""
    name = request.form.get("scan")
    return (
        _scan(name)
        if name and (name in app_state().scans or "photo" not in request.files)
        else uploaded("photo").read()
    )


def _scan(name: str) -> Scan:
    if name not in app_state().scans:
        raise InputError("That scan was interrupted. Please scan the cards again.")
    return app_state().scans[name]
