"""Styles for workbooks, and the functions that write their cells."""

from typing import Any

from xlsxwriter.format import Format
from xlsxwriter.utility import xl_rowcol_to_cell
from xlsxwriter.workbook import Workbook
from xlsxwriter.worksheet import Worksheet

from pokergrid.webapp.core.sheet import FELT, QUIET, RED, RULE, TINT, Value

INPUT = "#FFFBEB"


class Styles:
    def __init__(self, book: Workbook) -> None:
        def style(**look: Any) -> Format:
            return book.add_format({"valign": "vcenter", **look})

        typed = {"bg_color": INPUT, "border": 1, "border_color": RULE, "align": "center"}
        banner = {"bold": True, "font_size": 14, "font_color": "white", "bg_color": FELT}
        self.title = style(bold=True, font_size=20, font_color=FELT)
        self.headline = style(bold=True, font_size=14, shrink=True)
        self.heading = style(bold=True, bg_color=TINT, text_wrap=True)
        self.plain = style()
        self.wrapped = style(text_wrap=True, align="left", bottom=1, bottom_color=RULE)
        self.note = style(font_color=QUIET, text_wrap=True)
        self.card = style(**typed, num_format="@", bold=True, font_size=14, shrink=True)
        self.doubted_card = style(
            **typed | {"border": 8, "border_color": "black"}, num_format="@", italic=True, font_size=14
        )
        self.setting = style(**typed, text_wrap=True)
        self.typed_text = style(**typed, num_format="@")
        self.name = style(**banner, num_format="@", shrink=True)
        self.total = style(**banner, align="center")
        self.hand = style(bg_color=TINT, align="center", text_wrap=True, font_size=8)
        self.points = style(bg_color=TINT, align="center", bold=True, font_size=12)
        self.fault = book.add_format({"bg_color": "#FFC7CE", "font_color": "#7A0010", "font_strikeout": True})
        self.red = book.add_format({"font_color": RED})


def write_cell(page: Worksheet, row: int, column: int, value: Value, style: Format | None = None) -> None:
    """Writes a value. Text goes in as text, never as a formula."""
    if value == "":
        page.write_blank(row, column, None, style)
    elif isinstance(value, str):
        page.write_string(row, column, value, style)
    else:
        page.write_number(row, column, value, style)


def write_merged(page: Worksheet, row: int, first: int, last: int, value: Value, style: Format) -> None:
    page.merge_range(row, first, row, last, "", style)
    write_cell(page, row, first, value, style)


def choices(page: Worksheet, area: tuple[int, int, int, int], source: list[str] | str, strict: bool = True) -> None:
    """Gives the cells a drop-down list."""
    page.data_validation(*area, {"validate": "list", "source": source, "show_error": strict})


def new_page(book: Workbook, name: str) -> Worksheet:
    page = book.add_worksheet(name)
    page.hide_gridlines(2)
    page.fit_to_pages(1, 0)
    return page


def reference(page: str, first: tuple[int, int], last: tuple[int, int] | None = None) -> str:
    """Returns an absolute reference to a cell or an area, from (row, column) pairs."""
    corners = [xl_rowcol_to_cell(*corner, row_abs=True, col_abs=True) for corner in filter(None, (first, last))]
    return f"{page}!{':'.join(corners)}"
