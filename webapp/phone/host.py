"""The phone as the app's host: whoever holds it may do everything."""

from datetime import datetime, timedelta

from flask import Blueprint, Flask, Response, flash, request
from werkzeug.wrappers import Response as Redirect

from pokergrid.webapp.store import history
from pokergrid.webapp.store.history import Filter
from pokergrid.webapp.views.common import app_state, preference, redirect_to, set_preference
from pokergrid.webapp.wording import counted

REMIND_AFTER_GAMES = 10
blueprint = Blueprint("phone", __name__, template_folder="templates")


class PhoneHost:
    name = "phone"

    def install(self, app: Flask) -> None:
        # The key only signs notices, which never leave this browser.
        app.secret_key = "pokergrid"
        app.after_request(self._finish)
        app.register_blueprint(blueprint)

    def is_owner(self) -> bool:
        return True

    def status(self) -> str:
        return ""

    def count_games(self) -> int:
        with app_state().database.reading() as connection:
            return history.count_games(connection, Filter())

    def games_to_back_up(self) -> int:
        """Returns how many games were added since the last backup, once that is enough for a reminder; else 0."""
        added = self.count_games() - int(preference("backed_up") or 0)
        return added if added >= REMIND_AFTER_GAMES else 0

    def _finish(self, response: Response) -> Response:
        policy = response.headers["Content-Security-Policy"]
        response.headers["Content-Security-Policy"] = policy.replace("frame-ancestors 'none'", "frame-ancestors 'self'")
        if request.endpoint in ("backup.download_backup", "backup.restore") and response.status_code < 400:
            set_preference(response, "backed_up", str(self.count_games()))
        return response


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
