"""Every screen, at the narrowest width and with large text. Set POKERGRID_SCREENSHOTS to a folder to see them."""

import os
import re
import shutil
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from devices import Device
from games import ANN, BEN
from phones import Phone
from screens import fill, table_link
from servers import KEY, Server

SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, summary, select, textarea, .choice, .field input")]
    .filter((element) => element.checkVisibility() && !element.closest("svg, .least"))
    .filter((element) => Math.min(element.offsetWidth, element.offsetHeight) < (element.matches(".tap") ? 36 : 44))
    .map((element) => element.outerHTML.slice(0, 120))"""
CUT_OFF = """() => [...document.querySelectorAll("main :is(h1, h2, p, b, bdi, .button, .held, th, td)")]
    .filter((element) => element.checkVisibility() && !element.closest(".unseen, .card, .passing, .in-front"))
    .filter((element) => element.getBoundingClientRect().right > innerWidth + 1
        || (getComputedStyle(element).overflowX === "hidden" && element.scrollWidth > element.clientWidth + 1))
    .map((element) => element.outerHTML.slice(0, 120))"""
LEFT_OF_TEXT = """(part, text) => {
    const [nodes, range] = [document.createTreeWalker(part, NodeFilter.SHOW_TEXT), new Range()];
    while (!nodes.nextNode().data.includes(text));
    const start = nodes.currentNode.data.indexOf(text);
    range.setStart(nodes.currentNode, start);
    range.setEnd(nodes.currentNode, start + text.length);
    return range.getBoundingClientRect().x;
}"""
# The controls in view, apart from the cards, the players and the tabs; and how many look like the main action.
CONTROLS = """() => {
    const bottom = document.querySelector("#tabs:not([hidden])")?.getBoundingClientRect().top ?? innerHeight;
    const inView = [...document.querySelectorAll("a, button, summary, select, textarea, label.button, .field input")]
        .filter((each) => each.checkVisibility({ visibilityProperty: true }))
        .filter((each) => each.getBoundingClientRect().top < bottom)
        .filter((each) => !each.closest("#tabs, .spot, .open-grid, .players:not(summary), .seats .player"));
    const isMain = (each) => each.matches(".primary, .gold") && each.getBoundingClientRect().bottom <= bottom;
    return [true, false].map((main) => inView.filter((each) => isMain(each) === main).map((each) => each.innerText));
}"""


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    """A laptop with something on every screen, and each one's address."""
    device = Device(folder := tmp_path_factory.mktemp("evening"))
    screens = fill(device)
    screens["table of a pupil"] = table_link(device, screens["club round"])
    device.close()
    yield (server := Server(folder)), screens
    server.kill()
    shutil.rmtree(folder)


def join(new_tab, server, key, width=360, **options):
    page = new_tab(f"http://127.0.0.1:{server.port}", width, reduced_motion="reduce", **options)
    page.goto(f"/?key={key}")
    return Phone(page)


@pytest.mark.parametrize(("theme", "width", "text"), [("light", 320, 100), ("dark", 390, 100), ("light", 390, 150)])
def test_every_screen_fits_and_is_accessible(new_tab, evening, theme, width, text):
    (server, screens), faults = evening, []
    page = join(new_tab, server, server.owner_key, width, color_scheme=theme).page
    for name, url in screens.items():
        page.goto(url)
        page.evaluate(f"document.documentElement.style.fontSize = '{text}%'")
        expect(page.locator("[data-load] > p:only-child", has_text="…")).to_have_count(0, timeout=90_000)
        if folder := os.environ.get("POKERGRID_SCREENSHOTS"):
            page.screenshot(
                path=Path(folder, f"{theme}-{width}-{text}-{re.sub('[^a-z]+', '-', name)}.png"), full_page=True
            )
        page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        if page.evaluate("document.documentElement.scrollWidth") > width:
            faults.append((name, "scrolls sideways"))
        faults += [(name, element) for script in (CUT_OFF, SMALL_TARGETS) for element in page.evaluate(script)[:2]]
        if text == 100:
            found = Axe().run(page, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
            faults += [(name, fault["id"], fault["nodes"][0]["html"][:150]) for fault in found]
    assert not faults, "\n".join(map(str, faults))


def expect_few_controls(phone):
    main, others = phone.page.evaluate(CONTROLS)
    assert (len(main), len(others) <= 7) == (1, True), (main, others)


@pytest.mark.journey
def test_home_has_one_main_action_and_few_others_on_a_first_visit_and_a_later_one(either_phone):
    # A phone has a camera, and the viewfinder then holds the way to the gallery.
    either_phone.page.evaluate("isSecureContext && document.body.classList.add('has-camera')")
    expect_few_controls(either_phone)
    either_phone.sees("Your first game", "#tiles")
    either_phone.start(cards=ANN + BEN)
    either_phone.start(cards=ANN)
    either_phone.page.goto("/")
    expect_few_controls(either_phone)
    for part in ("#camera-table", "#line-up-sudoku", "#tiles", "#in-progress"):
        expect(either_phone.page.locator(part)).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("name", ["empty game", "turn", "hint", "result", "club round"])
def test_a_screen_has_one_main_action_and_few_others(new_tab, evening, name):
    server, screens = evening
    phone = join(new_tab, server, KEY)
    phone.page.goto(screens[name])
    expect_few_controls(phone)


def test_the_projector_shows_39_whole_names_at_once(new_phone):
    laptop, names = (
        new_phone(1024, "127.0.0.1"),
        [f"Christopher {letter}{other}" for letter in "ABC" for other in "abcdefghijklm"],
    )
    laptop.page.set_viewport_size({"width": 1024, "height": 768})
    laptop.page.goto(laptop.post("/events/new/club", kind="sudoku", player=names) + "/projector")
    assert laptop.page.evaluate(CUT_OFF) == []
    for name in laptop.page.locator("#projector li bdi").all():
        expect(name).to_be_in_viewport(ratio=1)


def test_four_parry_players_with_three_hands_each_have_them_whole(phone):
    phone.start("parry", ("Ann", "Ben", "Cy", "Di"))
    for number, rank in enumerate("23456789TJQK"):
        phone.post(f"{phone.game}/players/{number % 4}/play", cards=f"{rank}H,{rank}S")
    phone.page.reload()
    is_whole = "hand => hand.getBoundingClientRect().right <= hand.parentElement.getBoundingClientRect().right + 1"
    assert [hand.evaluate(is_whole) for hand in phone.page.locator(".held").all()] == [True] * 12


def test_an_arabic_and_a_latin_name_stay_in_order_on_the_home_page(phone):
    phone.start(names=("سارة", "Ben"), cards=ANN)
    phone.page.goto("/")
    for part in ("#line-up-sudoku > summary", "#in-progress a"):
        first, second = (phone.page.locator(part).evaluate(LEFT_OF_TEXT, name) for name in ("سارة", "Ben"))
        assert first < second


def test_a_card_can_be_entered_by_keyboard_alone(phone):
    phone.start()
    phone.enter_by("Tap")
    phone.page.get_by_role("link", name="Pick hands").focus()
    for key in ("Tab", "ArrowRight", "Enter", "Tab", "Enter"):
        phone.page.keyboard.press(key)
    phone.sees("row 1, column 2", "h1")
    phone.sees("2♥", ".outline")
