"""Sudoku Poker's pages and its public route."""

from flask import Blueprint

from pokergrid.webapp.games.sudoku.views import api, entry, grids


def blueprints() -> list[Blueprint]:
    return [api.blueprint, entry.blueprint, grids.blueprint]
