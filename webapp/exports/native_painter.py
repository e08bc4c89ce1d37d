"""The `Painter` of a laptop."""

from pokergrid.webapp.exports.painter import TextPicture


class NativePainter:
    """Paints with this computer's fonts. Its libraries load on first use, since most sheets need none."""

    def paint_text(self, text: str, bold: bool, ink: str, paper: str) -> TextPicture:
        from pokergrid.webapp.exports.installed_fonts import paint_text

        return paint_text(text, bold, ink, paper)

    def missing_letters(self, text: str) -> list[str]:
        from pokergrid.webapp.exports.installed_fonts import missing_letters

        return missing_letters(text)

    def pdf_to_png(self, pdf: bytes) -> bytes:
        from pokergrid.webapp.exports.png import pdf_to_png

        return pdf_to_png(pdf)
