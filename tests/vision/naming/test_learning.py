"""Learning a deck, on numbers: each card has its own features, and each photo of it adds a little noise."""

import numpy as np
import pytest

from pokergrid.scoring.cards import code_of
from pokergrid.scoring.photo_faults import Doubt
from pokergrid.vision.naming.learning import ConfirmedCards, LearntDeck
from pokergrid.vision.naming.verdicts import assign_names
from pokergrid.vision.networks.classifiers import FEATURES
from pokergrid.vision.reading import NAMES, CardEvidence

from tables import THRESHOLDS, evidence

TORN = {"6H": 0.6, "9H": 0.4}
MISTAKEN = {"JK": 0.999, "AS": 0.001}


def features(cards, photo, deck=0):
    own = np.array([np.random.default_rng([deck, NAMES.index(card)]).normal(size=FEATURES) for card in cards])
    return own[:, None] + np.random.default_rng(photo).normal(0, 0.15, (len(cards), 3, FEATURES))


def lesson(photo, card, seen_as, confirmed):
    """One odd card among ordinary ones."""
    others = ["2C", "3D", "KS"]
    seen = (evidence(seen_as, *others), features([card, *others], photo))
    names = np.array([NAMES.index(name) for name in (confirmed, *others)])
    return ConfirmedCards(names, *(np.stack([part, part], axis=1) for part in seen))


def verdict_after(lessons, seen_as, its_features):
    (views,), (is_weak,) = LearntDeck(lessons, THRESHOLDS).adjusted(evidence(seen_as), its_features)
    (verdict,) = assign_names([CardEvidence(views, Doubt.UNFAMILIAR if is_weak else None)], THRESHOLDS)
    return code_of(verdict.cell) + "!" * verdict.unsure


def read(lessons, card, seen_as, deck=0):
    return verdict_after(lessons, seen_as, features([card], 99, deck))


@pytest.mark.parametrize(("card", "seen_as"), [("9H", TORN), ("AS", MISTAKEN)])
def test_one_confirmation_raises_a_doubt_and_a_few_settle_it(card, seen_as):
    lessons = [lesson(photo, card, seen_as, card) for photo in range(4)]
    assert read(lessons[:1], card, seen_as).endswith("!")
    assert read(lessons, card, seen_as) == card


@pytest.mark.parametrize("seen_as", ["9H", TORN, {"6H": 0.8, "9H": 0.2}])
@pytest.mark.parametrize("right_ones", [0, 1, 3])
def test_one_wrong_confirmation_never_makes_a_wrong_card_sure(seen_as, right_ones):
    lessons = [lesson(photo, "9H", seen_as, "9H" if photo else "6H") for photo in range(1 + right_ones)]
    assert read(lessons, "9H", seen_as) in ("9H", "9H!", "6H!")


def test_a_card_that_only_resembles_a_learnt_one_stays_in_doubt():
    unread = {name: 1 / 12 for name in NAMES[:52] if name[0] in "JQK"}
    lessons = [lesson(photo, "JC", unread, "JC") for photo in range(4)]
    jack = features(["JC"], 99)
    king = np.concatenate([jack[:, :1], features(["KC"], 99)[:, 1:2], jack[:, 2:]], axis=1)
    assert [verdict_after(lessons, unread, each) for each in (jack, king)] == ["JC", "JC!"]


def test_another_deck_is_read_as_before():
    lessons = [lesson(photo, "AS", MISTAKEN, "AS") for photo in range(4)]
    assert read(lessons, "AS", MISTAKEN, deck=1) == "JK"


def test_a_view_that_shows_no_card_is_still_left_out():
    lessons = [lesson(photo, "9H", TORN, "9H") for photo in range(4)]
    assert read(lessons, "9H", "NONE") == "??!"
