"""What the card reader has learnt of the family's deck."""

from flask import Blueprint, flash, render_template
from werkzeug.wrappers import Response as Redirect

from pokergrid.webapp.store import learnt_games
from pokergrid.webapp.views.common import app_state, redirect_to

blueprint = Blueprint("deck", __name__, url_prefix="/deck")


@blueprint.get("")
def show() -> str:
    with app_state().database.reading() as connection:
        learnt = learnt_games.list_learnt(connection)
    return render_template("deck.html", learnt=learnt, most=learnt_games.MAX_GAMES)


@blueprint.post("/forget")
def forget() -> Redirect:
    with app_state().database.writing() as connection:
        learnt_games.forget(connection)
    flash("The reader has forgotten your deck. Your games are as they were.")
    return redirect_to("deck.show")
