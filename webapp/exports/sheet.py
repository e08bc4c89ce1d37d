"""What is on a sheet, whatever its format."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Any, NamedTuple

from pokergrid.scoring.hands import Kind
from pokergrid.webapp.core.game import Game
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
class Table:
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


@dataclass(frozen=True)
class Sheet:
    title: str
    byline: str
    file_stem: str
    headline: str = ""
    notes: Sequence[str] = ()
    tables: Sequence[Table] = ()
    when: datetime | None = None
    drawing: Drawing | None = None
    write_workbook: Callable[["Workbook", "Sheet"], None] | None = None
    """Fills an XlsxWriter workbook with formulas, in place of the plain tables."""
    csv_table: Table | None = None
    json: dict[str, Any] | None = None
    date_and_label: str = ""
    label: str = ""
    note: str = ""
    is_one_page: bool = False

    @property
    def text(self) -> str:
        """All that is written on it, in no order."""
        shapes = [shape.text for shape in self.drawing.shapes if isinstance(shape, Text)] if self.drawing else []
        cells = [str(cell) for table in self.tables for row in (table.header, *table.rows) for cell in row]
        return " ".join([self.title, self.byline, self.headline, *self.notes, *shapes, *cells])


def sheet_of_game(
    title: str, game: Game, variations: str, played: datetime, label: str, note: str, csv_table: Table, **parts: Any
) -> Sheet:
    """Returns a game's sheet. `parts` are further fields of it; `json` among them adds to the report's JSON."""
    report, date_and_label = game.report, " · ".join(filter(None, [f"{played.day} {played:%B %Y}", label]))
    extras = dict(zip(game.names, game.extras(), strict=True))
    columns = list({column: None for each in extras.values() for column in each})

    def more_cells(row: Sequence[Value]) -> list[Value]:
        values = [extras[str(row[csv_table.header.index("player")])].get(column, "") for column in columns]
        return [label, note, *("yes" if value is True else value for value in values)]

    if report.uses_written:
        totals: list[list[Value]] = [[name, total] for name, total in zip(game.names, report.totals, strict=True)]
        parts |= {
            "tables": [Table("Totals", ["Player", "Total"], totals, (3, 1))],
            "drawing": None,
            "write_workbook": None,
        }
    about = {"game": game.kind, "date": str(played.date()), "label": label, "note": note}
    return Sheet(
        title,
        f"{date_and_label} · {variations}",
        f"{title} {played.date()} {listed(game.names)}",
        report.headline,
        [*report.notes, *filter(None, [note])],
        when=played,
        csv_table=Table(
            "", [*csv_table.header, "label", "note", *columns], [[*row, *more_cells(row)] for row in csv_table.rows]
        ),
        json={**about, **report.to_json(), "result": report.headline, "notes": report.notes, **parts.pop("json", {})},
        date_and_label=date_and_label,
        label=label,
        note=note,
        is_one_page=True,
        **parts,
    )


def sheet_to_fill_in(title: str, variations: str, rule: str, **parts: Any) -> Sheet:
    byline = f"Date: ______________ · {variations}"
    return Sheet(title, byline, f"{title} score sheet", notes=[rule], is_one_page=True, **parts)


def chart_table(points: Mapping[Kind, int]) -> Table:
    """Returns the kinds of hand as a table, with their points unless those are all the same."""
    if len(set(points.values())) == 1:
        return Table("Hands, from weakest to strongest", [kind.label for kind in points], [])
    return Table("Points", [kind.label for kind in points], [list(points.values())])
