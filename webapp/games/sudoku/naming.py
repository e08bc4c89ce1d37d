"""Asks the reader for the cards in a game's photos."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from pokergrid.scoring.cards import Card, Cell
from pokergrid.scoring.errors import InputError
from pokergrid.scoring.photo_faults import Doubt
from pokergrid.scoring.sudoku import Options
from pokergrid.webapp.core.photos import GridPhoto
from pokergrid.webapp.core.reader import CardReader, ReadCard
from pokergrid.webapp.games.sudoku.report import rest_of_deck
from pokergrid.webapp.games.sudoku.seat import NamedCard, Position, Seat

MAX_ALTERNATIVES = 3
IN_USE_WEIGHT = 0.2
"""How much an alternative's probability counts if that card surely lies elsewhere."""
MAX_PHOTOS = 8
"""Of one grid. A further one starts it afresh."""


class MatchedPhoto(NamedTuple):
    """What a photo brings to a game."""

    joined: dict[int, Seat]
    """The seats whose earlier photos it continues, with it added."""
    new: list[Seat]
    """Its other grids, each named by itself."""
    middle: tuple[NamedCard, ...]


def sure_positions(seats: Sequence[Seat]) -> dict[Card, Position]:
    """Returns where each card lies that a player gave, or that is in no doubt."""
    return {
        cell: (number, place)
        for number, seat in enumerate(seats)
        for place, cell in seat.grid.items()
        if isinstance(cell, Card) and (place not in seat.unsure or place in seat.given)
    }


def name_cards(
    seats: Sequence[Seat], options: Options, reader: CardReader, middle: Sequence[Cell] = (), at_least: float = 0
) -> tuple[Seat, ...]:
    """Returns the seats with all their cards named together. Raises `InputError` if they are one grid twice.

    No card gets the name of one in the `middle`, or a name whose probability is under `at_least`.
    """
    found = reader.name_grids([seat.for_reader for seat in seats], options.jokers, middle)
    grids = [
        (
            seat,
            {
                at: card if card.confidence >= at_least else card._replace(cell=None, doubt=Doubt.UNCLEAR)
                for at, card in grid.items()
            },
        )
        for seat, grid in zip(seats, found, strict=True)
    ]
    read = [
        replace(seat, named={at: NamedCard(card.cell, bool(card.doubt)) for at, card in grid.items()})
        for seat, grid in grids
    ]
    missing, taken = rest_of_deck([cell for seat in read for cell in seat.grid.cells], options), sure_positions(read)

    def named(card: ReadCard) -> NamedCard:
        ranked = sorted(card.odds.items(), key=lambda each: -each[1] * (IN_USE_WEIGHT if each[0] in taken else 1))
        others = tuple(islice((cell for cell, _ in ranked if cell and cell != card.cell), MAX_ALTERNATIVES))
        suspicion = round(sum(card.odds.get(each, 0) for each in missing), 9)
        return NamedCard(card.cell, bool(card.doubt), others, suspicion, card.doubt)

    return tuple(replace(seat, named={at: named(card) for at, card in grid.items()}) for seat, grid in grids)


def match_photo(
    seats: Sequence[Seat], options: Options, seat: int, grids: Sequence[GridPhoto], reader: CardReader
) -> MatchedPhoto:
    """Returns which of these seats a photo's grids continue, trying `seat` first, and which are new."""

    def alone(photos: Sequence[GridPhoto]) -> Seat:
        return name_cards([Seat(tuple(photos), oriented=False)], options, reader)[0]

    def with_photo(old: Seat, grid: GridPhoto) -> Seat | None:
        with suppress(InputError):
            parts, has_changed = reader.join([*old.photos, *grid.parts])
            if not (has_changed and grid.is_whole):
                earlier, latest = alone(parts[: len(old.photos)]), alone(parts[len(old.photos) :])
                return old.with_photos(parts).without_contradicted(earlier, latest)
        return None

    joined, others = dict[int, Seat](), []
    for grid in grids:
        for number in sorted(set(range(len(seats))) - joined.keys(), key=lambda number: number != seat):
            old = seats[number]
            may_be_theirs = number == seat or not grid.is_whole or len(grids) == 2 or old.missing
            # A whole photo of a grid in play takes the place of the earlier ones, since cards have moved.
            can_grow = 0 < len(old.for_reader.photos) < MAX_PHOTOS and not (grid.is_whole and old.is_in_play)
            if may_be_theirs and can_grow and (both := with_photo(old, grid)):
                joined[number] = both
                break
        else:
            others.append(grid)
    if others and grids[0].is_whole:
        joined, others = {}, list(grids)
    new = [alone(grid.parts if grid.more else reader.join([grid])[0]) for grid in others]
    return MatchedPhoto(joined, new, tuple(NamedCard(*card) for card in reader.middle_cards(grids, options.jokers)))
