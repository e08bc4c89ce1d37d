"""Renders a sheet in the format that a file's extension names. Each format's library loads only when it is needed."""

import csv
import io
import json
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.text import quoted
from pokergrid.webapp.files import replacing
from pokergrid.webapp.sheets.description import Sheet, Table, Value

MEDIA_TYPES = {
    "pdf": "application/pdf",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "png": "image/png",
    "csv": "text/csv",
    "json": "application/json",
}
TEXT_GUARD = "'"
# What a spreadsheet would take for a formula, a number, a date or a truth value. Our own dates and cards are exempt.
_NEEDS_GUARD = re.compile(r"[=+\-@'\t\r]|(?!\d{4}-\d\d-\d\d|\d[SHDC]\b)\d|(?:true|false)$", re.IGNORECASE)


@dataclass(frozen=True)
class Rendered:
    content: bytes
    warnings: tuple[str, ...] = ()


def formats_of(sheet: Sheet) -> list[str]:
    lacking = {"csv": not sheet.records, "json": not sheet.data, "png": not sheet.headline and not sheet.subject}
    return [name for name in MEDIA_TYPES if not lacking.get(name)]


def render(sheet: Sheet, extension: str) -> Rendered:
    if extension not in formats_of(sheet):
        choices = ", ".join(f".{name}" for name in formats_of(sheet))
        raise InputError(
            f"This sheet cannot be saved with the extension {quoted('.' + extension)}. Use one of {choices}."
        )
    if extension == "json":
        return Rendered(json.dumps(sheet.data, ensure_ascii=False, indent=1).encode())
    if extension == "csv" and sheet.records:
        return Rendered(_csv(sheet.records))
    if extension == "xlsx":
        from pokergrid.webapp.sheets.workbook.book import workbook

        return Rendered(workbook(sheet))
    from pokergrid.webapp.sheets.pdf import as_png, document

    content, warnings = document(sheet)
    return Rendered(as_png(content) if extension == "png" else content, warnings)


def save(sheet: Sheet, path: Path) -> tuple[str, ...]:
    """Gives the warnings."""
    rendered = render(sheet, path.suffix.lower().removeprefix("."))
    with replacing(path) as stream:
        stream.write(rendered.content)
    return rendered.warnings


def download_name(stem: str, extension: str) -> str:
    """Plain letters, digits and hyphens, which every system and header accepts."""
    plain = unicodedata.normalize("NFKD", stem).encode("ascii", "ignore").decode().lower()
    return f"{'-'.join(re.findall('[a-z0-9]+', plain))[:80]}.{extension}"


def _csv(table: Table) -> bytes:
    def guarded(value: Value) -> Value:
        return TEXT_GUARD + value if isinstance(value, str) and _NEEDS_GUARD.match(value) else value

    stream = io.StringIO()
    csv.writer(stream).writerows([table.header, *(map(guarded, row) for row in table.rows)])
    return stream.getvalue().encode("utf-8-sig")
