"""What is on a sheet, whatever its format."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from datetime import datetime
from typing import Any

from pokergrid.scoring.cards import code_of
from pokergrid.scoring.grid import LINES
from pokergrid.scoring.hands import Kind, order
from pokergrid.scoring.parry import ParryOptions, labels
from pokergrid.scoring.sudoku import UNIQUE_POINTS, Method, Options
from pokergrid.webapp.report import ParryReport, PlayerReport, Report
from pokergrid.webapp.wording import GAME_TITLES, METHODS, PARRY_VARIATIONS, listed, variations

Value = str | int | float
BLANK_GAMES = 6
BLANK_HANDS = 9


@dataclass(frozen=True)
class Table:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Value]]
    widths: Sequence[float] = ()
    """Relative; equal if not given."""
    for_pencil: bool = False
    """Ruled, with room to write."""


@dataclass(frozen=True)
class Sheet:
    title: str
    byline: str
    file_stem: str
    headline: str = ""
    notes: Sequence[str] = ()
    tables: Sequence[Table] = ()
    when: datetime | None = None
    subject: Report | Options | ParryOptions | None = None
    """For what is more than tables: a Sudoku Poker game's grids, or the variations of a blank sheet."""
    records: Table | None = None
    """One tidy table, for CSV."""
    data: dict[str, Any] | None = field(default=None, repr=False)
    """For JSON."""
    occasion: str = ""
    """A game's date and label: the byline without the variations, which a workbook lets one change."""


def game_sheet(report: Report | ParryReport, played: datetime, label: str = "", note: str = "") -> Sheet:
    kind, options = ("sudoku", report.options) if isinstance(report, Report) else ("parry", report.table.options)
    data = {
        "game": kind,
        "date": str(played.date()),
        "label": label,
        "note": note,
        **report.to_json(),
        "result": report.headline,
        "notes": report.notes,
    }
    if isinstance(report, Report):
        tables, records = [points_table(options)], _sudoku_records(report, played)
        data["oriented"] = [player.oriented for player in report.players]
    else:
        tables, records = [*_parry_tables(report), points_table(options)], _parry_records(report, played)
        data |= {"options": asdict(options), "finished": report.is_final}
    occasion = " · ".join(filter(None, [f"{played.day} {played:%B %Y}", label]))
    return Sheet(
        GAME_TITLES[kind],
        f"{occasion} · {variations(options)}",
        f"{GAME_TITLES[kind]} {played.date()} {listed(report.names)}",
        report.headline,
        [*report.notes, *filter(None, [note])],
        tables,
        played,
        report if isinstance(report, Report) else None,
        Table("", [*records.header, "label"], [[*row, label] for row in records.rows]),
        data,
        occasion,
    )


def blank_sheet(options: Options | ParryOptions) -> Sheet:
    if isinstance(options, Options):
        title, rule = GAME_TITLES["sudoku"], METHODS[options.method][1]
        lines = ["Player", *(line.name for line in LINES if options.counts(line)), "Total"]
        per_table = BLANK_GAMES // 2
        tables = [
            Table(
                "",
                ["", *(heading for game in range(first, first + per_table) for heading in (f"Game {game + 1}", ""))],
                [[line, *[""] * 2 * per_table] for line in lines],
                for_pencil=True,
            )
            for first in (0, per_table)
        ]
    else:
        title, rule = GAME_TITLES["parry"], PARRY_VARIATIONS[options.variation][1]
        rule += (
            " Write each hand under its player"
            + " for 1 point, and cross it out if beaten" * options.allows_beating
            + "."
        )
        lines = ["Player", *(f"Hand {number + 1}" for number in range(BLANK_HANDS)), "Total"]
        rows = [[line, *[""] * 4] for line in lines]
        tables = [
            Table("", ["", f"Game {game}", "", "", ""], rows, (1, 2, 2, 2, 2), for_pencil=True) for game in (1, 2)
        ]
    byline = f"Date: ______________ · {variations(options)}"
    return Sheet(title, byline, f"{title} score sheet", "", [rule], [*tables, points_table(options)], subject=options)


def chart_points(options: Options | ParryOptions) -> dict[Kind, int]:
    """What each kind of hand is worth, from the weakest up; all the same where only their order counts."""
    if isinstance(options, ParryOptions):
        return {kind: options.points(kind) for kind in order(not options.standard)[1:]}
    kinds = order(options.straight_high)
    if options.method is Method.POINTS:
        return {kind: options.table[kind] for kind in kinds}
    return {kind: UNIQUE_POINTS * (kind is not kinds[0]) if options.method is Method.UNIQUE else 1 for kind in kinds}


def points_table(options: Options | ParryOptions) -> Table:
    points = chart_points(options)
    if len(set(points.values())) == 1:
        return Table("Hands, from weakest to strongest", [kind.label for kind in points], [])
    return Table("Points", [kind.label for kind in points], [list(points.values())])


def yes_no(value: bool) -> str:
    """Spreadsheets translate TRUE and FALSE when they save; they leave these alone."""
    return "yes" if value else "no"


def _sudoku_records(report: Report, played: datetime) -> Table:
    def rows(seat: int, player: PlayerReport) -> list[list[Value]]:
        return [
            [
                *(str(played.date()), seat + 1, player.name, line.line.name),
                *(code_of(player.grid[place]) for place in line.line.places),
                "" if player.picks and not line.complete else line.hand.value,
                *(line.points, yes_no(line.counted), player.score.total, report.headline, " ".join(report.notes)),
                *(yes_no(value) if isinstance(value, bool) else value.value for value in options.values()),
                " ".join(f"card_{step + 1}" for step, place in enumerate(line.line.places) if place in player.unsure),
                *(yes_no(player.oriented), yes_no(player.picks is not None)),
            ]
            for line in player.score.lines
        ]

    options = asdict(report.options)
    header = [
        *("date", "seat", "player", "line", *(f"card_{step}" for step in range(1, 6))),
        *("hand", "points", "counted", "total", "result", "notes", *options, "unsure", "oriented", "scored_by_hand"),
    ]
    return Table("", header, [row for seat, player in enumerate(report.players) for row in rows(seat, player)])


def _parry_tables(report: ParryReport) -> list[Table]:
    table = report.table
    rows: list[list[Value]] = []
    for player, name in enumerate(report.names):
        hands: list[list[Value]] = [
            ["", hand.kind.label, labels(hand.cards), table.options.points(hand.kind), ""]
            for hand in table.best_first(player)
        ] or [["", "No hands", "", 0, ""]]
        rows += [[name, *hands[0][1:4], table.total(player)], *hands[1:]]
    tables = [Table("Hands in front", ["Player", "Hand", "Cards", "Points", "Total"], rows, (5, 3, 4, 1.3, 1.3))]
    return tables + [Table("", ["Graveyard"], [[labels(table.graveyard)]])] * bool(table.graveyard)


def _parry_records(report: ParryReport, played: datetime) -> Table:
    table = report.table
    about = [report.headline, " ".join(report.notes), variations(table.options)]
    rows: list[list[Value]] = []
    for name, hands, total in zip(report.names, table.hands, report.totals, strict=True):
        described: list[list[Value]] = [
            [hand.kind.value, " ".join(map(code_of, hand.cards)), table.options.points(hand.kind)] for hand in hands
        ]
        rows += [[str(played.date()), name, *hand, total, *about] for hand in described or [["", "", 0]]]
    return Table("", ["date", "player", "hand", "cards", "points", "total", "result", "notes", "variations"], rows)
