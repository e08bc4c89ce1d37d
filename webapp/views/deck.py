"""What the card reader has learnt of the family's deck."""

from flask import Blueprint, render_template
from werkzeug.wrappers import Response as Redirect

from pokergrid.webapp.store import learnt_games
from pokergrid.webapp.views.common import redirect_to
from pokergrid.webapp.views.transaction import db, notify

blueprint = Blueprint("deck", __name__, url_prefix="/deck")


@blueprint.get("")
def show() -> str:
    learnt = learnt_games.list_learnt(db())
    return render_template("deck.html", learnt=learnt, most=learnt_games.MAX_GAMES)


@blueprint.post("/forget")
def forget() -> Redirect:
    learnt_games.forget(db())
    notify("The reader has forgotten your deck. Your games are as they were.")
    return redirect_to("deck.show")
