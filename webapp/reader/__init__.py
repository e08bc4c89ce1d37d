"""The card reader as the app sees it, and `pokergrid.vision` behind it."""

from functools import cache

from pokergrid.webapp.core.reader import CardReader


@cache
def native_reader() -> CardReader:
    """Returns the reader with the shipped weights. Its libraries take half a second to load."""
    from pokergrid.vision.native import load_model
    from pokergrid.webapp.reader.vision import VisionReader

    return VisionReader(load_model())
