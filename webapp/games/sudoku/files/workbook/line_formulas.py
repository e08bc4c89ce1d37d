"""A row of working for each line: from its ranks and suits to its hand and points.

`Kind` is a hand's place in the standard order, from 0, and `Order` its place in the order in use.
"""

from collections import Counter

from pokergrid.scoring.cards import JOKER, Rank
from pokergrid.scoring.grid import LINES, SIDE
from pokergrid.scoring.hands import Kind, order
from pokergrid.scoring.sudoku import UNIQUE_POINTS
from pokergrid.webapp.exports.xlsx_cells import reference
from pokergrid.webapp.games.sudoku.files.workbook import layout
from pokergrid.webapp.games.sudoku.files.workbook.card_formulas import JOKER_NUMBER, card_cell, rank_number, suit_number
from pokergrid.webapp.games.sudoku.files.workbook.formula import Contents, Formula

_RANKS, _SUITS = ([f"{what}_{step + 1}" for step in range(SIDE)] for what in ("Rank", "Suit"))
_COUNTS = [f"{rank.name.capitalize()}{'es' if rank is Rank.SIX else 's'}" for rank in Rank]
HEADINGS = (
    *("Line", *_RANKS, *_SUITS, *_COUNTS, "Jokers", "Cards", "Five", "Most", "Next_most", "Lowest", "Suited", "Run"),
    *("Counted", "Complete", "Kind", "Order", "Strength", "Points", "Edge"),
)
_BEST_KIND = (
    "IF({Run}+{Suited}=2,IF({Lowest}>=10,9,8),IF({Most}+{Jokers}>=4,7,IF({Most}+{Next_most}+{Jokers}=5,6,"
    "IF({Suited}=1,5,IF({Run}=1,4,IF({Most}+{Jokers}=3,3,IF({Next_most}=2,2,IF({Most}+{Jokers}=2,1,0))))))))"
)
# The kinds that a line with jokers can be read as. The one that the points table favours counts, and then the stronger.
_CAN_BE = {
    Kind.ONE_PAIR: "({Most}<3)*({Next_most}<2)*({Most}+{Jokers}>1)",
    Kind.TWO_PAIR: "({Most}<3)*({Most}+{Next_most}+{Jokers}>3)",
    Kind.THREE_OF_A_KIND: "({Most}<4)*({Next_most}<2)*({Most}+{Jokers}>2)",
    Kind.STRAIGHT: "{Run}",
    Kind.FLUSH: "{Suited}",
    Kind.FULL_HOUSE: "({Most}<4)*({Most}+{Next_most}+{Jokers}=5)",
    Kind.FOUR_OF_A_KIND: "({Most}+{Jokers}>3)",
    Kind.STRAIGHT_FLUSH: "{Run}*{Suited}*(1-({Lowest}>9)*{Aces})",
    Kind.ROYAL_FLUSH: "{Run}*{Suited}*({Lowest}>9)",
}
_JOKER_KIND = "MOD(MAX({}),10)".format(
    ",".join(
        f"{test}*(INT(N(INDEX(Points_table,{number + 1},1+Straight_high_on)))*10+{number})"
        for number, test in enumerate(_CAN_BE.values(), 1)
    )
)
# A hand's strength is one number: its order, then 13 bits each for the ranks held thrice or more, twice and once.
_RANK_BITS = "+".join(
    f"SUMPRODUCT(({{Twos}}:{{Aces}}{test})*Rank_bits)*2^{shift}" for test, shift in ((">2", 26), ("=2", 13), ("=1", 0))
)
_ORDER_SHIFT = 39


def line_cell(heading: str, seat: int, line: int) -> str:
    return reference(layout.LINE_WORK, (1 + seat * len(LINES) + line, HEADINGS.index(heading)))


def line_column(heading: str, seat: int, lines: int = len(LINES)) -> str:
    top, column = 1 + seat * len(LINES), HEADINGS.index(heading)
    return reference(layout.LINE_WORK, (top, column), (top + lines - 1, column))


def line_formulas(contents: Contents, seat: int, index: int) -> list[Formula]:
    name = Formula("Line", None, f"Grid {seat + 1}, {LINES[index].name.lower()}")
    return [name, *_counts(contents, seat, index), *_hand(contents, seat, index), *_points(contents, seat, index)]


def _counts(contents: Contents, seat: int, index: int) -> list[Formula]:
    places = LINES[index].places
    cells = [contents.players[seat].grid[place] for place in places]
    held, jokers = [rank for rank in map(rank_number, cells) if rank], cells.count(JOKER)
    most, next_most, *_ = *sorted(Counter(held).values(), reverse=True), 0, 0
    is_five = len(held) + jokers == SIDE
    is_suited = is_five and len(set(map(suit_number, cells)) - {0}) == 1
    is_run = is_five and most == 1 and (max(held) - min(held) <= 4 or not any(5 < rank < 14 for rank in held))
    ranks, suits, counts = "{Rank_1}:{Rank_5}", "{Suit_1}:{Suit_5}", "{Twos}:{Aces}"
    close_enough = f"OR(MAX({ranks})-{{Lowest}}<=4,SUM({{Sixes}}:{{Kings}})=0)"
    return [
        *(Formula(_RANKS[n], card_cell("Rank", seat, places[n]), rank_number(cells[n])) for n in range(SIDE)),
        *(Formula(_SUITS[n], card_cell("Suit", seat, places[n]), suit_number(cells[n])) for n in range(SIDE)),
        *(Formula(_COUNTS[n], f"COUNTIF({ranks},{rank.value})", held.count(rank)) for n, rank in enumerate(Rank)),
        Formula("Jokers", "+".join(f"IF({card_cell('Card', seat, at)}={JOKER_NUMBER},1,0)" for at in places), jokers),
        Formula("Cards", f"SUM({counts})", len(held)),
        Formula("Five", "IF({Cards}+{Jokers}=5,1,0)", int(is_five)),
        Formula("Most", f"MAX({counts})", most),
        Formula("Next_most", f"LARGE({counts},2)", next_most),
        Formula("Lowest", f"IF({{Cards}}=0,0,LARGE({ranks},{{Cards}}))", min(held, default=0)),
        Formula("Suited", f"IF(AND({{Five}}=1,COUNTIF({suits},MAX({suits}))={{Cards}}),1,0)", int(is_suited)),
        Formula("Run", f"IF(AND({{Five}}=1,{{Most}}=1,{close_enough}),1,0)", int(is_run)),
    ]


def _hand(contents: Contents, seat: int, index: int) -> list[Formula]:
    line = contents.players[seat].score.lines[index]
    number = list(Kind).index(line.hand)
    complete, kind = "{Five}", f"IF(From_app=1,{number},IF({{Jokers}}>0,{_JOKER_KIND},{_BEST_KIND}))"
    if contents.players[seat].picks:
        pick = f"MATCH({reference(layout.SCORE, layout.result_at(seat, index)[0])},Hand_names,0)"
        complete, kind = f"IF(ISNUMBER({pick}),1,0)", f"IFERROR({pick}-1,0)"
    reordered = "{Kind}+IF(Straight_high_on=1,IF({Kind}=4,2,IF(OR({Kind}=5,{Kind}=6),-1,0)),0)"
    # The five-high straight is the one hand whose ace is low.
    strength = f"{{Counted}}*({{Order}}*2^{_ORDER_SHIFT}+IF({{Run}}*{{Aces}}*{{Twos}}=1,0,{_RANK_BITS}))"
    return [
        Formula("Counted", "Diagonals_on" if line.line.is_diagonal else None, int(line.counted)),
        Formula("Complete", complete, int(line.complete)),
        Formula("Kind", kind, number),
        Formula("Order", reordered, _order(contents, line.hand)),
        Formula("Strength", strength, _strength(contents, seat, index)),
    ]


def _points(contents: Contents, seat: int, index: int) -> list[Formula]:
    points = contents.players[seat].score.lines[index].points
    rival_strength, rival_complete = (line_cell(heading, 1 - seat, index) for heading in ("Strength", "Complete"))
    by_table = "INDEX(Points_table,{Kind}+1,1+Straight_high_on)"
    by_duel = f"IF(AND({{Complete}}=1,{rival_complete}=1,{{Strength}}>{rival_strength}),1,0)"
    is_first = f"COUNTIF({line_column('Kind', seat, index + 1)},{{Kind}})=1"
    by_kinds = f"IF(AND({{Kind}}>0,{is_first}),{UNIQUE_POINTS}*{{Counted}},0)"
    ours, theirs = (f"LARGE({line_column('Strength', who)},{index + 1})" for who in (seat, 1 - seat))
    return [
        Formula("Points", f"IF(From_app=1,{points},CHOOSE(Method_number,{by_table},{by_duel},{by_kinds}))", points),
        Formula("Edge", f"SIGN({ours}-{theirs})*2^{len(LINES) - index}", _tie_break_weight(contents, seat, index)),
    ]


def _order(contents: Contents, kind: Kind) -> int:
    return order(contents.report.options.straight_high).index(kind)


def _strength(contents: Contents, seat: int, index: int) -> int:
    player = contents.players[seat]
    line = player.score.lines[index]
    counts = Counter(rank for place in line.line.places if (rank := rank_number(player.grid[place])))
    is_wheel = line.complete and set(counts.values()) == {1} and {2, 14} <= set(counts) <= {2, 3, 4, 5, 14}
    bits = sum(2 ** (rank - 2 + len(Rank) * (min(count, 3) - 1)) for rank, count in counts.items())
    return line.counted * (_order(contents, line.hand) * 2**_ORDER_SHIFT + (0 if is_wheel else bits))


def _tie_break_weight(contents: Contents, seat: int, index: int) -> int:
    """Returns the comparison of both players' nth best hands, weighted to outweigh all later ones."""
    ours, theirs = (
        sorted((_strength(contents, who, line) for line in range(len(LINES))), reverse=True)[index]
        for who in (seat, 1 - seat)
    )
    return ((ours > theirs) - (ours < theirs)) * 2 ** (len(LINES) - index)
