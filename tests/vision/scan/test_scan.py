from dataclasses import replace

import numpy as np
import pytest

from pokergrid.scoring.photo_faults import PhotoFault
from pokergrid.vision import find_grids, name_cards
from pokergrid.vision.reading import NAMES
from pokergrid.vision.scan.progress import PATIENCE, Hint, Scan

from tables import THRESHOLDS, lay, photograph, reading

PLACES = lay(5, 5) + lay(5, 5, left=7.5)
CARDS = list(NAMES[:50])
FIRST, SECOND = (np.reshape(cards, (5, 5)).tolist() for cards in (CARDS[:25], CARDS[25:]))


def frame(shown=range(25), changed=None, seed=0, turn=0):
    cards = [(changed or {}).get(at, CARDS[at]) for at in shown]
    return reading(photograph([PLACES[at] for at in shown], seed, tilt=20, turn=turn, mess=0.3), cards)


def near(left, width=5.5, **options):
    """A frame whose edges are just beyond a band of cards. If it is turned, others come into view too."""
    seen = frame(range(50), **options)
    band = seen.corners[[left <= x <= left + width for x, _ in PLACES]]
    corners, size = seen.corners - band.min((0, 1)) + 5, np.ptp(band, (0, 1)).astype(int) + 10
    shown = ((corners >= 0) & (corners <= size)).all((1, 2))
    return replace(seen, corners=corners[shown], evidence=seen.evidence[shown], size=tuple(size))


def scanned(frames, grids=1):
    scan = Scan(grids, THRESHOLDS)
    return scan, [scan.add(each) for each in frames]


def grids_of(scan):
    return [(seen.grid.to_rows(), seen.unsure) for seen in find_grids(scan.table.reading())]


def but(*hidden):
    return [at for at in range(25) if at not in hidden]


def test_a_steady_grid_finishes_on_the_second_frame_and_keeps_one():
    scan, steps = scanned([frame(), frame(seed=1, turn=5)])
    assert [step.is_done for step in steps] == [False, True]
    assert grids_of(scan) == [(FIRST, ())]
    assert len(scan.table.fewest_frames(scan.table.cards)) == 1


def test_a_card_lost_in_one_frame_is_taken_from_another():
    scan, steps = scanned([frame(but(0, 1)), frame(but(12)), frame(but(24)), frame(but(6))])
    assert steps[-1].is_done and grids_of(scan) == [(FIRST, ())]
    assert len(scan.table.fewest_frames(scan.table.cards)) == 2


@pytest.mark.parametrize("seed", range(5))
def test_a_sweep_builds_both_grids(seed):
    lefts = (0, 0, 1, 2, 3.5, 4.5, 6, 7, 7)
    scan, steps = scanned([near(left, seed=seed + at, turn=at * 3) for at, left in enumerate(lefts)], grids=2)
    assert (steps[1].hint, steps[1].is_done, steps[-1].is_done) == (Hint.SECOND, False, True)
    assert grids_of(scan) == [(FIRST, ()), (SECOND, ())]


@pytest.mark.parametrize("bridge", [[], [3.5]])
def test_two_grids_that_are_first_seen_apart(bridge):
    scan, steps = scanned([near(left) for left in (0, 0, 7, *bridge, 7)], grids=2)
    assert steps[-1].is_done and grids_of(scan) == [(FIRST, ()), (SECOND, ())]


def test_looking_longer_does_not_settle_a_doubt():
    scan, steps = scanned([frame(changed={3: {"KD": 0.7, "KC": 0.3}}, seed=seed) for seed in range(12)])
    assert not any(step.is_sure[3] for step in steps)
    assert [step.is_done for step in steps].index(True) == PATIENCE
    assert (steps[PATIENCE - 1].hint, grids_of(scan)[0][1]) == (Hint.DOUBTS, ((0, 3),))


def test_a_place_that_stays_empty_ends_the_scan_with_that_place_in_doubt():
    scan, steps = scanned([frame(but(12))] * 12)
    assert [step.is_done for step in steps].index(True) == PATIENCE
    assert grids_of(scan)[0][1] == ((2, 2),)


def test_looking_longer_does_not_outvote_a_frame_that_surely_showed_another_suit():
    other = next(name for name in NAMES[25:52] if name[0] == CARDS[3][0])
    scan, steps = scanned([frame(), *[frame(changed={3: other})] * 12])
    assert not any(step.is_done for step in steps[:PATIENCE]) and grids_of(scan)[0][1] == ((0, 3),)


@pytest.mark.parametrize("other", range(1, 24, 4))
def test_swapped_cards_are_read_as_they_finally_lie(other):
    swapped = {0: CARDS[other], other: CARDS[0]}
    scan, steps = scanned([*[frame(but(24))] * 4, frame(but(0, other)), *[frame(changed=swapped)] * 2])
    assert [step.is_done for step in steps[-3:]] == [False, False, True]
    assert np.ravel(grids_of(scan)[0][0]).tolist() == [swapped.get(at, card) for at, card in enumerate(CARDS[:25])]


def test_a_card_that_moves_leaves_a_gap_where_it_was_even_out_of_view():
    scan, steps = scanned([near(0), near(0), *[near(7, changed={25: CARDS[0]})] * 3], grids=2)
    assert not steps[-1].is_done and grids_of(scan)[0][1] == ((0, 0),)


def test_a_card_that_is_long_out_of_sight_is_in_doubt():
    scan, steps = scanned([frame(but(24))] * 2 + [frame(but(12, 24))] * 3 + [frame(but(12))] * 2)
    assert not steps[-1].is_done and grids_of(scan)[0][1] == ((2, 2),)


@pytest.mark.parametrize("last", [frame(but(12)), frame(changed={12: {"NONE": 0.9, "KD": 0.1}})], ids=["gone", "glare"])
def test_a_card_that_is_hidden_at_the_end_keeps_the_scan_open_and_comes_into_doubt(last):
    scan, steps = scanned([frame(but(24)), frame(), last, last, last])
    assert not any(step.is_done for step in steps) and grids_of(scan)[0][1] == ((2, 2),)


def test_a_glimpse_of_other_cards_does_not_keep_one_grid_from_finishing():
    scan, steps = scanned([frame(range(25, 35)), frame(), frame(seed=1)])
    assert steps[-1].is_done and grids_of(scan) == [(FIRST, ())]


def test_a_hand_is_just_the_cards_now_in_view():
    for glimpse in (frame(range(25, 30)), near(0)):
        scan, steps = scanned([glimpse, *[near(0, width=0)] * 10], grids=0)
        assert steps[-1].is_done and {card.card for card in name_cards(scan.table.reading())} == set(CARDS[:25:5])


def test_a_hand_finishes_once_its_cards_have_held_still():
    torn = {2: {"KD": 0.55, "KC": 0.45}}
    scan, steps = scanned([frame(range(2)), frame(range(2)), *[frame(range(3), torn)] * 3], grids=0)
    assert [step.is_done for step in steps] == [False] * 4 + [True]
    assert [card.unsure for card in name_cards(scan.table.reading())] == [False, False, True]


@pytest.mark.parametrize(
    ("change", "hint"),
    [
        (lambda seen: {"corners": seen.corners[:0], "evidence": seen.evidence[:0]}, Hint.FIND),
        (lambda seen: {"faults": (PhotoFault.DARK, PhotoFault.BLURRED)}, Hint.LIGHT),
        (lambda seen: {"corners": seen.corners - (80, 0)}, Hint.LEFT),
        (lambda seen: {"corners": np.add(seen.corners, (0, 80))}, Hint.BOTTOM),
        (lambda seen: {"corners": seen.corners * 1.2 - 80}, Hint.HIGHER),
    ],
)
def test_one_hint_says_what_would_help(change, hint):
    assert scanned([replace(near(0), **change(near(0)))])[1][0].hint is hint


@pytest.mark.parametrize("frames_on_a_card", [2, 3, 5, 7])
def test_glare_that_lingers_on_one_card_after_another_does_not_keep_a_scan_from_finishing(frames_on_a_card):
    _, steps = scanned([frame(but(hidden)) for hidden in (1, 7, 13, 19) for _ in range(frames_on_a_card)])
    assert [step.is_done for step in steps].index(True) == 2 * frames_on_a_card


@pytest.mark.parametrize("faces", [[12], [3], [0, 1], [4, 9, 20]], ids=str)
def test_a_game_just_begun_finishes_by_itself(faces):
    backs = dict.fromkeys(but(*faces), "BACK")
    scan, steps = scanned([frame(changed=backs, seed=seed, turn=4 * seed) for seed in range(2)])
    ((rows, unsure),) = grids_of(scan)
    assert (steps[-1].is_done, unsure) == (True, ())
    assert np.ravel(rows).tolist() == [CARDS[at] if at in faces else "??" for at in range(25)]


def test_the_only_face_is_read_where_it_was_moved_to():
    before, after = ({**dict.fromkeys(range(25), "BACK"), at: "AS"} for at in (6, 7))
    scan, steps = scanned([frame(changed=before), *[frame(changed=after)] * 2])
    assert (steps[-1].is_done, grids_of(scan)[0][0][1]) == (True, ["??", "??", "AS", "??", "??"])
