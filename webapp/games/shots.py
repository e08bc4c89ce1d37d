"""A photo that belongs to a game. The reader is loaded only when there is one."""

import secrets
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from pokergrid.scoring.grid import Place

if TYPE_CHECKING:
    from pokergrid.vision.learning import LearntDeck
    from pokergrid.vision.reading import Reading

KEPT_SIDE = 2048
MOST_STRAYS = 9


@dataclass(frozen=True)
class Shot:
    id: str
    reading: "Reading" = field(compare=False)
    jpeg: bytes | None = field(default=None, compare=False, repr=False)
    """The copy to keep; `None` once it is stored, or if it never will be."""

    def warnings(self, windows: list[dict[Place, int]]) -> list[str]:
        if len(windows) > 1 or (left_out := len(self.reading) - len(windows[0])) <= MOST_STRAYS:
            return []
        return [f"Only one whole grid shows, and {left_out} other cards were left out: check whose grid this is."]


def shoot(data: bytes, keep: bool, deck: "LearntDeck | None" = None) -> tuple[Shot, list[dict[Place, int]]]:
    """Reads a photo of one or two grids; gives with it which card lies in each place of each."""
    from pokergrid.vision.decode import small_jpeg
    from pokergrid.vision.reader import look_at
    from pokergrid.vision.windows import find_windows

    reading, photo = look_at(data, deck=deck)
    windows = find_windows(reading)
    return Shot(secrets.token_hex(8), reading, small_jpeg(photo.pixels, KEPT_SIDE) if keep else None), windows
