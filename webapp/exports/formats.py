"""The formats that a sheet can be saved in."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.text import quoted
from pokergrid.webapp.core.files import replacing
from pokergrid.webapp.core.sheet import Listing, Sheet, Value
from pokergrid.webapp.core.wording import TEXT_GUARD
from pokergrid.webapp.exports.native_painter import NativePainter
from pokergrid.webapp.exports.painter import Painter

XLSX_MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# What a spreadsheet would take for a formula, a truth value, a number, a time or a date. Our own dates are exempt.
_NEEDS_GUARD = re.compile(
    rf"[=+\-@'\t\r]|(?:true|false)$|(?!\d{{4}}-\d\d-\d\d)(?=.*\d)"
    rf"(?:[\d\s.,:/%$€£()+-]|(?<=\d)e(?=[\d+-])|(?<=[\d\s])[ap]m?$|{_MONTH})+$",
    re.IGNORECASE,
)


class Rendered(NamedTuple):
    content: bytes
    warnings: tuple[str, ...] = ()


class ExportFormat(NamedTuple):
    use: str
    """What people choose it for."""
    media_type: str
    render: Callable[[Sheet, Painter], Rendered]
    suits: Callable[[Sheet], object] = lambda sheet: True


def _pdf(sheet: Sheet, painter: Painter) -> Rendered:
    from pokergrid.webapp.exports import pdf

    return Rendered(*pdf.render(sheet, painter))


def _png(sheet: Sheet, painter: Painter) -> Rendered:
    pdf, warnings = _pdf(sheet, painter)
    return Rendered(painter.pdf_to_png(pdf), warnings)


def _xlsx(sheet: Sheet, _: Painter) -> Rendered:
    from pokergrid.webapp.exports import xlsx

    return Rendered(xlsx.render(sheet))


def _csv(sheet: Sheet, _: Painter) -> Rendered:
    def guarded(value: Value) -> Value:
        return TEXT_GUARD + value if isinstance(value, str) and _NEEDS_GUARD.match(value) else value

    stream, table = io.StringIO(), sheet.csv_table or Listing("", [], [])
    csv.writer(stream).writerows([table.header, *(map(guarded, row) for row in table.rows)])
    return Rendered(stream.getvalue().encode("utf-8-sig"))


def _json(sheet: Sheet, _: Painter) -> Rendered:
    return Rendered(json.dumps(sheet.json, ensure_ascii=False, indent=1).encode())


FORMATS = {
    "pdf": ExportFormat("to print", "application/pdf", _pdf),
    "xlsx": ExportFormat("a spreadsheet", XLSX_MEDIA_TYPE, _xlsx),
    "png": ExportFormat("a picture, for a chat", "image/png", _png, lambda sheet: sheet.is_one_page),
    "csv": ExportFormat("a plain table", "text/csv", _csv, lambda sheet: sheet.csv_table),
    "json": ExportFormat("for programs", "application/json", _json, lambda sheet: sheet.json),
}
"""By file extension. Pages and commands offer every format that is listed here."""


def render(sheet: Sheet, extension: str, painter: Painter | None = None) -> Rendered:
    """Returns the sheet in the format that the extension names. Raises `InputError` if that does not suit it."""
    if extension not in (suited := [name for name in FORMATS if FORMATS[name].suits(sheet)]):
        choices = ", ".join(f".{name}" for name in suited)
        raise InputError(
            f"This sheet cannot be saved with the extension {quoted('.' + extension)}. Use one of {choices}."
        )
    return FORMATS[extension].render(sheet, painter or NativePainter())


def save(sheet: Sheet, path: Path) -> tuple[str, ...]:
    """Writes the sheet in the format of the path's extension, and returns any warnings."""
    rendered = render(sheet, path.suffix.lower().removeprefix("."))
    with replacing(path) as stream:
        stream.write(rendered.content)
    return rendered.warnings


def download_name(stem: str, extension: str) -> str:
    """Returns a file name of hyphens and of letters and digits in any script, which every system accepts."""
    words = "".join(letter if unicodedata.category(letter)[0] in "LMN" else " " for letter in stem.lower()).split()
    return f"{'-'.join(words).encode()[:160].decode(errors='ignore')}.{extension}"
