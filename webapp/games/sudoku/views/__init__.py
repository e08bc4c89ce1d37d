"""Sudoku Poker's pages and its public route."""

from flask import Blueprint

from pokergrid.webapp.games.sudoku.views import api, coach, entry, grids, start


def blueprints() -> list[Blueprint]:
    return [area.blueprint for area in (api, coach, entry, grids, start)]
