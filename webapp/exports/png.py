"""A sheet as a PNG: its PDF, rasterised."""

import io
import threading

import pypdfium2
from PIL import ImageOps

from pokergrid.webapp.exports import pdf
from pokergrid.webapp.exports.sheet import Sheet

SCALE = 2.4
# PDFium may not be used from two threads.
_rasterising = threading.Lock()


def render(sheet: Sheet) -> tuple[bytes, tuple[str, ...]]:
    """Returns the PNG, without the empty paper at the bottom, and any warnings."""
    content, warnings = pdf.render(sheet)
    with _rasterising, pypdfium2.PdfDocument(content) as pages:
        picture = pages[0].render(SCALE).to_pil().convert("RGB")
    *_, bottom = ImageOps.invert(picture).getbbox() or picture.size
    picture = picture.crop((0, 0, picture.width, min(picture.height, bottom + pdf.MARGIN * SCALE)))
    picture.save(stream := io.BytesIO(), "PNG", compress_level=3)
    return stream.getvalue(), warnings
