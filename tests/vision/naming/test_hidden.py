"""Cards that show only an edge: first as numbers, then in synthetic photos."""

import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

from pokergrid.vision import name_cards, read_photo
from pokergrid.vision.layout.polygons import INDEX_MIDDLE, from_card, rolled
from pokergrid.vision.naming.hidden import doubt_covers, with_hidden_cards
from pokergrid.vision.naming.loose_cards import without_clutter
from pokergrid.vision.reading import NAMES

from hand_photos import photo_of
from tables import candidates, lay, photograph, seen_cards

HAND = ["TH", "KD", "4S", "5C"]
LONE = ["KH", "KH", "NONE"]


def names(cards):
    return [card.card + "?" * card.unsure for card in seen_cards(cards)]


def index_of(right, end=0):
    return from_card(rolled(candidates((right, "AS")).corners[0], end), np.array([INDEX_MIDDLE]))


def unsure(cards):
    return [at for at, name in enumerate(names(cards)) if "?" in name]


def test_a_grids_card_that_lies_on_another_is_a_doubt_though_nearly_every_other_name_is_taken():
    cards, has_card_under = candidates(*((1.3 * at, name) for at, name in enumerate(NAMES[:51]))), np.zeros((51, 2))
    has_card_under[4, 1] = 1
    assert names(doubt_covers(cards, has_card_under)) == [*NAMES[:4], NAMES[4] + "?", *NAMES[5:51]]


def fan_with(spotted=(), under=()):
    has_hidden_card = np.zeros((2, 2))
    for card_and_end in under:
        has_hidden_card[card_and_end] = 1
    return names(with_hidden_cards(candidates((0, "AS"), (-0.3, LONE)), np.reshape(spotted, (-1, 2)), has_hidden_card))


@pytest.mark.parametrize(
    "signs",
    [{"spotted": index_of(-0.6)}, {"under": [(1, 0)]}, {"spotted": index_of(-0.06), "under": [(0, 0)]}],
    ids=["spotted", "under a corner", "both at once"],
)
def test_a_hidden_index_in_a_fan_is_one_card_to_add(signs):
    assert fan_with(**signs) == ["AS", "KH", "???"]


@pytest.mark.parametrize(
    "signs",
    [{"spotted": index_of(-0.3, end=2)}, {"under": [(0, 1)]}, {"spotted": index_of(4)}],
    ids=["a known card's other end", "under the corner beside that", "far from any card"],
)
def test_other_hidden_indices_are_no_cards(signs):
    assert fan_with(**signs) == ["AS", "KH"]


def test_a_loose_card_across_a_grids_card_is_a_doubt_though_both_read_clearly():
    corners = photograph([*lay(5, 5), (5.3, 1.9)])
    cards = replace(candidates(*((0, name) for name in NAMES[:26])), corners=corners)
    assert unsure(without_clutter(cards)) == [9, 25]


@pytest.mark.parametrize("place", range(3))
def test_a_thumb_on_a_cards_index_is_a_doubt(place):
    photo = Image.open(io.BytesIO(photo_of(" ".join(HAND), 70, "wood")["buffer"]))
    left = 70 + place * 70
    ImageDraw.Draw(photo).rounded_rectangle((left, 290, left + 62, 440), 30, (205, 150, 120))
    photo.save(stream := io.BytesIO(), "JPEG", quality=90)
    cards = name_cards(read_photo(stream.getvalue()))
    doubted = np.array([card.corners for card in cards if card.unsure]).reshape(-1, 2)
    # This deck has four indices, so the card may also be named by the one below the thumb.
    is_named = HAND[place] in [card.card for card in cards if card.unsure]
    assert is_named or np.linalg.norm(doubted - (left + 10, 360), axis=1).min() < 25
    sure = {card.card for card in cards if not card.unsure}
    assert HAND[-1] in sure and sure <= set(HAND) - {HAND[place]}
