"""The public routes that belong to no game. They store nothing."""

from typing import Any

from flask import Blueprint, request

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.text import quoted
from pokergrid.webapp.views.common import uploaded
from pokergrid.webapp.views.state import app_state

blueprint = Blueprint("api", __name__)


@blueprint.get("/healthz")
def health() -> dict[str, str]:
    """Answers once the app is built, by when the laptop has loaded the networks."""
    return {"status": "ok"}


@blueprint.post("/api/read")
def read() -> dict[str, Any]:
    photo = uploaded("photo")
    refuse_unknown([*request.form, *request.files, *request.args], ["photo"])
    if len(request.files.getlist("photo")) > 1:
        raise InputError("Send one photo at a time.")
    with app_state().queue.turn():
        cards, _ = app_state().reader().read_cards(photo.read())
    return {"photo": photo.filename, "cards": cards}


def refuse_unknown(given: list[str], known: list[str]) -> None:
    if unknown := [name for name in given if name not in known]:
        hint = f"The fields are: {', '.join(known)}." if known else "Fields go in the body, not the address."
        raise InputError(f"Unknown field {quoted(unknown[0])}. {hint}")
