"""The coach during play: hints, what an open line can become, and the middle cards that both rest on."""

from flask import Blueprint, request
from werkzeug.wrappers import Response as Redirect

from pokergrid.scoring.cards import JOKER
from pokergrid.scoring.coach.hints import hint_at
from pokergrid.scoring.coach.prospects import prospects
from pokergrid.scoring.errors import InputError
from pokergrid.scoring.grid import LINES, PLACES
from pokergrid.webapp.games.sudoku import coach
from pokergrid.webapp.games.sudoku.edits import cards as edits
from pokergrid.webapp.games.sudoku.game import SudokuGame
from pokergrid.webapp.games.sudoku.seat import NamedCard
from pokergrid.webapp.store.records import Record
from pokergrid.webapp.views.common import game_page, load, picked_card, redirect_to
from pokergrid.webapp.views.gate import change

blueprint = Blueprint("hints", __name__, url_prefix="/games/<game_id>")


def _page_of_doubts(record: Record[SudokuGame], seat: int) -> str | None:
    """Returns the page that asks for cards in doubt to be checked first, if there are any."""
    if record.game.report.unsure_count or any(card.unsure for card in record.game.middle_now):
        return game_page("sudoku/check_first.html", record, seat=seat)
    return None


@blueprint.get("/grids/<int:seat>/hint")
def hint(game_id: str, seat: int) -> str:
    game, at = (record := load(game_id, SudokuGame, seat)).game, request.args.get("flipped", -1, type=int)
    if page := _page_of_doubts(record, seat):
        return page
    position, found, sentence = coach.position_of(game, seat), None, ""
    # A hint is for the table as it was when it was asked for.
    if (
        at in range(len(PLACES))
        and game.players[seat].had_hints
        and request.args.get("revision") == str(record.revision)
        and position.grid[PLACES[at]]
    ):
        found = hint_at(position, PLACES[at])
        sentence = coach.hint_sentence(position.grid[PLACES[at]], found)
    return game_page(
        "sudoku/hint.html", record, seat=seat, position=position, hint=found, flipped=at, sentence=sentence
    )


@blueprint.post("/grids/<int:seat>/hint")
def ask_for_hint(game_id: str, seat: int) -> Redirect:
    record = load(game_id, SudokuGame, seat)
    coach.position_of(record.game, seat).check()
    change(record, lambda game: edits.note_hint(game, seat))
    flipped, revision = request.form.get("flipped"), load(game_id).revision
    return redirect_to("hints.hint", game_id=game_id, seat=seat, flipped=flipped, revision=revision)


@blueprint.get("/grids/<int:seat>/lines/<int(max=11):line>")
def open_line(game_id: str, seat: int, line: int) -> str:
    record = load(game_id, SudokuGame, seat)
    if page := _page_of_doubts(record, seat):
        return page
    position = coach.position_of(record.game, seat)
    found = prospects(position, LINES[line])
    return game_page("sudoku/line.html", record, seat=seat, index=line, position=position, prospects=found)


@blueprint.get("/grids/<int:seat>/middle")
def middle(game_id: str, seat: int) -> str:
    return game_page("sudoku/middle.html", load(game_id, SudokuGame, seat), seat=seat)


@blueprint.post("/grids/<int:seat>/middle")
def set_middle(game_id: str, seat: int) -> Redirect:
    game = (record := load(game_id, SudokuGame, seat)).game
    cards = [card for at, card in enumerate(game.middle_now) if at != request.form.get("take_away", type=int)]
    if "done" in request.form:
        cards = [card._replace(unsure=False) for card in cards]
    elif "take_away" not in request.form:
        if not (cell := picked_card(request.form)) or (cell is JOKER and not game.options.jokers):
            raise InputError("Jokers are off in this game." if cell else "The middle cards lie face up.")
        if others := game.rivals(None, cell):
            raise InputError(f"{cell.label} cannot be in the middle: it is at {game.position_name(others[0])}.")
        cards = [*(card for card in cards if card.cell != cell or cell is JOKER), NamedCard(cell, False)]
    change(record, lambda game: edits.set_middle(game, cards))
    return redirect_to("hints.hint" if "done" in request.form else "hints.middle", game_id=game_id, seat=seat)
