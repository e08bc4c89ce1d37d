"""The page of the Sudoku Poker workbook that people see and type in."""

from xlsxwriter.utility import xl_rowcol_to_cell
from xlsxwriter.workbook import Workbook

from pokergrid.scoring.grid import LINES, PLACES, SIDE
from pokergrid.scoring.hands import Kind
from pokergrid.scoring.points import STRAIGHT_HIGH, parse_table
from pokergrid.webapp.core.sheet import Sheet, Value
from pokergrid.webapp.core.wording import yes_no
from pokergrid.webapp.exports.xlsx_cells import Styles, choices, new_page, reference, write_cell, write_merged
from pokergrid.webapp.games.sudoku.files.workbook import layout
from pokergrid.webapp.games.sudoku.files.workbook.card_formulas import card_cell
from pokergrid.webapp.games.sudoku.files.workbook.formula import SEATS, Contents
from pokergrid.webapp.games.sudoku.files.workbook.game_formulas import FAULTS
from pokergrid.webapp.games.sudoku.files.workbook.line_formulas import line_cell
from pokergrid.webapp.games.sudoku.files.workbook.working import write_working
from pokergrid.webapp.games.sudoku.options import METHODS, STEALING, SWITCHES
from pokergrid.webapp.games.sudoku.report import SudokuReport

LAST_COLUMN = 2 * layout.BOARD_COLUMNS - 2
UNFINISHED = "Unfinished: some lines are not complete, so the score may change. "
UNCONFIRMED = (
    "Unconfirmed: check any cards with a dashed edge, and which way round the grids lie, then set Checked to yes. "
)
FROM_APP = "With jokers, this method's result is the app's. It is withdrawn if a card or a variation changes. "
TIE_BREAK = "Level on points, so the best hands decide. "


def write_workbook(report: SudokuReport, book: Workbook, sheet: Sheet) -> None:
    styles, contents = Styles(book), Contents(report, sheet.occasion)
    page = _ScorePage(book, styles, contents)
    page.write_heading(sheet)
    for seat in SEATS:
        page.write_board(seat)
    page.write_settings()
    page.write_points_table()
    write_working(book, styles, contents)


class _ScorePage:
    def __init__(self, book: Workbook, styles: Styles, contents: Contents) -> None:
        self.book, self.styles, self.contents, self.report = book, styles, contents, contents.report
        self.page = new_page(book, layout.SCORE)
        self.page.set_landscape()
        self.page.fit_to_pages(1, 1)
        self.page.set_column(0, LAST_COLUMN, 9)
        self.page.set_column(layout.BOARD_COLUMNS - 1, layout.BOARD_COLUMNS - 1, 3)
        for row, height in {0: 30, 2: 28, 3: 32, 4: 6, layout.NAME_ROW: 26}.items():
            self.page.set_row(row, height)
        for row in range(SIDE + 1):
            self.page.set_row(layout.GRID_TOP + row, 36 if row < SIDE else 28)

    def _define(self, name: str, first: layout.Address, last: layout.Address | None = None) -> None:
        self.book.define_name(name, "=" + reference(layout.SCORE, first, last))

    def write_heading(self, sheet: Sheet) -> None:
        report, styles, contents = self.report, self.styles, self.contents
        write_merged(self.page, 0, 0, LAST_COLUMN, sheet.title, styles.title)
        hint = "Type or pick a card in any yellow cell: 10h, TH and 10♥ all work."
        write_merged(
            self.page,
            1,
            0,
            LAST_COLUMN,
            f"{sheet.occasion.date_and_label} · {hint}" if sheet.occasion else hint,
            styles.note,
        )
        if sheet.occasion and (note := sheet.occasion.note):
            write_merged(self.page, 4, 0, LAST_COLUMN, note, styles.note)
            self.page.set_row(4, 14 * (note.count("\n") + len(note) // 130 + 1) + 6)
        so_far = '"So far: "&Player_1&" "&Shown_1&IF(Players_count=2,", "&Player_2&" "&Shown_2,"")'
        level = 'IF(In_doubt=1,"Level so far","A draw")&", "&Shown_1&IF(Shown_1=Shown_2," each"," to "&Shown_2)'
        margin = 'IF(Lead_sign=1,Shown_1&" to "&Shown_2,Shown_2&" to "&Shown_1)'
        ahead = f'IF(Lead_sign=1,Player_1,Player_2)&IF(In_doubt=1," leads, "," wins, ")&{margin}'
        headline = (
            f'IF(Fault_number>0,"No score",IF(OR(Game_over=0,AND(Players_count=1,In_doubt=1)),{so_far},'
            f'IF(Players_count=1,Player_1&" scores "&Shown_1,IF(Lead_sign=0,{level},{ahead}))))'
        )
        notes = {
            UNFINISHED: ("Game_over=0", not report.score.complete),
            UNCONFIRMED: ("In_doubt=1", not report.confirmed),
            FROM_APP: ("From_app=1", contents.is_beyond_formulas),
            TIE_BREAK: (
                "AND(Game_over=1,With_start_1=With_start_2,Lead_sign<>0,Players_count=2)",
                bool(report.tie_break),
            ),
        }
        faults = ",".join(f'"{fault}"' for fault in FAULTS)
        remarks = "&".join(f'IF({test},"{note}","")' for note, (test, _) in notes.items())
        # An empty stored value would show as 0.
        remarks_now = "".join(note for note, (_, applies) in notes.items() if applies) + " "
        for row, formula, value, style in (
            (2, headline, report.headline, styles.headline),
            (3, f'IF(Fault_number>0,CHOOSE(Fault_number,{faults}),{remarks}&" ")', remarks_now, styles.note),
        ):
            write_merged(self.page, row, 0, LAST_COLUMN, "", style)
            self.page.write_formula(row, 0, "=" + formula, style, value)
        self._define("Result_text", (2, 0))

    def write_board(self, seat: int) -> None:
        page, styles, player, left = self.page, self.styles, self.contents.players[seat], layout.left_of(seat)
        write_merged(page, layout.NAME_ROW, left, left + SIDE, player.name, styles.name)
        self._define(layout.name_of("Name", seat), (layout.NAME_ROW, left))
        self._show((layout.NAME_ROW, left + SIDE + 1), layout.name_of("Total", seat), player.score.total, styles.total)
        first, last = layout.card_at(seat, PLACES[0]), layout.card_at(seat, PLACES[-1])
        self._define(layout.name_of("Picked" if player.picks else "Grid", seat), first, last)
        if player.picks:
            page.merge_range(*first, *last, "Scored by hand", styles.hand)
        else:
            self._write_cards(seat, (*first, *last))
        for index, line in enumerate(player.score.lines):
            hand_at, points_at = layout.result_at(seat, index)
            if player.picks:
                write_cell(page, *hand_at, line.hand.label if line.complete else "", styles.setting)
                choices(page, (*hand_at, *hand_at), "=Hand_names")
            else:
                self._show(
                    hand_at,
                    f"INDEX(Hand_names,{line_cell('Kind', seat, index)}+1)",
                    line.hand.label,
                    styles.hand,
                )
            self._show(points_at, line_cell("Points", seat, index), line.points, styles.points)
            if line.line.is_diagonal:
                title = f"{line.line.name} {'↘↙'[index - len(LINES)]}"
                write_merged(page, hand_at[0], left, left + SIDE - 1, "", styles.plain)
                formula = f'="{title}"&IF(Diagonals_on=1,""," (not counted)")'
                page.write_formula(
                    hand_at[0], left, formula, styles.plain, title if line.counted else f"{title} (not counted)"
                )
                page.set_row(hand_at[0], 26)

    def _show(self, at: layout.Address, formula: str, value: Value, style: object) -> None:
        self.page.write_formula(*at, f'=IF(Fault_number>0,"",{formula})', style, value)

    def _write_cards(self, seat: int, area: tuple[int, int, int, int]) -> None:
        player = self.contents.players[seat]
        for place, cell in player.grid.items():
            style = self.styles.doubted_card if place in player.unsure else self.styles.card
            write_cell(self.page, *layout.card_at(seat, place), cell.label if cell else "", style)
        choices(self.page, area, "=Card_list", strict=False)
        # Google Sheets cannot colour a cell by another page, so each card's state is mirrored in hidden columns.
        mirror = LAST_COLUMN + 2 + seat * SIDE
        self.page.set_column(mirror, mirror + SIDE - 1, options={"hidden": True})
        for place, cell in player.grid.items():
            wrong, suit = (card_cell(heading, seat, place) for heading in ("Wrong", "Suit"))
            is_red = cell is not None and cell.label[-1] in "♥♦"
            formula = f"=IF({wrong}=1,2,IF(OR({suit}=2,{suit}=3),1,0))"
            self.page.write_formula(layout.GRID_TOP + place[0], mirror + place[1], formula, None, int(is_red))
        for state, style in ((2, self.styles.fault), (1, self.styles.red)):
            test = f"={xl_rowcol_to_cell(layout.GRID_TOP, mirror)}={state}"
            self.page.conditional_format(*area, {"type": "formula", "criteria": test, "format": style})

    def write_settings(self) -> None:
        options, names, either = self.report.options, layout.OPTION_NAMES, ["yes", "no"]
        settings = [
            *(
                (label, names[switch], yes_no(getattr(options, switch)), either)
                for switch, (label, _) in SWITCHES.items()
            ),
            ("Scoring", names["method"], METHODS[options.method][0], [label for label, _ in METHODS.values()]),
            ("Stealing", names["stealing"], STEALING[options.stealing][0], [label for label, _ in STEALING.values()]),
            ("Checked", layout.CHECKED, yes_no(self.report.confirmed), either),
        ]
        write_merged(self.page, layout.SETTINGS_TOP, 0, 3, "Variations", self.styles.heading)
        for row, (label, name, value, allowed) in enumerate(settings, layout.SETTINGS_TOP + 1):
            write_merged(self.page, row, 0, 1, label, self.styles.plain)
            write_merged(self.page, row, 2, 3, value, self.styles.setting)
            choices(self.page, (row, 2, row, 2), allowed)
            self._define(name, (row, 2))
        for row, seat in enumerate(SEATS, layout.SETTINGS_TOP + len(settings) + 1):
            write_merged(self.page, row, 0, 1, f"Head start, grid {seat + 1}", self.styles.plain)
            write_merged(self.page, row, 2, 3, self.contents.players[seat].head_start, self.styles.setting)
            self._define(layout.name_of("Head_start", seat), (row, 2))

    def write_points_table(self) -> None:
        top, left = layout.SETTINGS_TOP, layout.left_of(1)
        write_merged(self.page, top, left, left + 1, "Points", self.styles.heading)
        self.page.set_row(top, 30)
        tables = {"Standard": parse_table(self.report.options.points), "Straight high": STRAIGHT_HIGH}
        for column, (heading, table) in enumerate(tables.items(), left + 2):
            write_cell(self.page, top, column, heading, self.styles.heading)
            for row, kind in enumerate(Kind, top + 1):
                write_cell(self.page, row, column, table[kind], self.styles.setting)
        for row, kind in enumerate(Kind, top + 1):
            write_merged(self.page, row, left, left + 1, kind.label, self.styles.plain)
        self._define("Hand_names", (top + 1, left), (top + len(Kind), left))
        self._define(layout.POINTS_TABLE, (top + 1, left + 2), (top + len(Kind), left + 3))
