"""Reads cards and names as people type them."""

import codecs
import re
import unicodedata

from pokergrid.scoring.cards import DECK, JOKER, Card, Cell, Rank, Suit
from pokergrid.scoring.errors import CardTextError, InputError, TooLargeError

MAX_TEXT_BYTES = 1_000_000
MAX_NAME_LENGTH = 40

_RANKS = {spelling.lower(): rank for rank in Rank for spelling in (rank.code, rank.label, rank.name)}
_SUIT_WORDS = {
    spelling.lower(): suit
    for suit, outline in zip(Suit, "♤♡♢♧", strict=True)
    for spelling in (suit.name, suit.name[:-1], suit.symbol, outline)
} | {"❤": Suit.HEARTS}
_SUITS = _SUIT_WORDS | {suit.lower(): suit for suit in Suit}
SPELLINGS: dict[str, Cell] = {
    **dict.fromkeys(["", "?", "??", "-", "--", "–", "—"]),
    **dict.fromkeys(["jk", "joker", "🃏"], JOKER),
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
_NOISE = re.compile("[\ufe0e\ufe0f\ufeff\u200b-\u200f\x1a\"'`‘’“”„\\[\\]]")
_DELIMITERS = re.compile("[,;|\t]")
_RANK = "|".join(sorted(_RANKS, key=len, reverse=True))
_WORD = re.compile(rf"(?:{_RANK}) (?:of \S+|(?:{'|'.join(_SUIT_WORDS)})(?!\S))|\S+", re.IGNORECASE)


def decode(data: bytes) -> str:
    """The text of a UTF-8, UTF-16 or Windows-1252 file."""
    if len(data) > MAX_TEXT_BYTES:
        raise TooLargeError("This text is larger than the limit of 1 MB.")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif data.count(0) > len(data) / 8:
        encodings = ["utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if not re.search("[\x00-\x08\x0e-\x19]", text):
            return text
    raise CardTextError("This file is not text. Save it as plain text or CSV and try again.")


def _tidy(text: str) -> str:
    return " ".join(_NOISE.sub("", unicodedata.normalize("NFKC", text)).split())


def quoted(text: str) -> str:
    """Someone's text, made fit to stand in a one-line message."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:30])
    return f'"{shown}…"' if len(text) > 30 else f'"{shown}"'


def is_cell(word: str) -> bool:
    return _tidy(word).lower() in SPELLINGS


def parse_cell(text: str) -> Cell:
    try:
        return SPELLINGS[_tidy(text).lower()]
    except KeyError:
        raise CardTextError(f"{quoted(text)} is not a card. Write cards like 10H, QS or 7♦.") from None


def split_words(line: str) -> list[str]:
    """A word for each card; `ten of hearts` is one. An empty cell between two delimiters is an empty word."""
    cells = _DELIMITERS.split(unicodedata.normalize("NFKC", line))
    return [word for cell in cells for word in _WORD.findall(_tidy(cell)) or [""]]


def parse_cells(text: str) -> list[Cell]:
    return [parse_cell(word) for word in split_words(text) if word]


def clean_name(text: str) -> str:
    """A player's name without stray spaces or control characters."""
    spaced = "".join(" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in text)
    name = unicodedata.normalize("NFC", " ".join(re.sub("[\ufeff\ufffe\uffff\u202a-\u202e]", "", spaced).split()))
    if len(name) > MAX_NAME_LENGTH:
        raise InputError(f"The name {quoted(name)} is longer than {MAX_NAME_LENGTH} characters.")
    return name


def name_key(name: str) -> str:
    """Equal for two spellings that differ only in case and spacing."""
    return " ".join(name.casefold().split())
