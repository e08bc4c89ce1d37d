"""What only the phone edition does: download, work offline, store games in the browser, and update."""

import base64
import io
import json
import zipfile

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

from pokergrid.vision import SeenCard, name_cards, read_photo
from pokergrid.vision.evaluation.labels import parse_labels
from pokergrid.vision.evaluation.outcomes import figures, outcome_of
from pokergrid.webapp.exports.png import SCALE

from frames import FramedPage
from games import ANN, BEN
from needs import sample, shared_data
from phones import Phone
from sites import change_site, files_of, pieces_of


def restore(phone, path):
    phone.page.locator("[name=backup]").set_input_files(path)
    phone.tap("Restore")


def expect_photo(phone):
    phone.page.goto("/history")
    phone.tap(" wins")
    phone.tap_place(0, 1, 1)
    expect(phone.page.get_by_alt_text("This card in the photo")).to_have_js_property(
        "naturalWidth", 260, timeout=30_000
    )


@pytest.mark.journey
def test_a_game_and_every_export_with_no_network(first_visit, site):
    phone = first_visit()
    site.refuses = lambda path: True
    phone.page.reload()
    phone.start(names=("Zoë", "李明"))
    phone.send_photo(sample("two-grids")[0])
    phone.sees("Zoë wins")
    phone.page.reload()
    phone.sees("Zoë wins")
    made = {name: phone.download(name).path().read_bytes() for name in ("JSON", "CSV", "XLSX", "PDF", "PNG")}
    assert [player["grid"] for player in json.loads(made["JSON"])["players"]] == sample("two-grids")[1]["grids"]
    assert "李明" in made["CSV"].decode()
    assert "xl/workbook.xml" in zipfile.ZipFile(io.BytesIO(made["XLSX"])).namelist()
    pdf = PdfReader(io.BytesIO(made["PDF"])).pages[0]
    assert "Zoë" in pdf.extract_text() and "□" not in pdf.extract_text()
    assert len(pdf["/Resources"]["/XObject"]) > 0
    picture = Image.open(io.BytesIO(made["PNG"])).convert("L")
    page = pypdfium2.PdfDocument(made["PDF"])[0].render(SCALE).to_pil().convert("L").crop((0, 0, *picture.size))
    assert np.corrcoef([np.ravel(each.reduce(8)) for each in (picture, page)])[0, 1] > 0.97


def test_typing_works_before_the_reader_arrives_and_a_photo_is_scored_when_the_download_resumes(first_visit, site):
    held_back = max(files_of(site).values(), key=lambda file: (file["part"] == "reader", len(file["pieces"])))
    site.refuses = lambda path: held_back["pieces"][-1]["hash"] in path
    phone = first_visit(until="iframe")
    phone.sees("Player 1", "#line-up-sudoku", timeout=60_000)
    phone.send_photo(sample("two-grids")[0])
    phone.sees("Your photo is kept", "#notices")
    phone.start(cards=ANN + BEN)
    phone.sees("Ann wins, 32 to 15")
    expect(phone.page.tab.locator("#status")).to_contain_text("The download has stopped", timeout=30_000)
    phone.page.reload()
    site.refuses = lambda path: False
    expect(phone.page.tab.locator("#status")).to_contain_text("works with no network", timeout=60_000)
    phone.sees("31 to 27", timeout=60_000)
    assert sum(held_back["pieces"][0]["hash"] in path for path in site.asked) == 1


def test_the_first_visit_stays_within_its_download_limits(site):
    def megabytes(*parts):
        hashes = [each for part in parts for each in pieces_of(site, part)]
        return sum((site.folder / "pieces" / f"{each}.bin").stat().st_size for each in hashes) / 1e6

    plain = sum(
        path.stat().st_size for pattern in ("*.js", "*.html", "*.css", "*192.png") for path in site.folder.glob(pattern)
    )
    assert megabytes("home") + plain / 1e6 <= 0.3
    assert megabytes("home", "core", "reader", "exports") + plain / 1e6 <= 18


def test_backups_pass_both_ways_with_their_photos(new_lone_phone, new_phone):
    laptop, phone = new_phone(1100, "127.0.0.1"), new_lone_phone()
    laptop.start()
    laptop.send_photo(sample("two-grids")[0])
    laptop.tap("More", "header")
    phone.tap("Restore", "#empty")
    restore(phone, laptop.download("Send this game as a file").path())
    phone.page.reload()
    expect_photo(phone)

    phone.start(names=("Cy", "Di"))
    phone.send_photo(sample("two-grids")[0])
    for each in (phone, laptop):
        each.page.goto("/backup")
    restore(laptop, phone.download("Download a backup").path())
    expect_photo(laptop)
    laptop.sees("Cy", "main")

    phone.open("Remove old photos")
    phone.tap("Remove them all")
    phone.sees("This removes 2 photos.", "#questions")
    phone.tap("Remove", "#questions")
    phone.sees("Removed 2 photos", "#notices")
    phone.page.goto(phone.game)
    phone.sees("Cy wins")
    assert "Your photo" not in phone.page.locator("#share").text_content()


def test_an_empty_game_leaves_the_offers_to_install_and_restore(new_lone_phone):
    phone = new_lone_phone()
    phone.start()
    phone.page.goto("/")
    phone.sees("Before you play", "#install")
    phone.sees("Restore", "#empty")


def test_only_a_backup_that_was_handed_over_ends_the_reminder(new_lone_phone):
    phone = new_lone_phone()
    for _ in range(10):
        phone.start(cards=ANN + BEN)
    phone.tap("More", "header")
    one_game = phone.download("Send this game as a file").path()
    phone.page.goto("/backup")
    restore(phone, one_game)
    phone.page.evaluate(
        """() => Object.assign(parent.navigator, {
            canShare: () => delete parent.chrome || true,
            share: async () => { document.body.dataset.shared = ""; throw new DOMException("", "AbortError"); },
        }) && 0"""
    )
    phone.tap("Download a backup")
    expect(phone.page.locator("body[data-shared]")).to_be_attached(timeout=30_000)
    phone.page.goto("/")
    phone.sees("10 games are in no backup", "#remind")
    phone.page.evaluate("delete parent.navigator.canShare")
    phone.download("Back up")
    phone.page.goto("/")
    expect(phone.page.locator("#remind")).to_have_count(0)


def test_a_second_tab_takes_over_and_the_first_stops(new_lone_phone, shared_site):
    first = new_lone_phone()
    first.start(cards=ANN + BEN)
    second = Phone(FramedPage(first.page.context.new_page(), shared_site.url))
    second.page.open()
    expect(first.page.tab.locator("#message")).to_contain_text("another tab")
    second.page.goto("/history")
    second.sees("Ann wins", "main")


def in_worker(phone, script):
    next(worker for worker in phone.page.workers if worker.url.endswith("/worker.js")).evaluate(f"() => {{ {script} }}")


def test_full_storage_is_reported_and_photos_can_still_be_removed(new_lone_phone):
    phone = new_lone_phone()
    phone.start()
    phone.send_photo(sample("two-grids")[0])
    in_worker(phone, "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError'); }")
    phone.tap("Names")
    phone.sees("storage is full", "#problem")
    phone.page.goto("/backup")
    phone.open("Remove old photos")
    phone.tap("Remove them all")
    phone.sees("1 of them may be in no backup", "#questions")
    phone.tap("Remove", "#questions")
    phone.page.goto(phone.game)
    phone.sees("Ann wins")
    assert not [name for name in zipfile.ZipFile(download_backup(phone)).namelist() if name.endswith(".jpg")]


def download_backup(phone):
    phone.page.goto("/backup")
    return phone.download("Download a backup").path()


def test_a_dropped_connection_to_storage_is_opened_again_and_never_called_full(new_lone_phone):
    phone = new_lone_phone()
    phone.start(cards=ANN + BEN)
    close_once = """
        const { transaction } = IDBDatabase.prototype;
        IDBDatabase.prototype.transaction = function (...values) {
            IDBDatabase.prototype.transaction = transaction;
            this.close();
            return this.transaction(...values);
        }"""
    in_worker(phone, close_once)
    phone.tap("Names")
    phone.page.reload()
    phone.sees("Ben wins")
    in_worker(phone, "IDBDatabase.prototype.transaction = () => { throw new DOMException('', 'UnknownError'); }")
    phone.tap("Names")
    phone.sees("storage did not answer", "#problem")


def test_a_cut_off_progressive_jpeg_is_refused(new_lone_phone):
    Image.open(sample("wood")[0]).save(stream := io.BytesIO(), "JPEG", progressive=True)
    phone = new_lone_phone()
    phone.send_photo({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": stream.getvalue()[:-40_000]})
    phone.sees("cut off", "#problem")


def test_a_file_that_is_no_photo_gets_a_plain_message(new_lone_phone):
    phone = new_lone_phone()
    phone.start()
    phone.send_photo({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": b"not a picture"})
    phone.sees("This browser cannot open that photo", "#problem")
    assert "aptop" not in phone.page.locator("body").inner_text()


def test_a_new_release_waits_for_the_next_start_and_keeps_the_games(first_visit, site, tmp_path):
    phone = first_visit()
    phone.start(cards=ANN + BEN)
    change_site(site, tmp_path, "static/css/pages.css", b"main { z-index: 7 }")
    phone.page.tab.evaluate(
        """async () => {
            const registration = await (await navigator.serviceWorker.ready).update();
            while (!registration.waiting) await new Promise((resolve) => setTimeout(resolve, 100));
        }"""
    )
    phone.page.goto(phone.game)
    expect(phone.page.locator("main")).to_have_css("z-index", "auto")
    phone.page.tab.reload()
    expect(phone.page.tab.frame_locator("iframe").locator("main")).to_have_css("z-index", "7", timeout=60_000)
    phone.sees("Ann wins")


def test_a_browser_that_cannot_run_it_is_told_what_will(new_tab, site):
    tab = new_tab(site.url)
    tab.add_init_script("delete window.WebAssembly")
    tab.goto(site.url)
    expect(tab.locator("#message")).to_contain_text("Safari")


READ = """async (base64) => {
    const body = new FormData();
    body.set("photo", new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], "a.jpg"));
    return (await (await fetch("api/read", { method: "POST", body })).json()).cards;
}"""


@pytest.mark.parametrize("name", ["photos", "photos-hard"])
def test_real_photos_are_read_as_on_the_laptop(new_lone_phone, name):
    page, outcomes = new_lone_phone().page, {"laptop": [], "phone": []}
    for label in parse_labels((shared_data() / f"{name}.jsonl").read_bytes(), shared_data()):
        photo = label.file.read_bytes()
        in_browser = [SeenCard(**card) for card in page.evaluate(READ, base64.b64encode(photo).decode())]
        outcomes["phone"].append(outcome_of(label, in_browser, []))
        outcomes["laptop"].append(outcome_of(label, on_laptop := name_cards(read_photo(photo)), []))
        sure = [{card.card for card in cards if not card.unsure} for cards in (in_browser, on_laptop)]
        assert sure[0] <= {card.card for card in on_laptop} and sure[1] <= {card.card for card in in_browser}
    laptop, phone = map(figures, outcomes.values())
    assert laptop["cards_right"] > 380
    assert phone["cards_right"] >= laptop["cards_right"] * 0.99
    assert phone["silent"] <= laptop["silent"]
