"""Opens XLSX workbooks, with every page as text."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from datetime import datetime
from itertools import islice

import openpyxl
from openpyxl.utils import get_column_letter, range_boundaries
from openpyxl.workbook import Workbook

from pokergrid.scoring.errors import InputError, TooLargeError
from pokergrid.scoring.limits import MAX_WORKBOOK_BYTES, MAX_WORKBOOK_CELLS, MAX_WORKBOOK_PART_BYTES, MB
from pokergrid.scoring.text import quoted
from pokergrid.webapp.imports.documents import Area, Document
from pokergrid.webapp.imports.pages import Page

MAX_EMPTY_EDGE = 10
"""Formatted cells beyond the values are a grid's face-down cards only on a page of at most so many rows or columns."""
# A formula whose result is an empty text has the type "str".
_NO_RESULT = re.compile(rb'<c (?![^>]*t="str")[^>]*><f[^>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>|</f></c>')
Rows = list[list[object]]


def open_workbook(data: bytes) -> Document:
    """Returns every page. Raises `InputError` if the workbook is damaged or too large."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_parts(archive)
            may_lack_results = any(_NO_RESULT.search(archive.read(name)) for name in archive.namelist())
        with warnings.catch_warnings(action="ignore"), _load(data, results=True) as book:
            values, uncalculated = _cells(book), {}
            if may_lack_results:
                with _load(data, results=False) as formulas:
                    uncalculated = _fill_in_formulas(values, _cells(formulas))
            pages = {title: Page("\n".join(_lines(rows)), title) for title, rows in values.items()}
            return Document(list(pages.values()), dict(_areas(book, pages)), uncalculated)
    except InputError:
        raise
    except Exception:  # openpyxl lets the errors of its zip and XML parsers through as they are.
        raise InputError("This is not an XLSX workbook, or it is damaged.") from None


def _load(data: bytes, results: bool) -> "closing[Workbook]":
    return closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=results, keep_links=False))


def _check_parts(archive: zipfile.ZipFile) -> None:
    parts = archive.infolist()
    if not any(part.filename.startswith("xl/") for part in parts):
        raise InputError("This is a zip file or a document, but no XLSX workbook. Save it as XLSX, CSV or plain text.")
    if sum(part.file_size for part in parts) > MAX_WORKBOOK_BYTES:
        raise TooLargeError(f"This workbook unpacks to more than the limit of {MAX_WORKBOOK_BYTES // MB} MB.")
    if sum(part.file_size for part in parts if part.filename.count("/") <= 1) > MAX_WORKBOOK_PART_BYTES:
        raise TooLargeError(
            f"This workbook's texts and styles are past the limit of {MAX_WORKBOOK_PART_BYTES // MB} MB. "
            "Copy the cards to a new workbook."
        )
    if b"purl.oclc.org/ooxml/spreadsheetml" in archive.read("xl/workbook.xml"):
        raise InputError("This workbook is in the format Strict Open XML. Save it as an ordinary Excel Workbook.")


def _cells(book: Workbook) -> dict[str, Rows]:
    pages: dict[str, Rows] = {}
    budget = MAX_WORKBOOK_CELLS
    for page in book.worksheets:
        page.reset_dimensions()
        rows = pages[page.title] = []
        for row in page.iter_rows(values_only=True):
            if (budget := budget - len(row) - 1) < 0:
                raise TooLargeError(
                    f"This workbook passes the limit of {MAX_WORKBOOK_CELLS:,} cells at row {len(rows) + 1} of page "
                    f"{quoted(page.title)}. Copy the cards to a new workbook."
                )
            rows.append(list(row))
    return pages


def _fill_in_formulas(values: dict[str, Rows], formulas: dict[str, Rows]) -> dict[str, str]:
    """Puts "=" in each cell whose formula has no stored result, and returns the address of each page's first."""
    first: dict[str, str] = {}
    for title, rows in formulas.items():
        for number, row in enumerate(rows):
            for column, formula in enumerate(row):
                if formula is not None and values[title][number][column] is None:
                    values[title][number][column] = "="
                    first.setdefault(title, f"{get_column_letter(column + 1)}{number + 1}")
    return first


def _areas(book: Workbook, pages: dict[str, Page]) -> Iterator[tuple[str, Area]]:
    for name, defined in islice(book.defined_names.items(), 1000):
        with suppress(ValueError, AttributeError, KeyError):
            ((title, cells),) = defined.destinations
            left, top, right, bottom = (side or 1 for side in range_boundaries(cells))
            yield name, Area(pages[title.replace("''", "'")], range(top - 1, bottom), range(left - 1, right))


def _lines(rows: Sequence[Sequence[object]]) -> Iterator[str]:
    """Yields the rows as a spreadsheet would save them: equally wide, and ending at the last cell with a value."""
    used = [(number, at) for number, row in enumerate(rows) for at, value in enumerate(row) if value is not None]
    height, width = (max((place[axis] for place in used), default=-1) + 1 for axis in (0, 1))
    height = len(rows) if len(rows) <= MAX_EMPTY_EDGE else height
    width = max([width, *(len(row) for row in rows if len(row) <= MAX_EMPTY_EDGE)])
    for row in rows[:height]:
        cells = ["" if value is None else str(value.date() if isinstance(value, datetime) else value) for value in row]
        yield "\t".join(" ".join(cell.split()) for cell in cells[:width] + [""] * (min(width, 100) - len(cells)))
