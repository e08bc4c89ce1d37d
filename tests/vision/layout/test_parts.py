import numpy as np
import pytest

from pokergrid.vision import PhotoError
from pokergrid.vision.naming.grids import GridSource, find_part, join_parts, name_grids
from pokergrid.vision.reading import NAMES

from tables import THRESHOLDS, lay, photograph, reading

GRID = np.array(NAMES[:25]).reshape(5, 5)


def part(cards, turn=0):
    return find_part(reading(photograph(lay(*cards.shape), turn=turn, tilt=15, mess=0.5), cards.ravel().tolist()))


def joined(*parts):
    return name_grids([GridSource(join_parts(parts), {}, THRESHOLDS)], False, THRESHOLDS)[0]


@pytest.mark.parametrize("turn", [0, 90, 170, 280])
@pytest.mark.parametrize("first_row", [1, 2])
def test_parts_are_joined_however_the_second_is_turned(turn, first_row):
    seen = joined(part(GRID[:3]), part(GRID[first_row:], turn))
    assert (seen.grid.to_rows(), seen.unsure) == (GRID.tolist(), ())


def test_four_corners_in_any_order():
    seen = joined(part(GRID[2:, 2:]), part(GRID[:3, :3], 90), part(GRID[:3, 2:], 180), part(GRID[2:, :3]))
    assert seen.grid.to_rows() == GRID.tolist()


def test_one_part_goes_to_the_top_left_and_the_rest_is_unsure():
    seen = joined(part(GRID[3:, 1:]))
    assert seen.grid.to_rows()[0] == [*GRID[3, 1:], "??"]
    assert len(seen.unsure) == 17


@pytest.mark.parametrize("other", [GRID[3:], GRID[2:, 2:], GRID[:3, :3].T])
def test_parts_that_share_too_little_or_disagree_are_refused(other):
    with pytest.raises(PhotoError, match="cannot be joined"):
        joined(part(GRID[:3, :3]), part(other))


@pytest.mark.parametrize(
    ("sightings", "is_sure"),
    [([{"KH": 0.55, "KD": 0.45}, "KH"], True), ([{"KH": 0.6, "KD": 0.4}] * 4, False), (["KH", "KH", "KD"], False)],
    ids=["a clear photo settles a doubt", "repeating a doubt does not", "a contradiction is a doubt"],
)
def test_further_photos_of_a_card(sightings, is_sure):
    cards = [GRID.astype(object) for _ in sightings]
    for each, sighting in zip(cards, sightings, strict=True):
        each[4, 4] = sighting
    assert joined(*map(part, cards)).unsure == (() if is_sure else ((4, 4),))
