"""Cards that show only an edge: first as numbers, then in synthetic photos."""

import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

from pokergrid.vision import name_cards, read_photo
from pokergrid.vision.layout.polygons import INDEX_MIDDLE, from_card, rolled
from pokergrid.vision.naming.hidden import doubt_covers, is_spare, with_hidden_cards
from pokergrid.vision.naming.loose_cards import settle_loose_cards
from pokergrid.vision.reading import NAMES, Reading

from hand_photos import photo_of
from tables import candidates, lay, photograph

LONE = ["KH", "KH", "NONE"]


def names(cards):
    return [card.card + "?" * card.unsure for card in name_cards(Reading((1, 1), cards.corners, cards.evidence))]


def index_of(right, end=0):
    return from_card(rolled(candidates((right, "AS")).corners[0], end), np.array([INDEX_MIDDLE]))


def unsure(cards):
    return [at for at, name in enumerate(names(cards)) if "?" in name]


def two_grids():
    """With nearly every name taken, one index alone would be enough to be sure."""
    return candidates(*((1.3 * at, name) for at, name in enumerate(NAMES[:51])))


def test_a_grids_card_that_lies_on_a_hidden_index_is_a_doubt():
    cards = two_grids()
    assert unsure(doubt_covers(cards, index_of(1.3 * 4 - 0.1), cards.only([]))) == [4]


@pytest.mark.parametrize(("reads_as", "expected"), [(NAMES[51], [4]), (NAMES[4], []), ("NONE", [])])
def test_a_second_index_at_a_grids_card_is_a_doubt_if_it_has_another_name(reads_as, expected):
    cards, spotted = two_grids(), candidates((1.3 * 4, NAMES[4]), (1.3 * 4 - 0.15, reads_as))
    spare = spotted.only(is_spare(spotted.corners, cards))
    assert (len(spare), unsure(doubt_covers(cards, np.zeros((0, 2)), spare))) == (1, expected)


@pytest.mark.parametrize("right", [-0.06, -0.36, -0.6])
def test_a_hidden_index_in_a_fan_is_a_card_to_add(right):
    assert names(with_hidden_cards(candidates((0, "AS"), (-0.3, LONE)), index_of(right))) == ["AS", "KH", "???"]


@pytest.mark.parametrize("spot", [index_of(-0.3, end=2), index_of(4)], ids=["its other end", "far from any card"])
def test_other_hidden_indices_are_no_cards(spot):
    assert names(with_hidden_cards(candidates((0, "AS"), (-0.3, LONE)), spot)) == ["AS", "KH"]


def test_a_loose_card_across_a_grids_card_is_a_doubt_though_both_read_clearly():
    corners = photograph([*lay(5, 5), (5.3, 1.9)])
    cards = replace(candidates(*((0, name) for name in NAMES[:26])), corners=corners)
    assert unsure(settle_loose_cards(cards)) == [9, 25]


@pytest.mark.parametrize("place", range(3))
def test_a_thumb_on_a_cards_only_index_is_a_doubt(place):
    photo = Image.open(io.BytesIO(photo_of("TH KD 4S 5C", 70, "wood")["buffer"]))
    left = 70 + place * 70
    ImageDraw.Draw(photo).rounded_rectangle((left, 290, left + 62, 440), 30, (205, 150, 120))
    photo.save(stream := io.BytesIO(), "JPEG", quality=90)
    cards = name_cards(read_photo(stream.getvalue()))
    assert sum(not card.unsure for card in cards) <= 3 < len(cards)
