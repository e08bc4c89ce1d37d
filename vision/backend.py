"""What the reader needs of native libraries. `native` provides it on a laptop, and a browser can provide its own."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol, SupportsBytes

from pokergrid.vision.arrays import Numbers, Pixels, Points
from pokergrid.vision.sizes import Photo

Size = tuple[int, int]
"""(width, height)."""


class Network(Protocol):
    @property
    def classes(self) -> Sequence[str]:
        """What each logit of a classifier stands for."""

    def outputs(self, batch: Numbers) -> list[Numbers]: ...


class Backend(NamedTuple):
    """The functions of the same names in `native` say what each one does."""

    open_photo: Callable[[bytes, int], Photo]
    small_jpeg: Callable[[Pixels, int], SupportsBytes]
    resize: Callable[[Pixels, Size, bool], Pixels]
    warp: Callable[[Sequence[Pixels], Points, Points, Size, int], Pixels]
    load_network: Callable[[Path], Network]
    open_with_preview: Callable[[bytes, int, Callable[[Pixels], object]], Photo] | None = None
