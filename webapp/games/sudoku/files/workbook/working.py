"""Writes the pages of working, and the hidden lists that they look things up in."""

from collections.abc import Sequence

from xlsxwriter.utility import xl_rowcol_to_cell
from xlsxwriter.workbook import Workbook
from xlsxwriter.worksheet import Worksheet

from pokergrid.scoring.cards import DECK, JOKER, Rank
from pokergrid.scoring.grid import LINES, PLACES
from pokergrid.scoring.sudoku import Method
from pokergrid.webapp.core.sheet import Value
from pokergrid.webapp.exports.xlsx_cells import Styles, reference, write_cell
from pokergrid.webapp.games.sudoku.files.workbook import card_formulas, layout, line_formulas
from pokergrid.webapp.games.sudoku.files.workbook.formula import SEATS, Contents, Formula
from pokergrid.webapp.games.sudoku.files.workbook.game_formulas import game_formulas
from pokergrid.webapp.games.sudoku.options import METHODS


def write_working(book: Workbook, styles: Styles, contents: Contents) -> None:
    page = book.add_worksheet(layout.CARD_WORK)
    cards = [card_formulas.card_formulas(contents, seat, place) for seat in SEATS for place in PLACES]
    _write_rows(page, styles, card_formulas.HEADINGS, cards)
    left = len(card_formulas.HEADINGS) + 1
    page.set_column(left, left + 1, 22)
    for row, cell in enumerate(game_formulas(contents), 1):
        write_cell(page, row, left, cell.heading.replace("_", " "), styles.heading)
        _write_formula(page, row, left + 1, cell, {})
        book.define_name(cell.heading, "=" + reference(page.name, (row, left + 1)))
    lines = [line_formulas.line_formulas(contents, seat, index) for seat in SEATS for index in range(len(LINES))]
    _write_rows(book.add_worksheet(layout.LINE_WORK), styles, line_formulas.HEADINGS, lines)
    _write_lists(book)


def _write_rows(page: Worksheet, styles: Styles, headings: Sequence[str], rows: list[list[Formula]]) -> None:
    # Hidden pages are not printed.
    page.hide()
    page.freeze_panes(1, 1)
    page.set_column(0, 0, 26)
    page.write_row(0, 0, [heading.replace("_", " ") for heading in headings], styles.heading)
    for row, formulas in enumerate(rows, 1):
        beside = {heading: xl_rowcol_to_cell(row, column) for column, heading in enumerate(headings)}
        for cell in formulas:
            _write_formula(page, row, headings.index(cell.heading), cell, beside)


def _write_formula(page: Worksheet, row: int, column: int, cell: Formula, beside: dict[str, str]) -> None:
    if cell.formula:
        page.write_formula(row, column, "=" + cell.formula.format_map(beside), None, cell.value)
    else:
        write_cell(page, row, column, cell.value)


def _write_lists(book: Workbook) -> None:
    page, numbers = book.add_worksheet(layout.SPELLINGS), card_formulas.spelling_numbers()
    lists: dict[str, Sequence[Value]] = {
        "Spelling": list(numbers),
        "Spelling_card": list(numbers.values()),
        "Card_list": [*(card.label for card in DECK), JOKER.label],
        "Method_names": [METHODS[method][0] for method in Method],
    }
    for column, (name, values) in enumerate(lists.items()):
        page.write_column(0, column, values)
        book.define_name(name, "=" + reference(page.name, (0, column), (len(values) - 1, column)))
    page.write_row(0, len(lists), [2**bit for bit in range(len(Rank))])
    book.define_name("Rank_bits", "=" + reference(page.name, (0, len(lists)), (0, len(lists) + len(Rank) - 1)))
    page.hide()
