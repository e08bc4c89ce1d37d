"""Sets a line of text on a PDF: in the embedded fonts where they will do, and otherwise as a picture."""

import re
import zlib
from functools import cache
from itertools import groupby
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from pokergrid.webapp.core.sheet import RED, Text
from pokergrid.webapp.exports.painter import ASCENT, EM, HEIGHT, Painter

REGULAR, BOLD = "DejaVuSans", "DejaVuSans-Bold"
_RED_CARD = re.compile("((?:10|[2-9AJQK])?[♥♦])")
# Scripts that run right to left or join their letters, and emoji.
_NEEDS_SHAPING = re.compile("[\u0590-\u109f\u1780-\u17ff\ufb1d-\ufefc\u200c\u200d\U0001f000-\U0001faff]")
# Letters that run right to left, and what joins characters into one emoji: neither survives being cut into runs.
_PAINTED_WHOLE = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u200d\u20e3\ufe0f\U0001f3fb-\U0001f3ff]")
_SUIT_STYLE = re.compile("\ufe0e|(?<=[♠♥♦♣])\ufe0f")
_BETWEEN_LETTERS = " '.-"


@cache
def _font(name: str) -> TTFont:
    pdfmetrics.registerFont(font := TTFont(name, str(Path(__file__).with_name("fonts") / f"{name}.ttf")))
    return font


class Typeface:
    def __init__(self, painter: Painter) -> None:
        self._paint = cache(painter.paint_text)
        self._letters = _font(REGULAR).face.charToGlyph.keys() & _font(BOLD).face.charToGlyph.keys()
        self._forms: dict[tuple[str, bool, str, str], str] = {}

    def width(self, text: Text) -> float:
        return sum(self._run_width(*run) for run in self._runs(text))

    def draw(self, canvas: Canvas, text: Text) -> None:
        """Draws one line with its baseline at (x, y) of the page, and its red cards in red."""
        x = text.x - self.width(text) / 2 if text.centred else text.x
        for run, is_painted in self._runs(text):
            if is_painted:
                self._draw_picture(canvas, run._replace(x=x))
            else:
                canvas.setFillColor(run.ink)
                canvas.setFont(BOLD if run.bold else REGULAR, run.size)
                canvas.drawString(x, run.y, run.text)
            x += self._run_width(run, is_painted)

    def _runs(self, text: Text) -> list[tuple[Text, bool]]:
        """Returns the text in runs of one ink, each with whether it must be painted."""
        runs, line = [], _SUIT_STYLE.sub("", text.text)
        if _PAINTED_WHOLE.search(line):
            return [(text._replace(text=line), True)]
        for number, part in enumerate(_RED_CARD.split(line)):
            # A space or a hyphen between painted words is painted with them, so that a name is one picture.
            kinds = re.sub("(?<=p) +(?=p)", lambda gap: "p" * len(gap[0]), "".join(map(self._kind, part)))
            for is_painted, pairs in groupby(zip(kinds, part, strict=True), lambda pair: pair[0] == "p"):
                letters = "".join(letter for _, letter in pairs)
                runs.append((text._replace(text=letters, ink=RED if number % 2 else text.ink), is_painted))
        return runs

    def _kind(self, letter: str) -> str:
        """Returns "p" for a letter to paint, " " for one that goes either way, and "t" for plain text."""
        if letter in _BETWEEN_LETTERS:
            return " "
        return "t" if ord(letter) in self._letters and not _NEEDS_SHAPING.match(letter) else "p"

    def _run_width(self, run: Text, is_painted: bool) -> float:
        if not is_painted:
            return pdfmetrics.stringWidth(run.text, BOLD if run.bold else REGULAR, run.size)
        return self._paint(run.text, run.bold, run.ink, run.paper).width * run.size / EM

    def _draw_picture(self, canvas: Canvas, run: Text) -> None:
        """Draws an inline image, since ReportLab's own images need Pillow. Each is stored once, as a form."""
        picture = self._paint(*(key := (run.text, run.bold, run.ink, run.paper)))
        if key not in self._forms:
            canvas.beginForm(self._forms.setdefault(key, f"text{len(self._forms)}"), 0, 0, 1, 1)
            header = f"/W {picture.width} /H {HEIGHT} /CS /RGB /BPC 8 /F [/AHx /Fl]"
            canvas.addLiteral(f"BI {header} ID {zlib.compress(picture.rgb).hex()}> EI")
            canvas.endForm()
        scale = run.size / EM
        canvas.saveState()
        # The letters themselves go with the picture, for searching and for screen readers.
        canvas.addLiteral(f"/Span <</ActualText <FEFF{run.text.encode('utf-16-be').hex()}>>> BDC")
        canvas.setFont(REGULAR, run.size)
        canvas.drawString(run.x, run.y, " ")
        canvas.transform(picture.width * scale, 0, 0, HEIGHT * scale, run.x, run.y - (HEIGHT - ASCENT) * scale)
        canvas.doForm(self._forms[key])
        canvas.addLiteral("EMC")
        canvas.restoreState()
