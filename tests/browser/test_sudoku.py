import io
import math

import numpy as np
import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from pokergrid.scoring import Grid, Options, score
from pokergrid.vision import name_cards, read_photo

from games import ANN, BEN, game_of
from hand_photos import part_of_grid
from needs import sample


def true_score(name, **options):
    label = sample(name)[1]
    return score([Grid.from_rows(rows) for rows in label.get("grids") or [label["grid"]]], Options(**options))


def as_upload(image, **options):
    image.save(stream := io.BytesIO(), "JPEG", **options)
    return {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": stream.getvalue()}


def test_a_newcomer_tries_the_sample(either_phone):
    phone = either_phone
    phone.tap("Settings", "#tabs")
    phone.tap("Try a sample")
    phone.sees("wins, {} to {}".format(*sorted((each.total for each in true_score("two-grids").players), reverse=True)))


@pytest.mark.journey
def test_a_whole_game_by_photo_and_a_rematch(phone):
    phone.start()
    phone.send_photo(sample("two-grids")[0], "camera-table")
    result = true_score("two-grids")
    totals = [player.total for player in result.players]
    phone.sees(f"{['Ann', 'Ben'][result.winner]} wins, {max(totals)} to {min(totals)}")
    phone.sees("The middle cards are the ones left over", "#middle")
    phone.tap("Names are the other way round")
    phone.sees(f"{['Ben', 'Ann'][result.winner]} wins")
    phone.tap("Rematch")
    expect(phone.page.locator("#headline bdi")).to_have_text(["Ann", "Ben"])


def test_two_parts_make_a_grid(either_phone):
    phone = either_phone
    phone.start()
    phone.send_photo(part_of_grid(0, 0.62))
    phone.sees("in no photo yet", "#missing-0")
    phone.send_photo(part_of_grid(0.38, 1, turn=90), "gallery-more-0")
    expect(phone.page.locator("#missing-0")).to_have_count(0)
    assert phone.exported()["players"][0]["grid"] == sample("wood")[1]["grid"]


def test_many_doubts_are_checked_on_one_screen(phone):
    phone.start()
    phone.send_photo(part_of_grid(0, 1, blur=4))
    phone.tap("in doubt")
    assert phone.page.locator(".doubt img").count() > 3
    phone.page.locator(".doubt select").first.select_option("??")
    phone.tap("These are right")
    expect(phone.page.locator("#seat-0 .card.back")).to_have_count(1)
    expect(phone.page.locator("#seat-0 .unsure")).to_have_count(0)


def test_middle_cards_that_are_in_no_photo_lead_to_the_likeliest_misread(phone):
    path, label = sample("two-grids")
    photo, in_grids = Image.open(path), np.ravel(label["grids"])
    for card in name_cards(read_photo(path.read_bytes())):
        if card.card not in in_grids:
            ImageDraw.Draw(photo).circle(
                np.mean(card.corners, 0).tolist(), math.dist(*card.corners[::2]) / 2, photo.getpixel((5, 5))
            )
    phone.start()
    phone.send_photo(as_upload(photo, quality=90))
    phone.sees("The middle cards should be", "#middle")
    phone.tap("They aren't")
    expect(phone.page.get_by_alt_text("This card in the photo")).to_have_js_property("naturalWidth", 260)


def test_a_large_sideways_photo_is_read_upright(either_phone):
    phone, exif = either_phone, Image.Exif()
    exif[0x0112] = 6
    photo = as_upload(Image.open(sample("wood")[0]).resize((4320, 5440)).rotate(90, expand=True), exif=exif, quality=98)
    phone.start()
    phone.send_photo(photo)
    phone.open_grid()
    phone.tap("What was read")
    # Only a photo that must cross the network is shrunk first.
    height = "3967" if phone.page.locator("body[data-host=laptop]").count() else "5440"
    assert phone.page.locator("svg.photo image").get_attribute("height") == height
    assert phone.exported()["players"][0]["grid"] == sample("wood")[1]["grid"]


def test_a_card_in_doubt_holds_back_the_winner_until_it_is_checked(phone):
    path, label = sample("two-grids")
    phone.start()
    phone.send_photo(path)
    phone.tap_place(0, 1, 1)
    phone.pick(label["grids"][1][0][0])
    phone.sees("Ben, row 1, column 1", "main")
    phone.tap("the other is wrong")
    phone.to_game()
    phone.sees("So far")
    phone.tap("Check 1 card")
    phone.pick(label["grids"][0][0][0])
    phone.sees(" wins")
    phone.tap("More", "header")
    phone.open("Changes")
    phone.sees("corrected to", "#changes")
    phone.tap("Undo the last")
    phone.sees("So far")


@pytest.mark.journey
def test_a_whole_game_by_hand(phone):
    phone.start()
    phone.enter_by("Tap")
    phone.pick(*ANN.split())
    phone.enter_by("Pick hands", 1)
    for line in game_of(BEN).report.players[0].score.lines[:10]:
        phone.page.locator(f"#pick-{line.hand}").click()
        phone.settle()
    phone.sees("Ann wins, 32 to 15")
    phone.open_grid(1)
    phone.sees("Scored by hand", "#grid")


def test_a_correction_with_a_swap(phone):
    phone.start(cards=ANN + BEN)
    phone.tap_place(0, 1, 1)
    phone.page.get_by_role("radio", name="ace").check()
    expect(phone.page.locator(".suit.used")).to_have_count(2)
    phone.pick("AH")
    phone.tap("Swap A♥ and A♠")
    phone.to_game()
    phone.sees(game_of(ANN.replace("AS", "AH"), BEN.replace("AH", "AS")).report.headline)


def test_head_to_head_asks_which_way_round(phone):
    phone.start(method="head-to-head")
    phone.send_photo(sample("two-grids")[0])
    phone.sees(" leads")
    expect(phone.page.locator(".duels tbody tr")).to_have_count(10)
    before = phone.exported()["players"][1]["grid"]
    phone.page.locator("#half-turn-1").click()
    phone.settle()
    assert phone.exported()["players"][1]["grid"][0] == before[4][::-1]
    phone.tap("Both lie the right way")
    phone.sees(" wins")
    phone.open_grid(1)
    phone.tap("Rotate")
    phone.to_game()
    phone.sees("which way round", "#result")


def test_jokers_unique_hands_protection_and_diagonals(phone):
    ann = ANN.replace("AS", "JK")
    phone.start(method="unique", stealing="protected")
    phone.type_grid(ann + BEN)
    phone.tap("Turn jokers on")
    phone.sees(game_of(ann, BEN, jokers=True, method="unique").report.headline)
    expect(phone.page.locator("#seat-1 .protected")).to_have_count(5)
    phone.open_grid()
    phone.sees("Kinds collected: Royal flush", "#grid")
    phone.tap("Row 1: Royal flush")
    phone.sees("The joker stands for A♠", ".says")
    phone.tap("Row 5: Two pair")
    expect(phone.page.locator(".making")).to_have_count(4)
    expect(phone.page.locator(".diagonal")).to_have_count(0)
    phone.to_game()
    phone.tap("More", "header")
    phone.page.get_by_label("Diagonals").check()
    phone.tap("Save")
    phone.open_grid()
    expect(phone.page.locator(".diagonal")).to_have_count(2)


def test_the_laptop_sees_phones_join_and_takes_a_dropped_or_pasted_photo(new_phone, server):
    server.kill()
    server.start()
    laptop = new_phone(1100, "127.0.0.1")
    laptop.sees("No phone has joined", "#joined")
    new_phone()
    laptop.sees("1 phone joined", "#joined")
    for kind in ("drop", "paste"):
        laptop.start()
        laptop.page.locator(".hero").evaluate(
            """(seat, [kind, bytes]) => {
                const data = new DataTransfer();
                data.items.add(new File([new Uint8Array(bytes)], "a.jpg"));
                const options = {bubbles: true, dataTransfer: data, clipboardData: data};
                seat.dispatchEvent(kind === "drop" ? new DragEvent(kind, options) : new ClipboardEvent(kind, options));
            }""",
            [kind, list(sample("wood")[0].read_bytes())],
        )
        laptop.sees(str(true_score("wood").players[0].total), "#seat-0 .total")


def test_own_points_may_have_spaces_and_a_wrong_count_is_said_plainly(phone):
    phone.start(cards=ANN + BEN)
    phone.tap("More", "header")
    phone.page.locator(".choice", has_text="Own points").click()
    phone.page.locator(".own input").fill("1 2 3")
    expect(phone.page.locator("[data-changed]")).to_have_text("Own points")
    phone.tap("Save")
    phone.sees("This has 3", "#problem")
    phone.page.locator(".own input").fill("2 4 6 8 10 12 14 16 18")
    phone.tap("Save")
    phone.sees("Ann wins, 64 to 30")


def test_names_stay_whole_under_large_text(phone):
    phone.start(names=("Jeremy", "Peggy"), cards=ANN + BEN)
    phone.page.evaluate("document.documentElement.style.fontSize = '200%'")
    clipped = "name => [name, name.parentElement].some((box) => box.scrollHeight > box.clientHeight + 1)"
    assert [name.evaluate(clipped) for name in phone.page.locator("#result h2 bdi").all()] == [False, False]
