import pytest

from pokergrid.vision.evaluation.labels import Label
from pokergrid.vision.evaluation.outcomes import compare, figures

from tables import lay, photograph, reading

TORN = {"6H": 0.55, "9H": 0.45}


def test_the_figures_count_misses_inventions_and_silence():
    corners = photograph(lay(2, 2))
    label = Label(None, ["AS", "KS", "QS", "9H"], [[["AS", "KS"], ["QS", "9H"]]], synthetic=True)
    seen = [["AS", "KS", "QS", "9H"], ["AS", "KS", "QS", TORN], ["AS", "KS", "QS", "2C"], ["KS", "AS", "QS", "9H"]]
    assert figures([compare(label, reading(corners, cards)) for cards in seen]) == {
        "photos": 4,
        "cards": 16,
        "cards_right": 14,
        "cards_right_share": 0.875,
        "invented": 2,
        "wholly_right": 1,
        "silent": 2,
        "flags_per_photo": 0.25,
        "unflagged": 1,
        "backs": 0,
        "backs_sure": 0,
        "backs_flagged": 0,
    }


def test_a_sure_back_that_is_not_there_is_invented_and_silent():
    seen = reading(photograph(lay(1, 3)), ["AS", "KS", "BACK"])
    wrong, right = (compare(Label(None, ["AS", "KS"], [], True, face_down=backs), seen) for backs in (0, 1))
    assert (len(wrong.invented), wrong.silent, right.wholly_right) == (1, True, True)


def test_backs_are_counted_as_sure_or_flagged():
    seen = reading(photograph(lay(1, 3)), ["AS", ["BACK", "BACK", "NONE"], "BACK"])
    counts = figures([compare(Label(None, ["AS"], [], True, face_down=3), seen)])
    assert [counts[name] for name in ("backs", "backs_sure", "backs_flagged", "unflagged")] == [3, 1, 1, 0]


@pytest.mark.parametrize(("second", "is_silent"), [("9H", True), (TORN, False)])
def test_a_loose_card_that_is_missed_with_no_flag_at_all_is_silent(second, is_silent):
    seen = reading(photograph(lay(1, 2)), ["AS", second])
    assert compare(Label(None, ["AS", "9H", "2C"], [], True), seen).silent == is_silent
