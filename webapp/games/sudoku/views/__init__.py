"""Sudoku Poker's pages and its public route."""

from pokergrid.webapp.games.sudoku.views import (
    api,
    entry,
    first_game,
    follow,
    grids,
    lessons,
    photos,
    review,
    start,
    turns,
)

BLUEPRINTS = [each.blueprint for each in (api, entry, first_game, follow, grids, lessons, photos, review, start, turns)]
