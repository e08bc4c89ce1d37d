"""The names and one-line explanations of the variations, for pages, sheets and the terminal alike."""

from pokergrid.scoring.hands import Kind
from pokergrid.scoring.parry import ParryOptions, Variation
from pokergrid.scoring.sudoku import Method, Options, Stealing

GAME_TITLES = {"sudoku": "Sudoku Poker", "parry": "Poker Parry"}
SWITCHES = {
    "diagonals": ("Diagonals", "The two diagonals score too."),
    "straight_high": ("Straight high", "A straight scores more than a flush or a full house."),
    "jokers": ("Jokers", "Each grid gets a joker, which stands for any card."),
}
METHODS = {
    Method.POINTS: ("Points", "Add up the points of every row and column."),
    Method.HEAD_TO_HEAD: ("Head to head", "Each line meets the other player's; the better hand takes a point."),
    Method.UNIQUE: ("Unique hands", "Each different kind of hand scores 2; repeats score nothing."),
}
STEALING = {
    Stealing.OFF: ("No stealing", "Swap only within your grid or with the middle cards."),
    Stealing.FREE: ("Stealing", "You may swap the card you flipped with one in the other grid."),
    Stealing.PROTECTED: ("Protected hands", "You may steal, but not from a straight or better."),
}
PARRY_VARIATIONS = {
    None: ("Classic", "A beaten hand goes to the graveyard."),
    Variation.RECYCLE: ("Recycle", "A beaten hand goes back to the discard pile."),
    Variation.POINTS: ("Points", "Nothing is beaten; better hands score more."),
}
HAND_EXAMPLES = {
    Kind.NOTHING: ("2C 5D 9H JS KD", "No match at all."),
    Kind.ONE_PAIR: ("8H 8S 3D JC KH", "Two of the same number."),
    Kind.TWO_PAIR: ("4D 4C 9H 9S AC", "Two of one number and two of another."),
    Kind.THREE_OF_A_KIND: ("7H 7S 7D 2C QH", "Three of the same number."),
    Kind.STRAIGHT: ("3C 4H 5S 6D 7C", "Five numbers in a run. An ace may start it or end it."),
    Kind.FLUSH: ("2H 6H 9H JH KH", "Five of the same suit."),
    Kind.FULL_HOUSE: ("5S 5H 5C KD KC", "Three of one number and two of another."),
    Kind.FOUR_OF_A_KIND: ("6S 6H 6D 6C JD", "All four of a number."),
    Kind.STRAIGHT_FLUSH: ("4C 5C 6C 7C 8C", "A run of five in one suit."),
    Kind.ROYAL_FLUSH: ("TD JD QD KD AD", "Ten, jack, queen, king and ace in one suit."),
}


def variations(options: Options | ParryOptions, scoring_only: bool = False) -> str:
    """`scoring_only` leaves out what changes play but not points, so that like scores are compared with like."""
    if isinstance(options, ParryOptions):
        names = [PARRY_VARIATIONS[options.variation][0], *["Standard order"] * options.standard]
    else:
        names = [METHODS[options.method][0]] * (options.method is not Method.POINTS)
        names += [name for switch, (name, _) in SWITCHES.items() if getattr(options, switch)]
        if options.stealing is not Stealing.OFF and not scoring_only:
            names.append(STEALING[options.stealing][0])
    return ", ".join(names) or "Classic"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def listed(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
