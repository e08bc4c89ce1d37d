"""The result at a glance, counting it up, and sharing it."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

from games import ANN, BEN, game_of
from needs import sample

GOLD = (255, 215, 94)
SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll("#grid *")]
    .filter((each) => [...each.childNodes].some((node) => node.nodeType === 3 && node.data.trim()))
    .map((each) => parseFloat(getComputedStyle(each).fontSize)))"""


@pytest.mark.journey("phone-edition")
def test_one_tap_and_the_shutter_give_a_result_that_fits_the_screen_and_a_picture(either_phone):
    phone = either_phone
    for _ in range(2):
        with phone.page.expect_file_chooser() as camera:
            phone.page.locator("#camera-table").click()
    camera.value.set_files(sample("two-grids")[0])
    phone.sees("Player 1 wins, 31 to 27", timeout=60_000)
    for part in ("#headline", "#seat-0", "#seat-1", "#owners", "#rematch"):
        expect(phone.page.locator(part)).to_be_in_viewport(ratio=1)
    phone.open("Share")
    phone.tap("Your photo")
    with Image.open(phone.download("Save the picture").path()) as picture:
        is_gold = np.abs(np.asarray(picture, int)[200:] - GOLD).max(2) < 20
    # Under the headline, each half has the gold boxes of its lines' points.
    assert min(half.mean() for half in np.array_split(is_gold, 2, axis=1)) > 0.02
    phone.page.goto("/history")
    phone.sees("1 game", "main")


def test_a_rematch_shows_the_camera_and_keeps_a_tally_for_the_day(phone):
    phone.start(cards=ANN + BEN)
    phone.open_grid()
    assert phone.page.evaluate(SMALLEST_TEXT) >= 12
    phone.to_game()
    phone.tap("Rematch")
    expect(phone.page.locator("#camera-table")).to_be_in_viewport()
    for name in ("Enter cards", "Type"):
        phone.tap(name)
    phone.page.locator("textarea").fill(ANN + BEN)
    phone.tap("Use these cards")
    phone.sees("Today: Ann 2, Ben 0", "#tally")
    phone.tap("More", "header")
    phone.page.get_by_label("Date").fill("2020-02-29")
    phone.page.get_by_label("English").check()
    phone.tap("Save")
    phone.sees(game_of(ANN, BEN, points="english").report.headline)
    phone.sees("2020", "main")
    expect(phone.page.locator("main")).not_to_contain_text("Ann 2, Ben 0")


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_counting_up_goes_line_by_line(new_phone, motion):
    phone = new_phone(reduced_motion=motion)
    phone.start(cards=ANN + BEN)
    phone.tap("Count it up")
    if motion == "reduce":
        phone.page.wait_for_timeout(1500)
        phone.sees("Ann, row 1: Royal flush", "#count-says")
        expect(phone.page.locator("#seat-0 .making")).to_have_count(5)
        expect(phone.page.locator("#seat-1 .total")).to_have_text("0")
        phone.tap("Next line")
        phone.sees("Ben, row 1", "#count-says")
    else:
        phone.sees("row 2", "#count-says")
        phone.tap("Skip")
        expect(phone.page.locator("#counting .total")).to_have_text(["32", "15"])


def test_counting_first_hides_the_score_and_calling_the_hands_changes_nothing(either_phone):
    phone = either_phone
    phone.tap("Settings", "#tabs")
    phone.tap("Count first")
    phone.start(cards=ANN + BEN)
    before = phone.exported()
    expect(phone.page.locator("#result .total")).to_have_count(0)
    for name in ("Count it up", "call the hands", "Royal flush"):
        phone.tap(name)
    phone.sees("Yes!", "#verdict")
    phone.tap("Next")
    for words in ("Not quite", "Good try"):
        phone.page.wait_for_timeout(360)
        phone.page.locator("#verdict [name=guess]:enabled:not(#pick-four_of_a_kind)").first.click()
        phone.sees(words, "#verdict")
        expect(phone.page.locator(".called .making")).to_have_count(4)
    phone.tap("Next")
    phone.tap("Stop, and show")
    phone.sees("Ann wins, 32 to 15")
    assert phone.exported() == before


def test_a_points_table_puts_back_what_cannot_go_with_it_and_reaches_the_rules(phone):
    phone.start(cards=ANN + BEN)
    phone.tap("More", "header")
    for variation in ("Head to head", "Straight high", "American points"):
        phone.page.locator(".choice", has=phone.page.get_by_text(variation, exact=True)).click()
    phone.tap("Save")
    phone.sees(game_of(ANN, BEN, points="american").report.headline)
    phone.tap("Rules", "#tabs")
    phone.sees("100", ".chart")


def test_the_chart_of_hands_prints_on_one_page(phone):
    phone.start(jokers="on")
    phone.tap("Hands", "header")
    for paper in ("A4", "Letter"):
        (page,) = PdfReader(io.BytesIO(phone.page.pdf(format=paper))).pages
        assert "Royal" in page.extract_text()
