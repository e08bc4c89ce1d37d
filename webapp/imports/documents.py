"""Tells text, workbooks and photos apart by content, and opens the first two."""

import csv
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.limits import MAX_TEXT_BYTES
from pokergrid.scoring.text import decode, identify, quoted
from pokergrid.webapp.deferred import deferred


@dataclass(frozen=True)
class Document:
    text: str
    """For a workbook, its first page with tabs between the cells."""
    areas: Mapping[str, list[list[Any]]] = field(default_factory=dict)
    """For each of a workbook's defined names, the rows of cells from its top left corner on."""


def open_document(data: bytes) -> Document | None:
    """Returns a file's text or cells; `None` for any other binary file, which may be a photo."""
    encoding, media_type = identify(data[:MAX_TEXT_BYTES])
    if encoding:
        return Document(decode(data))
    if media_type == "application/pdf":
        raise InputError("A PDF cannot be read back. Use the CSV, JSON or XLSX export.")
    is_zip = media_type and ("zip" in media_type or "document" in media_type)
    return Document(*deferred("imports.workbook:open_workbook")(data)) if is_zip else None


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


def parse_day(text: object) -> datetime | None:
    """Returns an ISO date, or `None` for any other text."""
    try:
        return datetime.fromisoformat(str(text)).replace(tzinfo=None)
    except ValueError:
        return None


def parse_yes_no(value: object, what: str) -> bool:
    if (word := str(value).strip().lower()) not in ("yes", "no", "true", "false"):
        raise InputError(f"{what} must be yes or no, not {quoted(str(value))}.")
    return word in ("yes", "true")
