"""Synthetic photos and video of any table, made from the cards in the sample photos."""

import io
from functools import cache

import numpy as np
from PIL import Image, ImageDraw

from pokergrid.scoring.cards import code_of
from pokergrid.vision import name_cards, read_photo
from pokergrid.vision.native import NATIVE
from pokergrid.vision.photo.crops import Cropper, Window

from needs import sample

SIZE, CARD = (1920, 1080), Window(0, 0, 1, 1, 120, 168)


@cache
def _faces():
    faces = {}
    for name in ("half-played", "two-grids"):
        cropper = Cropper(np.asarray(Image.open(path := sample(name)[0])), NATIVE)
        for card in name_cards(read_photo(path.read_bytes())):
            faces[card.card] = Image.fromarray(cropper.crop(np.array(card.corners), CARD))
    return faces


def corner_of(seat, place):
    return 90 + 1040 * seat + 140 * place[1], 60 + 195 * place[0]


def picture_of(table, hand=None, upside_down=False, nudge=(0, 0), shrink=1):
    """`hand` is the seat and the place that a hand lies on. `nudge` is in pixels."""
    picture = Image.new("RGB", SIZE, (30, 90, 60))
    for seat, grid in enumerate(table.grids):
        for place, cell in grid.items():
            picture.paste(_faces()[code_of(cell)], corner_of(seat, place))
    for number, cell in enumerate(table.middle):
        picture.paste(_faces()[cell.code], (890, 330 + 220 * number))
    if hand:
        x, y = corner_of(*hand)
        ImageDraw.Draw(picture).rounded_rectangle((x - 90, y - 40, x + 210, SIZE[1] + 200), 120, (205, 150, 120))
    picture = picture.rotate(180 * upside_down, translate=nudge, fillcolor=(30, 90, 60))
    return picture.resize([round(side / shrink) for side in SIZE], Image.Resampling.LANCZOS)


def jpeg_of(table, **how):
    picture_of(table, **how).save(stream := io.BytesIO(), "JPEG", quality=90)
    return stream.getvalue()


def upload_of(table, **how):
    """For a `Reply`, which may send it twice."""
    return lambda: (io.BytesIO(jpeg_of(table, **how)), "table.jpg")


def frames_of(record, at_rest):
    """Each turn is two frames of a moving hand, and so many of the table after it."""
    yield from [np.asarray(picture_of(record.tables[0]))] * at_rest
    for turn, before, after in zip(record.steps, record.tables, record.tables[1:], strict=False):
        yield np.asarray(picture_of(before, hand=(turn.player, (4, 2))))
        yield np.asarray(picture_of(before, hand=(turn.player, turn.at)))
        yield from [np.asarray(picture_of(after))] * at_rest
