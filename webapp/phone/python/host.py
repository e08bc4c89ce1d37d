"""The phone as the app's host: whoever holds it may do everything."""

import json
import time
from dataclasses import dataclass
from datetime import datetime, timedelta
from importlib.resources import files

from flask import Blueprint, Flask, Response, g, jsonify, render_template, request
from werkzeug.datastructures import ImmutableMultiDict
from werkzeug.wrappers import Response as Redirect

from pokergrid.webapp.core.wording import counted
from pokergrid.webapp.exports.painter import Painter
from pokergrid.webapp.store import games, history
from pokergrid.webapp.store.archive import Progress, no_progress
from pokergrid.webapp.views.common import preference, redirect_to, seen, set_preference
from pokergrid.webapp.views.state import app_state
from pokergrid.webapp.views.transaction import db, notify

REMIND_AFTER_GAMES = 10
UPLOADS = "pokergrid.uploads"
"""The key in the WSGI environment of the request's files, which are too large to go in its body."""
blueprint = Blueprint("phone", __name__, template_folder="templates")


@dataclass
class PhoneHost:
    painter: Painter
    name: str = "phone"
    on_progress: Progress = no_progress

    def install(self, app: Flask) -> None:
        # The key only signs notices, which never leave this browser.
        app.secret_key = "pokergrid"
        app.before_request(self._begin)
        app.after_request(self._finish)
        app.register_blueprint(blueprint)

    def report_progress(self, doing: str, share: float) -> None:
        self.on_progress(doing, share)

    def is_owner(self) -> bool:
        return True

    def address_for_phones(self) -> str:
        return ""

    def status(self) -> str:
        return ""

    def count_games(self) -> int:
        return _count_games()

    def games_to_back_up(self) -> int:
        """Returns how many games were added since the last backup, once that is enough for a reminder; else 0."""
        added = self.count_games() - int(preference("backed_up") or 0)
        return added if added >= REMIND_AFTER_GAMES else 0

    def _begin(self) -> None:
        if uploads := request.environ.get(UPLOADS):
            # Parsing the form sets `files`, so it goes first.
            request.form, request.files = request.form, ImmutableMultiDict(uploads)
        if request.endpoint == "backup.restore":
            g.games_before = _count_games()

    def _finish(self, response: Response) -> Response:
        policy = response.headers["Content-Security-Policy"]
        response.headers["Content-Security-Policy"] = policy.replace("frame-ancestors 'none'", "frame-ancestors 'self'")
        if "games_before" in g:
            # Restored games are in a backup already. Those that were here before are not.
            restored = _count_games() - g.games_before
            set_preference(response, "backed_up", str(int(preference("backed_up") or 0) + restored))
        return response


def _count_games() -> int:
    # The hooks that call this run outside the view's transaction.
    with app_state().database.reading() as connection:
        return history.count_games(connection, history.Filter())


@blueprint.get("/start")
def start_page() -> str:
    """Returns home as it shows before Python has started: with no names, and so never out of date."""
    return render_template("home.html", game=None, revision="", is_start=True)


@blueprint.get("/check")
def check_reader() -> Response:
    """Answers with how many of a sample photo's `cards` the reader gets `right`, and in how many `seconds`."""
    reader, samples, start = app_state().reader(), files("pokergrid.sample_photos"), time.perf_counter()
    label = next(json.loads(line) for line in (samples / "labels.jsonl").read_bytes().splitlines() if b"two-" in line)
    sure = {card["card"] for card in reader.read_cards((samples / label["file"]).read_bytes())[0] if not card["unsure"]}
    seconds = round(time.perf_counter() - start, 1)
    return jsonify(right=len(sure & {*label["cards"]}), cards=len(label["cards"]), seconds=seconds)


@blueprint.get("/pass-on")
def pass_on() -> str:
    return render_template("host/pass_on.html", address=request.root_url.removesuffix("app/"))


@blueprint.post("/backup/saved")
def note_backup() -> Redirect:
    """Ends the reminder. The page calls this once the backup has really been handed over."""
    response = set_preference(Response(), "saved", datetime.now().isoformat())
    return set_preference(response, "backed_up", str(_count_games()))


@blueprint.post("/photos/remove")
def remove_photos() -> Redirect:
    """Removes the photos of finished games from before some days ago. Their cards and scores stay."""
    before = datetime.now() - timedelta(days=min(max(0, request.form.get("days", 30, type=int)), 9999))
    if photos := games.old_photos(db(), before):
        saved = preference("saved")
        unsaved = len({*photos} - {*games.old_photos(db(), datetime.fromisoformat(saved))}) if saved else len(photos)
        warning = f" {unsaved} of them may be in no backup, and would be gone for good." if unsaved else ""
        seen().confirm(f"photos-{len(photos)}", f"This removes {counted(len(photos), 'photo')}.{warning}", "Remove")
    db().photos.remove(db(), photos)
    notify(f"Removed {counted(len(photos), 'photo')}. The cards and scores are kept.")
    return redirect_to("backup.backup_page")
