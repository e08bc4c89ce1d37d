"""The rules, and the charts of hands."""

from flask import Blueprint, render_template, request

from pokergrid.webapp.core.game import Chosen, Game
from pokergrid.webapp.views.common import game_page, game_type, load
from pokergrid.webapp.views.state import app_state

blueprint = Blueprint("rules", __name__)


@blueprint.get("/rules")
@blueprint.get("/rules/<kind>")
def rules(kind: str = "") -> str:
    kind = game_type(kind).plays_like or kind if kind else next(iter(app_state().database.registry))
    return _page(f"{kind}/rules.html", kind)


@blueprint.get("/games/<game_id>/chart")
def chart(game_id: str) -> str:
    return game_page("chart.html", load(game_id))


@blueprint.get("/rules/<kind>/chart")
def plain_chart(kind: str) -> str:
    return _page("chart.html", kind)


def _variations(game: Game, kind: str) -> Chosen:
    return {each.name: game.chosen[each.name] for each in game_type(kind).variations}


def _page(template: str, kind: str) -> str:
    """Returns the page, with the points of the game that it was opened from, if any."""
    game = load(game_id).game if (game_id := request.args.get("game")) else None
    game = game_type(kind).new(chosen=_variations(game, kind) if game and kind in (game.kind, game.plays_like) else {})
    return render_template(template, game=game, from_game=game_id)
