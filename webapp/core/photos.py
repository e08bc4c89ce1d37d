"""A photo that belongs to a game, and where a grid lies in it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, SupportsBytes

from pokergrid.scoring.card_text import parse_cell
from pokergrid.scoring.cards import Cell
from pokergrid.scoring.grid import Place
from pokergrid.scoring.photo_faults import PhotoFault

PLAIN_VOTES = 1.8
"""The sum of a name's probabilities in a card's three views."""


@dataclass(frozen=True)
class GamePhoto:
    id: str
    reading: Mapping[str, Any] = field(compare=False, repr=False)
    """`vision.Reading` as JSON. The app itself uses `size`, `corners`, `evidence` and `faults`."""
    jpeg: SupportsBytes | None = field(default=None, compare=False, repr=False)
    """The copy to keep; `None` once it is stored, or if it never will be."""

    @property
    def faults(self) -> list[PhotoFault]:
        return list(map(PhotoFault, self.reading["faults"]))

    @cached_property
    def plain_cards(self) -> dict[int, Cell]:
        """The cards on which the views of the photo agree, by their numbers. A back is `None`."""
        plain = {}
        for card, views in enumerate(self.reading["evidence"]):
            for name, votes in sum(map(Counter, views), Counter[str]()).most_common(1):
                if votes >= PLAIN_VOTES and name != "NONE":
                    plain[card] = None if name == "BACK" else parse_cell(name)
        return plain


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
