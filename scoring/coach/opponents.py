"""Players that the app can be, from a child's strength to the coach's. Each sees only the face-up cards."""

import random
from collections.abc import Callable
from dataclasses import replace

from pokergrid.scoring.cards import Card
from pokergrid.scoring.coach.hints import best_move, best_reply
from pokergrid.scoring.coach.judge import Judge
from pokergrid.scoring.deals import flip
from pokergrid.scoring.grid import LINES, PLACES, Place
from pokergrid.scoring.sudoku import Method
from pokergrid.scoring.table import GRID, Move, Table
from pokergrid.scoring.turn_record import TurnRecord

Chooser = Callable[[Table, Place], Move]
"""Returns the move for the card that a table's first player has flipped."""


def like_a_child(table: Table, at: Place) -> Move:
    """Returns the move to a free place in the row with most of the card's number. It sees no column, suit or middle."""
    grid, card = table.grids[0], table.grids[0][at]

    def matches(move: Move) -> int:
        row = (grid[place] for place in LINES[(move.place or at)[0]].places if place != at)
        return sum(isinstance(card, Card) and isinstance(each, Card) and each.rank is card.rank for each in row)

    return max((move for move in table.moves(0, at) if not move.card), key=matches)


def most_points_now(table: Table, at: Place) -> Move:
    """Returns the move with the highest total. Few duels are decided early, so ordinary points break their ties."""
    judges = [Judge(table)]
    if table.options.method is Method.HEAD_TO_HEAD:
        judges.append(Judge(replace(table, options=replace(table.options, method=Method.POINTS))))
    return max(table.moves(0, at), key=lambda move: [each.total(table.moved(0, at, move)) for each in judges])


def like_the_coach(table: Table, at: Place) -> Move:
    return best_move(table, at, Judge(table))


STRENGTHS: dict[str, Chooser] = {"easy": like_a_child, "medium": most_points_now, "hard": like_the_coach}


def with_turn_of(choose: Chooser, seat: int, dealt: Table, record: TurnRecord, rng: random.Random) -> TurnRecord:
    """Returns the record with one more turn. The card to flip is drawn by lot, as choosing it gains nothing."""
    face_down = [place for place, cell in record.table.grids[seat].items() if not cell]
    turn = flip(dealt, record, seat, rng.choice(face_down))
    return record.with_turn(turn._replace(move=choose(record.table.flipped(turn).seen_by(seat), turn.at)))


def reply_of(choose: Chooser, table: Table, at: Place) -> Place | None:
    """Returns where this player, the table's first, moves the card that a steal has left them."""
    if choose is like_the_coach:
        return best_reply(table, at, Judge(table))
    judge = Judge(table)
    best = max((at, *PLACES), key=lambda place: judge.total(table.moved(0, at, Move(GRID, place))))
    return None if best == at or choose is like_a_child else best
