"""Reads a Poker Parry game from a text with one hand a line."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from pokergrid.scoring.card_text import clean_name, decode, name_key, parse_cells, quoted
from pokergrid.scoring.errors import CardTextError, IllegalMoveError, InputError
from pokergrid.scoring.parry import PLAYER_COUNTS, Move, ParryOptions, Table

_EDGES = ' \t,;"'


def parse_game(data: bytes, options: ParryOptions) -> Table:
    """The table after every move. Each refusal names its line, blank lines counted."""
    lines = [
        (number, line) for number, line in enumerate(re.split(r"\r\n|\r|\n", decode(data)), 1) if line.strip(_EDGES)
    ]
    names: list[str] = []
    is_listed = bool(lines) and name_key(lines[0][1].partition(":")[0].strip(_EDGES)) == "players"
    if is_listed:
        number, line = lines.pop(0)
        with _at_line(number):
            names = [name for part in re.split("[,;\t]", line.partition(":")[2]) if (name := _name(part))]
            Table.after(names, options)
    moves = []
    for number, line in lines:
        with _at_line(number):
            moves.append((number, _parse_move(line, names, is_listed)))
    if len(names) < min(PLAYER_COUNTS):
        # An illegal move is the likelier mistake, so it is reported first.
        _play(Table((*names,), options, ((),) * len(names)), moves)
        raise InputError('Poker Parry takes two to four players. List them on a first line like "Players: Ann, Ben".')
    return _play(Table.after(names, options), moves)


def _play(table: Table, moves: list[tuple[int, Move]]) -> Table:
    for number, move in moves:
        with _at_line(number):
            table = table.play(move)
    return table


@contextmanager
def _at_line(number: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise type(error)(f"line {number}: {error}") from None


def _name(text: str) -> str:
    return clean_name(text.strip(_EDGES))


def _parse_move(line: str, names: list[str], is_listed: bool) -> Move:
    """Adds a newcomer to `names`, unless the players were listed."""
    before, _, after = line.replace("：", ":").rpartition(":")
    if not (name := _name(before)):
        raise CardTextError(f'{quoted(line.strip())} has no player. Write a move like "Ann: 9H 9S".')
    keys = [name_key(known) for known in names]
    if name_key(name) not in keys:
        if is_listed:
            raise IllegalMoveError(f"{quoted(name)} is not on the Players line.")
        if len(names) == max(PLAYER_COUNTS):
            raise IllegalMoveError(f"{quoted(name)} would be a fifth player, but a game has two to four.")
        names.append(name)
        keys.append(name_key(name))
    played, *beaten = re.split(r"\bbeats?\b", after, flags=re.IGNORECASE)
    if len(beaten) > 1:
        raise IllegalMoveError("A hand may beat only one other.")
    beats = parse_cells(beaten[0]) if beaten else []
    if beaten and not beats:
        raise CardTextError('"beats" must be followed by the beaten hand, or one card of it.')
    return Move(keys.index(name_key(name)), tuple(parse_cells(played)), tuple(beats))
