"""A first game: a few prepared turns, in which the one card that glows is the one to tap. Nothing is stored."""

from typing import NamedTuple

from flask import Blueprint, abort, make_response, render_template
from werkzeug.wrappers import Response

from pokergrid.scoring.card_text import parse_cell, parse_cells
from pokergrid.scoring.grid import LINES, Grid, Place
from pokergrid.scoring.grid_text import parse_grids
from pokergrid.scoring.table import GRID, MIDDLE, Move, Table
from pokergrid.webapp.games.sudoku.views.marks import key_at, key_of
from pokergrid.webapp.views.common import set_preference

blueprint = Blueprint("first_game", __name__)

OPENING = Table((Grid(),), tuple(parse_cells("7C 9D")))
FINISHED = "7H 7S 7C KD KS 2D 2H 9D JH 2S 4C QS 8D 5C 4S AH 6S 3D TC 5D AD JS 6D 3C 8S"


class Step(NamedTuple):
    words: str
    place: Place | None = None
    """Where the card is flipped, or lies when it is swapped. With none, the step ends at a button."""
    flipped: str = ""
    move: Move = Move()
    line: int | None = None


STEPS = (
    Step("This is your grid. All of its cards lie face down. Two more lie face up, in the middle."),
    Step("On your turn, you flip one card. Tap the card that glows.", (0, 0), "7H"),
    Step("A seven! You can leave it there. Flip another.", (2, 3), "7S"),
    Step("Another seven! You may swap it. Put it next to the first one.", (2, 3), move=Move(GRID, (0, 1))),
    Step("Two sevens in one row make a pair. That is 1 point! Flip another.", (0, 2), "2D", line=0),
    Step(
        "A two does not help. But look: a seven in the middle! Take it.",
        (0, 2),
        move=Move(MIDDLE, None, parse_cell("7C")),
    ),
    Step("Three of a kind! That is 3 points. Flip another.", (3, 0), "AH", line=0),
    Step("An ace. Leave it, and flip the card below it.", (4, 0), "AD"),
    Step("Two aces! A line that goes down scores too.", line=5),
    Step("Take turns until every card is face up. Then count each row and column. The most points wins!"),
    Step("With real cards, deal five rows of five for each player. The last two go face up in the middle."),
    Step("At the end, take one photo of both grids, and pokergrid counts for you. Have fun!"),
)
WITH_EVERY_CARD = 9


@blueprint.get("/first-game/<int:number>")
def step(number: int) -> Response:
    if number >= len(STEPS):
        abort(404)
    table, now = OPENING, STEPS[number]
    for each in STEPS[:number]:
        if each.place:
            table = (
                table.with_card(0, each.place, parse_cell(each.flipped))
                if each.flipped
                else table.moved(0, each.place, each.move)
            )
    table = Table(tuple(parse_grids(FINISHED)), tuple(parse_cells("QH TD"))) if number == WITH_EVERY_CARD else table
    target = key_of(table, (0, now.place), now.move) if now.place else ""
    marks = {key_at(0, place): "in-line" for place in (LINES[now.line].places if now.line is not None else ())}
    marks |= {key_at(0, now.place): "flipped", target: "glowing"} if now.place else {}
    values = {"table": table, "marks": marks, "target": target, "words": now.words}
    page = make_response(render_template("sudoku/first_game.html", number=number, last=len(STEPS) - 1, **values))
    return set_preference(page, "learnt", "yes") if now is STEPS[-1] else page
