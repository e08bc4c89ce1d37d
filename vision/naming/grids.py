"""Names the card in each place of a game's grids, from its photos and the cards that players have given."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from pokergrid.scoring.cards import JOKER, MAX_JOKERS, Cell
from pokergrid.scoring.grid import PLACES, Grid, Place
from pokergrid.scoring.sudoku import same_grid_error
from pokergrid.vision.errors import PhotoError
from pokergrid.vision.layout.windows import find_windows
from pokergrid.vision.naming.verdicts import CELLS, Verdict, assign_names, combine_views
from pokergrid.vision.reading import Reading
from pokergrid.vision.thresholds import Thresholds

_GAP = Verdict(None, 0, True)


@dataclass(frozen=True)
class GridSource:
    """All that is known of one grid. A place with neither a card in the photo nor a given one is a gap."""

    reading: Reading | None = None
    window: Mapping[Place, int] = field(default_factory=dict)
    """Which of the reading's cards lies in each place."""
    given: Mapping[Place, Cell] = field(default_factory=dict)

    def odds(self, place: Place) -> dict[Cell, float]:
        """Returns the probability of each name for a place, by the photo alone; nothing for a gap."""
        if not self.reading or place not in self.window:
            return {}
        (odds,) = combine_views(self.reading.evidence[[self.window[place]]], self.reading.thresholds)
        return dict(zip(CELLS, odds.tolist(), strict=True))

    def likeliest_cards(self) -> list[Cell]:
        """Returns each card's likeliest name, even where that repeats another."""
        seen = [card for place, card in self.window.items() if place not in self.given]
        names = combine_views(self.reading.evidence[seen], self.reading.thresholds).argmax(1) if self.reading else []
        return [*self.given.values(), *(CELLS[name] for name in names)]


@dataclass(frozen=True)
class SeenGrid:
    grid: Grid
    unsure: tuple[Place, ...]


def find_grids(reading: Reading, *, jokers: bool = False) -> list[SeenGrid]:
    """Returns the one or two grids in a photo. Raises `PhotoError` if there is none."""
    sources = [GridSource(reading, window) for window in find_windows(reading)]
    check_grids_differ(sources)
    return settle(sources, jokers, reading.thresholds)


def check_grids_differ(sources: Sequence[GridSource]) -> None:
    """Raises `PhotoError` if two grids are the same one twice, or come from two decks."""
    if len(sources) == 2 and (fault := same_grid_error(sources[0].likeliest_cards(), sources[1].likeliest_cards())):
        raise PhotoError(fault)


def settle(sources: Sequence[GridSource], jokers: bool, thresholds: Thresholds) -> list[SeenGrid]:
    """Returns the grids, with all their cards named together, since no card lies in two places."""
    seen = {
        (number, place): source.reading.evidence[card]
        for number, source in enumerate(sources)
        for place, card in source.window.items()
        if source.reading and place not in source.given
    }
    given = [cell for source in sources for cell in source.given.values()]
    verdicts = dict(
        zip(seen, assign_names(np.array(list(seen.values())), thresholds, given) if seen else [], strict=True)
    )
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
        grids.append(SeenGrid(Grid(cells), tuple(place for place in read if read[place].unsure)))
    return grids
