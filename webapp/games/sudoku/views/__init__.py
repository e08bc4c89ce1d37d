"""Sudoku Poker's pages and its public route."""

from pokergrid.webapp.games.sudoku.views import api, entry, grids, hints, lessons, photos, review, start

BLUEPRINTS = [area.blueprint for area in (api, entry, grids, hints, lessons, photos, review, start)]
