"""A sheet as a PDF."""

import io
import re
import threading
from typing import Any
from xml.sax.saxutils import escape

from reportlab import platypus
from reportlab.lib import pagesizes
from reportlab.lib.colors import HexColor
from reportlab.lib.enums import TA_CENTER, TA_LEFT
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.utils import simpleSplit

from pokergrid.webapp.exports.sheet import FELT, INK, QUIET, RED, RULE, TINT, Box, Drawing, Sheet, Table, Text
from pokergrid.webapp.exports.typeface import BOLD, REGULAR, STAND_IN, Typeface, fitting_size

PAGE = (pagesizes.A4[0], pagesizes.LETTER[1])
"""As narrow as A4 and as short as Letter, so that it prints on either at full size."""
MARGIN = 36
WIDTH = PAGE[0] - 2 * MARGIN
PENCIL_HEIGHT = 560
"""The height of a blank sheet's ruled tables together."""
ROWS_AT_ONCE = 200

# ReportLab's font subsetting may not be used from two threads.
_drawing = threading.Lock()


def render(sheet: Sheet) -> tuple[bytes, tuple[str, ...]]:
    """Returns the PDF, and any warnings."""
    with _drawing:
        writer = _Writer()
        story = writer.story(sheet)
        stream = io.BytesIO()
        frame = platypus.Frame(MARGIN, MARGIN, WIDTH, PAGE[1] - 2 * MARGIN, 0, 0, 0, 0)
        platypus.BaseDocTemplate(
            stream,
            pagesize=PAGE,
            pageTemplates=[platypus.PageTemplate(frames=[frame])],
            title=sheet.file_stem,
            author="",
            creator="pokergrid",
            invariant=1,
            initialFontName=REGULAR,
        ).build(story)
    return stream.getvalue(), writer.typeface.warnings


class _Shapes(platypus.Flowable):
    def __init__(self, drawing: Drawing, typeface: Typeface) -> None:
        super().__init__()
        self.width, self.height = WIDTH, drawing.height
        self.shapes = [s._replace(text=typeface.shown(s.text)) if isinstance(s, Text) else s for s in drawing.shapes]

    def draw(self) -> None:
        canvas = self.canv
        canvas.setLineWidth(0.7)
        for shape in self.shapes:
            if isinstance(shape, Box):
                canvas.setFillColor(shape.fill)
                canvas.setStrokeColor(shape.line)
                canvas.setDash([2, 2] if shape.dashed else [])
                canvas.roundRect(shape.x, self.height - shape.y - shape.height, shape.width, shape.height, 4, fill=1)
                continue
            font, write = (
                BOLD if shape.bold else REGULAR,
                canvas.drawCentredString if shape.centred else canvas.drawString,
            )
            size = fitting_size(shape.text, font, shape.size, shape.shrink_to or WIDTH)
            canvas.setFont(font, size)
            canvas.setFillColor(shape.ink)
            for number, line in enumerate(simpleSplit(shape.text, font, size, shape.wrap_at or WIDTH)):
                write(shape.x, self.height - shape.y - number * size * 1.23, line)


class _Writer:
    def __init__(self) -> None:
        self.typeface = Typeface()

    def story(self, sheet: Sheet) -> list[platypus.Flowable]:
        story: list[platypus.Flowable] = [
            self._paragraph(f"{sheet.title} ♠♥♦♣", BOLD, 21, FELT),
            self._paragraph(sheet.byline, REGULAR, 10, QUIET, before=3),
            platypus.HRFlowable("100%", 1.2, color=FELT, spaceBefore=6, spaceAfter=6),
        ]
        if sheet.headline:
            story.append(self._paragraph(sheet.headline, BOLD, 16 if len(sheet.headline) < 50 else 11, before=4))
        story += [self._paragraph(note, REGULAR, 9.5, before=3) for note in sheet.notes]
        if sheet.drawing:
            story += [platypus.Spacer(0, 14), _Shapes(sheet.drawing, self.typeface)]
        pencil_rows = sum(len(table.rows) for table in sheet.tables if table.for_pencil)
        for table in sheet.tables:
            story.append(
                self._paragraph(table.title, BOLD, 10, FELT, before=10) if table.title else platypus.Spacer(0, 3)
            )
            if table.for_pencil:
                story.append(self._ruled(table, (PENCIL_HEIGHT - 10) / pencil_rows))
            else:
                story += self._tables(table)
        if self.typeface.lacking:
            story.append(
                self._paragraph(f"{STAND_IN} stands for a letter that this font lacks.", REGULAR, 8, QUIET, before=6)
            )
        # A game's sheet is one page, however long its names and notes are.
        return [platypus.KeepInFrame(0, 0, story, mode="shrink")] if sheet.is_one_page else story

    def _paragraph(
        self, text: str, font: str, size: float, ink: str = INK, before: float = 0, centred: bool = False
    ) -> platypus.Paragraph:
        style = ParagraphStyle(
            "",
            fontName=font,
            fontSize=size,
            leading=size * 1.25,
            textColor=HexColor(ink),
            spaceBefore=before,
            alignment=TA_CENTER if centred else TA_LEFT,
        )
        markup = re.sub(
            "(?:10|[2-9AJQK])?[♥♦]", rf'<font color="{RED}">\g<0></font>', escape(self.typeface.shown(text))
        )
        return platypus.Paragraph(markup, style)

    def _tables(self, table: Table) -> list[platypus.Table]:
        """Returns the table in parts, because ReportLab measures all that remains of one at each page break."""
        centred = [
            all(not isinstance(row[column], str) or not row[column] for row in table.rows)
            for column in range(len(table.header))
        ]
        style: list[Any] = [
            ("FONT", (0, 0), (-1, -1), REGULAR),
            ("BACKGROUND", (0, 0), (-1, 0), TINT),
            ("LINEBELOW", (0, 0), (-1, -1), 0.4, RULE),
            ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
            *((f"{side}PADDING", (0, 0), (-1, -1), 3) for side in ("LEFT", "RIGHT")),
        ]

        def cells(row: Any, font: str, size: float) -> list[platypus.Paragraph]:
            return [
                self._paragraph(str(value), font, size, centred=middle)
                for value, middle in zip(row, centred, strict=True)
            ]

        return [
            platypus.Table(
                [
                    cells(table.header, BOLD, 7.5),
                    *(cells(row, REGULAR, 9) for row in table.rows[first : first + ROWS_AT_ONCE]),
                ],
                _widths(table),
                style=style,
                repeatRows=1,
                spaceBefore=4,
            )
            for first in range(0, max(1, len(table.rows)), ROWS_AT_ONCE)
        ]

    def _ruled(self, table: Table, row_height: float) -> platypus.Table:
        starts = [column for column, heading in enumerate(table.header) if heading]
        style: list[Any] = [
            ("FONT", (0, 0), (-1, -1), REGULAR, 8.5),
            *(("FONT", (0, row), (-1, row), BOLD, 8.5) for row in (0, -1)),
            ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
            ("BACKGROUND", (0, 0), (-1, 0), TINT),
            ("GRID", (0, 1), (-1, -1), 0.4, RULE),
            *(("LINEABOVE", (0, row), (-1, row), 1, INK) for row in (2, -1)),
            *(("LINEBEFORE", (column, 0), (column, -1), 1, INK) for column in starts),
            ("BOX", (0, 0), (-1, -1), 1, INK),
        ]
        heights = [14, *[row_height] * len(table.rows)]
        return platypus.Table(
            list(map(list, [table.header, *table.rows])), _widths(table), heights, style=style, spaceBefore=4
        )


def _widths(table: Table) -> list[float]:
    shares = table.widths or [1] * len(table.header)
    return [WIDTH * share / sum(shares) for share in shares]
