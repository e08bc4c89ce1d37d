"""What the card reader has learnt of the family's deck."""

from flask import Blueprint, flash, render_template
from werkzeug.wrappers import Response as Redirect

from pokergrid.webapp.store import lessons
from pokergrid.webapp.views.common import go, house

blueprint = Blueprint("deck", __name__, url_prefix="/deck")


@blueprint.get("")
def show() -> str:
    with house().database.reading() as connection:
        teachers = lessons.teaching_games(connection)
    return render_template("deck.html", teachers=teachers, most=lessons.MOST_GAMES)


@blueprint.post("/forget")
def forget() -> Redirect:
    with house().database.writing() as connection:
        lessons.forget(connection)
    flash("The reader has forgotten your deck. Your games are as they were.")
    return go("deck.show")
