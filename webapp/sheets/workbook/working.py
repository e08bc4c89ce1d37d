"""Writes the pages of working, and the hidden lists that they look things up in."""

from collections.abc import Sequence

from xlsxwriter.utility import xl_rowcol_to_cell
from xlsxwriter.workbook import Workbook
from xlsxwriter.worksheet import Worksheet

from pokergrid.scoring.cards import DECK, JOKER, Rank
from pokergrid.scoring.grid import LINES, PLACES
from pokergrid.scoring.sudoku import Method
from pokergrid.webapp.sheets.description import Value
from pokergrid.webapp.sheets.workbook import card_steps, layout, line_steps
from pokergrid.webapp.sheets.workbook.game_steps import game_steps
from pokergrid.webapp.sheets.workbook.steps import SEATS, Contents, Step
from pokergrid.webapp.sheets.workbook.styles import Styles, put
from pokergrid.webapp.wording import METHODS


def write_working(book: Workbook, styles: Styles, contents: Contents) -> None:
    page = book.add_worksheet(layout.CARD_WORK)
    cards = [card_steps.card_steps(contents, seat, place) for seat in SEATS for place in PLACES]
    _write_rows(page, styles, card_steps.HEADINGS, cards)
    left = len(card_steps.HEADINGS) + 1
    page.set_column(left, left + 1, 22)
    for row, step in enumerate(game_steps(contents), 1):
        put(page, row, left, step.heading.replace("_", " "), styles.heading)
        _write_step(page, row, left + 1, step, {})
        book.define_name(step.heading, "=" + layout.reference(page.name, (row, left + 1)))
    lines = [line_steps.line_steps(contents, seat, index) for seat in SEATS for index in range(len(LINES))]
    _write_rows(book.add_worksheet(layout.LINE_WORK), styles, line_steps.HEADINGS, lines)
    _write_lists(book)


def _write_rows(page: Worksheet, styles: Styles, headings: Sequence[str], rows: list[list[Step]]) -> None:
    page.freeze_panes(1, 1)
    page.set_column(0, 0, 26)
    page.write_row(0, 0, [heading.replace("_", " ") for heading in headings], styles.heading)
    for row, steps in enumerate(rows, 1):
        beside = {heading: xl_rowcol_to_cell(row, column) for column, heading in enumerate(headings)}
        for step in steps:
            _write_step(page, row, headings.index(step.heading), step, beside)


def _write_step(page: Worksheet, row: int, column: int, step: Step, beside: dict[str, str]) -> None:
    if step.formula:
        page.write_formula(row, column, "=" + step.formula.format_map(beside), None, step.value)
    else:
        put(page, row, column, step.value)


def _write_lists(book: Workbook) -> None:
    page, numbers = book.add_worksheet(layout.SPELLINGS), card_steps.spelling_numbers()
    lists: dict[str, Sequence[Value]] = {
        "Spelling": list(numbers),
        "Spelling_card": list(numbers.values()),
        "Card_list": [*(card.label for card in DECK), JOKER.label],
        "Method_names": [METHODS[method][0] for method in Method],
    }
    for column, (name, values) in enumerate(lists.items()):
        page.write_column(0, column, values)
        book.define_name(name, "=" + layout.reference(page.name, (0, column), (len(values) - 1, column)))
    page.write_row(0, len(lists), [2**bit for bit in range(len(Rank))])
    book.define_name("Rank_bits", "=" + layout.reference(page.name, (0, len(lists)), (0, len(lists) + len(Rank) - 1)))
    page.hide()
