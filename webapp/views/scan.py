"""The viewfinder's frames. A finished scan goes to the route that takes photos, in place of one."""

from flask import Blueprint, Response, jsonify, request

from pokergrid.scoring.errors import InputError
from pokergrid.webapp.reader import Scan
from pokergrid.webapp.views.common import app_state, uploaded

blueprint = Blueprint("scan", __name__)

MAX_SCANS = 4
MAX_FRAME_BYTES = 5_000_000


@blueprint.post("/scan")
def add_frame() -> Response:
    request.max_content_length = MAX_FRAME_BYTES
    state, name, frame = app_state(), request.form.get("scan", ""), uploaded("frame").read()
    if name not in state.scans:
        with state.reader_with_deck() as reader:
            for old in list(state.scans)[: 1 - MAX_SCANS]:
                del state.scans[old]
            state.scans[name] = reader.start_scan(request.form.get("grids", 1, type=int))
    with state.queue.turn():
        response = jsonify(_scan(name).add(frame))
    response.headers["X-Nothing-Stored"] = "true"
    return response


def photo_or_scan() -> bytes | Scan:
    """Returns the scan that the form names, or else the photo that it holds."""
    return _scan(request.form["scan"]) if "scan" in request.form else uploaded("photo").read()


def _scan(name: str) -> Scan:
    if name not in app_state().scans:
        raise InputError("That scan was interrupted. Please scan the cards again.")
    return app_state().scans[name]
