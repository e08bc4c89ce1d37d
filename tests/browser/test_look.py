"""Every page, at the narrowest width, in both themes. Set POKERGRID_SCREENSHOTS to a folder to see them."""

import os
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

from games import ANN, BEN
from hand_photos import part_of_grid
from needs import sample

LONG_NAME = "Wolfeschlegelsteinhausenbergerdorff 李明 😀"
SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, summary, select, textarea, .choice, .field input")]
    .filter((element) => element.checkVisibility() && !element.closest("svg"))
    .filter((element) => Math.min(element.offsetWidth, element.offsetHeight) < 44)
    .map((element) => element.outerHTML.slice(0, 120))"""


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
    for path in ("review", "call/0", "call/0?guess=flush"):
        phone.page.goto(f"{phone.game}/{path}")
        yield path.replace("?guess=", "-")
    phone.start()
    phone.send_photo(part_of_grid(0, 0.62, blur=3), "gallery-0")
    yield "part"
    phone.tap("in doubt")
    yield "doubts"
    phone.start("parry", ("O'Neil", LONG_NAME, "Cy"))
    phone.tap("Enter several")
    phone.pick("9H", "9S", "KH", "KD", "2C")
    yield "gather"
    phone.tap("Add 1 hand")
    phone.tap("Cy")
    phone.pick("AH", "AS", "AD")
    yield "hand"
    phone.tap("Beat")
    yield "parry"
    phone.tap("Finish")
    for path in (
        "",
        "history",
        "standings",
        "player?name=O'Neil",
        "bin",
        "backup",
        "deck",
        "sheets",
        "rules/sudoku",
        "rules/parry",
        "nowhere",
    ):
        phone.page.goto(f"/{path}")
        yield path.split("?")[0] or "home"


@pytest.mark.parametrize("theme", ["light", pytest.param("dark", marks=pytest.mark.slow)])
def test_every_page_fits_and_is_accessible(new_phone_of_each_edition, theme):
    phone, faults = new_phone_of_each_edition(320, color_scheme=theme), []
    for name in tour(phone):
        if folder := os.environ.get("POKERGRID_SCREENSHOTS"):
            phone.page.screenshot(path=Path(folder) / f"{theme}-{name.replace('/', '-')}.png", full_page=True)
        folded = phone.page.evaluate_handle("[...document.querySelectorAll('details:not([open])')]")
        folded.evaluate("all => all.forEach((each) => each.open = true)")
        if phone.page.evaluate("document.documentElement.scrollWidth") > 320:
            faults.append((name, "scrolls sideways"))
        faults += [(name, target) for target in phone.page.evaluate(SMALL_TARGETS)]
        found = Axe().run(phone.page, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
        faults += [
            (name, fault["id"], fault["nodes"][0]["html"])
            for fault in found
            if fault["impact"] in ("serious", "critical")
        ]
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
