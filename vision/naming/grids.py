"""Names the card in each place of a game's grids, from its photos and the cards that players have given."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from pokergrid.scoring.cards import DECK, JOKER, MAX_JOKERS, Cell
from pokergrid.scoring.grid import PLACES, SIDE, Grid, Place
from pokergrid.scoring.photo_faults import Doubt
from pokergrid.scoring.sudoku import same_grid_error
from pokergrid.vision.errors import NoGridError, PhotoError
from pokergrid.vision.layout.lattice import fit_lattices
from pokergrid.vision.layout.parts import join
from pokergrid.vision.layout.windows import find_windows, in_table_order
from pokergrid.vision.naming.verdicts import CELLS, Verdict, assign_names, combine_views, fuse
from pokergrid.vision.reading import CardEvidence, Reading
from pokergrid.vision.thresholds import Thresholds

_GAP = Verdict(None, 0, Doubt.UNCLEAR)


class Part(NamedTuple):
    """A photo of a grid, or of some of it."""

    reading: Reading
    window: Mapping[Place, int]
    """Which of the reading's cards lies in each place."""

    def clear_names(self, at_least: float) -> dict[Place, int]:
        """Returns the column of `CELLS` for each card whose likeliest name has this probability."""
        odds = combine_views(self.reading.evidence, self.reading.thresholds)
        return {place: int(odds[card].argmax()) for place, card in self.window.items() if odds[card].max() >= at_least}


class GridSource:
    """All that is known of one grid. A place with neither a card in a photo nor a given one is a gap."""

    def __init__(self, parts: Sequence[Part], given: Mapping[Place, Cell], thresholds: Thresholds) -> None:
        sightings: dict[Place, list[CardEvidence]] = {}
        for part in parts:
            for place, card in part.window.items():
                sightings.setdefault(place, []).append(part.reading.card(card))
        self.is_photographed, self.given, self._thresholds = bool(parts), given, thresholds
        self.evidence = {place: fuse(each, thresholds) for place, each in sightings.items()}

    def odds(self, place: Place) -> dict[Cell, float]:
        """Returns the probability of each name for a place, by the photos alone; nothing for a gap."""
        if place not in self.evidence:
            return {}
        return dict(
            zip(CELLS, combine_views(self.evidence[place].views[None], self._thresholds)[0].tolist(), strict=True)
        )

    def likeliest_cards(self) -> list[Cell]:
        """Returns each card's likeliest name, even where that repeats another."""
        seen = [card.views for place, card in self.evidence.items() if place not in self.given]
        names = combine_views(np.array(seen), self._thresholds).argmax(1) if seen else []
        return [*self.given.values(), *(CELLS[name] for name in names)]


@dataclass(frozen=True)
class SeenGrid:
    grid: Grid
    doubts: Mapping[Place, Doubt]
    confidence: Mapping[Place, float]

    @property
    def unsure(self) -> tuple[Place, ...]:
        return tuple(self.doubts)


def find_grids(reading: Reading, *, jokers: bool = False) -> list[SeenGrid]:
    """Returns the one or two grids in a photo. Raises `PhotoError` if there is none."""
    sources = [GridSource([Part(reading, window)], {}, reading.thresholds) for window in find_windows(reading)]
    check_grids_differ(sources)
    return name_grids(sources, jokers, reading.thresholds)


def find_part(reading: Reading) -> Part:
    """Returns the photo's largest set of cards in rows and columns, which may be wider than a grid until joined."""
    return max(find_parts(reading), key=lambda part: len(part.window))


def find_parts(reading: Reading) -> list[Part]:
    """Returns the largest set of cards in rows and columns, or two of like size, left to right or top to bottom."""
    lattices = fit_lattices(reading.table_corners, reading.thresholds)
    if not lattices:
        raise NoGridError(" ".join(["No rows of cards were found in this photo.", *reading.advice]))
    alike = [each for each in lattices[1:2] if len(each) >= max(SIDE, len(lattices[0]) / 2)]
    return [Part(reading, lattice) for lattice in in_table_order([lattices[0], *alike], reading)]


def join_parts(parts: Sequence[Part]) -> list[Part]:
    """Returns the parts with their places in one grid, which lies as in the first. Raises `PhotoError` if they fail."""
    clear = [part.clear_names(part.reading.thresholds.clear_match) for part in parts]
    # Jokers and backs may repeat, so they do not tell which place is which.
    motions = join(
        [list(part.window) for part in parts],
        [{at: name for at, name in each.items() if name < len(DECK)} for each in clear],
    )
    return [
        Part(part.reading, {motion(cell): card for cell, card in part.window.items() if motion(cell) in PLACES})
        for part, motion in zip(parts, motions, strict=True)
    ]


def has_changed(parts: Sequence[Part]) -> bool:
    """Whether the last of these joined parts surely shows another card than an earlier one, in any place."""
    *earlier, last = (part.clear_names(part.reading.thresholds.sure) for part in parts)
    return any(each.get(place, name) != name for each in earlier for place, name in last.items())


def check_grids_differ(sources: Sequence[GridSource]) -> None:
    """Raises `PhotoError` if two grids are the same one twice, or come from two decks."""
    if len(sources) == 2 and (fault := same_grid_error(sources[0].likeliest_cards(), sources[1].likeliest_cards())):
        raise PhotoError(fault)


def name_grids(
    sources: Sequence[GridSource], jokers: bool, thresholds: Thresholds, middle: Sequence[Cell] = ()
) -> list[SeenGrid]:
    """Returns the grids, with all their cards named together, since no card lies in two places."""
    seen = {
        (number, place): evidence
        for number, source in enumerate(sources)
        for place, evidence in source.evidence.items()
        if place not in source.given
    }
    given = [cell for source in sources for cell in source.given.values()]
    verdicts = dict(zip(seen, assign_names(seen.values(), thresholds, [*given, *middle]), strict=True))
    room = (MAX_JOKERS if jokers else 0) - given.count(JOKER)
    for key in sorted(verdicts, key=lambda key: (verdicts[key].unsure, -verdicts[key].confidence)):
        if verdicts[key].cell is JOKER and (room := room - 1) < 0 and verdicts[key].unsure:
            verdicts[key] = replace(verdicts[key], cell=None)
    grids = []
    for number, source in enumerate(sources):
        read = {
            place: verdicts.get((number, place), _GAP)
            for place in PLACES
            if source.is_photographed and place not in source.given
        }
        cells = tuple(read[place].cell if place in read else source.given.get(place) for place in PLACES)
        doubts = {place: each.doubt for place, each in read.items() if each.doubt}
        grids.append(SeenGrid(Grid(cells), doubts, {place: each.confidence for place, each in read.items()}))
    return grids
