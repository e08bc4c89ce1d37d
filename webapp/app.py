"""The app factory."""

import hashlib
from pathlib import Path

from flask import Flask

from pokergrid.vision.decode import MAX_BYTES
from pokergrid.vision.runtime import load_networks
from pokergrid.webapp.house import House
from pokergrid.webapp.store.database import Database
from pokergrid.webapp.views import (
    access,
    api,
    deck,
    errors,
    games,
    history,
    home,
    laptop,
    learn,
    parry,
    sudoku,
    sudoku_entry,
    templating,
)


def create_app(folder: Path, key: str, host: str = "127.0.0.1", port: int = 0) -> Flask:
    app = Flask(__name__, instance_path=str(folder.absolute()))
    app.config.update(
        SECRET_KEY=hashlib.sha256(f"notices {key}".encode()).digest(),
        SESSION_COOKIE_NAME="pokergrid_notices",
        SESSION_COOKIE_SAMESITE="Lax",
        MAX_CONTENT_LENGTH=2 * MAX_BYTES + 1_000_000,
        MAX_FORM_MEMORY_SIZE=1_100_000,
    )
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.extensions["house"] = House(Database(folder), key, host, port)
    load_networks()
    templating.install(app)
    for area in (access, errors, api, home, games, sudoku, sudoku_entry, parry, history, laptop, learn, deck):
        app.register_blueprint(area.blueprint)
    return app
