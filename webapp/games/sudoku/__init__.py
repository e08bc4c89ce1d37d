"""Sudoku Poker, as the rest of the app sees it. Pages and commands load only where they are used."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from pokergrid.scoring.grid import LINES
from pokergrid.scoring.sudoku import MAX_PLAYERS, Method, Options, Stealing, check_totals
from pokergrid.webapp.core.game import GameType, Json
from pokergrid.webapp.core.wording import chart_rows
from pokergrid.webapp.games.sudoku import options
from pokergrid.webapp.games.sudoku.edits import changes
from pokergrid.webapp.games.sudoku.files import sheet
from pokergrid.webapp.games.sudoku.game import SquaresGame, SudokuGame

if TYPE_CHECKING:
    from click import Command
    from flask import Blueprint


def _blueprints() -> "list[Blueprint]":
    from pokergrid.webapp.games.sudoku.views import api, entry, grids, hints, lessons, review, start

    return [area.blueprint for area in (api, entry, grids, hints, lessons, review, start)]


def _commands() -> "list[Command]":
    from pokergrid.webapp.games.sudoku import command

    return [command.score, command.review, command.hint]


def _upgrade(state: Json, version: int, reading_of: Callable[[str], Json]) -> Json:
    from pokergrid.webapp.games.sudoku.upgrade import upgrade

    return upgrade(state, version, reading_of)


SUDOKU = GameType(
    kind=SudokuGame.kind,
    title=options.TITLE,
    player_counts=range(1, MAX_PLAYERS + 1),
    options=Options,
    variations=options.VARIATIONS,
    describe=options.describe,
    scoring_options=lambda chosen: replace(chosen, stealing=Stealing.OFF),
    check_totals=check_totals,
    hands_break_ties=lambda chosen: chosen.method is Method.HEAD_TO_HEAD,
    pencil_lines=lambda chosen: [line.name for line in LINES if chosen.counts(line)],
    new_game=changes.new_game,
    set_up=changes.set_up,
    from_json=SudokuGame.from_json,
    upgrade=_upgrade,
    sheet=sheet.game_sheet,
    blank_sheet=sheet.blank_sheet,
    chart=lambda chosen: chart_rows(options.hand_points(chosen)),
    blueprints=_blueprints,
    commands=_commands,
)

SQUARES = replace(
    SUDOKU,
    kind=SquaresGame.kind,
    title=SquaresGame.title,
    player_counts=range(1, 2),
    variations=options.SQUARES_VARIATIONS,
    in_league=False,
    new_game=changes.new_squares_game,
    from_json=SquaresGame.from_json,
    blank_sheet=None,
    blueprints=tuple,
    commands=tuple,
)
