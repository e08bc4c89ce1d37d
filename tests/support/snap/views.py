from dataclasses import replace

from flask import Blueprint
from jinja2 import DictLoader

from pokergrid.webapp.views.common import load, redirect_to_game
from pokergrid.webapp.views.gate import change

from snap.game import Snap

blueprint = Blueprint("snap", __name__)
blueprint.jinja_loader = DictLoader({"snap/game.html": "{{ report.headline }}", "snap/rules.html": "Shout."})
BLUEPRINTS = (blueprint,)


@blueprint.post("/games/<game_id>/snap/<int:seat>")
def call(game_id, seat):
    change(load(game_id, Snap, seat), lambda game: replace(game, calls=(*game.calls, seat)))
    return redirect_to_game(game_id)
