"""The first game, games on the screen, lessons and reviews."""

import pytest
from playwright.sync_api import expect

from pokergrid.scoring import Options
from pokergrid.scoring.cards import DECK
from pokergrid.scoring.coach.review import best_swap
from pokergrid.scoring.hands import hand_of

from games import ANN, BEN, grid

# As in WebKit, nothing is heard until speech has once been asked for during a tap.
VOICES = """(isLocal) => {
    let isAllowed = false;
    window.said = [];
    window.SpeechSynthesisUtterance = function (text) { this.text = text; };
    speechSynthesis.getVoices = () => [{ localService: isLocal, lang: "en-GB" }];
    speechSynthesis.speak = ({ text }) => (isAllowed ||= window.event?.type === "click") && text && said.push(text);
}"""


def tap_slowly(phone, selector):
    """Quicker than this, a second tap on one spot counts as a double tap."""
    phone.page.wait_for_timeout(360)
    expect(target := phone.page.locator(selector).first).to_be_in_viewport(ratio=0.9)
    target.click()
    phone.settle()


@pytest.mark.journey
def test_the_first_game_is_read_aloud_and_leads_to_a_whole_game_against_the_coach_and_its_review(either_phone):
    phone = either_phone
    phone.page.evaluate(VOICES, True)
    phone.tap("Your first game")
    for _ in range(11):
        tap_slowly(phone, ".glowing .tap, a.glowing")
    assert (len(said := phone.page.evaluate("said")), "make a pair" in said[4]) == (12, True)
    phone.tap("Play on the screen")
    phone.page.locator(".choice", has_text="Owl").click()
    phone.tap("Start")
    taps = phone.count_taps()
    for turn in range(25):
        phone.page.locator("button[form=flip]").first.click()
        phone.settle()
        if turn % 12 == 5:
            phone.tap_card("m0")
        phone.page.locator("#done").click()
        phone.settle()
        assert taps() == 2 + (turn % 12 == 5)
        if turn == 10:
            phone.page.reload()
            taps = phone.count_taps()
    phone.sees("Owl wins")
    for name in ("Count it up", "Skip to the end", "What can we learn?"):
        phone.tap(name)
    expect(phone.page.locator("#review-0 .account")).to_be_visible(timeout=60_000)
    expect(phone.page.locator("#review-0 .puzzle")).to_have_count(3)
    phone.page.locator("#review-0 .puzzle").first.click()
    phone.tap("Show me")
    phone.sees("Swap")


def test_a_flipped_card_can_be_dragged_onto_another(new_phone):
    phone = new_phone(800)
    phone.start("screen", opponent="nobody")
    phone.tap_card("g000")
    card = phone.page.locator("#g000").get_attribute("data-card")
    phone.page.wait_for_timeout(400)
    phone.page.locator("#g000").drag_to(phone.page.locator("#g022"))
    phone.sees("Swap")
    phone.tap("Done")
    assert phone.exported()["players"][0]["grid"][2][2] == card


def test_a_game_without_a_record_has_its_best_layout_and_a_swap_to_find(phone):
    phone.start(cards=ANN + BEN)
    phone.page.goto(f"{phone.game}/review")
    phone.page.locator("#layout-1 summary").click(timeout=90_000)
    expect(phone.page.locator("#layout-1 .card")).to_have_count(25)
    phone.tap("Find the best swap for Ben")
    expect(phone.page.locator(".making")).to_have_count(0)
    best = best_swap([grid(ANN), grid(BEN)], 1, Options())
    for place in best.places:
        phone.tap(grid(BEN)[place].spoken)
    phone.sees(f"You found it! That makes {best.total}.")
    expect(phone.page.locator("#lines .before-after").first).to_contain_text("Before")


@pytest.mark.journey
def test_a_lesson_shows_its_hands_then_asks_them_aloud(phone):
    phone.page.goto("/learn?name=Ben")
    phone.page.evaluate(VOICES, True)
    phone.tap("Learn the hands")
    while not phone.page.locator("#verdict [name=guess]").count():
        tap_slowly(phone, "main .primary")
    for number in range(5):
        shown = [card.get_attribute("aria-label") for card in phone.page.locator(".called .card").all()]
        tap_slowly(phone, f"#pick-{hand_of([card for card in DECK if card.spoken in shown]).kind}")
        expect(phone.page.locator(".stars .won")).to_have_count(number + 1)
        if number < 4:
            tap_slowly(phone, "#verdict .primary")
    phone.sees("You knew 5 of 5", "#lesson-result")
    assert sum(words.startswith("Which hand is this?") for words in phone.page.evaluate("said")) >= 5


def test_a_voice_that_is_not_on_the_device_is_never_used(phone):
    phone.page.evaluate(VOICES, False)
    phone.tap("Your first game")
    phone.sees("This is your grid")
    assert phone.page.evaluate("said") == []
