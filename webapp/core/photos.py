"""A photo that belongs to a game, and where a grid lies in it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, SupportsBytes

from pokergrid.scoring.grid import Place
from pokergrid.scoring.photo_faults import PhotoFault


@dataclass(frozen=True)
class GamePhoto:
    id: str
    reading: Mapping[str, Any] = field(compare=False, repr=False)
    """`vision.Reading` as JSON. The app itself uses `size`, `corners` and `faults`."""
    jpeg: SupportsBytes | None = field(default=None, compare=False, repr=False)
    """The copy to keep; `None` once it is stored, or if it never will be."""

    @property
    def faults(self) -> list[PhotoFault]:
        return list(map(PhotoFault, self.reading["faults"]))


@dataclass(frozen=True)
class GridPhoto:
    photo: GamePhoto
    window: Mapping[Place, int]
    """Which of the photo's cards lies in each place."""
    is_whole: bool = field(default=True, compare=False)
    more: Sequence["GridPhoto"] = field(default=(), compare=False)
    """Where a scan needs several frames to show the grid, the others."""

    @property
    def parts(self) -> list["GridPhoto"]:
        return [replace(self, more=()), *self.more]
