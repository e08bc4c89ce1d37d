"""Tells text, workbooks and photos apart by content, and opens the first two."""

import csv
import io
import json
import re
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from itertools import zip_longest
from typing import Any

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.limits import MAX_TEXT_BYTES
from pokergrid.scoring.text import decode, identify, quoted
from pokergrid.webapp.deferred import deferred
from pokergrid.webapp.wording import TEXT_GUARD

MAX_TITLE_LINES = 20
MAX_COLUMNS = 100
_DATE_LAYOUTS = (
    *(f"{day} {year}" for day in ("%d %m", "%m %d", "%d %b", "%d %B", "%b %d", "%B %d") for year in ("%Y", "%y")),
    "%Y %m %d",
)


@dataclass(frozen=True)
class Document:
    """A text, a CSV or a workbook. All three are parsed from `text`, so they follow the same rules."""

    text: str
    """For a workbook, its first visible page as tab-separated values."""
    areas: Mapping[str, list[list[Any]]] = field(default_factory=dict)
    """For each of a workbook's defined names, the rows of cells from its top left corner on."""
    warnings: Sequence[str] = ()

    def table(self, *headings: str) -> Iterator[dict[str, str]] | None:
        """Returns the rows under the line that has all these headings, by heading; `None` without such a line."""
        lines = self.text.splitlines(keepends=True)
        for start, line in enumerate(lines[:MAX_TITLE_LINES]):
            if set(headings) <= set(re.findall(r"\w+", line.lower())):
                return _rows(csv.reader(lines[start:], delimiter=max(",;\t|", key=line.count), skipinitialspace=True))
        return None

    def json(self) -> Any:
        """Returns the JSON object that the text is, or `None` if it does not begin like one."""
        return json.loads(self.text) if self.text.lstrip().startswith("{") else None


def _rows(rows: Iterator[list[str]]) -> Iterator[dict[str, str]]:
    header = [heading.strip().lower() for heading in next(rows)][:MAX_COLUMNS]
    for row in rows:
        cells = [cell.strip().removeprefix(TEXT_GUARD) for cell in row[: len(header)]]
        if any(cells) and [cell.lower() for cell in cells] != header:
            yield dict(zip_longest(header, cells, fillvalue=""))


def open_document(data: bytes) -> Document | None:
    """Returns a file's text or cells; `None` for a binary file that may be a photo. Raises `InputError` for others."""
    encoding, media_type = identify(data[:MAX_TEXT_BYTES])
    if encoding and not (text := decode(data)).startswith("{\\rtf"):
        return Document(text)
    if encoding:
        raise InputError("This is rich text (RTF). Save it as plain text, and try again.")
    if media_type == "application/pdf":
        raise InputError(
            "A PDF cannot be read. For a scan, save its page as a JPEG or PNG; "
            "for one of our sheets, use the CSV, JSON or XLSX export."
        )
    if zipfile.is_zipfile(io.BytesIO(data)) or media_type == "application/zip":
        return (
            None
            if str(media_type).startswith("image/")
            else Document(*deferred("imports.workbook:open_workbook")(data))
        )
    return None


@contextmanager
def expecting(what: str) -> Iterator[None]:
    """Turns the errors of reading a file with the wrong structure into an `InputError`."""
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


def parse_day(text: object, warnings: list[str]) -> datetime | None:
    """Returns a date however a spreadsheet has written it, adding a warning if it is ambiguous or unreadable."""
    if not (text := str(text or "").strip()):
        return None
    with suppress(ValueError):
        return datetime.fromisoformat(text).replace(tzinfo=None)
    words, days = " ".join(re.findall(r"[^\W_]+", re.sub(r"\s\d+:\d\d.*", "", text))), []
    for layout in _DATE_LAYOUTS:
        with suppress(ValueError):
            days.append(datetime.strptime(words, layout))
    if not days:
        warnings.append(f"The date {quoted(text)} was not understood, so today's was used.")
    elif len(set(days)) > 1:
        warnings.append(f"The date {quoted(text)} could be two days; it was taken as {days[0].day} {days[0]:%B %Y}.")
    return days[0] if days else None


def parse_yes_no(value: object, what: str) -> bool:
    if (word := str(value).strip().lower()) not in ("yes", "no", "true", "false"):
        raise InputError(f"{what} must be yes or no, not {quoted(str(value))}.")
    return word in ("yes", "true")
