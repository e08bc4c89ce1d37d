"""Backing up, restoring, and emptying the bin."""

from contextlib import ExitStack
from datetime import date

from flask import Blueprint, Response, abort, render_template, request
from werkzeug.wrappers import Response as Redirect

from pokergrid.scoring.limits import MAX_UPLOADED_BACKUP_BYTES
from pokergrid.webapp.core.wording import counted, listed
from pokergrid.webapp.store import backup, games, merge
from pokergrid.webapp.store.archive import open_backup
from pokergrid.webapp.views.common import download, load, redirect_to, uploaded
from pokergrid.webapp.views.state import app_state
from pokergrid.webapp.views.transaction import db, notify

blueprint = Blueprint("backup", __name__)


@blueprint.before_request
def _require_owner() -> None:
    request.max_content_length = MAX_UPLOADED_BACKUP_BYTES
    if request.method == "POST" and not app_state().host.is_owner():
        abort(403, "This needs the laptop's own link. Open the one that pokergrid printed for that computer.")


@blueprint.post("/bin/empty")
def empty_bin() -> Redirect:
    notify(f"Deleted {counted(games.empty_bin(db(), request.form.get('games', '').split()), 'game')} for good.")
    if left := games.bin_contents(db()):
        notify(f"Kept {len(left)} that this page had not shown.")
    return redirect_to("history.binned")


@blueprint.get("/backup")
def backup_page() -> str:
    return render_template("history/backup.html", folder=app_state().database.path.parent)


def _backup_file(stem: str, only: str | None = None) -> Response:
    """Returns a backup that is sent while it is made."""
    response = download(b"", stem, "zip", "application/zip")
    response.response = backup.backup_chunks(app_state().database, only, app_state().host.report_progress)
    del response.content_length
    return response


@blueprint.get("/backup.zip")
def download_backup() -> Response:
    return _backup_file(f"pokergrid backup {date.today()}")


@blueprint.get("/games/<game_id>/game.zip")
def download_game(game_id: str) -> Response:
    """Returns one game as a backup, which another device takes in with Restore."""
    if (record := load(game_id)).game.plays_like and not record.game.report.is_final:
        abort(403, "This game's file would show its face-down cards. Finish it first.")
    return _backup_file(f"pokergrid game {record.played.date()} {listed(record.game.names)}", game_id)


@blueprint.post("/backup")
def restore() -> Redirect:
    file, registry, progress = uploaded("backup"), app_state().database.registry, app_state().host.report_progress
    with ExitStack() as stack:
        contents = stack.enter_context(open_backup(file.stream, file.filename or "That file", registry, progress))
        notify(str(merge.restore(db(), contents, progress)))
        response = redirect_to("backup.backup_page")
        # A phone reads the photos only as it stores them, after this view has returned.
        response.call_on_close(stack.pop_all().close)
    return response
