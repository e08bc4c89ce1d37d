"""Poker Parry, as the rest of the app sees it."""

from pokergrid.scoring.parry import PLAYER_COUNTS, ParryOptions
from pokergrid.webapp.deferred import deferred
from pokergrid.webapp.game import GameType
from pokergrid.webapp.games.parry import changes, options, sheet
from pokergrid.webapp.games.parry.game import ParryGame
from pokergrid.webapp.wording import chart_rows

PARRY = GameType(
    kind=ParryGame.kind,
    title=options.TITLE,
    player_counts=PLAYER_COUNTS,
    options=ParryOptions,
    variations=options.VARIATIONS,
    describe=options.describe,
    new_game=changes.new_game,
    set_up=changes.set_up,
    from_json=ParryGame.from_json,
    sheet=sheet.game_sheet,
    blank_sheet=sheet.blank_sheet,
    chart=lambda chosen: chart_rows(options.hand_points(chosen), kickers=False),
    blueprints=deferred("games.parry.views:blueprints"),
    commands=deferred("games.parry.command:commands"),
)
