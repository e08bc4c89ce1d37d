"""Following a game through the camera. The page sends a picture whenever the table has changed and come to rest."""

from flask import Blueprint, Response, abort, jsonify, request
from werkzeug.wrappers import Response as Redirect

from pokergrid.scoring.photo_faults import PhotoFault
from pokergrid.scoring.table import KEEP
from pokergrid.webapp.core.photos import GridPhoto
from pokergrid.webapp.games.sudoku.edits.turns import ask_for_hint
from pokergrid.webapp.games.sudoku.following import MAX_HELD, grids_in, sight
from pokergrid.webapp.games.sudoku.game import SudokuGame
from pokergrid.webapp.games.sudoku.views.turns import hint_values
from pokergrid.webapp.games.sudoku.wording import turn_sentence
from pokergrid.webapp.store import records
from pokergrid.webapp.views.common import game_page, load, redirect_to, redirect_to_game
from pokergrid.webapp.views.gate import change
from pokergrid.webapp.views.scan import frame
from pokergrid.webapp.views.state import app_state

blueprint = Blueprint("follow", __name__, url_prefix="/games/<game_id>/follow")

MAX_TABLES = 32


@blueprint.get("")
def show(game_id: str) -> str | Redirect:
    game = (record := load(game_id, SudokuGame)).game
    if game.plays_like or not game.has_moves:
        return redirect_to_game(game_id)
    turns = game.turns_so_far
    last = turn_sentence(game.names, turn, is_open=turn.move.kind == KEEP) if (turn := turns.last_turn) else ""
    mistake = turns.without_last().mistake_before(turns.table) if turns.steps[1:] and not turn else ""
    hint = hint_values(game, game.card_to_move) if game.card_to_move and game.wants_hints[game.card_to_move[0]] else {}
    return game_page("sudoku/follow.html", record, turns=turns, last=last, mistake=mistake, hint=hint)


@blueprint.post("")
def add_picture(game_id: str) -> Response:
    """Answers with the game's `revision`, any `trouble`, and a `mark` to send with a second look, if it needs one.

    If the picture shows no table, `hold` is how many such pictures the page should keep. If it shows one, and the form
    says that some are `held`, nothing changes: the answer is `again`, and the page sends them all, the oldest first.
    """
    grids = _read(frame(), game_id)
    record = load(game_id, SudokuGame)
    if grids and request.form.get("held"):
        return jsonify(revision=record.revision, again=True)
    found = sight(record.game, grids, app_state().reader())
    is_confirmed = bool(found.mark) and found.mark == request.form.get("mark")
    change(record, lambda _: found.if_seen_again if found.if_seen_again and is_confirmed else found.game)
    mark, hold = "" if is_confirmed else found.mark, 0 if grids else MAX_HELD
    # Small cards can be followed, but they cause most of the turns that are missed.
    advice = PhotoFault.SMALL.advice if grids and PhotoFault.SMALL in grids[0].photo.faults else ""
    return jsonify(revision=load(game_id).revision, trouble=found.trouble or advice, mark=mark, hold=hold)


def _read(picture: bytes, game_id: str) -> list[GridPhoto]:
    state = app_state()
    with state.database.reading() as connection:
        game = records.load(connection, game_id).game
    if not isinstance(game, SudokuGame):
        abort(404)
    if not (read_table := state.tables.get(game_id)):
        with state.reader_with_deck() as reader:
            for old in list(state.tables)[: 1 - MAX_TABLES]:
                del state.tables[old]
            read_table = state.tables[game_id] = reader.start_following()
    with state.queue.turn():
        return grids_in(picture, game, read_table)


@blueprint.post("/hint")
def hint(game_id: str) -> Redirect:
    change(load(game_id, SudokuGame), ask_for_hint)
    return redirect_to("follow.show", game_id=game_id)
