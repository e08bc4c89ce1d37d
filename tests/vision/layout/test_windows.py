import numpy as np
import pytest

from pokergrid.vision import PhotoError
from pokergrid.vision.layout.clusters import find_clusters
from pokergrid.vision.layout.lattice import gap_outlines
from pokergrid.vision.layout.perspective import tilt_degrees
from pokergrid.vision.layout.windows import find_windows

from tables import THRESHOLDS, lay, photograph, reading

IN_ORDER = np.arange(25).reshape(5, 5)


def grids(corners):
    return [
        [[window.get((row, column), -1) for column in range(5)] for row in range(5)]
        for window in find_windows(reading(corners))
    ]


@pytest.mark.parametrize("seed", range(60))
def test_a_crooked_grid_under_any_camera_with_strays(seed):
    rng = np.random.default_rng(seed)
    quarters, gap = seed % 4, rng.uniform(0.03, 0.5)
    strays = [(4 * (1 + gap) + rng.uniform(1.2, 2.2), y) for y in (2, 3.7)]
    turn = 90 * quarters + rng.uniform(-28, 28)
    corners = photograph(lay(5, 5, gap) + strays, seed, rng.uniform(0, 45), turn, mess=rng.uniform(0, 2))
    assert grids(corners) == [np.rot90(IN_ORDER, -quarters).tolist()]


def test_a_gap_stays_a_gap_and_is_looked_at_again():
    whole = photograph(lay(5, 5), tilt=35, turn=10)
    corners = np.delete(whole, [0, 12], axis=0)
    (found,) = grids(corners)
    assert (found[0][0], found[2][2], found[4][4]) == (-1, -1, 22)
    assert gap_outlines(corners, THRESHOLDS).mean(1) == pytest.approx(whole[[0, 12]].mean(1), abs=12)


def with_column_moved(column, cards_down):
    return [(x, y + 1.6 * cards_down * (card % 5 == column)) for card, (x, y) in enumerate(lay(5, 5))]


@pytest.mark.parametrize("column", range(5))
@pytest.mark.parametrize("slip", [-0.62, -0.35, 0.35, 0.62])
def test_a_column_out_of_step_keeps_its_order(column, slip):
    assert grids(photograph(with_column_moved(column, slip), column, tilt=20, mess=0.5)) == [IN_ORDER.tolist()]


@pytest.mark.parametrize(("slip", "words"), [(0.5, "no 5x5 grid"), (1, "out of step")])
def test_a_column_that_could_belong_to_other_rows_is_refused(slip, words):
    with pytest.raises(PhotoError, match=words):
        grids(photograph(with_column_moved(2, slip)))


def test_cards_laid_sideways_keep_their_places():
    assert grids(photograph(lay(5, 5, gap=0.45), tilt=30, sideways=(3, 12, 16))) == [IN_ORDER.tolist()]


@pytest.mark.parametrize("seed", range(40))
def test_two_grids_with_the_middle_cards_between(seed):
    rng = np.random.default_rng(seed)
    space, gaps, drift = rng.uniform(3, 4.4), rng.uniform(0.05, 0.35, 2), rng.uniform(-0.8, 0.8)
    if seed % 2:
        edge = 4 * (1 + gaps[0])
        second, middle = lay(5, 5, gaps[1], edge + space, drift), [(edge + space / 2, y) for y in (2.3, 4)]
    else:
        edge = 4 * (1.4 + gaps[0])
        second, middle = lay(5, 5, gaps[1], drift, edge + space + 0.4), [(x, edge + space / 2 + 0.2) for x in (1.8, 3)]
    corners = photograph(lay(5, 5, gaps[0]) + second + middle, seed, rng.uniform(0, 40), rng.uniform(-15, 15), 1)
    assert grids(corners) == [IN_ORDER.tolist(), (IN_ORDER + 25).tolist()]


@pytest.mark.parametrize("top", [0.3, 0.6, 0.9, 1.2])
def test_a_tight_grid_close_beside_a_loose_one(top):
    corners = photograph(lay(5, 5, gap=0.42) + lay(5, 5, gap=0.02, left=7.1, top=top), tilt=15, mess=0.5)
    assert grids(corners) == [IN_ORDER.tolist(), (IN_ORDER + 25).tolist()]


def test_a_full_five_by_ten_is_two_grids():
    both = np.arange(50).reshape(5, 10)
    assert grids(photograph(lay(5, 10))) == [both[:, :5].tolist(), both[:, 5:].tolist()]


@pytest.mark.parametrize(
    ("centres", "words"),
    [
        (lay(5, 6), "more than one 5x5 grid fits"),
        (lay(4, 5), r"20 cards \(4 by 5\) but no 5x5 grid"),
        (lay(5, 5)[:22], "no 5x5 grid"),
        (lay(1, 1), "Found 1 card but"),
        (lay(1, 7), "no 5x5 grid"),
    ],
)
def test_no_single_fullest_window_is_refused(centres, words):
    with pytest.raises(PhotoError, match=words):
        grids(photograph(centres))


def test_tilt_is_measured_from_the_cards():
    assert tilt_degrees(photograph(lay(5, 5), tilt=58, turn=20)) == pytest.approx(58, abs=4)


def test_hands_are_parted_by_gaps_and_rows():
    centres = [(0, 0), (1.05, 0), (2.8, 0), (3.85, 0), (0, 1.55), (1.05, 1.55), (2.1, 1.55)]
    assert find_clusters(photograph(centres, tilt=25), THRESHOLDS) == [[0, 1], [2, 3], [4, 5, 6]]


@pytest.mark.parametrize(("corner", "cloth"), [("AS", "BACK"), ("BACK", ["BACK", "BACK", "NONE"])])
def test_cloth_between_two_touching_grids_is_left_out(corner, cloth):
    cards = np.arange(55).reshape(5, 11)
    said = [cloth if card % 11 == 5 else corner if card == 0 else "7C" for card in range(55)]
    windows = find_windows(reading(photograph(lay(5, 11)), said))
    assert [sorted(window.values()) for window in windows] == [
        half.ravel().tolist() for half in (cards[:, :5], cards[:, 6:])
    ]


def test_a_sixth_column_of_true_backs_is_still_refused():
    with pytest.raises(PhotoError, match="more than one"):
        find_windows(reading(photograph(lay(5, 6)), ["7C" if card % 6 else "BACK" for card in range(30)]))
