"""The rules, and the charts of hands."""

from flask import Blueprint, render_template, request

from pokergrid.webapp.views.common import game_page, game_type, load

blueprint = Blueprint("rules", __name__)


@blueprint.get("/rules/<kind>")
def rules(kind: str) -> str:
    return render_template(f"{kind}/rules.html", type=game_type(kind), from_game=request.args.get("game"))


@blueprint.get("/games/<game_id>/chart")
def chart(game_id: str) -> str:
    return game_page("chart.html", load(game_id))


@blueprint.get("/rules/<kind>/chart")
def plain_chart(kind: str) -> str:
    return render_template("chart.html", type=game_type(kind), from_game=request.args.get("game"))
