"""The ways into a game that are Sudoku Poker's own: a photo from the home page, the deal of the day, and the sample."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime
from importlib.resources import files

from flask import Blueprint, request
from werkzeug.wrappers import Response as Redirect

from pokergrid.scoring.grid_text import parse_grids
from pokergrid.scoring.names import name_key
from pokergrid.webapp.core.conflicts import Answer, ConflictError
from pokergrid.webapp.core.game import Game
from pokergrid.webapp.core.photos import GridPhoto
from pokergrid.webapp.core.sheet import Occasion
from pokergrid.webapp.core.wording import listed
from pokergrid.webapp.games.sudoku.continuing import continuation
from pokergrid.webapp.games.sudoku.game import SudokuGame
from pokergrid.webapp.games.sudoku.inputs import assemble, load_photo
from pokergrid.webapp.games.sudoku.naming import match_photo
from pokergrid.webapp.games.sudoku.options import SQUARES_TARGETS
from pokergrid.webapp.games.sudoku.report import PlayerReport
from pokergrid.webapp.games.sudoku.screen import ScreenGame
from pokergrid.webapp.games.sudoku.seat import Seat
from pokergrid.webapp.games.sudoku.views.grids import put_photo, read_grids
from pokergrid.webapp.store import games, history, standings
from pokergrid.webapp.store.history import Filter
from pokergrid.webapp.store.records import Record
from pokergrid.webapp.views.common import load, redirect_to_game, seen
from pokergrid.webapp.views.events import game_at
from pokergrid.webapp.views.home import JUST_STARTED, game_in_form, live_events, remember
from pokergrid.webapp.views.state import app_state
from pokergrid.webapp.views.transaction import db

blueprint = Blueprint("start", __name__)

SAMPLE = "synthetic-two-grids.jpg"
GAMES_TO_TRY = 20
"""How many of the latest unfinished games a photo is compared with: a club night may have that many tables."""
NEW_GAME = "none"


@blueprint.app_template_global()
def example_grid() -> PlayerReport:
    """Returns the scored grid that opens the rules. Its fourth row is a straight out of order."""
    (grid,) = parse_grids("8H 8S 8C KD KS 2H 6H 9H JH 4H QC QS 9D 5D 4S 7D 6S 9C 5C 8D AH 6D 9S JC 3S")
    return SudokuGame.new(["An example"]).with_seat(0, Seat.typed(grid)).report.players[0]


@blueprint.app_template_global()
def squares_marks(record: Record[SudokuGame]) -> tuple[int, int | None]:
    """Returns the customary target under a game's table, and the best of its player's earlier games under it."""
    return SQUARES_TARGETS[record.game.options.points], standings.best_before(db(), record)


def sample_photo() -> bytes:
    return (files("pokergrid.sample_photos") / SAMPLE).read_bytes()


@blueprint.post("/sample")
def sample() -> Redirect:
    with app_state().queue.turn():
        photo = load_photo(sample_photo(), app_state().reader, keep=True)
    game = replace(assemble([photo], {}, ["Ann", "Ben"], [], app_state().reader), is_sample=True)
    return redirect_to_game(games.create(db(), game, Occasion(label="Synthetic sample")))


@blueprint.post("/todays-deal")
def todays_deal() -> Redirect:
    """Opens this player's game of today's deal, which is begun if there is none."""
    game = ScreenGame.of_day(request.form.get("name", ""), date.today())
    for row in history.list_games(db(), Filter(game.names[0], game.kind, since=date.today())):
        if load(row["game"], ScreenGame).game.day == game.day:
            return redirect_to_game(row["game"])
    return redirect_to_game(games.create(db(), game))


@blueprint.post("/table/photo")
def photograph() -> Redirect:
    grids, game = read_grids(), game_in_form(SudokuGame.kind)
    record = load(_game_for_photo(game, grids), SudokuGame)
    seat = next((number for number, each in enumerate(record.game.seats) if each.is_empty), 0)
    response = put_photo(record, 0 if record.game.is_in_play and record.game.turns else seat, seen(), grids)
    return response if record.event else remember(response, game.kind, record.id)


def _game_for_photo(game: Game, grids: Sequence[GridPhoto]) -> str:
    """Returns the id of the photo's game. Raises `ConflictError` if it may be either a new one or one that is begun."""
    event_id, _, wanted = request.form.get("join", "").rpartition(" ")
    if wanted:
        return game_at(event_id, wanted) if event_id else _empty_game(game) if wanted == NEW_GAME else wanted
    certain, possible = _games_in_play(grids)
    if len(certain) == 1:
        return certain[0].id
    _ask_which_table(game)
    own = [each for each in possible if history.have_same_players(each.game, game)]
    if candidates := certain or own[:1] or _waiting_game(game, len(grids)):
        labels = [
            f"Add it to the game of {each.played:%H:%M}" if certain else "Add it to that game" for each in candidates
        ]
        raise ConflictError(
            f"A game of {listed(candidates[0].game.names)} is not finished. Is this photo part of it?",
            *(Answer(label, {"join": each.id}, is_safe=True) for label, each in zip(labels, candidates, strict=True)),
            Answer("Start a new game", {"join": NEW_GAME}, is_safe=True),
        )
    return _empty_game(game)


def _games_in_play(grids: Sequence[GridPhoto]) -> tuple[list[Record[SudokuGame]], list[Record[SudokuGame]]]:
    """Returns the games that the photo surely continues, and those that legal turns could lead to it."""
    rows = (
        history.list_games(db(), Filter(kind=SudokuGame.kind, is_final=False), GAMES_TO_TRY)
        if grids[0].is_whole
        else []
    )
    begun = [record for row in rows if (record := load(row["game"], SudokuGame)).game.is_in_play]
    photos = {
        each: match_photo((), each, 0, grids, app_state().reader())
        for each in {record.game.options for record in begun}
    }
    found = [(record, continuation(record.game, 0, photos[record.game.options])) for record in begun]
    is_recent = [record.played.date() == date.today() for record in begun]
    return (
        [record for record, each in found if each.is_certain],
        [record for (record, each), recent in zip(found, is_recent, strict=True) if each.is_possible and recent],
    )


def _ask_which_table(game: Game) -> None:
    """Raises `ConflictError` during a club night, or a match of these players, that has a table without a result."""
    answers = [
        Answer(
            f"{board.event.title if board.event.best_of else f'Table {table.number}'}: {listed(table.names)}",
            {"join": f"{board.event.id} {table.key}"},
            is_safe=True,
        )
        for board in live_events()
        if board.event.kind == game.kind
        and (not board.event.best_of or {*map(name_key, board.names)} == {*map(name_key, game.names)})
        for table in board.unfinished
        if table in board.rounds[-1].tables
    ]
    if answers:
        raise ConflictError(
            "Which table is this?", *answers, Answer("None: it is a game of its own", {"join": NEW_GAME}, is_safe=True)
        )


def _waiting_game(game: Game, grids: int) -> list[Record[SudokuGame]]:
    """Returns these players' latest game, if it was just begun and lacks one grid, or a part of one."""
    latest = history.same_players(db(), game, datetime.now() - JUST_STARTED, date.today())[:1] if grids == 1 else []
    begun = [load(each.id, SudokuGame) for each in latest if not (each.game.is_empty or each.game.written)]
    return [each for each in begun if any(seat.is_empty or seat.missing for seat in each.game.seats)]


def _empty_game(game: Game) -> str:
    """Returns the id of an empty game like this one, which another phone may just have set up."""
    for record in history.same_players(db(), game, datetime.now() - JUST_STARTED, date.today()):
        if record.is_blank and not record.event:
            games.start_again(db(), record, record.game.with_set_up(game.names, game.chosen))
            return record.id
    return games.create(db(), game)
