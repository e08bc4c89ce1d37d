"""Reads a Poker Parry game from a text with one hand a line."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from pokergrid.scoring.card_text import is_cell, parse_cells, resembles_cards, split_words
from pokergrid.scoring.errors import CardTextError, IllegalMoveError, InputError
from pokergrid.scoring.names import check_distinct, clean_name, name_key
from pokergrid.scoring.parry import PLAYER_COUNTS, Move, ParryOptions, Table
from pokergrid.scoring.text import quoted
from pokergrid.scoring.text_lines import numbered_lines

_EDGES = ' \t,;"'
_LIST_MARK = re.compile(r"^\s*(?:\d+[.)]\s*|[-*•]\s+)")
_BEATS = re.compile(r"\(?\bbeats?\b\s*:?", re.IGNORECASE)
_OWNER = re.compile(r"^[^'’]{0,40}(?:['’][^\s'’]+)?['’]s\s")


def parse_game(data: str | bytes, options: ParryOptions, warn: Callable[[str], object] = str) -> Table:
    """Returns the table after every move. Raises `InputError`, naming the line.

    Titles above the moves are skipped, and `warn` is told of any that might have been meant as a move.

    >>> parse_game("Friday\\nAnn: 9H 9S\\nBen: KH KD beats 9H", ParryOptions()).winners
    [1]
    """
    lines = [(number, line.replace("：", ":")) for number, line in numbered_lines(data) if line.strip(_EDGES)]
    start = next((at for at, (_, line) in enumerate(lines) if not _is_title(line)), max(0, len(lines) - 1))
    titles, lines = lines[:start], lines[start:]
    names: list[str] = []
    if is_listed := bool(lines) and _lists_players(lines[0][1]):
        number, line = lines.pop(0)
        with _at_line(number):
            check_distinct(names := _listed_names(line.partition(":")[2]))
            Table.after(names, options)
    table = Table(tuple(names), options, ((),) * len(names))
    for number, line in lines:
        with _at_line(number):
            move = _parse_move(line, names, is_listed)
            table = replace(table, names=tuple(names), hands=(*table.hands, ())[: len(names)]).play(move)
    for number, line in titles:
        with _at_line(number):
            _check_title(line, names, number, warn)
    if len(names) < min(PLAYER_COUNTS):
        raise InputError('Poker Parry takes two to four players. List them on a first line like "Players: Ann, Ben".')
    return table


def _lists_players(line: str) -> bool:
    return name_key(line.partition(":")[0].strip(_EDGES)) == "players"


def _is_title(line: str) -> bool:
    """Whether a line above the moves holds nothing like a hand."""
    before, _, after = line.partition(":")
    return not _lists_players(line) and _count_cards(before) < 2 and not _count_cards(after)


def _count_cards(text: str) -> int:
    """Returns about how many cards a text has, counting those that are mistyped, run together or joined by signs."""
    words = split_words(re.sub(r"(?<![^\W_])(10|[2-9]) ([SHDC])\b|[-_/.=+]", r"\1\2 ", text, flags=re.IGNORECASE))
    return sum(
        1 + (len(word) > 3 and not is_cell(word))
        for word in words
        if word.strip("?–—") and (is_cell(word) or resembles_cards(word))
    )


def _check_title(line: str, names: list[str], number: int, warn: Callable[[str], object]) -> None:
    """Refuses a skipped line that is a player's, and warns of one that might be a move."""
    before, colon, after = _LIST_MARK.sub("", line).partition(":")
    key, players = name_key(before.strip(_EDGES)), list(map(name_key, names))
    if colon and key in players:
        raise CardTextError(f'{quoted(line.strip())} has no cards. Write a move like "Ann: 9H 9S".')
    if after.strip(_EDGES) or any(re.match(rf"{re.escape(player)}\b", key) for player in players):
        warn(f"line {number}: {quoted(line.strip())} has no cards, so it was taken for a title.")


@contextmanager
def _at_line(number: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise type(error)(f"line {number}: {error}") from None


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
