"""The phone edition before Python is ready, and how it comes to a phone."""

import base64
import io
import json
import subprocess
import zipfile

import cv2
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from frames import FramedPage
from games import ANN, BEN
from needs import ROOT, sample
from phones import Phone
from sites import RELEASE, build_released_site, pieces_of

WRITE_STORAGE = """async ([name, entries]) => {
    const opening = indexedDB.open(name, 1);
    opening.onupgradeneeded = () => {
        const files = opening.result.createObjectStore("files");
        for (const [key, { type, value }] of Object.entries(entries)) {
            const bytes = () => Uint8Array.from(atob(value), (letter) => letter.charCodeAt(0));
            files.put(type === "Uint8Array" ? bytes() : type === "ArrayBuffer" ? bytes().buffer : value, key);
        }
    };
    await new Promise((resolve) => (opening.onsuccess = resolve));
    opening.result.close();
}"""


@pytest.fixture
def early(first_visit, site):
    """A phone that shows home, while Python's download is held back."""
    held_back = pieces_of(site, "core")[0]
    site.refuses = lambda path: held_back in path
    phone = first_visit(until="iframe")
    phone.sees("Photograph the table", "main")
    return phone


def go_on(site):
    site.refuses = lambda path: False


def test_a_tap_before_python_is_ready_waits_visibly_and_is_done_once(early, site):
    assert not {piece for part in ("reader", "exports") for piece in pieces_of(site, part)} & site.pieces_asked
    early.page.get_by_role("button", name="Start without a photo").dblclick()
    expect(early.page.locator("#activity progress")).to_be_visible()
    go_on(site)
    early.sees("Player 2", timeout=60_000)
    early.page.go_back()
    early.sees("Photograph the table", "#new-sudoku")


def test_a_camera_that_is_refused_before_python_is_ready_leaves_the_real_home(early, site):
    early.page.evaluate("() => document.body.classList.add('has-camera')")
    early.page.locator("#camera-table").click()
    early.sees("could not be opened", "#problem")
    go_on(site)
    early.sees("Player 1", "#line-up-sudoku", timeout=60_000)


def test_a_photo_before_python_is_ready_outlasts_a_closed_tab(early, site):
    early.page.locator("#gallery-table").set_input_files(sample("two-grids")[0])
    early.page.wait_for_timeout(1000)
    again = Phone(FramedPage(early.page.context.new_page(), site.url))
    early.page.tab.close()
    go_on(site)
    again.page.open("iframe")
    again.sees("31 to 27", timeout=90_000)
    again.page.reload()
    again.page.goto("/history")
    again.sees("1 game", "main")


def test_a_photo_at_once_goes_to_the_last_players_and_each_start_is_a_new_game(new_lone_phone):
    # Chromium may grant lasting storage to a profile that the tests have used a lot, and then no backup is offered.
    phone = new_lone_phone(prepare=lambda tab: tab.add_init_script("navigator.storage.persisted = async () => false"))
    phone.start(names=("Cy", "Di"), cards=ANN + BEN)
    for _ in range(2):
        phone.page.open("iframe")
        phone.page.locator("#gallery-table").set_input_files(sample("two-grids")[0])
        phone.sees("Cy wins, 31 to 27", timeout=60_000)
    phone.sees("We guessed whose grid is whose", "#result")
    phone.sees("Today: Cy 3", "#tally")
    with zipfile.ZipFile(phone.download("Save a backup").path()) as backup:
        assert len(backup.namelist()) == 3


def test_a_start_that_fails_says_why_and_can_be_tried_again(new_lone_phone):
    tab = new_lone_phone().page.tab
    tab.evaluate(
        """async () => {
            const cache = await caches.open(`pokergrid ${new URL(".", location.href)}`);
            const snapshot = (await cache.keys()).find(({ url }) => url.includes("snapshot"));
            await cache.put(snapshot, new Response(new Uint8Array(64)));
        }"""
    )
    tab.reload()
    expect(tab.locator("#message")).to_contain_text("could not start. Snapshot", timeout=30_000)
    tab.get_by_role("button", name="Try again").click()
    tab.wait_for_selector("body[data-ready]", timeout=60_000)


def test_the_code_on_the_screen_holds_the_sites_address(new_lone_phone, shared_site):
    phone = new_lone_phone()
    phone.tap("Settings", "#tabs")
    phone.tap("Give pokergrid to a friend")
    picture = np.asarray(Image.open(io.BytesIO(phone.page.locator(".code").screenshot())).convert("L"))
    assert cv2.QRCodeDetector().detectAndDecode(picture)[0] == shared_site.url


def test_two_copies_on_one_host_keep_their_games_apart(first_visit, site):
    first = first_visit()
    first.start(cards=ANN + BEN)
    second = Phone(FramedPage(first.page.context.new_page(), f"{site.url}copy/"))
    second.page.open()
    second.sees("Played before", "#empty")
    first.tap("Rematch")
    first.sees("Photograph the table", "main")


def test_the_zip_holds_the_whole_site(site_folder):
    with zipfile.ZipFile(site_folder.with_name("pokergrid-site.zip")) as archive:
        names = {name for name in archive.namelist() if not name.endswith("/")}
    assert names == {path.relative_to(site_folder).as_posix() for path in site_folder.rglob("*") if path.is_file()}


def expect_the_released_games(phone):
    phone.tap("History", "#tabs")
    phone.sees("Zoë wins, 31 to 27", "main")
    phone.tap("Zoë wins")
    phone.tap_place(0, 1, 1)
    expect(phone.page.get_by_alt_text("This card in the photo")).to_have_js_property(
        "naturalWidth", 260, timeout=30_000
    )


def test_the_released_indexeddb_opens_whole(new_lone_phone, shared_site):
    with zipfile.ZipFile(ROOT / "tests" / "fixtures" / "indexeddb-1.zip") as fixture:
        entries = json.loads(fixture.read("entries.json"))
    phone = new_lone_phone(prepare=lambda tab: tab.evaluate(WRITE_STORAGE, ["pokergrid /games/cards/", entries]))
    phone.sees("Ann leads, 1 to 0", "#in-progress")
    expect_the_released_games(phone)
    phone.page.goto("/backup")
    with zipfile.ZipFile(phone.download("Download a backup").path()) as backup:
        (photo,) = (backup.read(name) for name in backup.namelist() if name.endswith(".jpg"))
    assert [base64.b64encode(photo).decode()] == [entries[key]["value"] for key in entries if key.startswith("photo")]


def test_the_released_site_updates_with_its_games(new_tab, site, tmp_path):
    if subprocess.run(["git", "-C", ROOT, "cat-file", "-e", RELEASE]).returncode:
        pytest.skip("this checkout does not have the last release in its history")
    new, site.folder = site.folder, build_released_site(tmp_path / "old")
    phone = Phone(FramedPage(new_tab(site.url), site.url))
    phone.page.open()
    phone.page.locator("#new-sudoku summary").first.click()
    phone.page.locator("#new-sudoku [name=name]").first.fill("Zoë")
    phone.page.locator("#gallery-table").set_input_files(sample("two-grids")[0])
    phone.sees("Zoë wins", timeout=60_000)
    site.folder = new
    phone.page.tab.evaluate(
        """async () => {
            const registration = await (await navigator.serviceWorker.ready).update();
            for (let tries = 0; !registration.waiting; tries++) {
                if (tries > 900) throw new Error("The new release did not arrive.");
                await new Promise((resolve) => setTimeout(resolve, 100));
            }
        }"""
    )
    phone.page.tab.goto("about:blank")
    phone.page.tab.goto(site.url)
    expect(phone.page.tab.frame_locator("iframe").locator("main:has(#line-up-sudoku .animal)")).to_be_visible(
        timeout=60_000
    )
    expect_the_released_games(phone)
