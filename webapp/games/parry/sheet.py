"""Poker Parry's score sheets."""

from dataclasses import asdict
from typing import TYPE_CHECKING

from pokergrid.scoring.cards import code_of
from pokergrid.scoring.hands import Hand
from pokergrid.scoring.parry import ParryOptions, labels
from pokergrid.webapp.core.sheet import Listing, Occasion, Sheet, Value, chart_table, sheet_of_game, sheet_to_fill_in
from pokergrid.webapp.core.wording import yes_no
from pokergrid.webapp.games.parry.options import TITLE, WAYS, describe, hand_points
from pokergrid.webapp.games.parry.report import ParryReport
from pokergrid.webapp.games.parry.table_rows import NO_CARDS, RANKS
from pokergrid.webapp.imports.export_tables import HAND_COLUMNS

if TYPE_CHECKING:
    from xlsxwriter.workbook import Workbook

PENCIL_LINES = tuple(f"Hand {number + 1}" for number in range(9))


def game_sheet(kind: str, report: ParryReport, occasion: Occasion) -> Sheet:
    options = report.table.options
    cards = Sheet(
        TITLE,
        describe(options),
        tables=[*hand_tables(report), chart_table(hand_points(options))],
        csv_table=_csv_table(report),
        json={"options": asdict(options), "finished": report.finished},
    )
    return sheet_of_game(kind, report, occasion, cards)


def blank_sheet(options: ParryOptions) -> Sheet:
    beating = " for 1 point, and cross it out if beaten" if options.allows_beating else ""
    rule = f"{WAYS[options.variation or ''][1]} Write each hand under its player{beating}."
    rows = [[line, *[""] * 4] for line in ("Player", *PENCIL_LINES, "Total")]
    tables = [Listing("", ["", f"Game {game}", "", "", ""], rows, (1, 2, 2, 2, 2), for_pencil=True) for game in (1, 2)]
    tables.append(chart_table(hand_points(options)))

    def workbook(book: "Workbook", sheet: Sheet) -> None:
        from pokergrid.webapp.games.parry.workbook import write_blank_workbook

        write_blank_workbook(options, book, sheet, len(PENCIL_LINES) + 4)

    return sheet_to_fill_in(TITLE, describe(options), rule, tables=tables, write_workbook=workbook)


def _ranks(hand: Hand) -> str:
    """Returns what stands in place of the cards of a hand that is known by its kind."""
    return " ".join([RANKS, *(rank.label for rank in hand.ranks)]) if hand.ranks else NO_CARDS


def hand_tables(report: ParryReport) -> list[Listing]:
    table = report.table
    rows: list[list[Value]] = []
    for player, name in enumerate(report.names):
        hands: list[list[Value]] = [
            ["", hand.kind.label, labels(hand.cards) or _ranks(hand), table.options.points(hand.kind), ""]
            for hand in table.best_first(player)
        ] or [["", "No hands", "", 0, ""]]
        rows += [[name, *hands[0][1:4], table.total(player)], *hands[1:]]
    tables = [Listing("Hands in front", ["Player", "Hand", "Cards", "Points", "Total"], rows, (5, 3, 4, 1.3, 1.3))]
    return [*tables, Listing("", ["Graveyard"], [[labels(table.graveyard)]])] if table.graveyard else tables


def _csv_table(report: ParryReport) -> Listing:
    table = report.table
    about = [report.headline, " ".join(report.notes), describe(table.options), " ".join(map(code_of, table.graveyard))]
    rows: list[list[Value]] = []
    for name, hands, total in zip(report.names, table.hands, report.totals, strict=True):
        described: list[list[Value]] = [
            [hand.kind.value, " ".join(map(code_of, hand.cards)) or _ranks(hand), table.options.points(hand.kind)]
            for hand in hands
        ]
        rows += [[name, *hand, total, *about, yes_no(report.finished)] for hand in described or [["", "", 0]]]
    return Listing("", HAND_COLUMNS, rows)
