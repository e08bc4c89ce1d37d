"""Every page, at the narrowest width, in both themes. Set POKERGRID_SCREENSHOTS to a folder to see them."""

import os
import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

from games import ANN, BEN, HALF_PLAYED
from hand_photos import part_of_grid
from needs import sample

LONG_NAME = "Wolfeschlegelsteinhausenbergerdorff 李明 😀"
SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, summary, select, textarea, .choice, .field input")]
    .filter((element) => element.checkVisibility() && !element.closest("svg"))
    .filter((element) => Math.min(element.offsetWidth, element.offsetHeight) < 44)
    .map((element) => element.outerHTML.slice(0, 120))"""


def evening(phone):
    """Stops at the pages of a hint, of Poker Parry by kind, of a match and of a club night."""
    phone.start(variations=["Stealing"])
    phone.type_grid(HALF_PLAYED)
    yield "half played"
    phone.tap("Hint for Ann")
    phone.tap("Add the middle")
    phone.pick("2S", "TC")
    yield "middle"
    phone.tap("These are right")
    phone.tap("two of hearts")
    yield "hint"
    phone.page.goto(f"{phone.game}/grids/0/lines/0")
    yield "open line"
    phone.start("parry", ("Ann", "Ben", "Cy", LONG_NAME))
    for seat, kind in enumerate(("one_pair", "flush", "flush")):
        phone.play_kind(seat, kind)
    yield "by kind"
    phone.tap("Finish the game")
    yield "tie"
    phone.page.goto("/events/new/match")
    yield "new match"
    phone.tap("Start the match")
    phone.type_totals(24, 19)
    yield "match"
    phone.tap("Game 1")
    yield "written totals"
    phone.page.goto("/events/new/club")
    phone.page.locator("textarea").fill(f"Ann, Ben, Cy, Di, {LONG_NAME}")
    yield "new club night"
    phone.tap("Start the club night")
    phone.tap("Pair round 1")
    phone.type_totals(24, 19)
    yield "club night"
    phone.open("Share or print")
    phone.tap("Projector")
    yield "projector"


def tour(phone):
    """Stops at each kind of page."""
    phone.start(names=("<b>x</b>", LONG_NAME), variations=["Head to head", "Protected hands"])
    game = phone.game
    yield "new game"
    phone.send_photo(sample("two-grids")[0])
    yield "duels"
    phone.tap("Both lie")
    phone.tap_place(0, 1, 1)
    yield "card"
    phone.pick(sample("two-grids")[1]["grids"][1][0][0])
    yield "clash"
    phone.tap("the other is wrong")
    yield "doubt"
    for path in ("grids/0", "grids/0/photo", "picture", "grids/0/text", "settings", "chart"):
        phone.page.goto(f"{game}/{path}")
        yield path
    phone.start(names=("O'Neil", "Ben"), variations=["Points"])
    phone.enter_by("Pick hands")
    yield "pick"
    phone.page.go_back()
    phone.settle()
    phone.enter_by("Tap in cards")
    phone.pick("AS", "TH")
    yield "enter"
    phone.page.go_back()
    phone.settle()
    phone.type_grid(ANN + BEN)
    yield "result"
    for path in (
        "review",
        "review/1/swap?tried=0",
        "review/1/swap?show=yes",
        "call/0",
        "call/0?guess=flush",
        "head-start",
        "totals",
    ):
        phone.page.goto(f"{phone.game}/{path}")
        yield path
    phone.start()
    phone.send_photo(part_of_grid(0, 0.62, blur=3), "gallery-0")
    yield "part"
    phone.tap("in doubt")
    yield "doubts"
    phone.start("parry", ("O'Neil", LONG_NAME, "Cy"))
    phone.tap("Enter several")
    phone.pick("9H", "9S", "KH", "KD")
    phone.tap("Next hand")
    phone.pick("2C")
    yield "gather"
    phone.tap("Add 1 hand")
    phone.tap("Cy plays")
    phone.pick("AH", "AS", "AD")
    yield "hand"
    phone.tap("Beat")
    yield "parry"
    phone.tap("Finish")
    yield from evening(phone)
    for path in (
        "",
        "history",
        "standings",
        "player?name=O'Neil",
        "settings",
        "squares",
        "learn",
        "learn/a/4?name=Cy",
        "learn/a/4?name=Cy&guess=flush&guess=straight",
        "rules/squares",
        "bin",
        "backup",
        "deck",
        "sheets",
        "rules/sudoku",
        "rules/parry",
        "nowhere",
    ):
        phone.page.goto(f"/{path}")
        yield path or "home"


@pytest.mark.parametrize("theme", ["light", pytest.param("dark", marks=pytest.mark.slow)])
def test_every_page_fits_and_is_accessible(new_phone_of_each_edition, theme):
    phone, faults = new_phone_of_each_edition(320, color_scheme=theme), []
    for name in tour(phone):
        if folder := os.environ.get("POKERGRID_SCREENSHOTS"):
            phone.page.screenshot(path=Path(folder) / f"{theme}-{re.sub('[^a-z0-9]+', '-', name)}.png", full_page=True)
        folded = phone.page.evaluate_handle("[...document.querySelectorAll('details:not([open])')]")
        folded.evaluate("all => all.forEach((each) => each.open = true)")
        if phone.page.evaluate("document.documentElement.scrollWidth") > 320:
            faults.append((name, "scrolls sideways"))
        faults += [(name, target) for target in phone.page.evaluate(SMALL_TARGETS)]
        found = Axe().run(phone.page, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
        faults += [(name, fault["id"], fault["nodes"][0]["html"]) for fault in found]
        folded.evaluate("all => all.forEach((each) => each.open = false)")
    assert not faults, "\n".join(map(str, faults))


def test_a_card_can_be_entered_by_keyboard_alone(phone):
    phone.start()
    phone.enter_by("Tap in cards")
    phone.page.locator("main").focus()
    for key in ("Tab", "ArrowRight", "Enter", "Tab", "Enter"):
        phone.page.keyboard.press(key)
    phone.sees("row 1, column 2", "h1")
    phone.sees("2♥", ".outline")
