"""Lays out the family's photo with the hands and points on it. The browser paints the result."""

from collections.abc import Callable
from math import dist
from typing import Any

from pokergrid.scoring.sudoku import LineScore
from pokergrid.webapp.core.photos import GamePhoto, GridPhoto
from pokergrid.webapp.games.sudoku.game import SudokuGame
from pokergrid.webapp.games.sudoku.report import PlayerReport


def picture_of(game: SudokuGame, url_of: Callable[[GamePhoto], str]) -> dict[str, Any]:
    """Returns the headline and a panel for each photographed grid, in pixels of its photo."""
    panels = []
    for seat, player, total in zip(game.seats, game.report.players, game.report.shown_totals, strict=True):
        if seat.photos and not seat.picks:
            part = max(reversed(seat.photos), key=lambda part: len(part.window))
            panels.append({"title": f"{player.name}: {total}", "url": url_of(part.photo), **_panel(part, player)})
    return {"headline": game.report.headline, "notes": game.report.notes, "panels": panels}


def _panel(part: GridPhoto, player: PlayerReport) -> dict[str, Any]:
    outlines = {place: part.photo.reading["corners"][card] for place, card in part.window.items()}
    middles = {
        place: complex(*(sum(axis) / 4 for axis in zip(*outline, strict=True))) for place, outline in outlines.items()
    }
    width = sorted(dist(*outline[:2]) for outline in outlines.values())[len(outlines) // 2]

    def end_of(line: LineScore) -> complex | None:
        """Returns where a sixth card of the line would lie."""
        known = [(step, middles[place]) for step, place in enumerate(line.line.places) if place in middles]
        if len(known) < 2:
            return None
        (before, start), (last, end) = known[-2:]
        return end + (end - start) / (last - before) * (len(line.line.places) - last - 0.05)

    ends = [(line, end) for line in player.score.lines if line.counted and (end := end_of(line)) is not None]
    points = [*middles.values(), *(end for _, end in ends)]
    left, right, top, bottom = (
        pick(getattr(point, axis) for point in points) for axis in ("real", "imag") for pick in (min, max)
    )
    return {
        "size": part.photo.reading["size"],
        "frame": [left - width, top - width, right - left + 2 * width, bottom - top + 2 * width],
        "cardWidth": width,
        "lit": [outlines[place] for place in player.scoring_places if place in outlines],
        "labels": [
            {"x": end.real, "y": end.imag, "points": line.points, "hand": line.hand.label} for line, end in ends
        ],
    }
