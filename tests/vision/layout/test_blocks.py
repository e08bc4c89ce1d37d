import numpy as np
import pytest

from pokergrid.vision.layout.blocks import best_window, places_round
from pokergrid.vision.layout.perspective import to_table
from pokergrid.vision.layout.polygons import overlap

from tables import lay, photograph


@pytest.mark.parametrize(("gap", "known"), [(0.02, [7, 2, 6, 13, 22]), (0.3, [7, 0, 2, 6, 8, 12, 13, 19, 21])])
@pytest.mark.parametrize("seed", range(5))
def test_a_few_cards_give_every_place_of_their_grid(gap, known, seed):
    corners = photograph(lay(5, 5, gap), seed, tilt=6 * seed, turn=20 * seed, mess=0.2)
    places, held = places_round(
        corners[known], to_table(corners[known]), np.array([0]), np.arange(1, len(known)), False
    )
    assert sorted(held[held >= 0]) == list(range(len(known)))
    assert overlap(corners[:, None], places.reshape(-1, 4, 2)).max(1).min() > 0.6


@pytest.mark.parametrize(("columns", "expected"), [(4, None), (5, (slice(1, 6), slice(2, 7))), (6, None)])
def test_only_a_block_of_five_by_five_is_a_grid(columns, expected):
    scores = np.zeros((9, 9))
    scores[1:6, 2 : 2 + columns] = 1
    assert best_window(scores, lead=1) == expected
