"""Sudoku Poker, as the rest of the app sees it."""

from pokergrid.scoring.sudoku import MAX_PLAYERS, Options
from pokergrid.webapp.deferred import deferred
from pokergrid.webapp.game import GameType
from pokergrid.webapp.games.sudoku import changes, options, sheet
from pokergrid.webapp.games.sudoku.game import SudokuGame
from pokergrid.webapp.wording import chart_rows

SUDOKU = GameType(
    kind=SudokuGame.kind,
    title=options.TITLE,
    player_counts=range(1, MAX_PLAYERS + 1),
    options=Options,
    variations=options.VARIATIONS,
    describe=options.describe,
    new_game=changes.new_game,
    set_up=changes.set_up,
    from_json=SudokuGame.from_json,
    upgrade=deferred("games.sudoku.upgrade:upgrade"),
    sheet=sheet.game_sheet,
    blank_sheet=sheet.blank_sheet,
    chart=lambda chosen: chart_rows(options.hand_points(chosen)),
    blueprints=deferred("games.sudoku.views:blueprints"),
    commands=deferred("games.sudoku.command:commands"),
)
