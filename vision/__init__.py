"""From photo bytes to cards, their places in a grid, and which of them are in doubt."""

try:
    import cv2  # noqa: F401
except ImportError as error:
    if "libGL" not in str(error) and "libg" not in str(error):
        raise
    raise ImportError(
        "Reading photos needs two system libraries. On Debian or Ubuntu: sudo apt install libgl1 libglib2.0-0"
    ) from error

from pokergrid.vision.errors import PhotoError
from pokergrid.vision.grids import SeenGrid, find_grids
from pokergrid.vision.naming import SeenCard, name_cards
from pokergrid.vision.reader import read_photo
from pokergrid.vision.reading import Reading

__all__ = ["PhotoError", "Reading", "SeenCard", "SeenGrid", "find_grids", "name_cards", "read_photo"]
