"""Reads a Poker Parry game from a text with one hand a line."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from pokergrid.scoring.card_text import is_cell, parse_cells, split_words
from pokergrid.scoring.errors import CardTextError, IllegalMoveError, InputError
from pokergrid.scoring.names import clean_name, name_key
from pokergrid.scoring.parry import PLAYER_COUNTS, Move, ParryOptions, Table
from pokergrid.scoring.text import decode, quoted

_EDGES = ' \t,;"'
_LIST_MARK = re.compile(r"^\s*(?:\d+[.)]\s*|[-*•]\s+)")
_BEATS = re.compile(r"\(?\bbeats?\b\s*:?", re.IGNORECASE)
_OWNER = re.compile(r"^[^'’]{0,40}(?:['’][^\s'’]+)?['’]s\s")


def parse_game(data: bytes, options: ParryOptions) -> Table:
    """Returns the table after every move. Raises `InputError`, naming the line."""
    numbered = enumerate(re.split(r"\r\n|\r|\n", decode(data).replace("：", ":")), 1)
    lines = [(number, line) for number, line in numbered if line.strip(_EDGES + "\x1a")]
    while lines and ":" not in lines[0][1] and _count_cards(lines[0][1]) < 2:
        del lines[0]
    names: list[str] = []
    is_listed = bool(lines) and name_key(lines[0][1].partition(":")[0].strip(_EDGES)) == "players"
    if is_listed:
        number, line = lines.pop(0)
        with _at_line(number):
            names = _listed_names(line.partition(":")[2])
            Table.after(names, options)
    moves = []
    for number, line in lines:
        with _at_line(number):
            moves.append((number, _parse_move(line, names, is_listed)))
    # The moves are played first, since an illegal one is a likelier mistake than too few players.
    table = Table(tuple(names), options, ((),) * len(names))
    for number, move in moves:
        with _at_line(number):
            table = table.play(move)
    if len(names) < min(PLAYER_COUNTS):
        raise InputError('Poker Parry takes two to four players. List them on a first line like "Players: Ann, Ben".')
    return table


@contextmanager
def _at_line(number: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise type(error)(f"line {number}: {error}") from None


def _count_cards(text: str) -> int:
    return sum(len(word) > 1 and is_cell(word) for word in split_words(text))


def _name(text: str) -> str:
    return clean_name(text.strip(_EDGES))


def _listed_names(text: str) -> list[str]:
    *first, last = re.split("[,;\t]", text.strip(_EDGES))
    return [name for part in (*first, *re.split(r"\s(?:and|&)\s", last)) if (name := _name(part))]


def _parse_move(line: str, names: list[str], is_listed: bool) -> Move:
    """Returns the move on a line. A new player is added to `names`, unless the players were listed."""
    before, colon, after = _LIST_MARK.sub("", line).partition(":")
    if not colon or not (name := _name(before)):
        raise CardTextError(f'{quoted(line.strip())} has no player. Write a move like "Ann: 9H 9S".')
    keys = [name_key(known) for known in names]
    if name_key(name) not in keys:
        if is_listed:
            raise IllegalMoveError(f"{quoted(name)} is not on the Players line.")
        if len(names) == max(PLAYER_COUNTS):
            raise IllegalMoveError(f"{quoted(name)} would be a fifth player, but a game has two to four.")
        names.append(name)
        keys.append(name_key(name))
    played, *beaten = _BEATS.split(after.rstrip(_EDGES + ".!)"))
    if len(beaten) > 1:
        raise IllegalMoveError("A hand may beat only one other.")
    if ":" in played + "".join(beaten):
        raise CardTextError("There is a second colon. Write one move a line.")
    cards, beats = parse_cells(played), parse_cells(_OWNER.sub("", beaten[0])) if beaten else []
    if not cards:
        raise CardTextError(f"No cards follow {quoted(name)}.")
    if beaten and not beats:
        raise CardTextError('"beats" must be followed by the beaten hand, or one card of it.')
    return Move(keys.index(name_key(name)), tuple(cards), tuple(beats))
