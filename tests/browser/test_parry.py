import pytest
from playwright.sync_api import expect

from hand_photos import photo_of


@pytest.mark.journey
def test_a_three_player_game(new_phone):
    phone, watcher = new_phone(), new_phone()
    phone.start("parry", ("Ann", "Ben", "Cy"))
    watcher.join(phone)
    for name, cards in (("Ann", ["9H", "9S"]), ("Cy", ["4H", "4S"])):
        phone.tap(f"{name} plays")
        phone.pick(*cards)
        phone.tap("Just play it")

    phone.tap("Ben plays")
    phone.pick("QH", "QD", "7C")
    phone.sees("7♣ is spare", "#refusal")
    phone.tap("Keep just")
    expect(phone.page.locator(".offers button")).to_contain_text(["Beat Ann's", "Beat Cy's", "Just play it"])
    phone.tap("Beat Cy's")
    expect(watcher.page.locator("#graveyard .card")).to_have_count(2)
    phone.tap("Undo")
    watcher.sees("No hand has been beaten", "#graveyard")

    phone.tap("Ben plays")
    phone.send_photo(photo_of("KH KD 7C"), "camera-hand")
    phone.sees("3 cards", "#notices")
    phone.sees("not part of the hand: 7♣", "#notices")
    phone.tap("Beat Ann's")
    phone.sees("46 cards still live", "main")
    phone.tap("Finish the game")
    watcher.sees("Ben wins with 1 point")
    watcher.sees("one pair (K♥ K♦) beats Cy's one pair (4♥ 4♠)", ".parry")


def test_hands_entered_only_at_the_end(phone):
    phone.start("parry")
    phone.tap("Enter several", "#cards-0")
    phone.send_photo(photo_of("9H 9S - KH KD"), "camera-hands")
    phone.tap("Join 9♥ 9♠ with K♥ K♦")
    phone.tap("Add 1 hand")
    phone.tap("Enter several", "#cards-1")
    phone.pick("2H", "2S", "3H", "3S")
    phone.tap("Split")
    phone.pick("4H", "5D", "6C", "7S", "8H")
    phone.tap("Add 3 hands")
    phone.tap("Finish the game")
    phone.sees("Ben wins, 3 to 1")
    expect(phone.page.locator("#headline")).to_be_in_viewport()


def groups(phone):
    return phone.page.locator(".hands li .spread b")


def test_a_corrected_card_stays_in_its_hand(phone):
    phone.start("parry")
    phone.tap("Enter several")
    phone.pick("9S", "9H", "4S", "5H")
    phone.tap("Take away the five of hearts")
    phone.pick("4H")
    phone.tap("Next hand")
    expect(groups(phone)).to_have_text(["Two pair"])


def test_the_players_groups_are_never_redrawn_and_one_that_is_no_hand_can_be_mended(phone):
    phone.start("parry")
    phone.tap("Enter several")
    phone.pick("3S", "4H", "5C", "6D", "8H")
    phone.tap("Next hand")
    phone.pick("7S", "7H")
    expect(groups(phone)).to_contain_text(["No hand", "One pair"])
    phone.tap("Take away the eight of hearts")
    phone.pick("2C")
    expect(groups(phone)).to_have_text(["Straight", "One pair"])


def test_two_cards_that_are_no_hand_are_told_why(phone):
    phone.start("parry")
    phone.tap("Ann plays")
    phone.pick("AS", "8H")
    phone.sees("is not a hand: it takes a pair or better", "#refusal")


def test_the_blank_sheet_does_not_offer_points_with_the_standard_order(phone):
    phone.page.goto("/sheets")
    form = phone.page.locator("form[action$=parry]")
    form.locator("summary").click()
    for variation in ("Standard order", "Points"):
        form.locator(".choice", has=phone.page.get_by_text(variation, exact=True)).click()
    expect(form.locator("[name=standard]")).not_to_be_checked()
