"""The shipped weights, on the synthetic samples and on real photos."""

import io
import json
import shutil
from itertools import product

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageEnhance, ImageFilter

from pokergrid.scoring.grid import PLACES
from pokergrid.scoring.photo_faults import PhotoFault
from pokergrid.vision import PhotoError, find_grids, name_cards, read_photo
from pokergrid.vision.thresholds import SHIPPED_WEIGHTS

from hand_photos import part_of_grid, photo_of
from needs import SAMPLES, sample, shared_data
from plays import random_game
from table_photos import corner_of, picture_of


def read(image):
    stream = io.BytesIO()
    image.save(stream, "JPEG", quality=90)
    return read_photo(stream.getvalue())


@pytest.mark.parametrize("name", ["wood", "cloth", "slanted", "half-played", "joker", "two-grids"])
def test_each_sample_scores_as_its_true_grid_does(name, cli, file):
    path, label = sample(name)
    typed = file("\n".join(" ".join(row) for grid in label.get("grids") or [label["grid"]] for row in grid))
    assert cli("score", path, "--jokers", "--json").json() == cli("score", typed, "--jokers", "--json").json()


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_rows_are_as_the_photo_shows_them(quarters):
    path, label = sample("wood")
    (seen,) = find_grids(read(Image.open(path).rotate(90 * quarters, expand=True)))
    assert seen.grid.to_rows() == np.rot90(label["grid"], quarters).tolist()


def test_a_mirrored_photo_is_flipped_back_and_keeps_its_own_pixels(cli, file):
    plain, mirrored = (part_of_grid(0, 1, mirror=mirror)["buffer"] for mirror in (False, True))
    result = cli("score", file(mirrored, "a.jpg"), "--json")
    assert result.json()["players"][0]["grid"] == sample("wood")[1]["grid"]
    assert "mirror" in result.err
    left, right = (
        {card.card: np.mean(card.corners, 0)[0] for card in name_cards(read_photo(photo))}
        for photo in (plain, mirrored)
    )
    assert [left[card] + right[card] for card in left] == pytest.approx([read_photo(plain).size[0]] * 27, abs=8)


def test_partial_joins_photos_and_is_needed_for_less_than_a_grid(cli, file):
    top, bottom = (
        file(part_of_grid(0, 0.62)["buffer"], "a.jpg"),
        file(part_of_grid(0.38, 1, turn=180)["buffer"], "b.jpg"),
    )
    (player,) = cli("score", top, bottom, "--partial", "--json").json()["players"]
    assert (player["grid"], player["unsure"]) == (sample("wood")[1]["grid"], [])
    assert cli("score", top, "--partial", "--json").json()["players"][0]["grid"][4] == ["??"] * 5
    assert cli("score", top).status == 2


def test_the_last_back_among_clear_faces_is_sure():
    path, _ = sample("half-played")
    image = Image.open(path)
    backs = [card for card in name_cards(read(image)) if card.card == "??"]
    assert len(backs) > 1 and not any(card.unsure for card in backs)
    mask = Image.new("L", image.size)
    for card in backs[1:]:
        corners = np.array(card.corners)
        ImageDraw.Draw(mask).polygon((corners * 1.14 - corners.mean(0) * 0.14).ravel().tolist(), 255)
    image = Image.fromarray(cv2.inpaint(np.asarray(image), np.asarray(mask), 3, cv2.INPAINT_TELEA))
    assert [card.unsure for card in name_cards(read(image)) if card.card == "??"] == [False]


def test_corners_are_in_pixels_of_the_full_photo():
    image = Image.open(sample("wood")[0])
    small, large = (
        {
            card.card: np.mean(card.corners, 0)
            for card in name_cards(read(image.resize((image.width * scale, image.height * scale))))
        }
        for scale in (1, 4)
    )
    assert np.array([large[card] / 4 for card in small]) == pytest.approx(np.array(list(small.values())), abs=4)


@pytest.mark.parametrize("size", [(1, 1), (3000, 2), (900, 700)])
def test_a_picture_of_nothing_has_no_cards(size):
    with pytest.raises(PhotoError, match="No cards"):
        find_grids(read(Image.effect_noise(size, 40).convert("RGB")))


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (lambda image: image, ()),
        (lambda image: ImageEnhance.Brightness(image).enhance(0.15), (PhotoFault.DARK.advice,)),
        (lambda image: image.filter(ImageFilter.GaussianBlur(4.5)), (PhotoFault.BLURRED.advice,)),
        (lambda image: image.reduce(4), (PhotoFault.SMALL.advice,)),
        (lambda image: image.resize((image.width, image.height * 2 // 5)), (PhotoFault.STEEP.advice,)),
        (lambda image: image.crop((0, 0, image.width * 0.84, image.height)), (PhotoFault.CUT_OFF.advice,)),
    ],
)
def test_a_bad_photo_is_told_why(spoil, advice):
    assert read(spoil(Image.open(sample("wood")[0]))).advice == advice


@pytest.mark.parametrize("blur", [2, 2.5, 3, 3.5, 4.5])
def test_blur_never_gives_a_sure_wrong_card(blur):
    path, label = sample("wood")
    (seen,) = find_grids(read(Image.open(path).filter(ImageFilter.GaussianBlur(blur))))
    wrong = np.argwhere(np.array(seen.grid.to_rows()) != label["grid"])
    assert set(map(tuple, wrong.tolist())) <= set(seen.unsure)
    assert blur > 2.5 or len(seen.unsure) <= 2


def test_half_of_a_second_grid_is_mentioned(cli, tmp_path):
    image = Image.open(sample("two-grids")[0])
    image.crop((image.width * 0.22, 0, *image.size)).save(tmp_path / "cut.jpg", quality=90)
    assert "check whose grid" in cli("score", tmp_path / "cut.jpg").err
    assert not cli("score", sample("two-grids")[0]).err


def test_evaluate_reports_and_draws_misreads(cli, file, tmp_path):
    path, label = sample("wood")
    file(path.read_bytes(), "a.jpg")
    labels = file('{"file": "a.jpg", "cards": ["' + '", "'.join(label["cards"][1:]) + '"]}', "labels.jsonl")
    result = cli("evaluate", labels, "--json", "--contact-sheet", tmp_path / "misreads.png").json()
    assert (result["real"]["invented"], result["real"]["silent"]) == (1, 1)
    assert Image.open(tmp_path / "misreads.png").height > 200
    assert cli("evaluate", SAMPLES / "labels.jsonl", "--json").json()["synthetic"]["wholly_right"] == 6
    assert "line 1" in cli("evaluate", file("{}", "bad.jsonl")).err


def test_evaluate_counts_a_photo_that_is_mostly_missed(cli, file):
    file(photo_of("AS KD")["buffer"], "a.jpg")
    labels = [{"file": "a.jpg", "cards": cards.split()} for cards in ("AS KD 2C", "AS KD 2C 3C 4C")]
    assert "1 mostly missed" in cli("evaluate", file("\n".join(map(json.dumps, labels)), "labels.jsonl")).out


@pytest.mark.parametrize("cause", ["has no under.onnx", "sets alike_backs"])
def test_evaluate_says_what_is_outdated_in_a_folder_of_weights(cli, file, tmp_path, cause):
    weights = shutil.copytree(SHIPPED_WEIGHTS, tmp_path / "weights")
    (tmp_path / "hand.jpg").write_bytes(photo_of("AS KD")["buffer"])
    if "under" in cause:
        (weights / "under.onnx").unlink()
    else:
        (weights / "thresholds.toml").write_text("alike_backs = 3")
    labels = file(json.dumps({"file": "hand.jpg", "cards": []}), "labels.jsonl")
    assert cause in cli("evaluate", labels, "--weights", weights).err


def test_evaluate_can_learn_a_deck_first(cli, file):
    path, label = sample("wood")
    file(path.read_bytes(), path.name)
    truth = file(json.dumps(label), "truth.jsonl")
    swapped = {**label, "grid": [label["grid"][1], label["grid"][0], *label["grid"][2:]]}
    misled = file(f"{json.dumps(swapped)}\n" * 3, "misled.jsonl")
    assert cli("evaluate", truth, "--learn", truth, "--json").json()["synthetic"]["wholly_right"] == 1
    assert cli("evaluate", truth, "--learn", misled, "--json").json()["synthetic"]["wholly_right"] == 0
    no_grid = file(json.dumps({"file": path.name, "cards": []}), "loose.jsonl")
    assert "5x5" in cli("evaluate", truth, "--learn", no_grid).err


@pytest.mark.parametrize(
    ("labels", "cards_right", "invented", "silent", "flags"),
    [
        ("photos", 549, 0, 0, 0.07),
        pytest.param("photos-hard", 401, 4, 0, 2.5, marks=pytest.mark.slow),
        pytest.param("photos-new", 141, 1, 0, 1, marks=pytest.mark.slow),
    ],
)
def test_real_photos_give_the_figures_in_the_model_card(cli, labels, cards_right, invented, silent, flags):
    found = cli("evaluate", shared_data() / f"{labels}.jsonl", "--json").json()["real"]
    assert found["cards_right"] >= cards_right
    assert (found["invented"] <= invented, found["silent"] <= silent, found["flags_per_photo"] <= flags) == (True,) * 3


@pytest.mark.parametrize("size", [(7000, 1280), (1920, 9000)])
def test_a_panorama(size):
    path, label = sample("two-grids")
    (wide := Image.new("RGB", size, (120, 90, 60))).paste(
        Image.open(path), ((size[0] - 1920) // 2, (size[1] - 1280) // 3)
    )
    assert [seen.grid.to_rows() for seen in find_grids(read(wide))] == label["grids"]


def test_dark_backs_do_not_make_a_bright_photo_dark():
    picture = picture_of(random_game(11, 0)[1][0])
    for seat, place in product((0, 1), PLACES):
        x, y = corner_of(seat, place)
        picture.paste(ImageEnhance.Brightness(picture.crop((x, y, x + 120, y + 168))).enhance(0.15), (x, y))
    reading = read(picture.point(lambda level: level * 0.5))
    assert (len(reading), reading.faults) == (52, ())
