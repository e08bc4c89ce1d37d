"""Keeping up with a real table by taps."""

import pytest
from playwright.sync_api import expect

from pokergrid.webapp.games.sudoku.views.marks import key_at, key_of

from plays import random_game
from table_photos import jpeg_of


@pytest.mark.journey
def test_a_turn_takes_three_taps_to_the_hint_and_one_for_the_move_over_a_whole_game(phone):
    played, tables = random_game(8)
    phone.start()
    phone.tap("Turn by turn")
    for at, card in enumerate(played.opening.middle):
        phone.tap_card(f"m{at}")
        phone.pick(card.code)
    for seat in (0, 1):
        phone.post(f"{phone.game}/turn/hints/{seat}", on="")
    phone.page.reload()
    taps = phone.count_taps()
    for turn, table in zip(played.steps, tables, strict=False):
        phone.tap_card(key_at(turn.player, turn.at))
        phone.pick(turn.flipped.code)
        assert (turn.flipped.label in phone.page.locator("#headline").inner_text(), taps()) == (True, 3)
        phone.tap_card(key_of(table.flipped(turn), (turn.player, turn.at), turn.move))
        assert taps() == 1
    assert [player["grid"] for player in phone.exported()["players"]] == [grid.to_rows() for grid in tables[-1].grids]
    phone.sees("{} to {}".format(*sorted(tables[-1].totals(), reverse=True)))


@pytest.mark.journey
def test_by_photo_a_hint_takes_only_the_camera_and_its_shutter(either_phone):
    phone, (played, tables) = either_phone, random_game(11)
    for table in (tables[20], tables[20].flipped(played.steps[20])):
        phone.page.goto("/")
        taps = phone.count_taps()
        with phone.page.expect_file_chooser() as camera:
            phone.page.locator("#camera-table").click()
        camera.value.set_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": jpeg_of(table)})
        phone.page.wait_for_url("**/games/**", timeout=60_000)
        phone.settle()
    phone.sees(played.steps[20].flipped.label)
    expect(phone.page.locator("#done")).to_be_in_viewport(ratio=1)
    assert taps() == 1
    phone.page.goto("/history")
    phone.sees("1 game", "main")
