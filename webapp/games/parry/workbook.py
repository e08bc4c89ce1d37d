"""Poker Parry's blank workbook, which adds up the hands that are picked in it."""

from xlsxwriter.utility import xl_range, xl_range_abs
from xlsxwriter.workbook import Workbook

from pokergrid.scoring.parry import PLAYER_COUNTS, ParryOptions
from pokergrid.webapp.core.sheet import Sheet
from pokergrid.webapp.exports.xlsx_cells import Styles, choices, new_page, write_cell, write_merged
from pokergrid.webapp.games.parry.options import hand_points


def write_blank_workbook(options: ParryOptions, book: Workbook, sheet: Sheet, hands: int) -> None:
    page, styles, points = new_page(book, "Score"), Styles(book), hand_points(options)
    players, first, last = max(PLAYER_COUNTS), 4, 3 + hands
    page.set_column(0, players + 3, 17)
    write_merged(page, 0, 0, players, sheet.title, styles.title)
    advice = "Pick each hand under its player" + (", and clear it when it is beaten" if options.allows_beating else "")
    write_merged(page, 1, 0, players, f"{advice}. On a tie, the strongest hand wins.", styles.note)
    page.set_row(0, 30)
    page.set_row(1, 32)
    for row in range(2, last + 2):
        page.set_row(row, 22)
    table = players + 2
    for column, heading in ((0, "Player"), (table, "Weakest first"), (table + 1, "Points")):
        write_cell(page, first - 1, column, heading, styles.heading)
    for row, (kind, worth) in enumerate(points.items(), first):
        write_cell(page, row, table, kind.label, styles.plain)
        write_cell(page, row, table + 1, worth, styles.setting)
    kinds, worths = (xl_range_abs(first, column, first + len(points) - 1, column) for column in (table, table + 1))
    for row in range(first, last + 1):
        write_cell(page, row, 0, f"Hand {row - first + 1}", styles.plain)
    write_cell(page, last + 1, 0, "Total", styles.name)
    for column in range(1, players + 1):
        write_cell(page, first - 1, column, f"Player {column}", styles.name)
        for row in range(first, last + 1):
            write_cell(page, row, column, "", styles.typed_text)
        total = f"=SUMPRODUCT(COUNTIF({xl_range(first, column, last, column)},{kinds}),{worths})"
        page.write_formula(last + 1, column, total, styles.total, 0)
    totals, names = (xl_range(row, 1, row, players) for row in (last + 1, first - 1))
    tie = f'IF(COUNTIF({totals},MAX({totals}))>1,"Level: the strongest hand decides"'
    leader = f'INDEX({names},MATCH(MAX({totals}),{totals},0))&" has the most points"'
    write_merged(page, 2, 0, players, "", styles.headline)
    page.write_formula(2, 0, f'=IF(MAX({totals})=0,"No hands yet",{tie},{leader}))', styles.headline, "No hands yet")
    choices(page, (first, 1, last, players), f"={kinds}")
