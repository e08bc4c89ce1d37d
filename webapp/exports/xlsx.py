"""A sheet as an XLSX workbook."""

import io
import json
import re
from datetime import datetime

from xlsxwriter.workbook import Workbook

from pokergrid.webapp.core.sheet import JSON_NAME, Sheet
from pokergrid.webapp.exports.xlsx_cells import Styles, new_page, write_cell, write_merged

CHARACTERS_ACROSS = 120


def render(sheet: Sheet) -> bytes:
    stream = io.BytesIO()
    # Arial has the suit signs; with the usual Calibri, programs fall back on emoji.
    with Workbook(
        stream, {"in_memory": True, "default_format_properties": {"font_name": "Arial", "font_size": 10}}
    ) as book:
        # A fixed date makes two exports of one game the same file.
        created = sheet.occasion.played if sheet.occasion else datetime(2000, 1, 1)
        book.set_properties({"title": sheet.title, "created": created})
        (sheet.write_workbook or _write_tables)(book, sheet)
    return stream.getvalue()


def _page_name(book: Workbook, title: str) -> str:
    """Returns a name that Excel allows for a new page. The title may be one that a user typed."""
    # Excel counts an emoji as two characters, and keeps the name "History" for itself.
    name = re.sub(r"[][:*?/\\']", " ", title).encode("utf-16-le")[:56].decode("utf-16-le", "ignore").strip() or "Sheet"
    taken = {"history", *(page.name.lower() for page in book.worksheets())}
    return next(each for each in (name, *(f"{name} {number}" for number in range(1, 99))) if each.lower() not in taken)


def _write_tables(book: Workbook, sheet: Sheet) -> None:
    """Writes the heading and the tables: on one page for a game's sheet, and otherwise a page for each."""
    page, styles = new_page(book, _page_name(book, sheet.title)), Styles(book)
    lines = [(sheet.title, styles.title), (sheet.byline, styles.plain), (sheet.headline, styles.headline)]
    lines = [line for line in [*lines, *((note, styles.plain) for note in sheet.notes)] if line[0]]
    for row, (text, style) in enumerate(lines):
        write_merged(page, row, 0, 4, text, styles.note if style is styles.plain else style)
        page.set_row(row, 30 if style is styles.title else 6 + 14 * (1 + len(text) // 70 + text.count("\n")))
    top = len(lines) + 1
    page.fit_to_pages(1, int(sheet.is_one_page))
    for number, table in enumerate(sheet.tables):
        if number and sheet.is_one_page:
            top += len(sheet.tables[number - 1].rows) + 3
        elif number:
            page, top = new_page(book, _page_name(book, table.title or table.header[0])), 0
        write_cell(page, top, 0, table.title, styles.plain)
        shares = table.widths or [1] * len(table.header)
        for column, (heading, share) in enumerate(zip(table.header, shares, strict=True)):
            page.set_column(column, column, 16 if sheet.is_one_page else CHARACTERS_ACROSS * share / sum(shares))
            write_cell(page, top + 1, column, heading, styles.heading)
            for row, values in enumerate(table.rows, top + 2):
                write_cell(page, row, column, values[column], styles.wrapped)
    if sheet.json and sheet.is_one_page:
        (hidden := book.add_worksheet(_page_name(book, "Data"))).write_string(0, 0, json.dumps(sheet.json))
        book.define_name(JSON_NAME, f"='{hidden.name}'!$A$1")
        hidden.hide()
