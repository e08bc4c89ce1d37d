"""A sheet as a PNG: its PDF, rasterised."""

import io
import threading

import pypdfium2
from PIL import ImageOps

SCALE, MARGIN = 2.4, 36
# PDFium may not be used from two threads.
_rasterising = threading.Lock()


def pdf_to_png(pdf: bytes) -> bytes:
    """Returns the first page, without the empty paper at the bottom."""
    with _rasterising, pypdfium2.PdfDocument(pdf) as pages:
        picture = pages[0].render(SCALE).to_pil().convert("RGB")
    *_, bottom = ImageOps.invert(picture).getbbox() or picture.size
    picture = picture.crop((0, 0, picture.width, min(picture.height, bottom + MARGIN * SCALE)))
    picture.save(stream := io.BytesIO(), "PNG", compress_level=3)
    return stream.getvalue()
