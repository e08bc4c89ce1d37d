from playwright.sync_api import expect

from games import ANN, BEN


def expect_standings(phone, *rows):
    phone.tap("Standings", "#tabs")
    expect(phone.page.locator(".standings tbody tr")).to_have_text(list(rows), use_inner_text=True)


def test_merging_names_and_correcting_an_old_card_change_the_standings(phone):
    # The same ranks in other suits: a draw, which one card can tip.
    close = "2S 3S 4S 5S 7H 6S 8S 9S TH JH QS KS AH 2H 4H 3H 5H 6H 8H QH 7S TS JS 9H KH"
    level = close + "\n" + close.translate(str.maketrans("SH", "DC"))
    for names, text in ((("Ann", "Ben"), level), (("ann ", "Ben"), ANN + BEN), (("Annie", "Ben"), BEN + ANN)):
        phone.start(names=names, cards=text)
    expect_standings(phone, "1. Ann 3 1 1 0", "1. Ben 3 1 1 1", "3. Annie 0 0 0 1")

    phone.tap("Ben")
    phone.page.get_by_label("New name").fill("Annie")
    for name, within in (("Standings", "#tabs"), ("Annie", "main")):
        phone.tap(name, within)
    expect(phone.page.get_by_label("New name")).to_have_value("")
    phone.page.get_by_label("New name").fill("ANN")
    phone.tap("Rename")
    phone.tap("Merge them", "#questions")
    expect_standings(phone, "1. Ann 3 1 1 1", "1. Ben 3 1 1 1")

    phone.tap("History", "#tabs")
    phone.tap("A draw")
    phone.tap_place(1, 1, 5)
    phone.pick("AD")
    phone.to_game()
    phone.sees("Ben wins")
    expect_standings(phone, "1. Ben 4 2 0 1", "2. Ann 2 1 0 2")


def test_the_standings_follow_another_phone(new_phone):
    ann, watcher = new_phone(), new_phone()
    watcher.tap("Standings", "#tabs")
    ann.start(cards=ANN + BEN)
    watcher.sees("Ann", ".standings")
