"""Learning the hands: lessons, and calling the hands of a finished game. Neither changes a game."""

import random
import secrets
from collections.abc import Collection, Sequence
from datetime import date
from sqlite3 import Row
from urllib.parse import urlencode

from flask import Blueprint, redirect, render_template, request
from werkzeug.wrappers import Response as Redirect

from pokergrid.scoring.cards import Cell
from pokergrid.scoring.coach.questions import QUESTIONS, Lesson, choices_for, deal, plan_lesson
from pokergrid.scoring.coach.reasons import kind_in_words
from pokergrid.scoring.hands import Hand, Kind, hand_of
from pokergrid.scoring.names import clean_name
from pokergrid.webapp.core.wording import chart_rows
from pokergrid.webapp.games.sudoku.game import SudokuGame
from pokergrid.webapp.store import lessons, roster
from pokergrid.webapp.store.records import Record
from pokergrid.webapp.views.access import may_open
from pokergrid.webapp.views.common import (
    game_page,
    game_type,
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
    """Whether this phone counts first and sees the winner last, and has yet to count this game."""
    game, is_today = record.game, record.played.date() == date.today()
    is_seen = game.is_sample or game.turns or game.report.uses_written or record.id in preference("called").split(".")
    return (
        bool(preference("call"))
        and may_open("lessons")
        and is_today
        and not (is_seen or any(seat.picks for seat in game.seats))
    )


@blueprint.app_template_global()
def is_headline_hidden(summary: Row) -> bool:
    """Whether a list of games must keep back this one's result."""
    is_of_grids = issubclass(game_type(summary["kind"]), SudokuGame)
    is_candidate = (
        preference("call") and is_of_grids and not summary["binned"] and summary["played"] >= str(date.today())
    )
    return bool(is_candidate) and is_score_hidden(load(summary["game"], SudokuGame))


def _question(
    cards: Sequence[Cell], kind: Kind, making: Collection[Cell], known: Sequence[Kind], seed: str
) -> dict[str, object]:
    """Returns what the screen of a question shows, after the guesses in the address."""
    guesses = [Kind(guess) for guess in request.args.getlist("guess") if guess in list(Kind)]
    examples = {row.example.kind: row for row in chart_rows(dict.fromkeys(Kind, 0))}
    choices = [examples[each] for each in choices_for(kind, known, random.Random(seed))]
    is_over = kind in guesses or len(guesses) >= len(choices) - 1 > 0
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


def _plan(lesson: str) -> tuple[str, Lesson]:
    """Returns the child's name, and their lesson, which is the same each time that it is asked for."""
    name = clean_name(request.args.get("name", ""))
    return name, plan_lesson(lessons.progress(db(), name, without_lesson=lesson), random.Random(lesson))


def _hand(lesson: str, number: int) -> Hand:
    return hand_of(deal(_plan(lesson)[1].questions[number], random.Random(f"{lesson} {number}")))


@blueprint.get("/learn/<string(maxlength=20):lesson>/new/<int:number>")
def new_hand(lesson: str, number: int) -> str | Redirect:
    name, plan = _plan(lesson)
    if number >= len(plan.new):
        return redirect_to("lessons.question", lesson=lesson, number=0, name=name)
    (row,) = chart_rows({plan.new[number]: 0})
    return render_template("sudoku/new_hand.html", name=name, lesson=lesson, number=number, row=row)


@blueprint.get(LESSON)
def question(lesson: str, number: int) -> str:
    (name, plan), hand = _plan(lesson), _hand(lesson, number)
    return render_template(
        "sudoku/lesson.html",
        name=name,
        lesson=lesson,
        number=number,
        count=QUESTIONS,
        answers=lessons.answers_in(db(), lesson),
        progress=lessons.progress(db(), name),
        **_question(hand.cards, hand.kind, hand.making_cards, plan.known, f"{lesson} {number}"),
    )


@blueprint.post(LESSON)
def answer(lesson: str, number: int) -> Redirect:
    name, hand = _plan(lesson)[0], _hand(lesson, number)
    lessons.note_answer(db(), lesson, number, name, hand.kind, request.form.get("guess") == hand.kind)
    return _redirect_with_guess()


@blueprint.get(CALL)
def call(game_id: str, number: int) -> str | Redirect:
    """Asks for the hand in each counted line, of one player and then of the other."""
    seat = request.args.get("seat", 0, type=int)
    player = (report := (record := load(game_id, SudokuGame, seat)).game.report).players[seat]
    lines = [line for line in player.score.lines if line.counted]
    if not report.has_all_cards or number >= len(lines):
        return redirect_to_game(game_id)
    line = lines[number]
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
        **_question(cards, line.hand, making, list(Kind), f"{game_id} {number}"),
    )


@blueprint.post(CALL)
def guess(game_id: str, number: int) -> Redirect:
    return _redirect_with_guess()


@blueprint.post("/games/<game_id>/reveal")
def reveal(game_id: str) -> Redirect:
    latest = [load(game_id).id, *preference("called").split(".")][:REMEMBERED_GAMES]
    onward = redirect_to("review.review", game_id=game_id) if "review" in request.form else redirect_to_game(game_id)
    return set_preference(onward, "called", ".".join(latest))


@blueprint.post("/call/<any(on, off):state>")
def set_calling(state: str) -> Redirect:
    """A game whose score has been shown stays shown."""
    game_id = request.form.get("game")
    return set_preference(reveal(game_id) if game_id else redirect_to("home.settings"), "call", "on" * (state == "on"))
