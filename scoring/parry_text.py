"""Reads a Poker Parry game from a text with one hand a line."""

import re
from dataclasses import replace

from pokergrid.scoring.card_text import is_cell, parse_cells, resembles_cards, split_words
from pokergrid.scoring.errors import CardTextError, IllegalMoveError, InputError
from pokergrid.scoring.hands import mentions_kind, parse_kind
from pokergrid.scoring.names import check_distinct, clean_name, name_key
from pokergrid.scoring.parry import PLAYER_COUNTS, Move, ParryOptions, ParryTable
from pokergrid.scoring.text import quoted
from pokergrid.scoring.text_lines import EDGES, Holds, at_place, is_heading, read_lines, split_names, without_list_mark

_BEATS = re.compile(r"\(?\bbeats?\b\s*:?", re.IGNORECASE)
_OWNER = re.compile(r"^([^'’]{0,41}(?:['’][^\s'’]+)?)(?:['’][sS]|(?<=s)['’])\s")
_NEW_GAME = re.compile("game|round|match", re.IGNORECASE)
_TIME = re.compile(r"^[^:]*\d:\d\d")
_RANKS_IN_WORDS = re.compile(
    r"\b(?:(?:10|[2-9TJQKA])\W+(?:10|[2-9TJQKA])|beats?|"
    r"(?:ace|two|three|four|five|sixe|seven|eight|nine|ten|jack|queen|king)s)\b",
    re.IGNORECASE,
)


def parse_game(data: str | bytes, options: ParryOptions) -> ParryTable:
    """Returns the table after every move. Raises `InputError`, naming the line.

    Titles above the moves and notes below them are skipped, unless one might have been meant as a move.

    >>> parse_game("Friday\\nAnn: 9H 9S\\nBen: KH KD beats 9H", ParryOptions()).winners
    [1]
    """
    lines = [line for line in read_lines(data) if line.holds is not Holds.NOTHING]
    used = [at for at, line in enumerate(lines) if not _is_note(line.text)] or [len(lines) - 1]
    moves, notes = lines[used[0] : used[-1] + 1], [*lines[: used[0]], *lines[used[-1] + 1 :]]
    names: list[str] = []
    if is_listed := bool(moves) and _lists_players(moves[0].text):
        with at_place(f"line {moves[0].number}"):
            check_distinct(names := _listed_names(moves.pop(0).text.partition(":")[2]))
            ParryTable.after(names, options)
    table = ParryTable(tuple(names), options, ((),) * len(names))
    for line in moves:
        with at_place(f"line {line.number}"):
            if _lists_players(line.text) or (is_heading(line.text) and _NEW_GAME.search(line.text)):
                raise InputError("Another game seems to start here. Write one game a file.")
            move = _parse_move(line.text, names, is_listed)
            table = replace(table, names=tuple(names), hands=(*table.hands, ())[: len(names)]).play(move)
            table.check_deck()
    for line in notes:
        with at_place(f"line {line.number}"):
            _check_note(line.text, names)
    if len(names) < min(PLAYER_COUNTS):
        raise InputError('Poker Parry takes two to four players. List them on a first line like "Players: Ann, Ben".')
    return table


def _lists_players(line: str) -> bool:
    return name_key(line.partition(":")[0].strip(EDGES)) == "players"


def _is_note(line: str) -> bool:
    """Whether a line holds nothing like a hand."""
    before, _, after = line.partition(":")
    return (
        not _lists_players(line)
        and _count_cards(before) < 2
        and not _count_cards(after)
        and not _starts_with_kind(after)
    )


def _starts_with_kind(text: str) -> bool:
    return bool(parse_kind(_BEATS.split(text)[0]))


def _count_cards(text: str) -> int:
    """Returns about how many cards a text has, counting those that are mistyped, run together or joined by signs."""
    words = split_words(re.sub(r"(?<![^\W_])(10|[2-9]) ([SHDC])\b|[-_/.=+]", r"\1\2 ", text, flags=re.IGNORECASE))
    return sum(
        1 + (len(word) > 3 and not is_cell(word))
        for word in words
        if word.strip("?–—") and (is_cell(word) or resembles_cards(word))
    )


def _check_note(line: str, names: list[str]) -> None:
    """Raises `InputError` for a line without cards that may still hold a player or a hand."""
    before, colon, after = without_list_mark(line).partition(":")
    key, players = name_key(before.strip(EDGES)), list(map(name_key, names))
    is_labelled = colon and after.strip(EDGES) and not is_heading(before) and not _TIME.search(line)
    is_players = any(re.match(rf"{re.escape(player)}\b", key) for player in players)
    if (
        is_labelled
        or (colon and key in players)
        or (is_players and _RANKS_IN_WORDS.search(line))
        or mentions_kind(line)
    ):
        raise CardTextError(
            f'{quoted(line.strip())} may be a move. Write it like "Ann: 9H 9S" or "Ann: flush", or remove it.'
        )


def _name(text: str) -> str:
    return clean_name(text.strip(EDGES))


def _listed_names(text: str) -> list[str]:
    return [name for part in split_names(text) if (name := _name(part))]


def _parse_move(line: str, names: list[str], is_listed: bool) -> Move:
    """Returns the move on a line. A new player is added to `names`, unless the players were listed."""
    before, colon, after = without_list_mark(line).partition(":")
    if not colon or not (name := _name(before)):
        raise CardTextError(f'{quoted(line.strip())} has no player. Write a move like "Ann: 9H 9S".')
    if is_heading(name) and not name.isdigit() and not is_listed:
        raise CardTextError(f"{quoted(name)} does not look like a player. If it is one, list it on a Players line.")
    keys = [name_key(known) for known in names]
    if name_key(name) not in keys:
        if is_listed:
            raise IllegalMoveError(f"{quoted(name)} is not on the Players line.")
        if len(names) == max(PLAYER_COUNTS):
            raise IllegalMoveError(f"{quoted(name)} would be a fifth player, but a game has two to four.")
        names.append(name)
        keys.append(name_key(name))
    played, *beaten = _BEATS.split(after.rstrip(EDGES + ".!)"))
    if len(beaten) > 1:
        raise IllegalMoveError("A hand may beat only one other.")
    if ":" in played + "".join(beaten):
        raise CardTextError("There is a second colon. Write one move a line.")
    if not (kind := parse_kind(played)) and mentions_kind(played) and _count_cards(played) < 2:
        raise CardTextError(
            f'{quoted(played.strip())} is not one hand. Write just its kind, like "two pair", or its cards.'
        )
    move = Move(keys.index(name_key(name)), () if kind else tuple(parse_cells(played)), kind=kind)
    if not (move.cards or kind):
        raise CardTextError(f"No cards follow {quoted(name)}.")
    return _with_target(move, beaten[0], keys) if beaten else move


def _with_target(move: Move, text: str, keys: list[str]) -> Move:
    """Returns the move with the hand that it beats, given by cards or by its kind."""
    owner = _OWNER.match(text)
    if owner and name_key(owner[1]) not in keys:
        raise IllegalMoveError(f"{quoted(owner[1].strip())} has played no hand.")
    player = keys.index(name_key(owner[1])) if owner else None
    if not (kind := parse_kind(hand := _OWNER.sub("", text))):
        if not (cards := parse_cells(hand)):
            raise CardTextError('"beats" must be followed by the beaten hand, its kind, or one card of it.')
        return replace(move, beats=tuple(cards))
    return replace(move, beats_kind=kind, beats_player=player)
