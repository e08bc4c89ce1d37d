"""Why a move is good: the line that it is for, the hand that this is going for, and words that a child can check."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from pokergrid.scoring.cards import JOKER, Card, Rank, Suit, label_of
from pokergrid.scoring.coach.judge import Judge
from pokergrid.scoring.coach.values import straight_draw
from pokergrid.scoring.grid import LINES, Line, Place
from pokergrid.scoring.hands import HAND_SIZE, Hand, Kind, possible_hands
from pokergrid.scoring.table import GRID, KEEP, STEAL, Move, Table

NUMBERS = ("no", "one", "two", "three", "four", "five")
_WITHOUT_ARTICLE = (Kind.ONE_PAIR, Kind.TWO_PAIR, Kind.THREE_OF_A_KIND, Kind.FOUR_OF_A_KIND)


class Reason(NamedTuple):
    words: str
    line: Line | None = None
    aim: Kind | None = None
    """The hand that the line has, or is going for."""


def kind_in_words(kind: Kind) -> str:
    return kind.label.lower() if kind in (*_WITHOUT_ARTICLE, Kind.NOTHING) else f"a {kind.label.lower()}"


def reason_for(table: Table, at: Place, move: Move, judge: Judge, after: Table) -> Reason:
    """Returns one fact about the line that gains most, or for a card that is kept, about its best line."""
    now = judge.line_values(after.grids[0])
    was = [0] * len(now) if move.kind == KEEP else judge.line_values(table.grids[0])
    changed = {at, move.place if move.kind == GRID else at}
    gains = {line: now[number] - was[number] for number, line in enumerate(LINES[: len(now)])}
    lines = sorted((line for line in gains if changed & set(line.places)), key=gains.__getitem__, reverse=True)
    known = {line: set() if move.kind == KEEP else set(_facts(table, line)) for line in lines}
    new = next(
        (
            Reason(fact, line, aim)
            for line in lines
            for fact, aim in _facts(after, line)
            if (fact, aim) not in known[line]
        ),
        None,
    )
    if after.grids[0].is_complete:
        return (new or Reason(""))._replace(words=_last_card(table.moved(0, at, move), judge, after))
    if new and new.line:
        return new._replace(words=f"{new.line.name} {'has' if move.kind == KEEP else 'then has'} {new.words}.")
    if move.kind == STEAL and (points := [judge.total(each.seen_by(1)) for each in (table, after)])[1] < points[0]:
        return Reason(f"The other grid's points then fall from {points[0]} to {points[1]}.")
    for line in (line for line in lines if gains[line] > 0):
        for fact, aim in _facts(after, line):
            out = next(table.grids[0][place] for place in line.places if place in changed)
            if out and out not in (after.grids[0][place] for place in line.places):
                return Reason(f"{line.name} has {fact}. {label_of(out)} is in the way there.", line, aim)
    return Reason("No line is near a hand with this card yet, so little depends on this move.")


def _last_card(table: Table, judge: Judge, replied: Table) -> str:
    """Returns the result in words, given the table after the move, and after the best reply to it."""
    total = judge.total(table)
    makes = f"That makes {total} point{'' if total == 1 else 's'}"
    if not table.is_contested:
        return f"{makes} in all, and no swap makes more."
    against = f"{makes} against {judge.total(table.seen_by(1))}"
    if judge.result(replied) != judge.result(table):
        against += f", or {judge.total(replied)} against {judge.total(replied.seen_by(1))} after the best reply"
    return f"{against} so far." if any(table.face_down) else f"{against}, and no move ends better."


def _facts(table: Table, line: Line) -> Iterator[tuple[str, Kind]]:
    """Yields what a line has, the most telling first, each with the hand that this leads to."""
    cells, options = [table.grids[0][place] for place in line.places], table.options
    cards = [cell for cell in cells if isinstance(cell, Card)]
    hand = max(possible_hands(cells, options.straight_high), key=lambda hand: options.table[hand.kind])
    and_jokers = ("", " and a joker", " and two jokers")[jokers := cells.count(JOKER)]
    suit = max(Suit, key=[card.suit for card in cards].count)
    in_suit = sum(card.suit is suit for card in cards)
    in_straight, gaps = straight_draw(tuple(sum(card.rank is rank for card in cards) for rank in Rank))
    flush = f"{NUMBERS[in_suit]} {suit.name.lower()}{and_jokers}"
    flush += _unseen(table, lambda card: card.suit is suit, suit.name.lower()[:-1], suit.name.lower())
    straight = f"{NUMBERS[in_straight]} cards{and_jokers} towards a straight"
    straight += _unseen(table, lambda card: card.rank - Rank.TWO in gaps, "card that fits", "cards that fit")
    draws = [(in_suit, flush, Kind.FLUSH), (in_straight, straight, Kind.STRAIGHT)]
    is_strong = hand.kind not in (Kind.NOTHING, Kind.ONE_PAIR)
    if is_strong:
        yield _made(table, hand)
    yield from ((words, aim) for count, words, aim in draws if count > 1 and count + jokers == HAND_SIZE - 1)
    if hand.kind is Kind.ONE_PAIR:
        yield _made(table, hand)
    for count, words, aim in () if is_strong else draws:
        if 1 < count < HAND_SIZE - 1 - jokers and count >= min(3, len(cards)):
            yield words, aim


def _made(table: Table, hand: Hand) -> tuple[str, Kind]:
    words = kind_in_words(hand.kind)
    can_grow = not table.grids[0].is_complete and any(card.rank in hand.ranks[:1] for card in table.unseen)
    if hand.kind is Kind.TWO_PAIR and can_grow:
        return words, Kind.FULL_HOUSE
    if hand.kind not in (Kind.ONE_PAIR, Kind.THREE_OF_A_KIND) or not can_grow:
        return words, hand.kind
    rank, name = hand.ranks[0], hand.ranks[0].name.lower()
    words += _unseen(table, lambda card: card.rank is rank, name, "sixes" if rank is Rank.SIX else f"{name}s")
    return words, Kind.THREE_OF_A_KIND if hand.kind is Kind.ONE_PAIR else Kind.FOUR_OF_A_KIND


def _unseen(table: Table, helps: Callable[[Card], bool], one: str, many: str) -> str:
    if not (count := sum(map(helps, table.unseen))):
        return ""
    return f", and 1 {one} is still unseen" if count == 1 else f", and {count} {many} are still unseen"
