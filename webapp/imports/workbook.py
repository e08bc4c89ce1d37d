"""Opens XLSX workbooks."""

import io
import warnings
import zipfile
from contextlib import suppress
from typing import Any

import openpyxl
from openpyxl.utils import range_boundaries

from pokergrid.scoring.errors import InputError, TooLargeError
from pokergrid.scoring.limits import MAX_WORKBOOK_BYTES, MB

PAGE_SIDE, AREA_SIDE = 60, 10
"""How many rows and columns are read of the first page, and from each defined name."""


def open_workbook(data: bytes) -> tuple[str, dict[str, list[list[Any]]]]:
    """Returns the fields of a `Document`. Raises `InputError` if the workbook is damaged or too large."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_WORKBOOK_BYTES:
                raise TooLargeError(f"This workbook unpacks to more than the limit of {MAX_WORKBOOK_BYTES // MB} MB.")
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), data_only=True)
    except InputError:
        raise
    except Exception:  # openpyxl lets the errors of its zip and XML parsers through as they are.
        raise InputError("This is not an XLSX workbook, or it is damaged.") from None
    first = book.worksheets[0]
    rows = first.iter_rows(1, min(PAGE_SIDE, first.max_row), 1, min(PAGE_SIDE, first.max_column), values_only=True)
    text, areas = "\n".join("\t".join("" if value is None else str(value) for value in row) for row in rows), {}
    for name, defined in book.defined_names.items():
        with suppress(ValueError, KeyError):
            ((page, cells),) = defined.destinations
            left, top, *_ = (edge or 1 for edge in range_boundaries(cells))
            rows = book[page].iter_rows(top, top + AREA_SIDE - 1, left, left + AREA_SIDE - 1, values_only=True)
            areas[name] = list(map(list, rows))
    return text, areas
