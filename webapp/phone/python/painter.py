"""The sheets' `Painter` in the browser, which can draw any name that it can show."""

from dataclasses import dataclass

from pokergrid.webapp.exports.painter import ASCENT, EM, HEIGHT, TextPicture
from pokergrid.webapp.phone.python.waiting import Waiter


@dataclass(frozen=True, eq=False)
class BrowserPainter:
    waiter: Waiter

    def paint_text(self, text: str, bold: bool, ink: str, paper: str) -> TextPicture:
        painted = self.waiter.browser.paintText(
            text, f"{700 if bold else 400} {EM}px sans-serif", ink, paper, ASCENT, HEIGHT
        )
        return TextPicture(painted.width, painted.rgb.to_bytes())

    def missing_letters(self, text: str) -> list[str]:
        return []

    def pdf_to_png(self, pdf: bytes) -> bytes:
        return self.waiter.result("png", lambda: self.waiter.browser.paintPdf(pdf)).to_bytes()
