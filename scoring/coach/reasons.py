"""Why a move is good, in words that a child can check against the table."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from pokergrid.scoring.cards import JOKER, Card, Cell, Rank, Suit
from pokergrid.scoring.coach.judge import Judge
from pokergrid.scoring.coach.position import GRID, KEEP, Move, Position
from pokergrid.scoring.coach.values import straight_draw
from pokergrid.scoring.grid import LINES, Line, Place
from pokergrid.scoring.hands import HAND_SIZE, Hand, Kind, possible_hands

NUMBERS = ("no", "one", "two", "three", "four", "five")
_WITHOUT_ARTICLE = (Kind.ONE_PAIR, Kind.TWO_PAIR, Kind.THREE_OF_A_KIND, Kind.FOUR_OF_A_KIND)


def kind_in_words(kind: Kind) -> str:
    return kind.label.lower() if kind in (*_WITHOUT_ARTICLE, Kind.NOTHING) else f"a {kind.label.lower()}"


def reason_for(position: Position, flipped: Place, move: Move, judge: Judge) -> str:
    """Returns one fact about the line that gains most, or for a card that is kept, about its best line."""
    after = position.after(flipped, move)
    if after.grid.is_complete:
        total = judge.total(after)
        return f"That makes {total} point{'' if total == 1 else 's'} in all, and no swap makes more."
    was, now = (
        ([0] * len(LINES) if move.kind == KEEP else judge.line_values(position.grid)),
        judge.line_values(after.grid),
    )
    moved = [place for place in (flipped, move.place if move.kind == GRID else None) if place and after.grid[place]]
    lines = sorted(
        (at for at in range(len(now)) if set(moved) & set(LINES[at].places)), key=lambda at: was[at] - now[at]
    )
    for line in (LINES[at] for at in lines):
        known = set() if move.kind == KEEP else set(_facts(position, line))
        if fact := next((fact for fact in _facts(after, line) if fact not in known), None):
            return f"{line.name} {'has' if move.kind == KEEP else 'then has'} {fact}."
    if move.kind == KEEP:
        return "No swap would help yet, so leave the card where it is."
    for line in LINES[: len(now)]:
        if (room := _face_down(after, line)) > _face_down(position, line):
            return f"{line.name} then has room for {NUMBERS[room]} more card{'' if room == 1 else 's'}."
    return _loss_by_steal(position, after, judge) or _chances(after, after.grid[flipped] or position.grid[flipped])


def _loss_by_steal(before: Position, after: Position, judge: Judge) -> str:
    was, now = (judge.total(replace(each, grid=each.grids[-1], opponent=each.grid)) for each in (before, after))
    return (
        f"The other grid's points then fall from {was} to {now}."
        if before.opponent != after.opponent and now < was
        else ""
    )


def _chances(position: Position, card: Cell) -> str:
    """Returns what may yet come to match a card."""
    if not isinstance(card, Card):
        return "A joker can join any hand, and it has the best chances there."
    of_rank = sum(each.rank is card.rank for each in position.unseen)
    of_suit = sum(each.suit is card.suit for each in position.unseen)
    matches = f"{of_rank} can match its number and {of_suit} its suit"
    return f"No new hand yet, but {card.label} has chances: of the unseen cards, {matches}."


def _face_down(position: Position, line: Line) -> int:
    return sum(position.grid[place] is None for place in line.places)


def _facts(position: Position, line: Line) -> Iterator[str]:
    """Yields what a line has, the most telling first."""
    cells, options = [position.grid[place] for place in line.places], position.options
    cards = [cell for cell in cells if isinstance(cell, Card)]
    hand = max(possible_hands(cells, options.straight_high), key=lambda hand: options.table[hand.kind])
    and_jokers = ("", " and a joker", " and two jokers")[jokers := cells.count(JOKER)]
    suit = max(Suit, key=[card.suit for card in cards].count)
    in_suit = sum(card.suit is suit for card in cards)
    in_straight, gaps = straight_draw(tuple(sum(card.rank is rank for card in cards) for rank in Rank))
    flush = f"{NUMBERS[in_suit]} {suit.name.lower()}{and_jokers}"
    flush += _unseen(position, lambda card: card.suit is suit, suit.name.lower()[:-1], suit.name.lower())
    straight = f"{NUMBERS[in_straight]} cards{and_jokers} towards a straight"
    straight += _unseen(position, lambda card: card.rank - Rank.TWO in gaps, "card that fits", "cards that fit")
    draws = [(in_suit, flush), (in_straight, straight)]
    is_strong = hand.kind not in (Kind.NOTHING, Kind.ONE_PAIR)
    if is_strong:
        yield _made(position, hand)
    yield from (words for count, words in draws if count > 1 and count + jokers == HAND_SIZE - 1)
    if hand.kind is Kind.ONE_PAIR:
        yield _made(position, hand)
    if not is_strong:
        yield from (
            words for count, words in draws if 1 < count < HAND_SIZE - 1 - jokers and count >= min(3, len(cards))
        )


def _made(position: Position, hand: Hand) -> str:
    if hand.kind not in (Kind.ONE_PAIR, Kind.THREE_OF_A_KIND):
        return kind_in_words(hand.kind)
    rank, name = hand.ranks[0], hand.ranks[0].name.lower()
    plural = "sixes" if rank is Rank.SIX else f"{name}s"
    return kind_in_words(hand.kind) + _unseen(position, lambda card: card.rank is rank, name, plural)


def _unseen(position: Position, helps: Callable[[Card], bool], one: str, many: str) -> str:
    count = sum(map(helps, position.unseen))
    return (
        ""
        if not count
        else f", and 1 {one} is still unseen"
        if count == 1
        else f", and {count} {many} are still unseen"
    )
