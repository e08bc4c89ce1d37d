"""The phone as the app's host: whoever holds it may do everything."""

from datetime import datetime, timedelta

from flask import Blueprint, Flask, Response, flash, g, request
from werkzeug.wrappers import Response as Redirect

from pokergrid.webapp.views.common import app_state, preference, redirect_to, set_preference
from pokergrid.webapp.wording import counted

REMIND_AFTER_GAMES = 10
blueprint = Blueprint("phone", __name__, template_folder="templates")


class PhoneHost:
    name = "phone"

    def install(self, app: Flask) -> None:
        # The key only signs notices, which never leave this browser.
        app.secret_key = "pokergrid"
        app.before_request(self._begin)
        app.after_request(self._finish)
        app.register_blueprint(blueprint)

    def is_owner(self) -> bool:
        return True

    def status(self) -> str:
        return ""

    def count_games(self) -> int:
        return _count_games()

    def games_to_back_up(self) -> int:
        """Returns how many games were added since the last backup, once that is enough for a reminder; else 0."""
        added = self.count_games() - int(preference("backed_up") or 0)
        return added if added >= REMIND_AFTER_GAMES else 0

    def _begin(self) -> None:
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
    """Returns how many games have cards or moves. Opening the camera stores an empty one."""
    with app_state().database.reading() as connection:
        return connection.execute(
            "SELECT count(*) FROM summaries WHERE NOT binned AND (is_final OR game IN (SELECT game FROM changes))"
        ).fetchone()[0]


@blueprint.post("/backup/saved")
def note_backup() -> Redirect:
    """Ends the reminder. The page calls this once the backup has really been handed over."""
    return set_preference(Response(headers={"X-Nothing-Stored": "true"}), "backed_up", str(_count_games()))


@blueprint.post("/photos/remove")
def remove_photos() -> Redirect:
    """Removes the photos of finished games from before some days ago. Their cards and scores stay."""
    before = datetime.now() - timedelta(days=min(max(0, request.form.get("days", 30, type=int)), 9999))
    with app_state().database.writing() as connection:
        removed = connection.execute(
            "UPDATE photos SET jpeg = x'' WHERE length(jpeg) AND game IN "
            "(SELECT game FROM summaries WHERE is_final AND played < ?)",
            (before.isoformat(),),
        ).rowcount
    flash(f"Removed {counted(removed, 'photo')}. The cards and scores are kept.")
    return redirect_to("backup.backup_page")
