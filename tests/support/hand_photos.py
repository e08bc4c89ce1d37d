"""Synthetic photos of a few cards, or of part of a grid, made from the sample photos."""

import io

import numpy as np
from PIL import Image, ImageFilter

from pokergrid.vision import name_cards, read_photo
from pokergrid.vision.native import NATIVE
from pokergrid.vision.photo.crops import Cropper, Window

from needs import sample

CARD = Window(0, 0, 1, 1, 170, 238)


def photo_of(row, step=186, source="two-grids"):
    """`row` is card codes, with a `-` for each gap. A `step` under a card's width lays each on the last."""
    path, _ = sample(source)
    cropper = Cropper(np.asarray(Image.open(path)), NATIVE)
    corners = {card.card: np.array(card.corners) for card in name_cards(read_photo(path.read_bytes()))}
    table = Image.new("RGB", (1280, 960), (30, 90, 60))
    for place, code in enumerate(row.split()):
        if code != "-":
            table.paste(Image.fromarray(cropper.crop(corners[code], CARD)), (80 + place * step, 360))
    table.save(stream := io.BytesIO(), "JPEG", quality=90)
    return {"name": "hand.jpg", "mimeType": "image/jpeg", "buffer": stream.getvalue()}


def part_of_grid(top, bottom, blur=0, turn=0, mirror=False):
    """A band of the one-grid sample, between two shares of its height."""
    photo = Image.open(sample("wood")[0])
    photo = photo.crop((0, photo.height * top, photo.width, photo.height * bottom)).rotate(turn, expand=True)
    photo = photo.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if mirror else photo
    photo.filter(ImageFilter.GaussianBlur(blur)).save(stream := io.BytesIO(), "JPEG", quality=92)
    return {"name": "part.jpg", "mimeType": "image/jpeg", "buffer": stream.getvalue()}
