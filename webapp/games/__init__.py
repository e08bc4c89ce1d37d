"""What is kept of a game: what people gave and what the reader saw, never a score. Each change makes a new value."""

from collections.abc import Callable
from typing import Any

from pokergrid.webapp.games.parry import ParryGame
from pokergrid.webapp.games.shots import Shot
from pokergrid.webapp.games.sudoku import SudokuGame

__all__ = ["Game", "ParryGame", "SudokuGame", "game_from_json"]

Game = SudokuGame | ParryGame


def game_from_json(kind: str, stored: dict[str, Any], shot: Callable[[str], Shot]) -> Game:
    if kind == SudokuGame.kind:
        return SudokuGame.from_json(stored, shot)
    if kind == ParryGame.kind:
        return ParryGame.from_json(stored)
    raise ValueError(f"unknown kind of game: {kind}")
