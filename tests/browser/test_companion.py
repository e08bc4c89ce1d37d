"""The photo first, the result at a glance, and the coach."""

import io
import json

import pytest
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

from games import ANN, BEN, game_of
from hand_photos import part_of_grid
from needs import sample

SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll("#grid *")]
    .filter((each) => [...each.childNodes].some((node) => node.nodeType === 3 && node.data.trim()))
    .map((each) => parseFloat(getComputedStyle(each).fontSize)))"""


def play(phone, **start):
    phone.start(**start)
    phone.type_grid(ANN + BEN)


def test_one_tap_and_the_shutter_give_a_result_that_fits_the_screen_and_a_picture(either_phone):
    phone = either_phone
    for _ in range(2):
        with phone.page.expect_file_chooser() as camera:
            phone.page.locator("#camera-table").click()
    camera.value.set_files(sample("two-grids")[0])
    phone.page.wait_for_url("**/games/*", timeout=60_000)
    phone.sees(" wins")
    for part in ("#headline", "#seat-0", "#seat-1", "#owners", "#rematch"):
        expect(phone.page.locator(part)).to_be_in_viewport(ratio=1)

    phone.open("Share or print")
    phone.tap("Your photo")
    with Image.open(phone.download("Save the picture").path()) as picture:
        assert picture.width > 1000 and picture.entropy() > 5
    phone.page.goto("/history")
    phone.sees("1 game", "main")


def test_a_rematch_shows_the_camera_and_keeps_a_tally_for_the_day(phone):
    play(phone)
    phone.open_grid()
    assert phone.page.evaluate(SMALLEST_TEXT) >= 12
    phone.to_game()
    phone.tap("Rematch")
    phone.sees("One photo can hold both grids")
    expect(phone.page.locator("#camera-table")).to_be_in_viewport()
    phone.type_grid(ANN + BEN)
    phone.sees("Today: Ann 2, Ben 0", "#tally")

    phone.tap("Settings", "header")
    phone.page.get_by_label("Date").fill("2020-02-29")
    phone.page.get_by_label("English").check()
    phone.tap("Save")
    phone.sees(game_of(ANN, BEN, points="english").report.headline)
    phone.sees("2020", "main")
    expect(phone.page.locator("main")).not_to_contain_text("Ann 2, Ben 0")


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_counting_up_goes_line_by_line(new_phone, motion):
    phone = new_phone(reduced_motion=motion)
    play(phone)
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
        expect(phone.page.locator("#result .total")).to_have_text(["32", "15"])


def test_the_review_shows_a_share_and_a_better_layout(phone):
    play(phone)
    phone.tap("Review")
    phone.page.locator("#layout-1 summary").click(timeout=90_000)
    phone.sees("The best layout we found", "#layout-1")
    expect(phone.page.locator("#layout-1 .card")).to_have_count(25)
    phone.sees("% of the best layout found", "#review-1")
    phone.page.goto("/player?name=Ben")
    phone.sees("The last game made", "#shares")
    expect(phone.page.locator(".trend")).to_have_count(0)


def test_you_call_it_hides_the_score_and_changes_nothing(either_phone):
    phone = either_phone
    phone.tap("Settings", "header")
    phone.tap("You call it")
    play(phone)
    before = phone.fetch_json(f"{phone.game}/sheet.json")
    expect(phone.page.locator("#result .total")).to_have_count(0)
    phone.page.goto("/")
    phone.tap("The score is not shown yet", "#recent")
    phone.tap("Ann's lines")
    phone.tap("Royal flush")
    phone.sees("Yes!", "#verdict")
    phone.tap("Next")
    for words in ("Not quite", "Good try"):
        phone.page.locator("#verdict [name=guess]:enabled:not(#pick-four_of_a_kind)").first.click()
        phone.sees(words, "#verdict")
        expect(phone.page.locator(".called .making")).to_have_count(4)
    phone.tap("Next")
    phone.tap("Stop, and show")
    phone.sees("Ann wins, 32 to 15")
    assert phone.fetch_json(f"{phone.game}/sheet.json") == before


def test_a_points_table_puts_back_what_cannot_go_with_it_and_reaches_the_rules(phone):
    play(phone, variations=["Head to head", "Straight high", "American points"])
    phone.sees(game_of(ANN, BEN, points="american").report.headline)
    phone.page.goto(f"/rules/sudoku?game={phone.game.split('/')[-1]}")
    phone.sees("100", ".chart")


def test_the_chart_of_hands_prints_on_one_page(joined_phone):
    joined_phone.start(variations=["Jokers"])
    joined_phone.tap("Hands", "header")
    for paper in ("A4", "Letter"):
        (page,) = PdfReader(io.BytesIO(joined_phone.page.pdf(format=paper))).pages
        assert "Royal" in page.extract_text()


def test_two_parts_make_a_grid(either_phone):
    phone = either_phone
    phone.start()
    phone.send_photo(part_of_grid(0, 0.62), "gallery-0")
    phone.sees("in no photo yet", "#missing-0")
    phone.send_photo(part_of_grid(0.38, 1, turn=90), "gallery-more-0")
    expect(phone.page.locator("#missing-0")).to_have_count(0)
    assert json.loads(phone.download("JSON").path().read_bytes())["players"][0]["grid"] == sample("wood")[1]["grid"]


def test_many_doubts_are_checked_on_one_screen(phone):
    phone.start()
    phone.send_photo(part_of_grid(0, 1, blur=4), "gallery-0")
    expect(phone.page.locator("#camera-again-0")).to_be_attached()
    phone.tap("in doubt")
    assert phone.page.locator(".doubt img").count() > 3
    phone.page.locator(".doubt select").first.select_option("??")
    phone.tap("These are right")
    expect(phone.page.locator("#seat-0 .card.back")).to_have_count(1)
    expect(phone.page.locator("#seat-0 .unsure")).to_have_count(0)
