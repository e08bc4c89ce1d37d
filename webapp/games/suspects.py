"""Which card of a photographed game is most likely to have been misread, and what it might be instead."""

from pokergrid.scoring.cards import Cell
from pokergrid.vision.naming import CELLS, beliefs
from pokergrid.webapp.games.sudoku import SudokuGame
from pokergrid.webapp.games.sudoku_changes import Spot, cell_at, sure_spots

MOST_ALTERNATIVES = 3
FEW_MISSING = 6


def _beliefs(game: SudokuGame, spot: Spot) -> dict[Cell, float]:
    seat = game.seats[spot[0]]
    if not seat.shot or spot[1] not in seat.window:
        return {}
    return dict(zip(CELLS, beliefs(seat.shot.reading.evidence[[seat.window[spot[1]]]])[0].tolist(), strict=True))


def suspects(game: SudokuGame) -> list[Spot]:
    """If the middle cards are not the expected ones, one of those lies in a grid: where, the likeliest first."""
    middle = game.report.middle_cards
    spots = [(seat, place) for seat, found in enumerate(game.settled) for place in found.verdicts]
    odds = {spot: _beliefs(game, spot) for spot in spots}
    return sorted(spots, key=lambda spot: -sum(odds[spot].get(card, 0) for card in middle))


def alternatives(game: SudokuGame, spot: Spot) -> list[Cell]:
    """By looks, favouring cards that lie nowhere else. For a gap, the cards still missing, if they are few."""
    taken, current, odds = sure_spots(game), cell_at(game, spot), _beliefs(game, spot)
    if not odds:
        free: list[Cell] = [cell for cell in CELLS[:52] if cell not in taken and cell != current]
        return free if len(free) <= FEW_MISSING else []
    ranked = sorted(odds, key=lambda cell: -odds[cell] * (0.2 if cell in taken else 1))
    others: list[Cell] = [cell for cell in ranked if cell and cell != current]
    return others[:MOST_ALTERNATIVES]
