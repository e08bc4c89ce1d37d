"""Opens XLSX workbooks, streaming just the cells that are needed."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import datetime
from itertools import islice
from typing import Any

import openpyxl
from openpyxl.utils import range_boundaries

from pokergrid.scoring.errors import InputError, TooLargeError
from pokergrid.scoring.limits import MAX_WORKBOOK_BYTES, MAX_WORKBOOK_PART_BYTES, MB

MAX_CELLS = 50_000
"""How much of a workbook is read. A row counts up to its last cell, and an empty one as one."""
AREA_SIDE = 10
"""How many rows and columns are given from each defined name."""
_CAUTIONS = {
    rb' hidden="(?:1|true)"': "This workbook has hidden rows or columns, which were read like any others.",
    rb"</f>(?:<v ?/>|<v></v>)?</c>": "Some formulas have no stored result, and were read as empty.",
}
Rows = list[list[Any]]


def open_workbook(data: bytes) -> tuple[str, dict[str, Rows], list[str]]:
    """Returns the fields of a `Document`. Raises `InputError` if the workbook is damaged or too large."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_parts(archive.infolist())
            cautions = _cautions(archive)
        with (
            warnings.catch_warnings(action="ignore"),
            closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)) as book,
        ):
            text, areas, cut = _read(book)
        return text, areas, [*cut, *cautions]
    except InputError:
        raise
    except Exception:  # openpyxl lets the errors of its zip and XML parsers through as they are.
        raise InputError("This is not an XLSX workbook, or it is damaged.") from None


def _check_parts(parts: list[zipfile.ZipInfo]) -> None:
    if not any(part.filename.startswith("xl/") for part in parts):
        raise InputError("This is a zip file or a document, but no XLSX workbook. Save it as XLSX, CSV or plain text.")
    if sum(part.file_size for part in parts) > MAX_WORKBOOK_BYTES:
        raise TooLargeError(f"This workbook unpacks to more than the limit of {MAX_WORKBOOK_BYTES // MB} MB.")
    if sum(part.file_size for part in parts if part.filename.count("/") <= 1) > MAX_WORKBOOK_PART_BYTES:
        raise TooLargeError(
            f"This workbook's texts and styles are past the limit of {MAX_WORKBOOK_PART_BYTES // MB} MB. "
            "Copy the cards to a new workbook."
        )


def _cautions(archive: zipfile.ZipFile) -> list[str]:
    """Returns warnings of what streaming cannot tell apart from ordinary cells."""
    pages = [archive.read(name) for name in archive.namelist() if name.startswith("xl/worksheets/")]
    return [warning for sign, warning in _CAUTIONS.items() if any(re.search(sign, page) for page in pages)]


def _read(book: Any) -> tuple[str, dict[str, Rows], list[str]]:
    first = next(page for page in book.worksheets if page.sheet_state == "visible")
    named: dict[str, tuple[str, int, int]] = {}
    for name, defined in book.defined_names.items():
        with suppress(ValueError, AttributeError):
            ((title, cells),) = defined.destinations
            left, top, *_ = range_boundaries(cells)
            named[name] = title, left or 1, top or 1
    pages: dict[str, Rows] = {}
    budget, cut = MAX_CELLS, []
    for title in dict.fromkeys([first.title, *(title for title, _, _ in named.values() if title in book)]):
        book[title].reset_dimensions()
        pages[title] = []
        for row in book[title].iter_rows(values_only=True):
            if (budget := budget - len(row) - 1) < 0:
                cut += [f"Only the first {len(pages[title])} rows of this workbook were read."] * (title == first.title)
                break
            pages[title].append(list(row))
    areas = {name: _area(pages.get(title, []), left, top) for name, (title, left, top) in islice(named.items(), 1000)}
    return "\n".join(_lines(pages[first.title])), areas, cut


def _area(rows: Rows, left: int, top: int) -> Rows:
    padded = (rows[top - 1 : top - 1 + AREA_SIDE] + [[]] * AREA_SIDE)[:AREA_SIDE]
    return [(row[left - 1 : left - 1 + AREA_SIDE] + [None] * AREA_SIDE)[:AREA_SIDE] for row in padded]


def _lines(rows: Rows) -> Iterator[str]:
    """Yields the rows as a spreadsheet would save them: equally wide, and ending at the last cell with a value."""
    used = [
        (number, column) for number, row in enumerate(rows) for column, value in enumerate(row) if value is not None
    ]
    height, width = (max((place[axis] for place in used), default=-1) + 1 for axis in (0, 1))
    # Formatted cells beyond the values are a grid's face-down cards only if there are few.
    height = len(rows) if len(rows) <= AREA_SIDE else height
    width = max([width, *(len(row) for row in rows if len(row) <= AREA_SIDE)])
    for row in rows[:height]:
        cells = ["" if value is None else str(value.date() if isinstance(value, datetime) else value) for value in row]
        yield "\t".join(" ".join(cell.split()) for cell in cells[:width] + [""] * (min(width, 100) - len(cells)))
