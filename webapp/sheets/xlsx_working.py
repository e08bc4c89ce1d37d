"""The working behind the Sudoku Poker workbook: the only place outside `scoring` where the rules are written.

Each formula is stored with its value, because previews show that value and some programs build on it after an edit.
A card is numbered 1 to 52 in the order of `DECK`; 53 is a joker, 0 no card and -1 something that is not understood.
Methods are numbered 1 (points), 2 (head to head) and 3 (unique hands).
"""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from xlsxwriter.utility import xl_col_to_name
from xlsxwriter.workbook import Workbook

from pokergrid.scoring.card_text import SPELLINGS
from pokergrid.scoring.cards import DECK, JOKER, Card, Cell, Rank, Suit, label_of
from pokergrid.scoring.grid import LINES, PLACES, place_name
from pokergrid.scoring.hands import Kind, order
from pokergrid.scoring.sudoku import MAX_JOKERS, UNIQUE_POINTS, LineScore, Method
from pokergrid.webapp.report import PlayerReport, Report
from pokergrid.webapp.sheets import xlsx_layout as layout
from pokergrid.webapp.sheets.description import Value
from pokergrid.webapp.sheets.xlsx_styles import Styles, put
from pokergrid.webapp.wording import METHODS

JOKER_NUMBER = len(DECK) + 1
KIND_WEIGHT = 2**39
"""Above three sets of 13 bits: the ranks held three or four times, twice, and once."""


@dataclass(frozen=True)
class Step:
    """One cell of working. In a formula, `{heading}` is the cell under that heading in the same row."""

    heading: str
    formula: str | None
    value: Value


def card_number(cell: Cell) -> int:
    return DECK.index(cell) + 1 if isinstance(cell, Card) else JOKER_NUMBER if cell else 0


def _spelling_key(text: str) -> str:
    """As the formula makes it. A question mark is replaced because lookups take it for a wildcard."""
    return "_" + text.upper().replace(" ", "").replace("?", "-")


def write_spellings(book: Workbook) -> None:
    page = book.add_worksheet(layout.SPELLINGS)
    numbers = {_spelling_key(text): card_number(cell) for text, cell in SPELLINGS.items()}
    picks = [*(card.label for card in DECK), JOKER.label]
    lists: dict[str, Sequence[Value]] = {
        "Spelling": list(numbers),
        "Spelling_card": list(numbers.values()),
        "Card_list": picks,
        "Method_names": [METHODS[method][0] for method in Method],
    }
    for column, (name, values) in enumerate(lists.items()):
        for row, value in enumerate(values):
            put(page, row, column, value)
        book.define_name(name, "=" + layout.reference(page.name, (0, column), (len(values) - 1, column)))
    page.write_row(0, len(lists), [2**bit for bit in range(len(Rank))])
    book.define_name("Rank_bits", "=" + layout.reference(page.name, (0, len(lists)), (0, len(lists) + len(Rank) - 1)))
    page.hide()


class Working:
    """`players` always has two entries; `report` says whether the second is really in the game."""

    def __init__(self, report: Report, players: Sequence[PlayerReport], is_blank: bool) -> None:
        self.report, self.players, self.options, self.is_blank = report, players, report.options, is_blank
        self.cells = [cell for player in players for cell in player.grid.cells]
        self.line_headings = [*(step.heading for step in self._line_steps(0, 0)), "Points", "Edge"]

    def write(self, book: Workbook, styles: Styles) -> None:
        seats = range(len(self.players))
        cards = [self._card_steps(seat, index) for seat in seats for index in range(len(PLACES))]
        lines = [
            self._line_steps(seat, index) + self._points_steps(seat, index)
            for seat in seats
            for index in range(len(LINES))
        ]
        for name, rows in ((layout.CARD_WORK, cards), (layout.LINE_WORK, lines)):
            page = book.add_worksheet(name)
            page.freeze_panes(1, 1)
            page.set_column(0, 0, 26)
            for row, steps in enumerate(rows, 1):
                beside = {step.heading: f"{xl_col_to_name(column)}{row + 1}" for column, step in enumerate(steps)}
                for column, step in enumerate(steps):
                    put(page, 0, column, step.heading.replace("_", " "), styles.heading)
                    if step.formula:
                        page.write_formula(row, column, "=" + step.formula.format_map(beside), None, step.value)
                    else:
                        put(page, row, column, step.value)
        page = book.get_worksheet_by_name(layout.CARD_WORK)
        left = len(cards[0]) + 1
        page.set_column(left, left + 1, 22)
        for row, step in enumerate(self._game_steps(), 1):
            put(page, row, left, step.heading.replace("_", " "), styles.heading)
            if step.formula:
                page.write_formula(row, left + 1, "=" + step.formula, None, step.value)
            else:
                put(page, row, left + 1, step.value)
            book.define_name(step.heading, "=" + layout.reference(page.name, (row, left + 1)))

    @staticmethod
    def card_cells(heading: str, first: int = 0, last: int | None = 2 * len(PLACES) - 1) -> str:
        column = ["Place", "Text", "Card", "Rank", "Suit", "Wrong", "Changed"].index(heading)
        return layout.reference(layout.CARD_WORK, (first + 1, column), None if last is None else (last + 1, column))

    def line_cell(self, heading: str, seat: int, line: int, last: int | None = None) -> str:
        top, column = 1 + seat * len(LINES), self.line_headings.index(heading)
        return layout.reference(layout.LINE_WORK, (top + line, column), None if last is None else (top + last, column))

    def _card_steps(self, seat: int, index: int) -> list[Step]:
        player, place = self.players[seat], PLACES[index]
        cell = player.grid[place]
        text = f'UPPER({layout.reference(layout.SCORE, layout.card_at(seat, place))}&"")'
        for old, new in ((" ", ""), ("\xa0", ""), ("\ufe0f", ""), ("\ufe0e", ""), ("?", "-"), ("*", "#"), ("~", "#")):
            text = f'SUBSTITUTE({text},"{old}","{new}")'
        is_card, everywhere = f"AND({{Card}}>0,{{Card}}<{JOKER_NUMBER})", self.card_cells("Card")
        return [
            Step("Place", None, f"Grid {seat + 1}, {place_name(place)}"),
            Step("Text", None if player.picks else f'"_"&{text}', _spelling_key(label_of(cell) if cell else "")),
            Step("Card", "IFERROR(INDEX(Spelling_card,MATCH({Text},Spelling,0)),-1)", card_number(cell)),
            Step("Rank", f"IF({is_card},MOD({{Card}}+11,13)+2,0)", int(cell.rank) if isinstance(cell, Card) else 0),
            Step("Suit", f"IF({is_card},INT(({{Card}}+12)/13),0)", _suit_number(cell)),
            Step(
                "Wrong",
                f"IF(OR({{Card}}<0,AND({{Card}}>0,COUNTIF({everywhere},{{Card}})>IF({{Card}}={JOKER_NUMBER},{MAX_JOKERS}*Jokers_on,1))),1,0)",
                0,
            ),
            Step("Changed", f"IF({{Card}}={card_number(cell)},0,1)", 0),
        ]

    def _line_steps(self, seat: int, index: int) -> list[Step]:
        player, line = self.players[seat], self.players[seat].score.lines[index]
        cells = [player.grid[place] for place in line.line.places]
        rows = [seat * len(PLACES) + PLACES.index(place) for place in line.line.places]
        ranks = [int(cell.rank) if isinstance(cell, Card) else 0 for cell in cells]
        counts, held, jokers = Counter(filter(None, ranks)), list(filter(None, ranks)), cells.count(JOKER)
        most, next_most, *_ = *sorted(counts.values(), reverse=True), 0, 0
        is_full = len(held) + jokers == 5
        is_run = is_full and most == 1 and (max(held) - min(held) <= 4 or not any(5 < rank < 14 for rank in held))
        all_ranks, all_suits, all_counts = "{Rank_1}:{Rank_5}", "{Suit_1}:{Suit_5}", "{Twos}:{Aces}"
        count_headings = [f"{rank.name.capitalize()}{'es' if rank is Rank.SIX else 's'}" for rank in Rank]
        return [
            Step("Line", None, f"Grid {seat + 1}, {line.line.name.lower()}"),
            *(Step(f"Rank_{n + 1}", self.card_cells("Rank", row, None), ranks[n]) for n, row in enumerate(rows)),
            *(
                Step(f"Suit_{n + 1}", self.card_cells("Suit", row, None), _suit_number(cells[n]))
                for n, row in enumerate(rows)
            ),
            *(
                Step(heading, f"COUNTIF({all_ranks},{rank.value})", counts[rank])
                for heading, rank in zip(count_headings, Rank, strict=True)
            ),
            Step(
                "Jokers",
                "+".join(f"IF({self.card_cells('Card', row, None)}={JOKER_NUMBER},1,0)" for row in rows),
                jokers,
            ),
            Step("Cards", f"SUM({all_counts})", len(held)),
            Step("Five", "IF({Cards}+{Jokers}=5,1,0)", int(is_full)),
            Step("Most", f"MAX({all_counts})", most),
            Step("Next_most", f"LARGE({all_counts},2)", next_most),
            Step("Lowest", f"IF({{Cards}}=0,0,LARGE({all_ranks},{{Cards}}))", min(held, default=0)),
            Step(
                "Suited",
                f"IF(AND({{Five}}=1,COUNTIF({all_suits},MAX({all_suits}))={{Cards}}),1,0)",
                int(is_full and len({cell.suit for cell in cells if isinstance(cell, Card)}) == 1),
            ),
            Step(
                "Run",
                f"IF(AND({{Five}}=1,{{Most}}=1,OR(MAX({all_ranks})-{{Lowest}}<=4,SUM({{Sixes}}:{{Kings}})=0)),1,0)",
                int(is_run),
            ),
            *self._hand_steps(seat, index, line),
        ]

    def _hand_steps(self, seat: int, index: int, line: LineScore) -> list[Step]:
        """`Kind` is a hand's place in the standard order, from 0."""
        is_picked, kinds = self.players[seat].picks is not None, list(Kind)
        shown = layout.reference(layout.SCORE, layout.result_at(seat, index)[0])
        best = (
            "IF({Run}+{Suited}=2,IF({Lowest}>=10,9,8),IF({Most}+{Jokers}>=4,7,IF({Most}+{Next_most}+{Jokers}=5,6,"
            "IF({Suited}=1,5,IF({Run}=1,4,IF({Most}+{Jokers}=3,3,IF({Next_most}=2,2,IF({Most}+{Jokers}=2,1,0))))))))"
        )
        kind = f"IF(From_app=1,{kinds.index(line.hand)},{best})"
        if is_picked:
            kind = f"IFERROR(MATCH({shown},Hand_names,0)-1,0)"
        bits = "+".join(
            f"SUMPRODUCT(({{Twos}}:{{Aces}}{test})*Rank_bits)*{weight}"
            for test, weight in ((">2", 2**26), ("=2", 2**13), ("=1", 1))
        )
        return [
            Step("Counted", "Diagonals_on" if line.line.is_diagonal else None, int(line.counted)),
            Step(
                "Complete",
                f"IF(ISNUMBER(MATCH({shown},Hand_names,0)),1,0)" if is_picked else "{Five}",
                int(line.complete),
            ),
            Step("Kind", kind, kinds.index(line.hand)),
            Step(
                "Order",
                "{Kind}+IF(Straight_high_on=1,IF({Kind}=4,2,IF(OR({Kind}=5,{Kind}=6),-1,0)),0)",
                self._order(line),
            ),
            # The five-high straight is the one hand whose ace is low.
            Step(
                "Strength",
                f"{{Counted}}*({{Order}}*{KIND_WEIGHT}+IF({{Run}}*{{Aces}}*{{Twos}}=1,0,{bits}))",
                self._strength(seat, index),
            ),
        ]

    def _order(self, line: LineScore) -> int:
        return order(self.options.straight_high).index(line.hand)

    def _strength(self, seat: int, index: int) -> int:
        player, line = self.players[seat], self.players[seat].score.lines[index]
        cells = [player.grid[place] for place in line.line.places]
        counts = Counter(cell.rank for cell in cells if isinstance(cell, Card))
        is_wheel = (
            None not in cells
            and set(counts.values()) == {1}
            and {Rank.ACE, Rank.TWO} <= set(counts) <= {2, 3, 4, 5, 14}
        )
        bits = sum(2 ** (rank - 2 + 13 * (min(count, 3) - 1)) for rank, count in counts.items())
        return line.counted * (self._order(line) * KIND_WEIGHT + (0 if is_wheel else bits))

    def _points_steps(self, seat: int, index: int) -> list[Step]:
        line = self.players[seat].score.lines[index]
        rival = {heading: self.line_cell(heading, 1 - seat, index) for heading in ("Strength", "Complete")}
        table = "INDEX(Points_table,{Kind}+1,1+Straight_high_on)"
        duel = f"IF(AND({{Complete}}=1,{rival['Complete']}=1,{{Strength}}>{rival['Strength']}),1,0)"
        so_far = self.line_cell("Kind", seat, 0, index)
        first = f"IF(AND({{Kind}}>0,COUNTIF({so_far},{{Kind}})=1),{UNIQUE_POINTS}*{{Counted}},0)"
        ours, theirs = (
            f"LARGE({self.line_cell('Strength', who, 0, len(LINES) - 1)},{index + 1})" for who in (seat, 1 - seat)
        )
        return [
            Step("Points", f"IF(From_app=1,{line.points},CHOOSE(Method_number,{table},{duel},{first}))", line.points),
            # Compares the players' best hands, their second best, and so on; each outweighs all that follow.
            Step("Edge", f"SIGN({ours}-{theirs})*{2 ** (len(LINES) - index)}", self._edge(seat, index)),
        ]

    def _edge(self, seat: int, index: int) -> int:
        ours, theirs = (
            sorted((self._strength(who, line) for line in range(len(LINES))), reverse=True)[index]
            for who in (seat, 1 - seat)
        )
        return ((ours > theirs) - (ours < theirs)) * 2 ** (len(LINES) - index)

    @property
    def is_beyond_formulas(self) -> bool:
        return self.options.method is not Method.POINTS and JOKER in self.cells

    def _game_steps(self) -> list[Step]:
        options, report, last = self.options, self.report, len(LINES) - 1
        switches = {
            "Diagonals_on": ("diagonals", options.diagonals),
            "Straight_high_on": ("straight_high", options.straight_high),
            "Jokers_on": ("jokers", options.jokers),
        }
        method = list(Method).index(options.method) + 1
        same = ",".join(
            [
                f"SUM({self.card_cells('Changed')})=0",
                f"Method_number={method}",
                *(f"{name}={int(on)}" for name, (_, on) in switches.items()),
            ]
        )

        def column(heading: str, seat: int) -> str:
            return self.line_cell(heading, seat, 0, last)

        def for_seats(heading: str, formula: str, values: Sequence[int]) -> list[Step]:
            columns = [
                {name: column(name, seat) for name in ("Points", "Counted", "Complete", "Cards", "Jokers")}
                for seat in (0, 1)
            ]
            return [
                Step(layout.name_of(heading, seat), formula.format_map(columns[seat]), values[seat]) for seat in (0, 1)
            ]

        lead = "IF(AND(Total_1=Total_2,Method_number=2),SIGN(SUM({})),SIGN(Total_1-Total_2))".format(column("Edge", 0))
        doubts = {
            "unsure": [player.unsure for player in report.players],
            "oriented": [player.oriented for player in report.players],
            "blank": self.is_blank,
        }
        has_second = f"SUM({column('Cards', 1)},{column('Jokers', 1)})>0"
        if len(report.players) == 2:
            # On a blank sheet, one full grid alone is a game for one.
            has_second += ",Finished_1=0" if self.is_blank else ",1=1"
        picked = sum(player.picks is not None for player in self.players)
        return [
            *(
                Step(name, f'IF({layout.OPTION_NAMES[option]}="yes",1,0)', int(on))
                for name, (option, on) in switches.items()
            ),
            Step("Method_number", f"IFERROR(MATCH({layout.OPTION_NAMES['method']},Method_names,0),0)", method),
            Step(
                "Beyond_formulas",
                f"IF(AND(Method_number>1,COUNTIF({self.card_cells('Card')},{JOKER_NUMBER})>0),1,0)",
                int(self.is_beyond_formulas),
            ),
            Step("From_app", f"IF(AND(Beyond_formulas=1,{same}),1,0)", int(self.is_beyond_formulas)),
            Step(
                "Fault_number",
                f"IF(SUM({self.card_cells('Wrong')})>0,1,IF(OR(Method_number=0,AND(Method_number=2,{picked}>0),COUNT(Points_table)<20),2,IF(Beyond_formulas>From_app,3,0)))",
                0,
            ),
            *for_seats("Total", "SUMPRODUCT({Points},{Counted})", [player.score.total for player in self.players]),
            *for_seats(
                "Finished",
                "IF(SUMPRODUCT({Complete},{Counted})=SUM({Counted}),1,0)",
                [int(player.score.complete) for player in self.players],
            ),
            Step("Players_count", f"IF(OR(Method_number=2,{has_second}),2,1)", len(report.players)),
            Step("Game_over", "IF(Players_count=1,Finished_1,Finished_1*Finished_2)", int(report.score.complete)),
            Step("Lead_sign", f"IF(From_app=1,{self._lead()},{lead})", self._lead()),
            Step("In_doubt", f'IF({layout.CHECKED}="yes",0,1)', int(not report.confirmed)),
            Step(layout.FROM_APP, None, json.dumps(doubts)),
        ]

    def _lead(self) -> int:
        first, second = (player.score.total for player in self.players)
        if self.is_beyond_formulas and self.report.score.winner is not None:
            return 1 - 2 * self.report.score.winner
        margin = first - second
        if not margin and self.options.method is Method.HEAD_TO_HEAD and not self.is_beyond_formulas:
            margin = sum(self._edge(0, index) for index in range(len(LINES)))
        return (margin > 0) - (margin < 0)


def _suit_number(cell: Cell) -> int:
    return list(Suit).index(cell.suit) + 1 if isinstance(cell, Card) else 0
