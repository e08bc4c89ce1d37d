"""The rules, and the charts of hands."""

from dataclasses import dataclass

from flask import Blueprint, render_template

from pokergrid.scoring.card_text import parse_cells
from pokergrid.scoring.cards import Card
from pokergrid.scoring.hands import Hand, hand_of
from pokergrid.scoring.parry import ParryOptions, Variation
from pokergrid.scoring.sudoku import Options
from pokergrid.webapp.sheets.description import chart_points
from pokergrid.webapp.views.common import game_page, load
from pokergrid.webapp.wording import HAND_EXAMPLES

blueprint = Blueprint("learn", __name__)


@dataclass(frozen=True)
class ChartRow:
    example: Hand
    explanation: str
    points: int | None
    """`None` where only the order of the hands matters."""


def chart_rows(options: Options | ParryOptions) -> list[ChartRow]:
    """From the weakest up."""
    points, rows = chart_points(options), []
    for kind, worth in points.items():
        text, explanation = HAND_EXAMPLES[kind]
        example = hand_of([cell for cell in parse_cells(text) if isinstance(cell, Card)])
        if isinstance(options, ParryOptions):
            example = hand_of(example.making_cards)
        rows.append(ChartRow(example, explanation, worth if len(set(points.values())) > 1 else None))
    return rows


@blueprint.get("/rules/<any(sudoku, parry):kind>")
def rules(kind: str) -> str:
    options = Options() if kind == "sudoku" else ParryOptions(variation=Variation.POINTS)
    return render_template(f"{kind}/rules.html", chart=chart_rows(options))


@blueprint.get("/games/<game_id>/chart")
def chart(game_id: str) -> str:
    record = load(game_id)
    return game_page("chart.html", record, chart=chart_rows(record.game.options))
