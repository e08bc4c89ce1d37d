"""A sheet as a PDF, and as a PNG of that same drawing."""

import io
import re
import threading
from typing import Any
from xml.sax.saxutils import escape

from reportlab import platypus
from reportlab.lib import pagesizes
from reportlab.lib.colors import Color
from reportlab.lib.enums import TA_CENTER, TA_LEFT
from reportlab.lib.styles import ParagraphStyle

from pokergrid.webapp.report import Report
from pokergrid.webapp.sheets.description import Sheet, Table
from pokergrid.webapp.sheets.pdf_grids import Grids
from pokergrid.webapp.sheets.typeface import BOLD, FELT, INK, QUIET, RED, REGULAR, RULE, STAND_IN, TINT, Typeface

PAGE = (pagesizes.A4[0], pagesizes.LETTER[1])
"""As narrow as A4 and as short as Letter, so that it prints on either at full size."""
MARGIN = 36
WIDTH = PAGE[0] - 2 * MARGIN
PENCIL_HEIGHT = 560
"""What the ruled tables of a blank sheet share."""
ROWS_AT_ONCE = 200
PNG_SCALE = 2.4

# Neither ReportLab's font subsetting nor PDFium may be used from two threads.
_drawing = threading.Lock()


def document(sheet: Sheet) -> tuple[bytes, tuple[str, ...]]:
    """The PDF, and any warnings."""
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


def as_png(pdf: bytes) -> bytes:
    """The one page of a game's sheet, without the empty paper below it."""
    import pypdfium2
    from PIL import ImageOps

    with _drawing, pypdfium2.PdfDocument(pdf) as pages:
        picture = pages[0].render(PNG_SCALE).to_pil().convert("RGB")
    *_, bottom = ImageOps.invert(picture).getbbox() or picture.size
    stream = io.BytesIO()
    picture.crop((0, 0, picture.width, min(picture.height, bottom + MARGIN * PNG_SCALE))).save(
        stream, "PNG", compress_level=3
    )
    return stream.getvalue()


class _Writer:
    def __init__(self) -> None:
        self.typeface = Typeface()

    def story(self, sheet: Sheet) -> list[platypus.Flowable]:
        story: list[platypus.Flowable] = [
            self._words(f"{sheet.title} ♠♥♦♣", BOLD, 21, FELT),
            self._words(sheet.byline, REGULAR, 10, QUIET, before=3),
            platypus.HRFlowable("100%", 1.2, color=FELT, spaceBefore=6, spaceAfter=6),
        ]
        if sheet.headline:
            story.append(self._words(sheet.headline, BOLD, 16 if len(sheet.headline) < 50 else 11, before=4))
        story += [self._words(note, REGULAR, 9.5, before=3) for note in sheet.notes]
        if isinstance(sheet.subject, Report):
            story += [platypus.Spacer(0, 14), Grids(sheet.subject, self.typeface)]
        pencil_rows = sum(len(table.rows) for table in sheet.tables if table.for_pencil)
        for table in sheet.tables:
            story.append(self._words(table.title, BOLD, 10, FELT, before=10) if table.title else platypus.Spacer(0, 3))
            if table.for_pencil:
                story.append(self._ruled(table, (PENCIL_HEIGHT - 10) / pencil_rows))
            else:
                story += self._tables(table)
        if self.typeface.lacking:
            story.append(
                self._words(f"{STAND_IN} stands for a letter that this font lacks.", REGULAR, 8, QUIET, before=6)
            )
        # A game's sheet is one page, however long its names and notes are.
        return [platypus.KeepInFrame(0, 0, story, mode="shrink")] if sheet.headline or sheet.subject else story

    def _words(
        self, text: str, font: str, size: float, ink: Color = INK, before: float = 0, centred: bool = False
    ) -> platypus.Paragraph:
        style = ParagraphStyle(
            "",
            fontName=font,
            fontSize=size,
            leading=size * 1.25,
            textColor=ink,
            spaceBefore=before,
            alignment=TA_CENTER if centred else TA_LEFT,
        )
        markup = re.sub(
            "(?:10|[2-9AJQK])?[♥♦]", rf'<font color="{RED.hexval()}">\g<0></font>', escape(self.typeface.shown(text))
        )
        return platypus.Paragraph(markup, style)

    def _tables(self, table: Table) -> list[platypus.Table]:
        """In parts, because ReportLab measures all that remains of a table at each page break."""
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
                self._words(str(value), font, size, centred=middle) for value, middle in zip(row, centred, strict=True)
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
