"""Sudoku Poker's variations, as forms, flags and sheets name them."""

from pokergrid.scoring.hands import Kind, order
from pokergrid.scoring.sudoku import UNIQUE_POINTS, Method, Options, Stealing
from pokergrid.webapp.core.game import Variation

TITLE, SQUARES_TITLE = "Sudoku Poker", "Poker Squares"
SWITCHES = {
    "diagonals": ("Diagonals", "The two diagonals score too."),
    "straight_high": ("Straight high", "A straight scores more than a flush or a full house."),
    "jokers": ("Jokers", "Each grid gets a joker, which stands for any card."),
}
METHODS: dict[str, tuple[str, str]] = {
    Method.POINTS: ("Points", "Add up the points of every row and column."),
    Method.HEAD_TO_HEAD: ("Head to head", "Each line meets the other player's; the better hand takes a point."),
    Method.UNIQUE: ("Unique hands", "Each different kind of hand scores 2; repeats score nothing."),
}
STEALING: dict[str, tuple[str, str]] = {
    Stealing.OFF: ("No stealing", "Swap only within your grid or with the middle cards."),
    Stealing.FREE: ("Stealing", "You may swap the card you flipped with one in the other grid."),
    Stealing.PROTECTED: ("Protected hands", "You may steal, but not from a straight or better."),
}
TABLES = {
    "classic": ("Classic points", "From 1 for a pair to 9 for a royal flush."),
    "american": ("American points", "From 2 for a pair to 100 for a royal flush."),
    "english": ("English points", "From 1 for a pair to 30; a straight is worth more than a flush."),
}
OWN_TABLE = (
    "Own points",
    "Nine numbers: pair, two pair, three, straight, flush, full house, four, straight flush, royal.",
)
VARIATIONS = (
    *(Variation(name, *words) for name, words in SWITCHES.items()),
    Variation("method", "Scoring", choices=METHODS),
    Variation("stealing", "Stealing", choices=STEALING, changes_points=False),
    Variation(
        "points",
        "Points table",
        choices=TABLES,
        own=OWN_TABLE,
        excludes=dict.fromkeys(("american", "english", "own"), ("straight_high", "method")),
    ),
)
SQUARES_TARGETS = {"american": 200, "english": 70}
SQUARES_VARIATIONS = (Variation("points", "Points table", choices={name: TABLES[name] for name in SQUARES_TARGETS}),)


def describe(options: Options) -> str:
    """Returns the names of the chosen variations."""
    names = [] if options.method is Method.POINTS else [METHODS[options.method][0]]
    names += [name for switch, (name, _) in SWITCHES.items() if getattr(options, switch)]
    if options.stealing is not Stealing.OFF:
        names.append(STEALING[options.stealing][0])
    if options.points != "classic":
        names.append(TABLES[options.points][0] if options.points in TABLES else f"{OWN_TABLE[0]} {options.points}")
    return ", ".join(names) or "Classic"


def hand_points(options: Options) -> dict[Kind, int]:
    """Returns what each kind of hand is worth, weakest first; all the same where only their order counts."""
    kinds = order(options.straight_high)
    if options.method is Method.POINTS:
        return {kind: options.table[kind] for kind in kinds}
    return {kind: UNIQUE_POINTS * (kind is not kinds[0]) if options.method is Method.UNIQUE else 1 for kind in kinds}
