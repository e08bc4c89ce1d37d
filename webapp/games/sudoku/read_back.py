"""Reads a game of Sudoku Poker back from our JSON, CSV and XLSX. Scores in the file are ignored."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from pokergrid.scoring.card_text import parse_cell
from pokergrid.scoring.errors import InputError
from pokergrid.scoring.grid import LINES, PLACES, SIDE, Grid
from pokergrid.scoring.grid_text import parse_named_grids
from pokergrid.scoring.hands import Kind
from pokergrid.scoring.points import CLASSIC, STRAIGHT_HIGH
from pokergrid.scoring.sudoku import MAX_PLAYERS, Method, Options, PickedHands
from pokergrid.scoring.text import quoted
from pokergrid.webapp.games.sudoku.game import Seat
from pokergrid.webapp.games.sudoku.options import METHODS, STEALING, SWITCHES, TITLE
from pokergrid.webapp.games.sudoku.workbook import layout
from pokergrid.webapp.imports.documents import Document, expecting, parse_day, parse_yes_no

PARRY = "This is a Poker Parry export. Score it with pokergrid parry."


@dataclass(frozen=True)
class GridFile:
    """The grids of one photo or file, with whatever else it says of their game."""

    seats: list[Seat]
    names: list[str | None]
    options: Options | None = None
    warnings: list[str] = field(default_factory=list)
    played: datetime | None = None
    label: str = ""
    note: str = ""


def read_document(document: Document) -> GridFile:
    """Returns the grids in one of our exports, or in any other text or workbook."""
    with expecting("a Sudoku Poker workbook" if document.areas else "a Sudoku Poker export"):
        if "Name_1" in document.areas:
            return _from_workbook(document)
        if (stored := document.json()) is not None:
            return _from_json(stored)
        if rows := document.table("seat", "card_1"):
            return _from_csv(rows)
    if document.table("player", "hand", "cards", "total"):
        raise InputError(PARRY)
    if document.text.startswith(TITLE) and "yellow cell" in document.text:
        raise InputError(
            "This is a copy of our workbook's values, without the names that mark its grids. "
            "Use the workbook itself, or copy just the cards."
        )
    grids = parse_named_grids(document.text)
    return GridFile(
        [Seat.typed(found.grid) for found in grids], [found.name for found in grids], None, [*document.warnings]
    )


def _seat(grid: Grid, unsure: Sequence[Sequence[int]], oriented: bool, picks: Sequence[str | None] | None) -> Seat:
    if picks is not None:
        if len(picks) != len(LINES):
            raise InputError("A grid that is scored by hand needs twelve lines.")
        return Seat(picks=PickedHands(tuple(_kind(pick) if pick else None for pick in picks)))
    doubted = frozenset((row, column) for row, column in unsure) & set(PLACES)
    return replace(Seat.typed(grid), doubted=doubted, oriented=oriented)


def _kind(text: str) -> Kind:
    try:
        return Kind(text.strip().lower().replace(" ", "_"))
    except ValueError:
        raise InputError(f"{quoted(text)} is not a poker hand.") from None


def _options(words: dict[str, Any]) -> Options:
    by_label = {label.lower(): value for table in (METHODS, STEALING) for value, (label, _) in table.items()}
    chosen: dict[str, Any] = {switch: parse_yes_no(words[switch], switch) for switch in SWITCHES}
    for name in ("method", "stealing"):
        chosen[name] = by_label.get(word := str(words[name]).strip().lower(), word)
    return Options(**chosen, points=words.get("points_table") or "classic")


def _from_json(stored: dict[str, Any]) -> GridFile:
    if "graveyard" in stored:
        raise InputError(PARRY)
    players = stored["players"][: MAX_PLAYERS + 1]
    # Plain `score --json` says only that something was unconfirmed; with no card in doubt, it was the orientation.
    in_order = stored.get("confirmed", True) or stored["options"].get("method") != "head-to-head"
    seats = [
        _seat(Grid.from_rows(player["grid"]), player.get("unsure", []), bool(oriented), player.get("scored_by_hand"))
        for player, oriented in zip(players, stored.get("oriented", [in_order] * len(players)), strict=True)
    ]
    names: list[str | None] = [str(player.get("name") or "") for player in players]
    return _with_occasion(GridFile(seats, names, Options(**stored.get("options", {}))), stored)


def _with_occasion(file: GridFile, stored: Mapping[str, Any]) -> GridFile:
    """Returns the file with the date, label and note among these fields."""
    played = parse_day(stored.get("date"), file.warnings)
    return replace(file, played=played, label=str(stored.get("label") or ""), note=str(stored.get("note") or ""))


def _from_csv(table: Iterator[dict[str, str]]) -> GridFile:
    by_seat: dict[str, dict[str, dict[str, str]]] = {}
    for row in table:
        if row["line"].capitalize() not in (line.name for line in LINES):
            if any(row[f"card_{step + 1}"] for step in range(SIDE)):
                raise InputError(f'A row has cards, but {quoted(row["line"])} is not a line such as "Row 1".')
        elif by_seat.setdefault(row["seat"], {}).setdefault(row["line"].capitalize(), row) != row:
            raise InputError(f"{quoted(row['line'])} is given twice for seat {quoted(row['seat'])}.")
        elif len(by_seat) > MAX_PLAYERS:
            raise InputError("A game has one or two grids, but there is a third seat.")
    rows = [row for lines in by_seat.values() for row in lines.values()]
    if len(options := {_options(row) for row in rows}) != 1:
        raise InputError("The rows must all have the same variations." if rows else "This export has no rows.")
    loaded = _with_occasion(GridFile([], [], options.pop()), rows[0])
    for _, lines in sorted(by_seat.items()):
        _add_csv_seat(loaded, lines)
    return loaded


def _add_csv_seat(loaded: GridFile, lines: dict[str, dict[str, str]]) -> None:
    def cards(name: str) -> list[str]:
        return [lines[name][f"card_{step + 1}"] for step in range(SIDE)]

    first, rows = lines[LINES[0].name], LINES[:SIDE]
    grid = Grid.from_rows([cards(line.name) for line in rows])
    for line in LINES[SIDE:]:
        if line.name in lines and list(map(parse_cell, cards(line.name))) != [grid[place] for place in line.places]:
            loaded.warnings.append(
                f"{line.name} of {quoted(first['player'])} disagrees with the rows; the rows were used."
            )
    unsure = [place for place in PLACES if f"card_{place[1] + 1}" in lines[rows[place[0]].name]["unsure"]]
    picks = (
        [lines[line.name]["hand"] for line in LINES]
        if parse_yes_no(first["scored_by_hand"], "scored_by_hand")
        else None
    )
    loaded.seats.append(_seat(grid, unsure, parse_yes_no(first["oriented"], "oriented"), picks))
    loaded.names.append(first["player"])


def _from_workbook(document: Document) -> GridFile:
    def area(name: str, rows: int = 1, columns: int = 1) -> list[list[Any]]:
        return [row[:columns] for row in document.areas[name][:rows]]

    options = _options({option: area(name)[0][0] for option, name in layout.OPTION_NAMES.items()})
    is_checked = parse_yes_no(area(layout.CHECKED)[0][0], "Checked")
    doubts = json.loads(area(layout.FROM_APP)[0][0])
    loaded = _with_occasion(GridFile([], [], options), {**doubts, "date": doubts["played"]})
    for seat in (0, 1):
        was_there = seat < len(doubts["oriented"])
        unsure, oriented = (
            ([], True) if is_checked or not was_there else (doubts["unsure"][seat], doubts["oriented"][seat])
        )
        if layout.name_of("Picked", seat) in document.areas:
            board = area(layout.name_of("Picked", seat), 2 * SIDE, 2 * SIDE)
            hands = [layout.result_at(0, line)[0] for line in range(len(LINES))]
            found = _seat(Grid(), [], True, [board[row - layout.GRID_TOP][column] for row, column in hands])
        else:
            found = _seat(Grid.from_rows(area(layout.name_of("Grid", seat), SIDE, SIDE)), unsure, oriented, None)
        name = str(area(layout.name_of("Name", seat))[0][0] or "").strip()
        is_expected = name not in ("", "Player 2") if not doubts["played"] else was_there
        if seat == 0 or not found.is_empty or is_expected:
            loaded.seats.append(found)
            loaded.names.append(name)
    is_oriented = options.method is not Method.HEAD_TO_HEAD or all(found.oriented for found in loaded.seats)
    if not is_checked and is_oriented and not any(found.doubted for found in loaded.seats):
        # Someone has set Checked to no, without saying which card they doubt.
        loaded.seats[:] = [replace(found, doubted=frozenset(found.given)) for found in loaded.seats]
    standard, high = (list(column) for column in zip(*area(layout.POINTS_TABLE, len(Kind), 2), strict=True))
    if doubts.get("version", 1) > 1 and options.method is Method.POINTS and not options.straight_high:
        if standard[0] != 0:
            raise InputError('In the workbook\'s points table, "Nothing" must be 0.')
        return replace(loaded, options=replace(options, points=",".join(map(str, standard[1:]))))
    if (standard, high) != (list(CLASSIC.values()), list(STRAIGHT_HIGH.values())):
        loaded.warnings.append("The workbook's points table was edited; this score uses the game's own table.")
    return loaded
