"""What the app needs of a card reader, in plain values. `reader.vision` implements it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from pokergrid.scoring.cards import Card, Cell
from pokergrid.scoring.grid import Grid, Place
from pokergrid.scoring.photo_faults import Doubt
from pokergrid.webapp.core.photos import GamePhoto, GridPhoto

KEPT_SIDE = 2048
"""The long side of a stored photo."""


class GridInput(NamedTuple):
    photos: Sequence[GridPhoto]
    given: Mapping[Place, Cell]
    """The cards that players typed or confirmed."""


class ReadCard(NamedTuple):
    cell: Cell
    doubt: Doubt | None
    odds: Mapping[Cell, float]
    """The probability of each name by the photos alone; empty for a gap."""
    confidence: float = 1
    """The probability of `cell`, given all the other cards."""


class ReadHands(NamedTuple):
    cards: list[tuple[Cell, bool]]
    """Every card in the photo, and whether it is in doubt."""
    clusters: list[list[Card]]
    """The named cards that lie together, less those that were to be left out."""
    advice: Sequence[str]


class Scan(Protocol):
    """The frames of a viewfinder, added up. It can be read in place of a photo."""

    def add(self, data: bytes) -> dict[str, Any]:
        """Adds a frame. Returns its `size`, its `cards` with `corners` and `sure`, a `hint`, and `done`.

        With `follow` true, the next frame may go to `follow`.
        """

    def follow(self, data: bytes) -> dict[str, Any]:
        """Returns the same for a small frame, in which the cards are only found again, and not read."""

    def grids(self) -> list[GridPhoto]: ...

    def hands(self, left_out: Collection[Card]) -> ReadHands: ...


TableReader = Callable[[bytes, int, int], list[GridPhoto]]
"""Takes a picture, and how many grids and middle cards to expect. Returns its grids with a copy to store; or none."""


class CardReader(Protocol):
    """The methods that take a photo's bytes raise `InputError` if it cannot be used."""

    def read_cards(self, data: bytes) -> tuple[list[dict[str, Any]], Sequence[str]]:
        """Returns the cards as `pokergrid read --json` gives them, and any advice that the user needs."""

    def read_grids(self, data: bytes | Scan, keep: bool = False, partial: bool = False) -> list[GridPhoto]:
        """Returns the one or two grids in a photo; with `keep`, also a copy of it to store.

        With `partial`, a photo of less than a grid gives that part, which must then go through `join`.
        """

    def start_following(self) -> TableReader:
        """Returns a reader for the pictures of one game, which remembers where its cards lie."""

    def join(self, parts: Sequence[GridPhoto]) -> tuple[list[GridPhoto], bool]:
        """Returns the parts placed in one grid, and whether the last one shows that cards have moved since."""

    def read_hands(self, data: bytes | Scan, left_out: Collection[Card]) -> ReadHands: ...

    def start_scan(self, grids: int) -> Scan:
        """Returns a scan that looks for this many grids, or with 0 for a hand."""

    def name_grids(
        self, grids: Sequence[GridInput], jokers: bool, middle: Sequence[Cell] = ()
    ) -> list[dict[Place, ReadCard]]:
        """Returns the card in each place of each photographed grid, using no card twice, nor one of the `middle`.

        Raises `InputError` if two grids are the same one twice.
        """

    def middle_cards(self, grids: Sequence[GridPhoto], jokers: bool) -> list[tuple[Cell, bool]]:
        """Returns the face-up cards beside a photo's grids, and whether each is in doubt; none if they are too many."""

    def crop(self, jpeg: bytes, photo: GamePhoto, card: int) -> bytes:
        """Returns a JPEG of one card of a stored photo."""

    def label(self, photo: GamePhoto, grids: Sequence[tuple[Mapping[Place, int], Grid]]) -> dict[str, Any]:
        """Returns a label for `pokergrid evaluate`, given each corrected grid and its window in the photo."""

    def with_deck(
        self, confirmed: Mapping[GamePhoto, Mapping[int, Cell]], jpeg_of: Callable[[GamePhoto], bytes]
    ) -> "CardReader":
        """Returns a reader that has learnt these cards."""


LazyReader = Callable[[], CardReader]
"""Returns the reader, which is loaded at the first call. Games without photos never call it."""
