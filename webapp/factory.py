"""Builds the Flask app from its parts. It depends on no game, no host and no imaging library."""

import mimetypes

from flask import Flask

from pokergrid.scoring.limits import MAX_PHOTO_BYTES, MAX_TEXT_BYTES
from pokergrid.webapp.core.game import modules_of
from pokergrid.webapp.core.reader import LazyReader
from pokergrid.webapp.store.database import Database
from pokergrid.webapp.views import (
    api,
    backup,
    clubs,
    deck,
    events,
    games,
    history,
    home,
    more,
    responses,
    rules,
    scan,
    templating,
)
from pokergrid.webapp.views.state import AppState, Host
from pokergrid.webapp.views.transaction import in_transaction

# On Windows these otherwise come from the registry, where they are often wrong.
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def build_app(database: Database, reader: LazyReader, host: Host) -> Flask:
    """Returns the app for the games in the database's registry."""
    for extension, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, extension)
    app = Flask(__name__, instance_path=str(database.path.parent.absolute()))
    app.config.update(
        SESSION_COOKIE_NAME="pokergrid_notices",
        SESSION_COOKIE_SAMESITE="Lax",
        MAX_CONTENT_LENGTH=2 * MAX_PHOTO_BYTES + MAX_TEXT_BYTES,
        MAX_FORM_MEMORY_SIZE=MAX_TEXT_BYTES + 100_000,
    )
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.extensions["pokergrid"] = state = AppState(database, reader, host)
    templating.install(app, state)
    host.install(app)
    areas = (responses, api, home, games, more, events, clubs, history, backup, rules, deck, scan)
    shared = [area.blueprint for area in areas]
    for blueprint in [
        *shared,
        *(each for views in modules_of(database.registry, "views") for each in views.BLUEPRINTS),
    ]:
        app.register_blueprint(blueprint)
    for name, view in app.view_functions.items():
        app.view_functions[name] = in_transaction(view)
    return app
