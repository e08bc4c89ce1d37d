"""A record of turns as JSON, as docs/interface.md describes it."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from pokergrid.scoring.card_text import parse_cell
from pokergrid.scoring.cards import Cell, code_of
from pokergrid.scoring.errors import InputError, TooLargeError
from pokergrid.scoring.grid import PLACES, Grid, Place
from pokergrid.scoring.sudoku import MAX_PLAYERS, Options
from pokergrid.scoring.table import GRID, KEEP, MIDDLE, STEAL, Move, Table, Turn
from pokergrid.scoring.turn_record import Step, TurnRecord

MAX_STEPS = 1000


def move_to_json(move: Move) -> dict[str, Any]:
    return {"move": move.kind, "place": move.place and list(move.place), "card": move.card and move.card.code}


def record_to_json(record: TurnRecord) -> dict[str, Any]:
    """Returns `middle` and `turns`."""
    return {"middle": list(map(code_of, record.opening.middle)), "turns": list(map(_step_to_json, record.steps))}


def _step_to_json(step: Step) -> dict[str, Any]:
    if isinstance(step, Table):
        return {"seen": {"grids": [grid.to_rows() for grid in step.grids], "middle": list(map(code_of, step.middle))}}
    flip = {"player": step.player, "at": list(step.at), "flipped": code_of(step.flipped)}
    return flip | move_to_json(step.move) | ({"reply": list(step.reply)} if step.reply else {})


def read_record(given: object) -> tuple[list[str], TurnRecord]:
    """Returns the players' names and the record. Raises `InputError`, with the turn's number, for an illegal one."""
    if not isinstance(given, Mapping) or not isinstance(given.get("turns"), list):
        raise InputError('A record is a JSON object with "players", "middle" and "turns".')
    players, chosen = given.get("players"), given.get("options") or {}
    if not isinstance(players, list) or not 0 < len(players) <= MAX_PLAYERS:
        raise InputError('A record has one or two "players".')
    names = [each.get("name") if isinstance(each, Mapping) else None for each in players]
    if not all(isinstance(name, str) for name in names):
        raise InputError('Each player of a record has a "name".')
    if not isinstance(chosen, Mapping) or not set(chosen) <= {each.name for each in fields(Options)}:
        raise InputError(f'The "options" are: {", ".join(each.name for each in fields(Options))}.')
    return list(map(str, names)), record_from_json(given, len(names), Options(**chosen), check=True)


def record_from_json(given: Mapping[str, Any], players: int, options: Options, check: bool = False) -> TurnRecord:
    if len(given["turns"]) > MAX_STEPS:
        raise TooLargeError(f"This record is longer than the limit of {MAX_STEPS} turns.")
    record = TurnRecord(Table((Grid(),) * players, _cards(given.get("middle") or []), options))
    if not check:
        return TurnRecord(record.opening, tuple(_step(each, record.opening) for each in given["turns"]))
    record.opening.check()
    for number, each in enumerate(given["turns"], 1):
        try:
            if isinstance(step := _step(each, record.table), Turn):
                record.check_turn(step)
            else:
                step.check()
        except InputError as error:
            raise type(error)(f"Turn {number}: {error}") from None
        record = record.then(step)
    return record


def _step(given: object, before: Table) -> Step:
    if not isinstance(given, Mapping):
        raise InputError('A turn is a JSON object with "player", "at", "flipped" and "move".')
    if "seen" in given:
        seen = given["seen"] if isinstance(given["seen"], Mapping) else {}
        if not isinstance(grids := seen.get("grids"), list) or len(grids) != len(before.grids):
            raise InputError('"seen" has "grids", one for each player.')
        return Table(tuple(map(Grid.from_rows, grids)), _cards(seen.get("middle") or []), before.options)
    kind, player, at = given.get("move", KEEP), given.get("player"), _place(given, "at")
    if kind not in (KEEP, GRID, MIDDLE, STEAL):
        raise InputError(f'"move" is one of: {KEEP}, {GRID}, {MIDDLE}, {STEAL}.')
    if type(player) is not int or player not in range(len(before.grids)):
        raise InputError(f'"player" is {" or ".join(map(str, range(len(before.grids))))}.')
    (flipped, card), place = _cards([given.get("flipped"), given.get("card")]), None
    if kind in (GRID, STEAL):
        place = _place(given, "place")
    elif given.get("place") is not None or (kind == KEEP and card):
        raise InputError(f'The move "{kind}" has no "place"{" and no card" * (kind == KEEP)}.')
    return Turn(
        player, at, flipped, Move(kind, place, card), None if given.get("reply") is None else _place(given, "reply")
    )


def _place(given: Mapping[str, Any], key: str) -> Place:
    value = given.get(key)
    if not isinstance(value, list | tuple) or list(map(type, value)) != [int, int] or tuple(value) not in PLACES:
        raise InputError(f'"{key}" is a row and a column, each from 0 to 4.')
    return value[0], value[1]


def _cards(given: object) -> tuple[Cell, ...]:
    if not isinstance(given, list | tuple) or not all(isinstance(each, str | None) for each in given):
        raise InputError('A card is a text such as "7H", and the middle is a list of them.')
    return tuple(None if each is None else parse_cell(each) for each in given)
