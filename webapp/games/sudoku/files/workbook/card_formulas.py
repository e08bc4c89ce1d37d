"""A row of working for each place in the grids: from what was typed to a rank and a suit.

A card is numbered 1 to 52 in the order of `DECK`; 53 is a joker, 0 no card and -1 something that is not understood.
"""

from pokergrid.scoring.card_text import SPELLINGS
from pokergrid.scoring.cards import DECK, MAX_JOKERS, Card, Cell, Suit, label_of
from pokergrid.scoring.grid import PLACES, Place, place_name
from pokergrid.webapp.exports.xlsx_cells import reference
from pokergrid.webapp.games.sudoku.files.workbook import layout
from pokergrid.webapp.games.sudoku.files.workbook.formula import SEATS, Contents, Formula

HEADINGS = ("Place", "Text", "Card", "Rank", "Suit", "Wrong", "Changed")
JOKER_NUMBER = len(DECK) + 1
# Spaces and emoji selectors go. So do the three signs that a lookup would take for wildcards.
_TIDYING = {" ": "", "\xa0": "", "\ufe0f": "", "\ufe0e": "", "?": "-", "*": "#", "~": "#"}


def card_cell(heading: str, seat: int, place: Place) -> str:
    row = 1 + seat * len(PLACES) + PLACES.index(place)
    return reference(layout.CARD_WORK, (row, HEADINGS.index(heading)))


def card_column(heading: str) -> str:
    column = HEADINGS.index(heading)
    return reference(layout.CARD_WORK, (1, column), (len(SEATS) * len(PLACES), column))


def rank_number(cell: Cell) -> int:
    return int(cell.rank) if isinstance(cell, Card) else 0


def suit_number(cell: Cell) -> int:
    return list(Suit).index(cell.suit) + 1 if isinstance(cell, Card) else 0


def _card_number(cell: Cell) -> int:
    return DECK.index(cell) + 1 if isinstance(cell, Card) else JOKER_NUMBER if cell else 0


def _tidied(text: str) -> str:
    """Returns the text as the formulas look it up. The underscore keeps an empty cell from being empty."""
    return "_" + text.upper().translate(str.maketrans(_TIDYING))


def spelling_numbers() -> dict[str, int]:
    return {_tidied(text): _card_number(cell) for text, cell in SPELLINGS.items()}


def card_formulas(contents: Contents, seat: int, place: Place) -> list[Formula]:
    player = contents.players[seat]
    cell = player.grid[place]
    # By position in the grid, since a plain reference would follow a card that is cut and pasted.
    text = f'UPPER(INDEX({layout.name_of("Grid", seat)},{place[0] + 1},{place[1] + 1})&"")'
    for old, new in _TIDYING.items():
        text = f'SUBSTITUTE({text},"{old}","{new}")'
    is_card = f"AND({{Card}}>0,{{Card}}<{JOKER_NUMBER})"
    copies = f"COUNTIF({card_column('Card')},{{Card}})"
    allowed = f"IF({{Card}}={JOKER_NUMBER},{MAX_JOKERS}*Jokers_on,1)"
    return [
        Formula("Place", None, f"Grid {seat + 1}, {place_name(place)}"),
        Formula("Text", None if player.picks else f'"_"&{text}', _tidied(label_of(cell) if cell else "")),
        Formula("Card", "IFERROR(INDEX(Spelling_card,MATCH({Text},Spelling,0)),-1)", _card_number(cell)),
        Formula("Rank", f"IF({is_card},MOD({{Card}}+11,13)+2,0)", rank_number(cell)),
        Formula("Suit", f"IF({is_card},INT(({{Card}}+12)/13),0)", suit_number(cell)),
        Formula("Wrong", f"IF(OR({{Card}}<0,AND({{Card}}>0,{copies}>{allowed})),1,0)", 0),
        Formula("Changed", f"IF({{Card}}={_card_number(cell)},0,1)", 0),
    ]
