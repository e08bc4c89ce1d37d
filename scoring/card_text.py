"""Reads cards as people type them."""

import re
import unicodedata
from functools import lru_cache

from pokergrid.scoring.cards import DECK, JOKER, Card, Cell, Rank, Suit
from pokergrid.scoring.errors import CardTextError
from pokergrid.scoring.text import quoted

_RANKS = {spelling.lower(): rank for rank in Rank for spelling in (rank.code, rank.label, rank.name)}
_SUIT_WORDS = {
    spelling.lower(): suit
    for suit, outline in zip(Suit, "♤♡♢♧", strict=True)
    for spelling in (suit.name, suit.name[:-1], suit.symbol, outline)
} | {"❤": Suit.HEARTS}
_SUITS = _SUIT_WORDS | {suit.lower(): suit for suit in Suit}
SPELLINGS: dict[str, Cell] = {
    **dict.fromkeys(["", "?", "??", "-", "--", "–", "—", "🂠"]),
    **dict.fromkeys(["jk", "joker", "🃏", "🂿", "🃟"], JOKER),
    # Unicode's playing cards: sixteen to a suit, with a knight before the queen.
    **{chr(0x1F0A1 + 16 * (at // 13) + at % 13 + (at % 13 > 10)): card for at, card in enumerate(DECK)},
    **{
        spelling: card
        for card in DECK
        for rank in _RANKS
        for suit in _SUITS
        if card == Card(_RANKS[rank], _SUITS[suit])
        for spelling in (rank + suit, suit + rank, f"{rank} {suit}", f"{suit} {rank}", f"{rank} of {suit}")
    },
}
# Emoji selectors, zero-width marks, DOS's end of file, quotes and brackets.
_NOISE = re.compile("[\ufe0e\ufe0f\ufeff\xad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\x1a\"'`‘’“”„\\[\\]]")
_CARD = "(?:10|[2-9TJQKA])[SHDC♠♥♦♣]"
_NEAR_MISS = re.compile(rf"(?:10|[2-9])\D|[TJQKA][^\daeioulnty]|\d+[SHDC♠♥♦♣]|(?:{_CARD}\W?){{2,}}", re.IGNORECASE)
_RUN = re.compile(f"(?:{_CARD}){{2,}}", re.IGNORECASE)
_DELIMITERS = re.compile("[,;|\t]")
_RANK = "|".join(sorted(_RANKS, key=len, reverse=True))
_WORD = re.compile(rf"(?:{_RANK}) (?:of \S+|(?:{'|'.join(_SUIT_WORDS)})(?!\S))|[🂠-🃟]|[^\s🂠-🃟]+", re.IGNORECASE)


@lru_cache(maxsize=1024)
def _tidy(text: str) -> str:
    return " ".join(_NOISE.sub("", unicodedata.normalize("NFKC", text)).split())


def is_cell(word: str) -> bool:
    return _tidy(word).lower() in SPELLINGS


def is_card(word: str) -> bool:
    """Whether a word is a card or a joker, and not a mark for an empty place."""
    return SPELLINGS.get(_tidy(word).lower()) is not None


def parse_cell(text: str) -> Cell:
    """Returns the card, joker or `None` that a word stands for. Raises `InputError` for any other word.

    >>> parse_cell("ten of hearts"), parse_cell("??")
    (TH, None)
    """
    try:
        return SPELLINGS[_tidy(text).lower()]
    except KeyError:
        foreign = [unicodedata.name(each, "").lower() for each in _tidy(text) if each.isalpha() and not each.isascii()]
        cause = f": it has the {foreign[0]}" if foreign and len(text) <= 3 else ""
        raise CardTextError(f"{quoted(text)} is not a card{cause}. Write cards like 10H, QS or 7♦.") from None


def split_words(line: str) -> list[str]:
    """Returns a word for each card; `ten of hearts` is one. An empty cell between delimiters is an empty word."""
    cells = _DELIMITERS.split(unicodedata.normalize("NFKC", line))
    words = (word for cell in cells for word in (cell and _WORD.findall(_tidy(cell))) or [""])
    return [card for word in words for card in _separated(word)]


def _separated(word: str) -> list[str]:
    """Returns the cards of a word that is several run together, or else just the word. "Asks" is a word."""
    is_run = len(word) > 3 and _RUN.fullmatch(word) and (len(word) > 4 or word.isupper() or not word.isalpha())
    return re.findall(_CARD, word, re.IGNORECASE) if is_run else [word]


def parse_cells(text: str) -> list[Cell]:
    return [parse_cell(word) for word in split_words(text) if word]


def resembles_cards(word: str) -> bool:
    """Whether a word is a mistyped card, or several cards joined by signs."""
    return bool(_NEAR_MISS.fullmatch(word))
