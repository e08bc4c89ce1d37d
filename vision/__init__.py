"""From photo bytes to cards, their places in a grid, and which of them are in doubt."""

from pokergrid.vision.errors import PhotoError
from pokergrid.vision.naming.grids import SeenGrid, find_grids
from pokergrid.vision.naming.verdicts import SeenCard, name_cards
from pokergrid.vision.reader import read_photo
from pokergrid.vision.reading import Reading

__all__ = ["PhotoError", "Reading", "SeenCard", "SeenGrid", "find_grids", "name_cards", "read_photo"]
