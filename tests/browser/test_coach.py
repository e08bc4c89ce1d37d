"""Hints, find the swap, and lessons."""

from playwright.sync_api import expect

from pokergrid.scoring import Options, hint, parse_grids
from pokergrid.scoring.cards import DECK
from pokergrid.scoring.coach.review import best_swap
from pokergrid.scoring.hands import hand_of

from games import ANN, BEN, HALF_PLAYED, grid
from hand_photos import part_of_grid

VOICES = """(isLocal) => {
    window.said = [];
    window.SpeechSynthesisUtterance = function (text) { this.text = text; };
    speechSynthesis.getVoices = () => [{ localService: isLocal, lang: "en-GB" }];
    speechSynthesis.speak = ({ text }) => said.push(text);
}"""


def test_a_hint_shows_an_arrow_and_is_recorded(either_phone):
    phone = either_phone
    phone.start(variations=["Stealing"])
    phone.type_grid(HALF_PLAYED)
    phone.open_grid()
    phone.tap("Row 1:")
    expect(phone.page.locator("#prospects summary").first).to_contain_text("Flush")
    phone.to_game()
    phone.tap("Hint for Ann")
    phone.tap("two of hearts")
    phone.sees("Swap 2♥ with")
    expect(phone.page.locator("#arrow")).to_be_visible()
    own, other = parse_grids(HALF_PLAYED)
    phone.sees(hint(own, "2H", (), Options(stealing="free"), other).reason, "#reason")
    players = phone.fetch_json(f"{phone.game}/sheet.json")["players"]
    assert [player.get("had_hints") for player in players] == [True, None]


def test_a_card_in_doubt_is_checked_before_a_hint(phone):
    phone.start()
    phone.send_photo(part_of_grid(0, 0.62), "gallery-0")
    phone.tap("Hint for Ann")
    phone.sees("Check the cards first", "h1")


def test_the_player_may_find_the_swap_before_it_is_shown(phone):
    phone.start()
    phone.type_grid(ANN + BEN)
    phone.tap("Review")
    phone.tap("Find the swap for Ben")
    expect(phone.page.locator(".making")).to_have_count(0)
    best = best_swap([grid(ANN), grid(BEN)], 1, Options())
    for place in best.places:
        phone.tap(grid(BEN)[place].spoken)
    phone.sees(f"You found it! That makes {best.total}.")
    expect(phone.page.locator("#lines .before-after").first).to_contain_text("Before")


def test_a_lesson_with_every_answer_right_takes_twelve_taps_at_most_and_is_read_aloud(phone):
    phone.start()
    phone.page.goto("/")
    phone.page.evaluate(VOICES, True)
    taps = phone.count_taps()
    phone.tap("Learn the hands")
    phone.tap("Ben")
    for number in range(5):
        shown = [card.get_attribute("aria-label") for card in phone.page.locator(".called .card").all()]
        expect(phone.page.locator("[name=guess]")).to_have_count(3)
        # Quicker than this, a second tap on one spot counts as a double tap.
        phone.page.wait_for_timeout(400)
        phone.page.locator(f"#pick-{hand_of([card for card in DECK if card.spoken in shown]).kind}").click()
        phone.sees("Yes!", "#verdict")
        if number < 4:
            phone.page.wait_for_timeout(400)
            phone.tap("Next")
    phone.sees("You knew 5 of 5", "#lesson-result")
    assert taps() <= 12
    assert phone.page.evaluate("said")[0].startswith("Which hand is this?")


def test_a_voice_that_is_not_on_the_device_is_never_used(phone):
    phone.page.evaluate(VOICES, False)
    phone.tap("Learn the hands")
    phone.tap("Start")
    phone.sees("Which hand is this?", "#verdict")
    assert phone.page.evaluate("said") == []
