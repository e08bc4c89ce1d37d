"""Players, Poker Parry by kind, matches and club nights, with their taps counted."""

import io

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from games import ANN, BEN


def start_club_night(phone, names="Ann, Ben, Cy, Di"):
    phone.tap("Club or match")
    phone.page.locator("textarea").fill(names)
    phone.tap("Check the list")
    phone.page.wait_for_timeout(360)
    phone.tap("Draw round 1")


def test_known_players_and_house_rules_are_picked_by_a_tap_and_the_camera_is_one_tap(phone):
    phone.start("parry", ("Cy", "Di"))
    phone.post(f"{phone.game}/totals", total=[3, 2])
    phone.page.goto("/")
    for summary in phone.page.locator("#new-sudoku summary").all():
        summary.click()
    phone.page.get_by_label("Diagonals").check()
    phone.page.locator("[name=rules_name]").fill("Granny's")
    phone.tap("Start without a photo")
    phone.page.goto("/")
    for summary in phone.page.locator("#new-sudoku summary").all():
        summary.click()
    phone.page.get_by_label("Diagonals").uncheck()
    for name in ("Di", "Cy", "Granny's"):
        phone.page.locator("#new-sudoku .chip", has_text=name).click()
    phone.tap("Start without a photo")
    expect(phone.page.locator("#headline bdi")).to_have_text(["Di", "Cy"])
    phone.sees("Diagonals", ".byline")
    phone.page.goto("/")
    taps = phone.count_taps()
    expect(phone.page.locator("#camera-table")).to_be_in_viewport(ratio=1)
    with phone.page.expect_file_chooser():
        phone.page.locator("#camera-table").click()
    assert taps() == 1


@pytest.mark.journey
def test_a_parry_hand_takes_two_taps_or_three_with_four_scores_in_view(phone):
    phone.start("parry", ("Ann", "Ben", "Cy", "Di"))
    taps = phone.count_taps()
    phone.play_kind(0, "one_pair")
    assert taps() == 2
    phone.play_kind(3, "flush")
    phone.tap("Beat Ann's")
    assert taps() == 3
    expect(phone.page.locator(".who .total")).to_have_text(["0", "0", "0", "1"])
    assert phone.page.evaluate("scrollY") == 0
    for each in phone.page.locator(".who, .kinds button").all():
        expect(each).to_be_in_viewport(ratio=1)
    phone.play_kind(1, "flush")
    phone.tap("Finish the game")
    phone.sees("Whose flush was the highest?", "#tie")
    phone.tap("Ben's", "#tie")
    phone.sees("Ben wins")


@pytest.mark.journey
def test_a_club_table_takes_its_digits_and_three_taps_and_the_next_week_three(either_phone):
    phone = either_phone
    start_club_night(phone, "Tuesday club\n1. Ann\n2. Ben\n\n3. Cy\n4. Di\n5. Ann")
    names = PdfReader(io.BytesIO(phone.download("Score sheets").path().read_bytes())).pages[0].extract_text()
    assert phone.page.locator("form.table bdi").first.inner_text() in names
    taps = phone.count_taps()
    for totals in ((24, 19), (7, 30)):
        phone.type_totals(*totals)
        assert taps() == 3
    phone.tap("Pair round 2")
    phone.sees("Round 2")
    assert taps() == 1
    expect(phone.page.locator("#ranking tbody tr")).to_have_count(5)
    phone.sees("Ann 2", "#ranking")
    phone.tap("End the club night")
    phone.sees("Round 2 has no finished game, so it does not count.", "[role=alert]")
    phone.tap("End", "[role=alert]")
    expect(phone.page.locator(".podium")).to_be_in_viewport(ratio=1)
    phone.tap("Play", "#tabs")
    taps()
    for name in ("Club or match", "another night", "Draw round 1"):
        phone.tap(name)
    phone.sees("Round 1")
    assert taps() == 3


def test_two_phones_score_two_tables_and_start_one_round(new_phone):
    first, second = new_phone(), new_phone(host="127.0.0.1")
    start_club_night(first)
    second.page.goto("/events/" + first.page.url.rsplit("/")[-1])
    other_table = second.page.locator("form.table").last
    other_table.locator("[name=total]").first.fill("31")
    first.type_totals(24, 19)
    other_table.locator("[name=total]").last.fill("8")
    second.tap("Save table 2")
    for phone in (first, second):
        expect(phone.page.locator(".panel.done b")).to_contain_text(["24 to 19", "31 to 8"], timeout=15_000)
        phone.page.route("**/revision", lambda route: None)
    for phone in (first, second):
        phone.tap("Pair round 2")
        phone.sees("Round 2")


def test_a_match_takes_turns_keeps_a_head_start_and_ends_by_itself(phone):
    phone.start(cards=ANN + BEN)
    phone.page.goto("/events/new/match")
    phone.tap("Start the match")
    phone.sees("Ann starts game 1", ".felt")
    phone.tap("Score by cards")
    phone.tap("More", "header")
    phone.tap("Head start")
    phone.page.locator("#head-start [name=head_start]").last.fill("20")
    phone.tap("Save")
    phone.game = "/games/" + phone.page.url.rsplit("/")[-1]
    phone.type_grid(ANN + BEN)
    phone.sees("Ben wins, 15 + 20 to 32")
    phone.tap("Next game")
    phone.sees("Ben starts", "#to-event")
    phone.tap("Totals")
    phone.type_totals(27, 8)
    phone.tap("Ben wins the match, 2 to 0")
    expect(phone.page.locator(".champion")).to_be_visible()
    assert "8 + 20" in phone.download("CSV").path().read_text("utf-8-sig")


def test_equal_parry_totals_ask_for_the_winner(phone):
    phone.start("parry")
    phone.tap("Totals")
    phone.type_totals(4, 4)
    phone.tap("Ben", "#questions")
    phone.sees("Ben wins")


def test_poker_squares_has_a_target_and_bests_and_is_in_no_league(phone):
    phone.start("squares", ["Ann"], cards=ANN)
    phone.sees("Target 200: reached!", "#target")
    phone.page.goto("/learn")
    phone.tap("with real cards")
    phone.sees("American points", "#bests")
    phone.tap("Standings", "#tabs")
    phone.sees("No finished game", "main")


def test_the_rules_open_with_a_grid_whose_lines_can_be_tapped(phone):
    phone.tap("Rules", "#tabs")
    phone.tap("Row 4: Straight")
    expect(phone.page.locator(".board .making")).to_have_count(5)
