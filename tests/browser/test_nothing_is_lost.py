import random

import pytest
from playwright.sync_api import expect

from games import ANN, BEN
from hand_photos import part_of_grid
from needs import sample


@pytest.mark.journey
def test_two_phones_on_one_game(new_phone):
    ann, ben = new_phone(), new_phone()
    ann.start()
    ben.join(ann)
    ann.type_grid(ANN.replace("TD", "??"))
    ben.sees("Ann 31")
    ben.type_grid(BEN.replace("QC", "??"), seat=1)
    ann.tap_place(0, 5, 5)
    ben.tap_place(1, 5, 5)
    ann.pick("TD")
    ann.to_game()
    ben.pick("QC")
    ben.tap("Done")
    for phone in (ann, ben):
        phone.sees("Ann wins, 32 to 15")


def test_the_camera_stays_connected_while_the_other_grid_arrives(new_phone):
    ann, ben = new_phone(), new_phone()
    ann.start()
    ben.join(ann)
    with ann.page.expect_file_chooser() as camera:
        ann.page.locator("#camera-table").click()
    ben.type_grid("JK" + " ??" * 24, seat=1)
    ann.sees("So far")
    camera.value.set_files(sample("wood")[0])
    expect(ann.page.locator("#seat-0 .card:not(.back)")).to_have_count(25, timeout=15_000)


def test_a_phone_that_slept_catches_up(new_phone):
    ann, ben = new_phone(), new_phone()
    ann.start()
    ben.join(ann)
    devtools = ben.page.context.new_cdp_session(ben.page)
    devtools.send("Page.setWebLifecycleState", {"state": "frozen"})
    ann.type_grid(ANN)
    devtools.send("Page.setWebLifecycleState", {"state": "active"})
    ben.sees("Ann 32")


def test_reload_back_and_a_double_tap(either_phone):
    phone = either_phone
    phone.page.get_by_role("button", name="Start without a photo").dblclick()
    phone.page.wait_for_url("**/games/*")
    phone.page.wait_for_timeout(360)
    for name in ("Enter cards", "Type"):
        phone.tap(name)
    phone.page.locator("textarea").fill(ANN)
    phone.page.reload()
    phone.page.go_back()
    phone.page.go_forward()
    expect(phone.page.locator("textarea")).to_have_value(ANN)
    phone.tap("Use these cards")
    phone.open_grid()
    phone.page.locator("#rotate").dblclick(delay=60)
    phone.settle()
    phone.page.reload()
    expect(phone.page.get_by_role("link", name="Row 1, column 1: ten of diamonds")).to_be_visible()
    phone.page.goto("/history")
    phone.sees("1 game", "main")


def test_a_tap_outlasts_a_killed_server(phone, server):
    phone.start(cards=ANN + BEN)
    server.kill()
    phone.page.locator("#owners").click()
    phone.sees("No connection to the laptop. Trying again", "#activity")
    server.start()
    phone.sees("Ben wins, 32 to 15")


def test_a_lost_answer_is_asked_for_again_but_done_once(phone, server):

    def lose_the_answer(route):
        server.open(route.request.url.split(str(server.port), 1)[1], route.request.post_data_buffer).close()
        route.abort()

    phone.start(cards=ANN)
    phone.open_grid()
    phone.page.route("**/rotate", lose_the_answer, times=1)
    phone.tap("Rotate")
    expect(phone.page.get_by_role("link", name="Row 1, column 1: seven of hearts")).to_be_visible()


def test_a_refusal_keeps_what_was_typed(phone):
    phone.start()
    phone.type_grid(ANN.replace("9C", "9X"))
    phone.sees('row 2, column 3: "9X" is not a card', "#problem")
    expect(phone.page.locator("textarea")).to_have_value(ANN.replace("9C", "9X"))
    phone.page.locator("textarea").fill(ANN)
    phone.page.wait_for_timeout(360)
    phone.tap("Use these cards")
    expect(phone.page.locator("#problem")).to_be_empty()


def test_a_half_chosen_card_is_dropped_when_the_grid_turns_under_it(new_phone):
    ann, ben = new_phone(), new_phone()
    ann.start(cards=ANN)
    ben.join(ann)
    ann.tap_place(0, 1, 1)
    ann.page.get_by_role("radio", name="two").check()
    ben.open_grid()
    ben.tap("Rotate")
    ann.sees("just been turned", "#problem")
    expect(ann.page.locator("#suit-S")).to_be_disabled()


def test_a_photo_cut_short_by_a_reload_is_sent_again(phone):
    phone.start()
    phone.page.route("**/photo", lambda route: route.abort())
    phone.page.locator("#gallery-table").set_input_files(sample("wood")[0])
    phone.sees("Trying again", "#activity")
    phone.page.reload()
    phone.page.unroute("**/photo")
    phone.sees("Waiting for Ben")


def test_a_reload_during_a_photos_question_asks_it_again(either_phone):
    phone = either_phone
    phone.start(cards="JK" + " ??" * 24, jokers="on")
    phone.page.goto("/")
    phone.send_photo(sample("wood")[0])
    for _ in range(2):
        phone.sees("Is this photo part of it?", "#questions", timeout=60_000)
        phone.page.reload()
    phone.page.locator("#questions").get_by_role("button", name="Start a new game").click(timeout=60_000)
    phone.sees("Waiting for Ben", timeout=60_000)


def test_corrections_do_not_pile_up_behind_back(either_phone):
    phone = either_phone
    phone.start(cards=ANN)
    phone.tap_place(0, 5, 5)
    phone.pick("TH")
    phone.page.wait_for_url("**/grids/0")
    phone.page.go_back()
    phone.sees("Ann 3")


def tap_quickly(phone, codes, midway=lambda number: None, gap=lambda: 220):
    """Taps at fixed spots, without waiting for anything."""
    keys = phone.page.evaluate(
        """() => Object.fromEntries([...document.querySelectorAll(".picker input, .picker .suit")].map((key) => {
            const box = key.getBoundingClientRect();
            return [key.name + key.value, [box.x + box.width / 2, box.y + box.height / 2]];
        }))"""
    )
    for number, code in enumerate(codes):
        for key in (f"rank{code[0]}", f"suit{code[1]}"):
            phone.page.touchscreen.tap(*keys[key])
            phone.page.wait_for_timeout(gap())
        midway(number)


# Holds back each answer, of the laptop or of the phone's own worker, for up to a second.
DELAY_ANSWERS = """(delays) => {
    const late = (act) => new Promise((resolve) => setTimeout(() => resolve(act()), delays.pop() ?? 500));
    const [shell, { send }] = [frameElement?.shell, XMLHttpRequest.prototype];
    const ask = shell?.ask;
    if (shell) shell.ask = (...values) => late(() => ask(...values));
    XMLHttpRequest.prototype.send = function (body) { late(() => send.call(this, body)); };
}"""


@pytest.mark.journey
def test_25_cards_tapped_at_any_speed_with_any_delay_are_those_25(either_phone):
    phone, rng = either_phone, random.Random(27)
    phone.start()
    phone.enter_by("Tap")
    phone.page.evaluate(DELAY_ANSWERS, [rng.uniform(0, 1000) for _ in range(200)])
    tap_quickly(phone, ANN.split(), gap=lambda: 50 + rng.random() ** 3 * 700)
    phone.sees("Ann 32", timeout=60_000)
    assert phone.exported()["players"][0]["grid"] == [row.split() for row in ANN.splitlines()]


def slow_down(phone):
    devtools = phone.page.context.new_cdp_session(phone.page)
    devtools.send("Network.enable")

    def set_network(offline=False):
        conditions = {"offline": offline, "latency": 300, "downloadThroughput": -1, "uploadThroughput": -1}
        devtools.send("Network.emulateNetworkConditions", conditions)

    set_network()
    return set_network


def test_quick_taps_on_a_slow_and_dropped_connection_give_exactly_the_grid(phone):
    phone.start()
    phone.enter_by("Tap")
    set_network = slow_down(phone)

    def midway(number):
        if number == 14:
            expect(phone.page.locator(".outline .filled")).to_have_count(15, timeout=100)
        set_network(offline=8 <= number < 15)

    tap_quickly(phone, ANN.split(), midway)
    phone.sees("Ann 32")
    assert phone.exported()["players"][0]["grid"] == [row.split() for row in ANN.splitlines()]


def test_taps_that_were_not_sent_survive_leaving_the_page(phone):
    phone.start()
    game = phone.game
    phone.enter_by("Tap")
    phone.page.route("**/cards/**", lambda route: route.abort())
    tap_quickly(phone, ["AS", "AH"])
    phone.page.goto("about:blank")
    phone.page.unroute("**/cards/**")
    phone.page.goto(game)
    phone.sees("Ann 1")


def test_quick_parry_taps_keep_the_players_own_hands_across_a_visit_elsewhere(phone):
    phone.start("parry")
    game = phone.game
    phone.tap("Enter several")
    slow_down(phone)
    tap_quickly(phone, ["9H", "9S"])
    phone.page.get_by_role("button", name="Next hand").click()
    phone.pick("KH", "KD")
    phone.page.goto(game)
    phone.tap("Enter several")
    phone.tap("Add 2 hands")
    phone.sees("Ann leads, 2 to 0")
    phone.tap("Enter several")
    expect(phone.page.locator(".hands li")).to_have_count(0)


def test_an_abandoned_setting_is_shown_as_unsaved_and_can_be_discarded(phone):
    phone.start()
    settings = phone.game + "/settings"
    phone.page.goto(settings)
    phone.page.get_by_label("Diagonals").check()
    phone.page.goto("/")
    phone.page.goto(settings)
    phone.sees("Not saved yet: Diagonals", ".unsaved")
    phone.tap("Discard")
    phone.page.get_by_label("Label").fill("Final")
    phone.tap("Save")
    phone.sees("Final · Classic", ".byline")


def test_a_clash_is_a_question_that_keeps_what_was_typed(new_phone):
    ann, ben = new_phone(), new_phone()
    ann.start(cards=ANN)
    ben.join(ann)
    ann.page.goto(ann.game + "/grids/0/text")
    ann.page.locator("textarea").fill(ANN.replace("TD", "TH"))
    ben.type_grid(ANN.replace("TD", "TC"))
    ann.tap("Use these cards")
    ann.sees("is now 10♣, and you typed 10♥", "#questions")
    expect(ann.page.locator("textarea")).to_have_value(ANN.replace("TD", "TH"))
    expect(ann.page.get_by_role("button", name="Use mine")).to_be_in_viewport()
    ann.tap("Use mine", "#questions")
    ben.open_grid()
    expect(ben.page.get_by_role("link", name="Row 5, column 5: ten of hearts")).to_be_attached()


def test_a_card_that_changes_between_the_rank_and_the_suit_raises_the_question(new_phone):
    ann, ben = new_phone(), new_phone()
    ann.start(cards=ANN)
    ben.join(ann)
    ann.tap_place(0, 5, 5)
    ann.page.get_by_role("radio", name="ten").check()
    ben.tap_place(0, 5, 5)
    with ann.page.expect_response(lambda answer: "revision" in answer.url and answer.json()["revision"] == 3):
        ben.pick("TC")
    ann.tap("ten of hearts", ".suits")
    ann.sees("Someone else has just made Ann, row 5, column 5 10♣", "#questions")


def test_a_part_that_cannot_be_joined_leaves_the_safe_choice_first(phone):
    phone.start()
    phone.send_photo(part_of_grid(0, 0.42), "gallery-table")
    phone.send_photo(part_of_grid(0.58, 1), "gallery-more-0")
    expect(phone.page.locator("#questions .primary")).to_have_text("Keep the grid as it is")


def test_a_slow_request_is_not_sent_again_while_it_runs(phone):
    sent = []
    phone.start(cards=ANN + BEN)
    phone.page.clock.install()
    phone.page.route("**/owners", lambda route: sent.append(route))
    phone.page.route("**/running/*", lambda route: route.fulfill(json=True))
    phone.page.locator("#owners").click()
    for _ in range(3):
        with phone.page.expect_response("**/running/*"):
            phone.page.wait_for_timeout(200)
            phone.page.clock.fast_forward(31_000)
    (only,) = sent
    only.continue_()
    phone.sees("Ben wins")


def test_a_photo_is_read_into_memory_before_it_is_sent(phone):
    """An iPhone sends a file that is on its disk with no content."""
    phone.start()
    phone.page.evaluate(
        """() => {
            const { append } = FormData.prototype;
            FormData.prototype.append = function (name, value, ...rest) {
                append.call(this, name, value instanceof File ? new Blob() : value, ...rest);
            };
        }"""
    )
    phone.send_photo(sample("two-grids")[0])
    phone.sees(" wins")
