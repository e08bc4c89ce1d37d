"""Reads a game of Sudoku Poker back from our JSON, CSV and XLSX. Scores in the file are ignored."""

import json
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from typing import Any, Self

from pokergrid.scoring.card_text import parse_cell
from pokergrid.scoring.cards import Cell, label_of
from pokergrid.scoring.errors import InputError
from pokergrid.scoring.grid import LINES, PLACES, SIDE, Grid, Place
from pokergrid.scoring.grid_text import parse_named_grids
from pokergrid.scoring.hands import Kind
from pokergrid.scoring.names import name_key
from pokergrid.scoring.points import STRAIGHT_HIGH
from pokergrid.scoring.record_json import read_record
from pokergrid.scoring.sudoku import MAX_PLAYERS, Method, Options, PickedHands
from pokergrid.scoring.text import quoted
from pokergrid.scoring.text_lines import at_place, has_cards
from pokergrid.scoring.turn_record import TurnRecord
from pokergrid.webapp.core.player import Player
from pokergrid.webapp.core.sheet import JSON_NAME, Occasion
from pokergrid.webapp.games.sudoku.files.workbook import layout
from pokergrid.webapp.games.sudoku.options import METHODS, SQUARES_TITLE, STEALING, SWITCHES, TITLE
from pokergrid.webapp.games.sudoku.seat import Seat
from pokergrid.webapp.imports import released
from pokergrid.webapp.imports.documents import Area, Document, expecting, parse_occasion, parse_yes_no, several_pages
from pokergrid.webapp.imports.export_tables import CARD_COLUMNS, details_in, table_of_grids, table_of_hands
from pokergrid.webapp.imports.pages import HeadedRows, Row, heading_key, refuse_cards

PARRY = "This is a Poker Parry export. Score it with pokergrid parry."


@dataclass(frozen=True)
class GridFile:
    """The grids of one photo or file, with whatever else it says of their game."""

    seats: list[Seat]
    players: list[Player]
    """One for each grid. Their names may be empty."""
    options: Options | None = None
    warnings: list[str] = field(default_factory=list)
    occasion: Occasion | None = None
    turns: TurnRecord | None = None

    @classmethod
    def of_export(cls, seats: list[Seat], players: list[Player], options: Options, about: Mapping[str, Any]) -> Self:
        warnings: list[str] = []
        return cls(seats, players, options, warnings, parse_occasion(about, warnings))


def read_document(document: Document) -> GridFile:
    """Returns the grids in one of our exports, or in any other text or workbook."""
    with expecting("a Sudoku Poker workbook" if document.areas else "a Sudoku Poker export"):
        if "Name_1" in document.areas:
            return _from_workbook(document)
        if (stored := document.written_game(JSON_NAME) or document.json()) is not None:
            return _from_json(stored)
        if JSON_NAME in document.areas:
            raise InputError(PARRY)
        if table := table_of_grids(page := document.page_with_cards()):
            return _from_csv(table)
    if table_of_hands(page):
        raise InputError(PARRY)
    if page.text.startswith((TITLE, SQUARES_TITLE)) and "yellow cell" in page.text:
        raise InputError(
            "This is a copy of our workbook's values, without the names that mark its grids. "
            "Use the workbook itself, or copy just the cards."
        )
    with at_place(f"page {quoted(page.title)}") if page.title else nullcontext():
        grids = parse_named_grids(page.text)
    return GridFile([Seat.typed(found.grid) for found in grids], [Player(found.name or "") for found in grids])


def _seat(grid: Grid, unsure: Sequence[Sequence[int]], oriented: bool, picks: Sequence[str | None] | None) -> Seat:
    if picks is not None:
        if len(picks) != len(LINES):
            raise InputError("A grid that is scored by hand needs twelve lines.")
        return Seat(picks=PickedHands(tuple(_kind(pick) if pick else None for pick in picks)))
    doubted = frozenset((row, column) for row, column in unsure) & set(PLACES)
    return replace(Seat.typed(grid), doubted=doubted, oriented=oriented)


def _kind(text: str) -> Kind:
    try:
        return Kind(heading_key(text))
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
    players, turns = stored["players"][: MAX_PLAYERS + 1], read_record(stored)[1] if "turns" in stored else None
    if turns:
        players = [{"grid": grid.to_rows(), **player} for player, grid in zip(players, turns.table.grids, strict=True)]
    # Plain `score --json` says only that something was unconfirmed; with no card in doubt, it was the orientation.
    in_order = stored.get("confirmed", True) or stored["options"].get("method") != "head-to-head"
    seats = [
        _seat(Grid.from_rows(player["grid"]), player.get("unsure", []), bool(oriented), player.get("scored_by_hand"))
        for player, oriented in zip(players, stored.get("oriented", [in_order] * len(players)), strict=True)
    ]
    named = [Player.read(str(player.get("name") or ""), player) for player in players]
    return replace(GridFile.of_export(seats, named, Options(**stored.get("options", {})), stored), turns=turns)


def _from_csv(table: HeadedRows) -> GridFile:
    table.require("seat", "player", "line", *CARD_COLUMNS, *layout.OPTION_NAMES, "unsure", "oriented", "scored_by_hand")
    line_names = {heading_key(line.name): line.name for line in LINES}
    by_seat: dict[str, dict[str, Row]] = {}
    for row in (*table.above, *table.rows):
        refuse_cards(row, row.others)
        if not (line := line_names.get(heading_key(row("line")))):
            if row("line") and any(has_cards(row(column)) for column in CARD_COLUMNS):
                raise InputError(f'{row.place}: It has cards, but {quoted(row("line"))} is not a line such as "Row 1".')
            refuse_cards(row, list(row.cells.values()))
        elif not row("seat"):
            raise InputError(f"{row.place}: The seat is blank. Write 1 or 2 there.")
        elif by_seat.setdefault(row("seat"), {}).setdefault(line, row).cells != row.cells:
            raise InputError(f"{row.place}: {quoted(line)} is given twice for seat {quoted(row('seat'))}.")
        elif len(by_seat) > MAX_PLAYERS:
            raise InputError(f"{row.place}: A game has one or two grids, but this is a third seat.")
    if not (rows := [row for lines in by_seat.values() for row in lines.values()]):
        raise InputError("This export has no rows.")
    for row in rows:
        with at_place(row.place):
            if _options(row.cells) != _options(rows[0].cells):
                raise InputError("The rows must all have the same variations.")
    seats = [lines for _, lines in sorted(by_seat.items())]
    players = [Player.read(_csv_name(lines), details_in(list(lines.values()))) for lines in seats]
    return GridFile.of_export(list(map(_csv_seat, seats)), players, _options(rows[0].cells), rows[0].cells)


def _csv_name(lines: Mapping[str, Row]) -> str:
    """Returns the name on a seat's rows. Raises `InputError` unless there is just one."""
    if not (named := [row for row in lines.values() if row("player")]):
        raise InputError(f"{next(iter(lines.values())).place}: This seat has no player. Write a name there.")
    for row in named:
        if name_key(row("player")) != name_key(named[0]("player")):
            raise InputError(f"{row.place}: The player differs from the one on {named[0].place}, in the same seat.")
    return named[0]("player")


def _csv_seat(lines: Mapping[str, Row]) -> Seat:
    first = next(iter(lines.values()))
    if missing := [line.name for line in LINES[:SIDE] if line.name not in lines]:
        raise InputError(f"{first.place}: This seat has no {quoted(missing[0])}.")
    cards: dict[Place, tuple[Cell, Row]] = {}
    for line in (line for line in LINES if line.name in lines):
        row = lines[line.name]
        with at_place(row.place):
            for place, column in zip(line.places, CARD_COLUMNS, strict=True):
                known, source = cards.setdefault(place, (cell := parse_cell(row(column)), row))
                if known != cell:
                    raise InputError(
                        f"{line.name} has {label_of(cell)} where {source.place} has {label_of(known)}. "
                        "Make them agree, or delete the lines for columns and diagonals."
                    )
    unsure = [place for place in PLACES if CARD_COLUMNS[place[1]] in heading_key(cards[place][1]("unsure"))]
    with at_place(first.place):
        is_picked = parse_yes_no(first("scored_by_hand"), "scored_by_hand")
        picks = [lines[line.name]("hand") for line in LINES] if is_picked else None
        grid = Grid(tuple(cards[place][0] for place in PLACES))
        return _seat(grid, unsure, parse_yes_no(first("oriented"), "oriented"), picks)


def _from_workbook(document: Document) -> GridFile:
    areas, page = document.areas, document.areas["Name_1"].page
    ours = (page.title, layout.CARD_WORK, layout.LINE_WORK, layout.SPELLINGS)
    if others := [each for each in document.pages if each.title not in ours and each.has_cards]:
        raise several_pages([page, *others])
    stored = released.sudoku_workbook(json.loads(areas[layout.FROM_APP].value))
    _check_layout(document, stored)
    with at_place(areas[layout.CHECKED].place):
        is_checked = parse_yes_no(areas[layout.CHECKED].value, "Checked")
    with at_place(areas[layout.OPTION_NAMES["diagonals"]].place):
        options = _options({option: areas[name].value for option, name in layout.OPTION_NAMES.items()})
    seats, players = [], []
    for seat, exported in zip((0, 1), [*stored["players"], dict[str, Any]()], strict=False):
        doubts = ([], True) if is_checked or not exported else (exported["unsure"], exported["oriented"])
        found, name = _workbook_seat(areas, seat, *doubts), areas[layout.name_of("Name", seat)]
        if seat == 0 or not found.is_empty or (exported if stored["date"] else name.value not in ("", "Player 2")):
            if stored["date"] and not name.value:
                raise InputError(f"{name.place}: A grid has no player. Write a name above it.")
            head_start = areas.get(layout.name_of("Head_start", seat))
            players.append(Player.read(name.value, {**exported, "head_start": head_start.value if head_start else 0}))
            seats.append(found)
    is_oriented = options.method is not Method.HEAD_TO_HEAD or all(found.oriented for found in seats)
    if not is_checked and is_oriented and not any(found.doubted for found in seats):
        # Someone has set Checked to no, without saying which card they doubt.
        seats = [replace(found, doubted=frozenset(found.given)) for found in seats]
    with at_place(areas[layout.POINTS_TABLE].place):
        options = _with_points(options, areas[layout.POINTS_TABLE].cells(len(Kind), 2))
    return GridFile.of_export(seats, players, options, stored)


def _check_layout(document: Document, stored: Mapping[str, Any]) -> None:
    """Raises `InputError` if a grid has been stretched, or if cards lie outside the grids."""
    page = document.areas["Name_1"].page
    areas = {name: area for name, area in document.areas.items() if area.page is page}
    for name, area in areas.items():
        if name.startswith(("Grid_", "Picked_")) and (len(area.rows), len(area.columns)) != (SIDE, SIDE):
            raise InputError(f"{area.place}: This grid is no longer five by five. Undo the added or deleted cells.")
    note = " ".join(stored.get("note", "").split())
    for number, line in enumerate(page.text.split("\n")):
        taken = {column for area in areas.values() if number in area.rows for column in area.columns}
        cells = [cell for column, cell in enumerate(line.split("\t")) if column not in taken]
        strays = [cell for cell in cells if cell != note and "yellow cell" not in cell]
        refuse_cards(Row(page.place(number + 1), {}, []), strays)


def _workbook_seat(areas: Mapping[str, Area], seat: int, unsure: Sequence[Sequence[int]], oriented: bool) -> Seat:
    picked = areas.get(layout.name_of("Picked", seat))
    area = picked or areas[layout.name_of("Grid", seat)]
    with at_place(f"the grid from {area.place}"):
        if not picked:
            return _seat(Grid.from_rows(area.cells(SIDE, SIDE)), unsure, oriented, None)
        board, hands = area.cells(2 * SIDE, 2 * SIDE), [layout.result_at(0, line)[0] for line in range(len(LINES))]
        return _seat(Grid(), [], True, [board[row - layout.GRID_TOP][column] for row, column in hands])


def _with_points(options: Options, rows: Sequence[Sequence[str]]) -> Options:
    """Returns the options with the points that the workbook itself scores by."""
    standard, high = zip(*rows, strict=True)
    if options.method is not Method.POINTS:
        return options
    if options.straight_high:
        if list(high) != list(map(str, STRAIGHT_HIGH.values())):
            raise InputError("The points for straight high cannot be changed. Turn it off, and edit the other column.")
        return options
    if standard[0] != "0":
        raise InputError('In the points table, "Nothing" must be 0.')
    return replace(options, points=",".join(standard[1:]))
