"""Games in progress, made from the half-played sample."""

import io

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw

from pokergrid.vision import find_grids, read_photo
from pokergrid.vision.layout.polygons import UNIT_SQUARE
from pokergrid.vision.layout.windows import find_windows
from pokergrid.vision.native import NATIVE
from pokergrid.vision.photo.crops import Cropper, Window

from hand_photos import photo_of
from needs import sample

SIZE = (200, 280)


@pytest.fixture(scope="module")
def table():
    """The picture, the outline of each face-up card by its place, and a back."""
    path, label = sample("half-played")
    reading, picture = read_photo(path.read_bytes()), np.asarray(Image.open(path))
    outlines = {place: reading.corners[card] for place, card in find_windows(reading)[0].items()}
    faces = {(row, column): each for (row, column), each in outlines.items() if label["grid"][row][column] != "??"}
    back = next(each for place, each in outlines.items() if place not in faces)
    return picture, faces, Cropper(picture, NATIVE).crop(back, Window(0, 0, 1, 1, *SIZE))


def read_with(picture, covers):
    """Returns the grid, after laying each picture on its outline."""
    picture = picture.copy()
    for thing, outline in covers:
        onto = cv2.getPerspectiveTransform((UNIT_SQUARE * SIZE).astype(np.float32), outline.astype(np.float32))
        cv2.warpPerspective(
            np.ascontiguousarray(thing), onto, picture.shape[1::-1], picture, borderMode=cv2.BORDER_TRANSPARENT
        )
    Image.fromarray(picture).save(stream := io.BytesIO(), "JPEG", quality=90)
    return find_grids(read_photo(stream.getvalue()))[0]


@pytest.mark.parametrize("flipped", [1, 3, 9])
def test_a_game_is_read_with_no_flag_from_its_first_card_on(table, flipped):
    picture, faces, back = table
    seen = read_with(picture, [(back, outline) for outline in list(faces.values())[flipped:]])
    assert ([place for place, cell in seen.grid.items() if cell], seen.unsure) == (list(faces)[:flipped], ())


@pytest.mark.parametrize(("name", "cards"), [("wood", 27), ("two-grids", 52)])
def test_patterned_patches_beside_the_grids_are_no_backs(table, name, cards):
    photo = Image.open(sample(name)[0])
    wider = Image.new("RGB", (photo.width + 300, photo.height), (30, 90, 60))
    wider.paste(photo)
    for top in (200, 600):
        wider.paste(Image.fromarray(table[2]).resize((130, 182)), (photo.width + 90, top))
    wider.save(stream := io.BytesIO(), "JPEG", quality=90)
    assert len(read_photo(stream.getvalue())) == cards


@pytest.mark.parametrize("shift", [-0.25, -0.1, 0.08, 0.15, 0.25, 0.3, 0.35])
def test_a_loose_card_across_a_face_leaves_the_place_in_doubt(table, shift):
    picture, faces, _ = table
    loose, outline = photo_of("AS", source="wood")["buffer"], faces[1, 2]
    card = np.asarray(Image.open(io.BytesIO(loose)).crop((80, 360, 250, 598)).resize(SIZE))
    assert (1, 2) in read_with(picture, [(card, outline + np.ptp(outline, axis=0) * shift)]).unsure


@pytest.mark.parametrize("faces", [{(1, 3): "AS", (4, 2): "KD"}, {(2, 2): "KD"}])
def test_backs_with_no_border_are_read_where_they_touch(faces):
    y, x = np.indices((238 * 5, 170 * 5))
    is_ink = (np.cos((x + y) * 0.5) * np.cos((x - y) * 0.5) > -0.1)[..., None]
    block = Image.fromarray(np.where(is_ink, (170, 30, 40), (240, 235, 230)).astype(np.uint8))
    for (row, column), card in faces.items():
        face = Image.open(io.BytesIO(photo_of(card, source="wood")["buffer"])).crop((80, 360, 250, 598))
        block.paste(face, (170 * column, 238 * row))
    photo = Image.new("RGB", (1400, 1700), (30, 90, 60))
    photo.paste(block, (270, 250))
    photo.save(stream := io.BytesIO(), "JPEG", quality=90)
    (seen,) = find_grids(read_photo(stream.getvalue()))
    assert {place: cell.code for place, cell in seen.grid.items() if cell} == faces


def hand(_):
    pen = ImageDraw.Draw(picture := Image.new("RGB", SIZE, (214, 160, 128)))
    for gap in (50, 100, 150):
        pen.line((gap, 0, gap, 150), (130, 85, 65), 5)
    return np.asarray(picture)


def phone(_):
    pen = ImageDraw.Draw(picture := Image.new("RGB", SIZE, (190, 190, 195)))
    pen.rounded_rectangle((5, 5, 195, 275), 20, (25, 27, 32))
    return np.asarray(picture)


def back_of_another_colour(back):
    return np.roll(back, 1, axis=2)


def card_of_another_game(_):
    pen = ImageDraw.Draw(picture := Image.new("RGB", SIZE, "white"))
    pen.rounded_rectangle((12, 12, 188, 268), 12, (20, 20, 20))
    pen.ellipse((35, 40, 165, 240), (220, 40, 30))
    return np.asarray(picture)


@pytest.mark.parametrize("thing", [hand, phone, back_of_another_colour, card_of_another_game])
def test_anything_else_on_a_face_is_a_doubt_among_true_backs(table, thing):
    picture, faces, back = table
    covered = list(faces)[2::7]
    seen = read_with(picture, [(thing(back), faces[place]) for place in covered[:2]])
    assert seen.unsure == tuple(covered[:2])
