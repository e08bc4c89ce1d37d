"""Settles what lies in each place of a game's grids, from its photos and from the cards that players have given."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from pokergrid.scoring.cards import JOKER, MAX_JOKERS, Cell
from pokergrid.scoring.grid import PLACES, Grid, Place
from pokergrid.scoring.sudoku import same_grid_error
from pokergrid.vision.errors import PhotoError
from pokergrid.vision.naming import CELLS, Verdict, beliefs, judge
from pokergrid.vision.reading import Reading
from pokergrid.vision.windows import find_windows

_GAP = Verdict(None, 0, True, ())


@dataclass(frozen=True)
class GridSource:
    """All that is known of one grid. A place with neither a card in the photo nor a given one is a gap."""

    reading: Reading | None = None
    window: Mapping[Place, int] = field(default_factory=dict)
    """Which of the reading's cards lies in each place."""
    given: Mapping[Place, Cell] = field(default_factory=dict)

    def by_looks(self) -> list[Cell]:
        """Its cards, with no regard to any other grid."""
        seen = [card for place, card in self.window.items() if place not in self.given]
        names = beliefs(self.reading.evidence[seen]).argmax(1) if self.reading else []
        return [*self.given.values(), *(CELLS[name] for name in names)]


@dataclass(frozen=True)
class SeenGrid:
    grid: Grid
    unsure: tuple[Place, ...]
    verdicts: Mapping[Place, Verdict] = field(repr=False)
    """For the places that no player has given."""


def sources_in(reading: Reading) -> list[GridSource]:
    return [GridSource(reading, window) for window in find_windows(reading)]


def find_grids(reading: Reading, *, jokers: bool = False) -> list[SeenGrid]:
    """The one or two grids in a photo. Raises `PhotoError` if there is none."""
    sources = sources_in(reading)
    check_different(sources)
    return settle(sources, jokers)


def check_different(sources: Sequence[GridSource]) -> None:
    if len(sources) == 2 and (fault := same_grid_error(sources[0].by_looks(), sources[1].by_looks())):
        raise PhotoError(fault)


def settle(sources: Sequence[GridSource], jokers: bool) -> list[SeenGrid]:
    """Names every grid's cards at once, since no card lies in two places."""
    seen = {
        (number, place): source.reading.evidence[card]
        for number, source in enumerate(sources)
        for place, card in source.window.items()
        if source.reading and place not in source.given
    }
    given = [cell for source in sources for cell in source.given.values()]
    verdicts = dict(zip(seen, judge(np.array(list(seen.values())), given) if seen else [], strict=True))
    room = (MAX_JOKERS if jokers else 0) - given.count(JOKER)
    for key in sorted(verdicts, key=lambda key: (verdicts[key].unsure, -verdicts[key].confidence)):
        if verdicts[key].cell is JOKER and (room := room - 1) < 0 and verdicts[key].unsure:
            verdicts[key] = replace(verdicts[key], cell=None)
    grids = []
    for number, source in enumerate(sources):
        read = {
            place: verdicts.get((number, place), _GAP)
            for place in PLACES
            if source.reading and place not in source.given
        }
        cells = tuple(read[place].cell if place in read else source.given.get(place) for place in PLACES)
        grids.append(SeenGrid(Grid(cells), tuple(place for place in read if read[place].unsure), read))
    return grids
