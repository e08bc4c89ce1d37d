"""Reads a game of Sudoku Poker back from our JSON, CSV and XLSX. Only cards, names and options are believed."""

import csv
import io
import json
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, replace
from datetime import datetime
from typing import Any

from pokergrid.scoring.card_text import parse_cell
from pokergrid.scoring.errors import InputError, TooLargeError
from pokergrid.scoring.grid import LINES, PLACES, SIDE, Grid
from pokergrid.scoring.grid_text import parse_named_grids
from pokergrid.scoring.hands import Kind
from pokergrid.scoring.sudoku import Method, Options, PickedHands
from pokergrid.scoring.text import quoted
from pokergrid.webapp.games.sudoku import Seat
from pokergrid.webapp.sheets.export import TEXT_GUARD
from pokergrid.webapp.wording import GAME_TITLES, METHODS, STEALING, SWITCHES

MAX_WORKBOOK_BYTES = 20_000_000
PARRY = "This is a Poker Parry export. Only Sudoku Poker exports can be scored again."
FOREIGN_AREA = 60
"""How many rows and columns of a workbook that is not ours are searched for grids."""


@dataclass(frozen=True)
class Loaded:
    """What one file held."""

    seats: list[Seat]
    names: list[str | None]
    options: Options | None = None
    warnings: list[str] = field(default_factory=list)
    played: datetime | None = None


def from_text(text: str) -> Loaded:
    if text.lstrip().startswith("{"):
        return _from_json(text)
    lines = text.splitlines(keepends=True)
    for start, line in enumerate(lines[:20]):
        if "card_1" in line.lower() and "seat" in line.lower():
            return _from_csv("".join(lines[start:]), max(",;\t|", key=line.count))
        if line.startswith("date,player,hand,cards"):
            raise InputError(PARRY)
    grids = parse_named_grids(text)
    return Loaded([Seat.typed(found.grid) for found in grids], [found.name for found in grids])


@contextmanager
def _expecting(what: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except KeyError as error:
        raise InputError(f"This is not {what}: {error} is missing.") from None
    except json.JSONDecodeError as error:
        raise InputError(f"This is not {what}: line {error.lineno} is not valid JSON.") from None
    except (ValueError, TypeError, AttributeError, IndexError, RecursionError, csv.Error):
        raise InputError(f"This is not {what}, or it is damaged.") from None


def _seat(grid: Grid, unsure: Sequence[Sequence[int]], oriented: bool, picks: Sequence[str | None] | None) -> Seat:
    if picks is not None:
        if len(picks) != len(LINES):
            raise InputError("A grid that is scored by hand needs twelve lines.")
        return Seat(picks=PickedHands(tuple(_kind(pick) if pick else None for pick in picks)))
    doubted = frozenset((row, column) for row, column in unsure) & set(PLACES)
    return replace(Seat.typed(grid), doubted=doubted, oriented=oriented)


def _day(text: object) -> datetime | None:
    """A date that a spreadsheet has rewritten in some local order is not guessed at."""
    try:
        return datetime.fromisoformat(str(text)).replace(tzinfo=None)
    except ValueError:
        return None


def _kind(text: str) -> Kind:
    try:
        return Kind(text.strip().lower().replace(" ", "_"))
    except ValueError:
        raise InputError(f"{quoted(text)} is not a poker hand.") from None


def _is_yes(value: object, what: str) -> bool:
    if (word := str(value).strip().lower()) not in ("yes", "no", "true", "false"):
        raise InputError(f"{what} must be yes or no, not {quoted(str(value))}.")
    return word in ("yes", "true")


def _options(words: dict[str, Any]) -> Options:
    by_label = {label.lower(): value for table in (METHODS, STEALING) for value, (label, _) in table.items()}
    chosen: dict[str, Any] = {switch: _is_yes(words[switch], switch) for switch in SWITCHES}
    for name in ("method", "stealing"):
        chosen[name] = by_label.get(word := str(words[name]).strip().lower(), word)
    return Options(**chosen)


def _from_json(text: str) -> Loaded:
    with _expecting("a Sudoku Poker export"):
        stored = json.loads(text)
        if "graveyard" in stored:
            raise InputError(PARRY)
        players = stored["players"]
        # Plain `score --json` says only that something was unconfirmed; with no card in doubt, it was the orientation.
        in_order = stored.get("confirmed", True) or stored["options"].get("method") != "head-to-head"
        oriented = stored.get("oriented", [in_order] * len(players))
        seats = [
            _seat(
                Grid.from_rows(player["grid"]),
                player.get("unsure", []),
                bool(is_oriented),
                player.get("scored_by_hand"),
            )
            for player, is_oriented in zip(players, oriented, strict=True)
        ]
        return Loaded(
            seats,
            [str(player.get("name") or "") for player in players],
            Options(**stored.get("options", {})),
            played=_day(stored.get("date")),
        )


def _from_csv(text: str, delimiter: str) -> Loaded:
    with _expecting("a Sudoku Poker export"):
        by_seat: dict[str, dict[str, dict[str, str]]] = {}
        for row in csv.DictReader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True):
            row = {
                key.strip().lower(): (value or "").strip().removeprefix(TEXT_GUARD) for key, value in row.items() if key
            }
            if row["line"] and row["line"].lower() != "line":
                lines = by_seat.setdefault(row["seat"], {})
                if lines.setdefault(row["line"].capitalize(), row) != row:
                    raise InputError(f"{quoted(row['line'])} is given twice for seat {quoted(row['seat'])}.")
        rows = [row for lines in by_seat.values() for row in lines.values()]
        options = {_options(row) for row in rows}
        if len(options) != 1:
            raise InputError("The rows must all have the same variations." if rows else "This export has no rows.")
        loaded = Loaded([], [], options.pop(), played=_day(rows[0].get("date")))
        for _, lines in sorted(by_seat.items()):
            _add_csv_seat(loaded, lines)
        return loaded


def _add_csv_seat(loaded: Loaded, lines: dict[str, dict[str, str]]) -> None:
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
    picks = [lines[line.name]["hand"] for line in LINES] if _is_yes(first["scored_by_hand"], "scored_by_hand") else None
    loaded.seats.append(_seat(grid, unsure, _is_yes(first["oriented"], "oriented"), picks))
    loaded.names.append(first["player"])


def from_xlsx(data: bytes) -> Loaded:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_WORKBOOK_BYTES:
                raise TooLargeError("This workbook unpacks to more than the limit of 20 MB.")
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), data_only=True)
    except InputError:
        raise
    except Exception:  # openpyxl lets the errors of its zip and XML parsers through as they are.
        raise InputError("This is not an XLSX workbook, or it is damaged.") from None
    with _expecting("a Sudoku Poker workbook"):
        if "Name_1" in book.defined_names:
            return _from_our_workbook(book)
        page = book.worksheets[0]
        if page["A1"].value == GAME_TITLES["parry"]:
            raise InputError(PARRY)
        rows = page.iter_rows(max_row=FOREIGN_AREA, max_col=FOREIGN_AREA, values_only=True)
        texts = [["" if value is None else str(value) for value in row] for row in rows]
        return from_text("\n".join("\t".join(row[: page.max_column]) for row in texts[: page.max_row]))


def _from_our_workbook(book: Any) -> Loaded:
    from openpyxl.utils import range_boundaries

    from pokergrid.webapp.sheets.workbook import layout

    def area(name: str, beyond: int = 0) -> list[list[Any]]:
        ((page, cells),) = book.defined_names[name].destinations
        left, top, right, bottom = (edge or 0 for edge in range_boundaries(cells))
        return list(map(list, book[page].iter_rows(top, bottom + beyond, left, right + beyond, values_only=True)))

    options = _options({option.name: area(layout.OPTION_NAMES[option.name])[0][0] for option in fields(Options)})
    is_checked = _is_yes(area(layout.CHECKED)[0][0], "Checked")
    doubts = json.loads(area(layout.FROM_APP)[0][0])
    loaded = Loaded([], [], options, played=_day(doubts["played"]))
    for seat in (0, 1):
        was_there = seat < len(doubts["oriented"])
        unsure, oriented = (
            ([], True) if is_checked or not was_there else (doubts["unsure"][seat], doubts["oriented"][seat])
        )
        if layout.name_of("Picked", seat) in book.defined_names:
            board = area(layout.name_of("Picked", seat), beyond=SIDE)
            hands = [layout.result_at(0, line)[0] for line in range(len(LINES))]
            found = _seat(Grid(), [], True, [board[row - layout.GRID_TOP][column] for row, column in hands])
        else:
            found = _seat(Grid.from_rows(area(layout.name_of("Grid", seat))), unsure, oriented, None)
        name = str(area(layout.name_of("Name", seat))[0][0] or "").strip()
        is_expected = name not in ("", "Player 2") if not doubts["played"] else was_there
        if seat == 0 or not found.is_empty or is_expected:
            loaded.seats.append(found)
            loaded.names.append(name)
    is_oriented = options.method is not Method.HEAD_TO_HEAD or all(found.oriented for found in loaded.seats)
    if not is_checked and is_oriented and not any(found.doubted for found in loaded.seats):
        # Someone has set Checked to no, without saying which card they doubt.
        loaded.seats[:] = [replace(found, doubted=frozenset(found.given)) for found in loaded.seats]
    table = [[Options(straight_high=high).table[kind] for high in (False, True)] for kind in Kind]
    if area(layout.POINTS_TABLE) != table:
        loaded.warnings.append("The workbook's points table was edited; this score uses the game's own table.")
    return loaded
