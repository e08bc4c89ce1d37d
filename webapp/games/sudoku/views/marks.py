"""How the pages name and mark the cards of a table: `g` with a seat, row and column, or `m` with a number."""

from collections import defaultdict

from pokergrid.scoring.grid import PLACES, Line, Place
from pokergrid.scoring.table import MIDDLE, STEAL, Move, Table
from pokergrid.webapp.core.edits import NotPossibleError
from pokergrid.webapp.games.sudoku.seat import Position, position_key


def key_at(seat: int, place: Place) -> str:
    return f"g{position_key((seat, place))}"


def position_of(key: str) -> Position:
    found = {key_at(seat, place): (seat, place) for seat in (0, 1) for place in PLACES}
    if key not in found:
        raise NotPossibleError
    return found[key]


def key_of(table: Table, card: Position, move: Move) -> str:
    """Returns the key of the card to tap for a move of this card."""
    if move.kind == MIDDLE:
        return f"m{(*table.middle, move.card).index(move.card)}"
    return key_at(1 - card[0] if move.kind == STEAL else card[0], move.place or card[1])


def moves_by_key(table: Table, card: Position, is_reply: bool = False) -> dict[str, Move]:
    moves = (move for move in table.moves(*card) if not is_reply or move.kind not in (MIDDLE, STEAL))
    return {key_of(table, card, move): move for move in moves}


def marks_for(table: Table, card: Position, move: Move | None = None, line: Line | None = None) -> dict[str, str]:
    """Returns the classes that show a card, what it is or was swapped with, and the line that this is for."""
    marks = defaultdict[str, str](str)
    marks[key_at(*card)] += " flipped"
    if move and move != Move():
        marks[key_of(table, card, move)] += " target"
    for place in line.places if line else ():
        marks[key_at(card[0], place)] += " in-line"
    return marks
