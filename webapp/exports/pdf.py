"""A sheet as a PDF."""

import io
from threading import Lock
from typing import Any

from reportlab import platypus
from reportlab.lib import pagesizes

from pokergrid.webapp.core.sheet import FELT, INK, QUIET, RULE, TINT, Box, Drawing, Listing, Sheet, Text
from pokergrid.webapp.exports.painter import Painter, font_warnings
from pokergrid.webapp.exports.typeface import BOLD, REGULAR, Typeface

PAGE = (pagesizes.A4[0], pagesizes.LETTER[1])
"""As narrow as A4 and as short as Letter, so that it prints on either at full size."""
MARGIN = 36
WIDTH = PAGE[0] - 2 * MARGIN
PENCIL_HEIGHT = 560
"""The height of a blank sheet's ruled tables together."""
CODE_SIDE = 56
ROWS_AT_ONCE = 200
LEADING = 1.25

# ReportLab's fonts may not be used from two threads.
_font_lock = Lock()


def render(sheet: Sheet, painter: Painter) -> tuple[bytes, tuple[str, ...]]:
    """Returns the PDF, and any warnings."""
    with _font_lock:
        writer = _Writer(painter)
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
    return stream.getvalue(), writer.warnings


def _lines(text: Text, typeface: Typeface, width: float) -> list[str]:
    """Returns the text broken at spaces to fit the width, or within a word that is too long by itself."""

    def fits(line: str) -> bool:
        return len(line) < 2 or typeface.width(text._replace(text=line)) <= width

    if fits(whole := " ".join(text.text.split())):
        return [whole]
    lines = [""]
    for word in whole.split():
        for piece in [f" {word}"] if fits(word) else [f" {word[0]}", *word[1:]]:
            if fits(longer := (lines[-1] + piece).strip()):
                lines[-1] = longer
            else:
                lines.append(piece.strip())
    return lines


class _Paragraph(platypus.Flowable):
    """ReportLab's own paragraph has no fallback fonts, and no right-to-left text without a private library."""

    def __init__(self, text: Text, typeface: Typeface, space_before: float) -> None:
        super().__init__()
        self.text, self.typeface, self.spaceBefore = text, typeface, space_before

    def wrap(self, aW: float, aH: float) -> tuple[float, float]:
        parts = [self.text._replace(text=part) for part in self.text.text.split("\n")]
        self.lines = [line for part in parts for line in _lines(part, self.typeface, aW)]
        self.width, self.height = aW, len(self.lines) * self.text.size * LEADING
        return self.width, self.height

    def draw(self) -> None:
        for number, line in enumerate(self.lines):
            x, y = self.width / 2 if self.text.centred else 0, self.height - self.text.size * (1 + number * LEADING)
            self.typeface.draw(self.canv, self.text._replace(x=x, y=y, text=line))


class _Shapes(platypus.Flowable):
    def __init__(self, drawing: Drawing, typeface: Typeface) -> None:
        super().__init__()
        self.width, self.height, self.shapes, self.typeface = WIDTH, drawing.height, drawing.shapes, typeface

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
            if shape.shrink_to:
                shape = shape._replace(size=shape.size * min(1, shape.shrink_to / max(1, self.typeface.width(shape))))
            for number, line in enumerate(_lines(shape, self.typeface, shape.wrap_at or WIDTH)):
                y = self.height - shape.y - number * shape.size * LEADING
                self.typeface.draw(canvas, shape._replace(y=y, text=line))


class _Code(platypus.Flowable):
    """A link as a QR code, with the link in words beside it."""

    def __init__(self, link: str, typeface: Typeface) -> None:
        super().__init__()
        self.width, self.height, self.link, self.typeface = WIDTH, CODE_SIDE + 6, link, typeface

    def draw(self) -> None:
        import segno

        rows = segno.make(self.link, micro=False).matrix
        size, path = CODE_SIDE / len(rows), self.canv.beginPath()
        for x, y in ((x, y) for y, row in enumerate(reversed(rows)) for x, is_dark in enumerate(row) if is_dark):
            path.rect(x * size, y * size, size, size)
        self.canv.setFillColor(INK)
        self.canv.drawPath(path, stroke=0, fill=1)
        for y, words in ((32, "Scan this to score the table with a phone, until the night ends."), (18, self.link)):
            self.typeface.draw(self.canv, Text(CODE_SIDE + 12, y, words, 9, centred=False))


class _Writer:
    def __init__(self, painter: Painter) -> None:
        self.painter, self.typeface = painter, Typeface(painter)
        self.warnings: tuple[str, ...] = ()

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
            if table.is_form:
                key = self._paragraph(table.key, REGULAR, 8, QUIET, before=3)
                story[-2:] = [
                    platypus.KeepTogether(
                        [*story[-2:], key, *([_Code(table.link, self.typeface)] if table.link else [])]
                    )
                ]
        self.warnings = font_warnings(sheet.text, self.painter)
        story += [self._paragraph(warning, REGULAR, 8, QUIET, before=6) for warning in self.warnings]
        # A game's sheet is one page, however long its names and notes are.
        return [platypus.KeepInFrame(0, 0, story, mode="shrink")] if sheet.is_one_page else story

    def _paragraph(
        self, text: str, font: str, size: float, ink: str = INK, before: float = 0, centred: bool = False
    ) -> _Paragraph:
        return _Paragraph(Text(0, 0, text, size, font == BOLD, ink, centred), self.typeface, before)

    def _tables(self, table: Listing) -> list[platypus.Table]:
        """Returns the table in parts, because ReportLab measures all that remains of one at each page break."""
        centred = [
            all(not isinstance(row[column], str) or not row[column] for row in table.rows)
            for column in range(len(table.header))
        ]
        style: list[Any] = [
            ("FONT", (0, 0), (-1, -1), REGULAR),
            ("BACKGROUND", (0, 0), (-1, 0), TINT),
            ("GRID" if table.is_form else "LINEBELOW", (0, 0), (-1, -1), 0.4, RULE),
            ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
            *((f"{side}PADDING", (0, 0), (-1, -1), 3) for side in ("LEFT", "RIGHT")),
        ]

        def cells(row: Any, font: str, size: float) -> list[_Paragraph]:
            return [
                self._paragraph(str(value), font, size, centred=middle)
                for value, middle in zip(row, centred, strict=True)
            ]

        return [
            platypus.Table(
                [
                    cells(table.header, BOLD, 14 if table.is_form else 7.5),
                    *(cells(row, REGULAR, 9) for row in table.rows[first : first + ROWS_AT_ONCE]),
                ],
                _widths(table),
                style=style,
                repeatRows=1,
                spaceBefore=4,
            )
            for first in range(0, max(1, len(table.rows)), ROWS_AT_ONCE)
        ]

    def _ruled(self, table: Listing, row_height: float) -> platypus.Table:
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


def _widths(table: Listing) -> list[float]:
    shares = table.widths or [1] * len(table.header)
    return [WIDTH * share / sum(shares) for share in shares]
