"""Learning the hands: lessons, and "You call it" on a finished game. Neither changes a game."""

import random
import secrets
from collections.abc import Collection, Sequence
from datetime import date
from sqlite3 import Row
from urllib.parse import urlencode

from flask import Blueprint, redirect, render_template, request
from werkzeug.wrappers import Response as Redirect

from pokergrid.scoring.cards import Cell
from pokergrid.scoring.coach.questions import QUESTIONS, choices_for, deal, kinds_to_ask
from pokergrid.scoring.coach.reasons import kind_in_words
from pokergrid.scoring.hands import Hand, Kind, hand_of
from pokergrid.scoring.names import clean_name
from pokergrid.webapp.core.wording import chart_rows
from pokergrid.webapp.games.sudoku.game import SudokuGame
from pokergrid.webapp.store import lessons, roster
from pokergrid.webapp.store.records import Record
from pokergrid.webapp.views.common import (
    game_page,
    load,
    preference,
    redirect_to,
    redirect_to_game,
    set_preference,
)
from pokergrid.webapp.views.transaction import db

blueprint = Blueprint("lessons", __name__)

blueprint.add_app_template_filter(kind_in_words, "in_words")
REMEMBERED_GAMES = 40
LESSON = f"/learn/<string(maxlength=20):lesson>/<int(max={QUESTIONS - 1}):number>"
CALL = "/games/<game_id>/call/<int:number>"


@blueprint.app_template_global()
def is_score_hidden(record: Record[SudokuGame]) -> bool:
    """Whether this phone plays "You call it", and has yet to call or reveal this game."""
    game = record.game
    is_for_calling = (
        preference("call")
        and not any(seat.picks for seat in game.seats)
        and not (game.is_sample or game.report.uses_written)
    )
    return (
        bool(is_for_calling)
        and record.id not in preference("called").split(".")
        and (record.played.date() == date.today())
    )


@blueprint.app_template_global()
def is_headline_hidden(summary: Row) -> bool:
    """Whether a list of games must keep back this one's result."""
    is_candidate = preference("call") and summary["kind"] == SudokuGame.kind and not summary["binned"]
    return (
        bool(is_candidate)
        and summary["played"] >= str(date.today())
        and is_score_hidden(load(summary["game"], SudokuGame))
    )


def _question(cards: Sequence[Cell], kind: Kind, making: Collection[Cell], seed: str) -> dict[str, object]:
    """Returns what the screen of a question shows, after the guesses in the address."""
    guesses = [Kind(guess) for guess in request.args.getlist("guess") if guess in list(Kind)]
    examples = {row.example.kind: row for row in chart_rows(dict.fromkeys(Kind, 0))}
    choices = [examples[each] for each in choices_for(kind, random.Random(seed))]
    is_over = kind in guesses or len(guesses) > 1
    return {
        "shown": cards,
        "answer": examples[kind],
        "making": making,
        "choices": choices,
        "guesses": guesses,
        "is_over": is_over,
    }


def _redirect_with_guess() -> Redirect:
    query = urlencode([*request.args.items(multi=True), ("guess", request.form.get("guess", ""))])
    return redirect(f"{request.script_root}{request.path}?{query}", 303)


@blueprint.get("/learn")
def learn() -> str:
    names = lessons.learners(db()) | {
        key: player.name for key, player in roster.roster(db()).items() if not player.hidden
    }
    return render_template("sudoku/learn.html", names=list(names.values()), lesson=secrets.token_hex(6))


def _lesson_hand(lesson: str, number: int) -> tuple[str, Hand]:
    """Returns the child's name, and the hand of a question, which is the same each time that it is asked for."""
    name = clean_name(request.args.get("name", ""))
    kind = kinds_to_ask(lessons.progress(db(), name, without_lesson=lesson), random.Random(lesson))[number]
    return name, hand_of(deal(kind, random.Random(f"{lesson} {number}")))


@blueprint.get(LESSON)
def question(lesson: str, number: int) -> str:
    name, hand = _lesson_hand(lesson, number)
    return render_template(
        "sudoku/lesson.html",
        name=name,
        lesson=lesson,
        number=number,
        count=QUESTIONS,
        right=lessons.count_right(db(), lesson),
        progress=lessons.progress(db(), name),
        **_question(hand.cards, hand.kind, hand.making_cards, f"{lesson} {number}"),
    )


@blueprint.post(LESSON)
def answer(lesson: str, number: int) -> Redirect:
    name, hand = _lesson_hand(lesson, number)
    lessons.note_answer(db(), lesson, number, name, hand.kind, request.form.get("guess") == hand.kind)
    return _redirect_with_guess()


@blueprint.get(CALL)
def call(game_id: str, number: int) -> str | Redirect:
    """Asks for the hand in each counted line: of one `seat`, or else of everyone."""
    seat = request.args.get("seat", type=int)
    report = (record := load(game_id, SudokuGame, seat or 0)).game.report
    players = report.players if seat is None else [report.players[seat]]
    lines = [(player, line) for player in players for line in player.score.lines if line.counted]
    if not report.can_be_reviewed or number >= len(lines):
        return redirect_to_game(game_id)
    player, line = lines[number]
    cards, making = ([player.grid[place] for place in places] for places in (line.line.places, line.making))
    return game_page(
        "sudoku/call.html",
        record,
        player=player,
        line=line,
        seat=seat,
        number=number,
        count=len(lines),
        right=request.args.get("right", 0, type=int) + (request.args.get("guess") == line.hand),
        **_question(cards, line.hand, making, f"{game_id} {number}"),
    )


@blueprint.post(CALL)
def guess(game_id: str, number: int) -> Redirect:
    return _redirect_with_guess()


@blueprint.post("/games/<game_id>/reveal")
def reveal(game_id: str) -> Redirect:
    latest = [load(game_id).id, *preference("called").split(".")][:REMEMBERED_GAMES]
    return set_preference(redirect_to_game(game_id), "called", ".".join(latest))


@blueprint.post("/call/<any(on, off):state>")
def set_calling(state: str) -> Redirect:
    game_id = request.form.get("game")
    return set_preference(
        redirect_to_game(game_id) if game_id else redirect_to("home.index"), "call", "on" if state == "on" else ""
    )
