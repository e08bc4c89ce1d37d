"""Inviting phones, and the jobs that only the laptop may do."""

import io
import tempfile
from datetime import date

import segno
from flask import Blueprint, Response, abort, flash, render_template, request, send_file
from werkzeug.wrappers import Response as Redirect

from pokergrid.webapp.addresses import home_addresses, is_loopback, link
from pokergrid.webapp.store import backup, games
from pokergrid.webapp.views.access import is_laptop
from pokergrid.webapp.views.common import go, house, uploaded
from pokergrid.webapp.wording import counted

blueprint = Blueprint("laptop", __name__)

MAX_RESTORE_BYTES = 1_000_000_000


def invitations() -> list[tuple[str, bool]]:
    """Each link, and whether a phone could reach it."""
    return [
        (link(address, house().port, house().key), not is_loopback(address)) for address in home_addresses(house().host)
    ]


def _require_laptop() -> None:
    if not is_laptop():
        abort(403, "This can only be done on the laptop that runs pokergrid.")


@blueprint.get("/invite/<int:number>.png")
def code(number: int) -> Response:
    if number >= len(links := invitations()):
        abort(404)
    stream = io.BytesIO()
    segno.make(links[number][0], micro=False).save(stream, kind="png", scale=8)
    return Response(stream.getvalue(), mimetype="image/png")


@blueprint.post("/bin/empty")
def empty_bin() -> Redirect:
    _require_laptop()
    with house().database.writing() as connection:
        flash(f"Deleted {counted(games.empty_bin(connection), 'game')} for good.")
    return go("history.binned")


@blueprint.get("/backup")
def backup_page() -> str:
    return render_template("history/backup.html", folder=house().database.path.parent)


@blueprint.get("/backup.zip")
def download_backup() -> Response:
    stream = tempfile.TemporaryFile()  # noqa: SIM115 - the response closes it once it is sent
    backup.write_backup(house().database, stream)
    stream.seek(0)
    return send_file(
        stream, "application/zip", as_attachment=True, download_name=f"pokergrid-backup-{date.today()}.zip"
    )


@blueprint.post("/backup")
def restore() -> Redirect:
    _require_laptop()
    request.max_content_length = MAX_RESTORE_BYTES
    file = uploaded("backup")
    flash(str(backup.restore(house().database, file.stream, file.filename or "That file")))
    return go("laptop.backup_page")
