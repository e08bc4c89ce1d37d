"""Backing up, restoring, and emptying the bin."""

import io
import tempfile
from datetime import date

from flask import Blueprint, Response, abort, flash, render_template, request, send_file
from werkzeug.wrappers import Response as Redirect

from pokergrid.scoring.limits import MAX_UPLOADED_BACKUP_BYTES
from pokergrid.webapp.store import backup, games
from pokergrid.webapp.views.common import app_state, download, load, redirect_to, uploaded
from pokergrid.webapp.wording import counted, listed

blueprint = Blueprint("backup", __name__)


def _require_owner() -> None:
    if not app_state().host.is_owner():
        abort(403, f"This can only be done on the {app_state().host.name} that runs pokergrid.")


@blueprint.post("/bin/empty")
def empty_bin() -> Redirect:
    _require_owner()
    with app_state().database.writing() as connection:
        deleted = games.empty_bin(connection, request.form.get("games", "").split())
        left = len(games.bin_contents(connection))
    flash(f"Deleted {counted(deleted, 'game')} for good." + f" Kept {left} that this page had not shown." * bool(left))
    return redirect_to("history.binned")


@blueprint.get("/backup")
def backup_page() -> str:
    return render_template("history/backup.html", folder=app_state().database.path.parent)


@blueprint.get("/backup.zip")
def download_backup() -> Response:
    stream = tempfile.TemporaryFile()  # noqa: SIM115 - the response closes it once it is sent
    backup.write_games(app_state().database, stream)
    stream.seek(0)
    return send_file(
        stream, "application/zip", as_attachment=True, download_name=f"pokergrid-backup-{date.today()}.zip"
    )


@blueprint.get("/games/<game_id>/game.zip")
def download_game(game_id: str) -> Response:
    """Returns one game as a backup, which another device takes in with Restore."""
    record = load(game_id)
    backup.write_games(app_state().database, stream := io.BytesIO(), only=game_id)
    return download(
        stream.getvalue(),
        f"pokergrid game {record.played.date()} {listed(record.game.names)}",
        "zip",
        "application/zip",
    )


@blueprint.post("/backup")
def restore() -> Redirect:
    _require_owner()
    request.max_content_length = MAX_UPLOADED_BACKUP_BYTES
    file = uploaded("backup")
    flash(str(backup.restore(app_state().database, file.stream, file.filename or "That file")))
    return redirect_to("backup.backup_page")
