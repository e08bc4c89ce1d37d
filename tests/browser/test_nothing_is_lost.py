from playwright.sync_api import expect

from games import ANN, BEN
from needs import sample


def test_two_phones_on_one_game(new_phone):
    ann, ben = new_phone(), new_phone()
    ann.start()
    ben.tap("Ann and Ben")
    ann.type_grid(ANN.replace("TD", "??"))
    ben.sees("Ann 31")
    ben.type_grid(BEN.replace("QC", "??"), seat=1)
    ann.tap_place(0, 5, 5)
    ben.tap_place(1, 5, 5)
    ann.pick("TD")
    ben.pick("QC")
    for phone in (ann, ben):
        phone.sees("Ann wins, 32 to 15")


def test_the_camera_stays_connected_while_the_other_grid_arrives(new_phone):
    ann, ben = new_phone(), new_phone()
    ann.start()
    ben.page.goto(ann.page.url)
    with ann.page.expect_file_chooser() as camera:
        ann.page.locator("#camera-0").click()
    ben.type_grid("JK" + " ??" * 24, seat=1)
    ann.sees("So far")
    camera.value.set_files(sample("wood")[0])
    expect(ann.page.locator("#seat-0 .card:not(.back)")).to_have_count(25, timeout=15_000)


def test_a_phone_that_slept_catches_up(new_phone):
    ann, ben = new_phone(), new_phone()
    ann.start()
    ben.page.goto(ann.page.url)
    devtools = ben.page.context.new_cdp_session(ben.page)
    devtools.send("Page.setWebLifecycleState", {"state": "frozen"})
    ann.type_grid(ANN)
    devtools.send("Page.setWebLifecycleState", {"state": "active"})
    ben.sees("Ann 32")


def test_reload_back_and_a_double_tap(phone):
    phone.page.get_by_role("button", name="Start Sudoku Poker").dblclick()
    phone.tap("Type cards", "#seat-0")
    phone.page.locator("textarea").fill(ANN)
    phone.page.reload()
    phone.page.go_back()
    phone.page.go_forward()
    expect(phone.page.locator("textarea")).to_have_value(ANN)
    phone.tap("Use these cards")
    phone.page.locator("#rotate-0").dblclick(delay=60)
    phone.settle()
    phone.page.reload()
    expect(phone.page.get_by_role("link", name="Row 1, column 1: seven of hearts")).to_be_visible()
    phone.page.goto("/history")
    phone.sees("1 game", "main")


def test_a_tap_outlasts_a_killed_server(phone, server):
    phone.start()
    phone.type_grid(ANN + BEN)
    server.kill()
    phone.page.locator("#swap").click()
    phone.sees("No connection to the laptop. Trying again", "#activity")
    server.start()
    phone.sees("Ben wins, 32 to 15")


def test_a_lost_answer_is_asked_for_again_but_done_once(phone, server):
    def lose_the_answer(route):
        server.open(route.request.url.split(str(server.port), 1)[1], route.request.post_data_buffer).close()
        route.abort()

    phone.start()
    phone.type_grid(ANN)
    phone.page.route("**/rotate", lose_the_answer, times=1)
    phone.tap("Rotate")
    expect(phone.page.get_by_role("link", name="Row 1, column 1: seven of hearts")).to_be_visible()


def test_a_refusal_keeps_what_was_typed(phone):
    phone.start()
    phone.type_grid(ANN.replace("9C", "9X"))
    phone.sees('row 2, column 3: "9X" is not a card', "#trouble")
    expect(phone.page.locator("textarea")).to_have_value(ANN.replace("9C", "9X"))


def test_a_half_chosen_card_is_dropped_when_the_grid_turns_under_it(new_phone):
    ann, ben = new_phone(), new_phone()
    ann.start()
    ann.type_grid(ANN)
    ben.page.goto(ann.page.url)
    ann.tap_place(0, 1, 1)
    ann.page.get_by_role("radio", name="two").check()
    ben.tap("Rotate")
    ann.sees("just been turned", "#trouble")
    expect(ann.page.locator("#suit-S")).to_be_disabled()


def test_a_photo_cut_short_by_a_reload_is_reported(phone):
    phone.start()
    phone.page.route("**/photo", lambda route: route.abort())
    phone.page.locator("#gallery-0").set_input_files(sample("wood")[0])
    phone.sees("Trying again", "#activity")
    phone.page.reload()
    phone.sees("choose it again", "#trouble")


def test_corrections_do_not_pile_up_behind_back(phone):
    phone.start()
    phone.type_grid(ANN)
    phone.tap_place(0, 5, 5)
    phone.pick("TH")
    phone.page.go_back()
    expect(phone.page).to_have_title("Play · pokergrid")
