"""Tells text, workbooks and photos apart by content, and opens the first two."""

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.limits import MAX_TEXT_BYTES
from pokergrid.scoring.text import decode, identify
from pokergrid.webapp.imports.documents import Document
from pokergrid.webapp.imports.pages import Page


def open_document(data: bytes) -> Document | None:
    """Returns a file's text or cells; `None` for a binary file that may be a photo. Raises `InputError` for others."""
    if data.startswith(b"PK\x03"):
        from pokergrid.webapp.imports.workbook import open_workbook

        return open_workbook(data)
    if data.startswith(b"{\\rtf"):
        raise InputError("This is rich text (RTF). Save it as plain text, and try again.")
    if data.startswith(b"%PDF"):
        raise InputError(
            "A PDF cannot be read. For a scan, save its page as a JPEG or PNG; "
            "for one of our sheets, use the CSV, JSON or XLSX export."
        )
    return Document([Page(decode(data))]) if identify(data[:MAX_TEXT_BYTES]).encoding else None
