"""Poker Parry, as the rest of the app sees it. Pages and commands load only where they are used."""

from typing import TYPE_CHECKING

from pokergrid.scoring.parry import PLAYER_COUNTS, ParryOptions, check_totals
from pokergrid.webapp.core.game import GameType
from pokergrid.webapp.core.wording import chart_rows
from pokergrid.webapp.games.parry import changes, options, sheet
from pokergrid.webapp.games.parry.game import ParryGame

if TYPE_CHECKING:
    from click import Command
    from flask import Blueprint


def _blueprints() -> "list[Blueprint]":
    from pokergrid.webapp.games.parry import views

    return [views.blueprint]


def _commands() -> "list[Command]":
    from pokergrid.webapp.games.parry import command

    return [command.parry]


PARRY = GameType(
    kind=ParryGame.kind,
    title=options.TITLE,
    player_counts=PLAYER_COUNTS,
    options=ParryOptions,
    variations=options.VARIATIONS,
    describe=options.describe,
    check_totals=check_totals,
    hands_break_ties=lambda chosen: True,
    pencil_lines=lambda chosen: [f"Hand {number + 1}" for number in range(sheet.BLANK_HANDS)],
    new_game=changes.new_game,
    set_up=changes.set_up,
    from_json=ParryGame.from_json,
    sheet=sheet.game_sheet,
    blank_sheet=sheet.blank_sheet,
    chart=lambda chosen: chart_rows(options.hand_points(chosen), kickers=False),
    blueprints=_blueprints,
    commands=_commands,
)
