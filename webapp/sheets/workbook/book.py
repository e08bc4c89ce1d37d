"""A sheet as a workbook: a working one for Sudoku Poker and for a blank Poker Parry, plain tables for the rest."""

import io
from datetime import datetime

from xlsxwriter.utility import xl_range, xl_range_abs
from xlsxwriter.workbook import Workbook

from pokergrid.scoring.parry import PLAYER_COUNTS, ParryOptions
from pokergrid.webapp.sheets.description import BLANK_HANDS, Sheet, chart_points
from pokergrid.webapp.sheets.workbook.score_page import write_sudoku
from pokergrid.webapp.sheets.workbook.styles import Styles, choices, new_page, put, put_across

CHARACTERS_ACROSS = 120


def workbook(sheet: Sheet) -> bytes:
    stream = io.BytesIO()
    # Arial has the suit signs; with the usual Calibri, programs fall back on emoji.
    with Workbook(
        stream, {"in_memory": True, "default_format_properties": {"font_name": "Arial", "font_size": 10}}
    ) as book:
        # A fixed date makes two exports of one game the same file.
        book.set_properties({"title": sheet.title, "created": sheet.when or datetime(2000, 1, 1)})
        if isinstance(sheet.subject, ParryOptions):
            _write_blank_parry(book, Styles(book), sheet, sheet.subject)
        elif sheet.subject:
            write_sudoku(book, Styles(book), sheet, sheet.subject)
        else:
            _write_tables(book, Styles(book), sheet)
    return stream.getvalue()


def _write_tables(book: Workbook, styles: Styles, sheet: Sheet) -> None:
    """The first page has the heading and the first table; each other table gets a page of its own."""
    page = new_page(book, sheet.title)
    lines = [(sheet.title, styles.title), (sheet.byline, styles.plain), (sheet.headline, styles.headline)]
    lines = [line for line in [*lines, *((note, styles.plain) for note in sheet.notes)] if line[0]]
    for row, (text, style) in enumerate(lines):
        put_across(page, row, 0, 4, text, styles.note if style is styles.plain else style)
        page.set_row(row, 30 if len(text) > 70 or style is styles.title else 20)
    top = len(lines) + 1
    for number, table in enumerate(sheet.tables):
        if number:
            page, top = new_page(book, (table.title or table.header[0]).split(",")[0]), 0
        put(page, top, 0, table.title, styles.plain)
        shares = table.widths or [1] * len(table.header)
        for column, (heading, share) in enumerate(zip(table.header, shares, strict=True)):
            page.set_column(column, column, CHARACTERS_ACROSS * share / sum(shares))
            put(page, top + 1, column, heading, styles.heading)
            for row, values in enumerate(table.rows, top + 2):
                put(page, row, column, values[column], styles.wrapped)


def _write_blank_parry(book: Workbook, styles: Styles, sheet: Sheet, options: ParryOptions) -> None:
    page, points = new_page(book, "Score"), chart_points(options)
    players, first, last = max(PLAYER_COUNTS), 4, 3 + BLANK_HANDS + 4
    page.set_column(0, players + 3, 17)
    put_across(page, 0, 0, players, sheet.title, styles.title)
    advice = "Pick each hand under its player" + ", and clear it when it is beaten" * options.allows_beating
    put_across(page, 1, 0, players, f"{advice}. On a tie, the strongest hand wins.", styles.note)
    page.set_row(0, 30)
    page.set_row(1, 32)
    for row in range(2, last + 2):
        page.set_row(row, 22)
    table = players + 2
    for column, heading in ((0, "Player"), (table, "Weakest first"), (table + 1, "Points")):
        put(page, first - 1, column, heading, styles.heading)
    for row, (kind, worth) in enumerate(points.items(), first):
        put(page, row, table, kind.label, styles.plain)
        put(page, row, table + 1, worth, styles.setting)
    kinds, worths = (xl_range_abs(first, column, first + len(points) - 1, column) for column in (table, table + 1))
    for row in range(first, last + 1):
        put(page, row, 0, f"Hand {row - first + 1}", styles.plain)
    put(page, last + 1, 0, "Total", styles.name)
    for column in range(1, players + 1):
        put(page, first - 1, column, f"Player {column}", styles.name)
        for row in range(first, last + 1):
            put(page, row, column, "", styles.typed_text)
        total = f"=SUMPRODUCT(COUNTIF({xl_range(first, column, last, column)},{kinds}),{worths})"
        page.write_formula(last + 1, column, total, styles.total, 0)
    totals, names = (xl_range(row, 1, row, players) for row in (last + 1, first - 1))
    tie = f'IF(COUNTIF({totals},MAX({totals}))>1,"Level: the strongest hand decides"'
    leader = f'INDEX({names},MATCH(MAX({totals}),{totals},0))&" has the most points"'
    put_across(page, 2, 0, players, "", styles.headline)
    page.write_formula(2, 0, f'=IF(MAX({totals})=0,"No hands yet",{tie},{leader}))', styles.headline, "No hands yet")
    choices(page, (first, 1, last, players), f"={kinds}")
