"""What is on a sheet, whatever its format."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import TYPE_CHECKING, Any, NamedTuple

from pokergrid.scoring.hands import Kind
from pokergrid.webapp.core.report import Report
from pokergrid.webapp.core.wording import listed

if TYPE_CHECKING:
    from xlsxwriter.workbook import Workbook

Value = str | int | float
INK, RED, FELT, WHITE = "#1c2321", "#b3141f", "#14533c", "#ffffff"
QUIET, RULE, TINT = "#4d5652", "#9aa39e", "#eaf1ec"
DRAWING_WIDTH = 523
JSON_NAME = "Export_json"
"""The defined name of the hidden cell in which a game's plain workbook also holds its JSON."""


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str
    line: str
    dashed: bool = False


class Text(NamedTuple):
    x: float
    y: float
    text: str
    size: float
    bold: bool = False
    ink: str = INK
    centred: bool = True
    shrink_to: float = 0
    wrap_at: float = 0
    paper: str = WHITE
    """The colour behind the text."""


class Drawing(NamedTuple):
    """Shapes in points, with y running down from the top."""

    height: float
    shapes: Sequence[Box | Text]


@dataclass(frozen=True)
class Occasion:
    """When a game was played, and what was noted of it."""

    played: datetime = field(default_factory=datetime.now)
    label: str = ""
    note: str = ""

    @property
    def date_and_label(self) -> str:
        return " · ".join(filter(None, [f"{self.played.day} {self.played:%B %Y}", self.label]))


@dataclass(frozen=True)
class Listing:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Value]]
    widths: Sequence[float] = ()
    """Relative; equal if not given."""
    for_pencil: bool = False
    """Ruled, with room to write."""
    key: str = ""
    """Printed under a form."""
    is_form: bool = False
    """Ruled, and kept on one page."""
    link: str = ""
    """Printed under a form, as a QR code."""


@dataclass(frozen=True)
class Sheet:
    title: str
    byline: str
    file_stem: str = ""
    headline: str = ""
    notes: Sequence[str] = ()
    tables: Sequence[Listing] = ()
    occasion: Occasion | None = None
    drawing: Drawing | None = None
    write_workbook: Callable[["Workbook", "Sheet"], None] | None = None
    """Fills an XlsxWriter workbook with formulas, in place of the plain tables."""
    csv_table: Listing | None = None
    json: dict[str, Any] | None = None
    is_one_page: bool = False

    @property
    def text(self) -> str:
        """All that is written on it, in no order."""
        shapes = [shape.text for shape in self.drawing.shapes if isinstance(shape, Text)] if self.drawing else []
        cells = [str(cell) for table in self.tables for row in (table.header, *table.rows) for cell in row]
        return " ".join([self.title, self.byline, self.headline, *self.notes, *shapes, *cells])


def sheet_of_game(kind: str, report: Report, occasion: Occasion, cards: Sheet) -> Sheet:
    """Returns a game's whole sheet. `cards` has its title, its variations as the byline, and what shows its cards."""
    day, label, note, table = str(occasion.played.date()), occasion.label, occasion.note, cards.csv_table
    details = {player.name: player.details for player in report.players}
    columns = list({column: None for each in details.values() for column in each})

    def with_details(row: Sequence[Value], name: Value) -> list[Value]:
        values = [details[str(name)].get(column, "") for column in columns]
        return [day, *row, label, note, *("yes" if value is True else value for value in values)]

    if table:
        rows = [with_details(row, row[table.header.index("player")]) for row in table.rows]
        table = Listing("", ["date", *table.header, "label", "note", *columns], rows)
    if report.uses_written:
        totals = Listing("Totals", ["Player", "Total"], list(zip(report.names, report.totals, strict=True)), (3, 1))
        cards = replace(cards, tables=[totals], drawing=None, write_workbook=None)
    about = {"game": kind, "date": day, "label": label, "note": note}
    return replace(
        cards,
        byline=f"{occasion.date_and_label} · {cards.byline}",
        file_stem=f"{cards.title} {day} {listed(report.names)}",
        headline=report.headline,
        notes=[*report.notes, *filter(None, [note])],
        occasion=occasion,
        csv_table=table,
        json={**about, **report.to_json(), "result": report.headline, "notes": report.notes, **(cards.json or {})},
        is_one_page=True,
    )


def sheet_to_fill_in(title: str, variations: str, rule: str, **parts: Any) -> Sheet:
    byline = f"Date: ______________ · {variations}"
    return Sheet(title, byline, f"{title} score sheet", notes=[rule], is_one_page=True, **parts)


def chart_table(points: Mapping[Kind, int]) -> Listing:
    """Returns the kinds of hand as a table, with their points unless those are all the same."""
    if len(set(points.values())) == 1:
        return Listing("Hands, from weakest to strongest", [kind.label for kind in points], [])
    return Listing("Points", [kind.label for kind in points], [list(points.values())])
