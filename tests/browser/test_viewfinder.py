"""The camera in the page, on synthetic video, in both editions."""

import base64

import cv2
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from pokergrid.scoring.table import Move
from pokergrid.scoring.turn_record import TurnRecord
from pokergrid.vision import name_cards, read_photo
from pokergrid.vision.following import camera

from clips import as_jpeg, view, write_video
from hand_photos import photo_of
from needs import sample
from plays import random_game
from table_photos import picture_of

ONE, TWO = (np.asarray(Image.open(sample(name)[0])) for name in ("wood", "two-grids"))
CARD_WIDTH = 110
WATCH_CAMERA = """() => {
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = async (wish) => (top.stream = await open(wish));
}"""
SHOW = """async (jpeg) => {
    const isFirst = !window.shown;
    window.shown = await createImageBitmap(new Blob([Uint8Array.from(atob(jpeg), (each) => each.charCodeAt(0))]));
    if (!isFirst) return;
    const canvas = Object.assign(document.createElement("canvas"), { width: shown.width, height: shown.height });
    setInterval(() => canvas.getContext("2d").drawImage(shown, 0, 0), 200);
    navigator.mediaDevices.getUserMedia = async () => canvas.captureStream();
}"""


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    write_video(path := tmp_path_factory.mktemp("camera") / "clip.y4m", [view(ONE)])
    yield path
    path.unlink()


@pytest.fixture(scope="module")
def browser(launch, video):
    browser = launch("--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={video}")
    yield browser
    browser.close()


BOTH_EDITIONS = pytest.mark.parametrize("phone", ["laptop-edition", "phone-edition"], indirect=True)


@pytest.fixture
def phone(request):
    if getattr(request, "param", "") != "phone-edition":
        return request.getfixturevalue("new_phone")(host="127.0.0.1", permissions=["camera"])
    return request.getfixturevalue("new_lone_phone")(permissions=["camera"])


def scan(phone, button):
    expect(phone.page.locator("body.has-camera")).to_be_attached()
    phone.page.evaluate(WATCH_CAMERA)
    phone.page.locator(button).click()


def scanned_grids(phone):
    expect(phone.page.locator("#result")).to_be_visible(timeout=120_000)
    players = phone.exported()["players"]
    assert not any(player["unsure"] for player in players)
    return [player["grid"] for player in players]


def show(phone, picture):
    """Holds this before the camera until the next one, so that the test does not race a film."""
    phone.page.evaluate(SHOW, base64.b64encode(as_jpeg(np.asarray(picture))).decode())


def is_camera_on(phone):
    return phone.page.evaluate("top.stream.active")


@pytest.mark.journey
@BOTH_EDITIONS
def test_a_steady_grid(phone, video):
    write_video(video, [view(ONE)] * 2)
    phone.start(solo="on")
    scan(phone, "#camera-table")
    assert scanned_grids(phone)[0] == sample("wood")[1]["grid"]
    assert not is_camera_on(phone)
    phone.tap_place(0, 1, 1)
    expect(phone.page.get_by_alt_text("This card in the photo")).to_have_js_property("naturalWidth", 260)


def test_a_sweep_over_two_grids_from_the_home_page(phone, video):
    path = [0.1, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.9]
    write_video(video, [view(TWO, (across, 0.5), 0.95) for across in path + path[::-1]])
    scan(phone, "#camera-table")
    assert scanned_grids(phone) == sample("two-grids")[1]["grids"]


def test_moving_glare(phone, video):
    write_video(video, [view(ONE, glare=(0.42 + 0.04 * step, 0.15 + 0.17 * step)) for step in range(5)])
    phone.start(solo="on")
    scan(phone, "#camera-table")
    assert scanned_grids(phone)[0] == sample("wood")[1]["grid"]


def test_a_card_swapped_midway(phone):
    path, label = sample("wood")
    corners = {card.card: np.float32(card.corners) for card in name_cards(read_photo(path.read_bytes()))}
    first, second, third = (corners[label["grid"][row][column]] for row, column in ((2, 1), (2, 3), (4, 2)))
    before, after = ONE.copy(), ONE.copy()
    x, y = third.mean(0).astype(int)
    before[y - 108 : y + 108, x - 82 : x + 82] = ONE[4, 4]
    for source, target in ((first, second), (second, first)):
        moved = cv2.warpPerspective(ONE, cv2.getPerspectiveTransform(source, target), ONE.shape[1::-1])
        cv2.copyTo(moved, cv2.fillConvexPoly(np.zeros(ONE.shape[:2], np.uint8), np.int32(target), 1), after)
    phone.start(solo="on")
    show(phone, view(before))
    scan(phone, "#camera-table")
    expect(phone.page.locator("#viewfinder polygon")).to_have_count(len(label["cards"]) - 1, timeout=20_000)
    show(phone, view(after))
    row = label["grid"][2]
    row[1], row[3] = row[3], row[1]
    assert scanned_grids(phone)[0] == label["grid"]


def test_one_grid_is_not_enough_for_two_empty_seats_but_the_shutter_takes_it(phone, video):
    write_video(video, [view(ONE)] * 2)
    scan(phone, "#camera-table")
    phone.sees("Looking for the second", "#scan-hint")
    phone.tap("Finish", "#viewfinder")
    assert scanned_grids(phone)[0] == sample("wood")[1]["grid"]


def test_outlines_stay_on_their_cards_while_the_reader_is_busy(new_phone, video):
    phone = new_phone(host="127.0.0.1", permissions=["camera"])
    frames = [view(ONE, (0.5 - 0.03 * step, 0.5)) for step in range(7)]
    write_video(video, [frames[0]] * 4 + frames + [frames[-1]] * 20)
    phone.page.route("**/scan", lambda route: None)
    phone.page.route("**/scan", lambda route: route.continue_(), times=1)
    scan(phone, "#camera-table")
    slid = 6 * 0.03 * ONE.shape[1] * 1080 / len(ONE)
    expect(phone.page.locator("#viewfinder polygon")).to_have_count(len(sample("wood")[1]["cards"]))
    phone.page.wait_for_function(
        """([slid, tolerance]) => {
            const { x, y } = document.querySelector("#viewfinder svg").viewBox.baseVal;
            return Math.hypot(x + slid, y) < tolerance;
        }""",
        arg=[slid, CARD_WIDTH / 5],
    )


def test_no_cards_at_all(phone, video):
    write_video(video, [np.full_like(view(ONE), 120)] * 2)
    scan(phone, "#camera-table")
    phone.sees("Hold the phone over the cards", "#scan-hint")
    assert is_camera_on(phone)
    phone.page.evaluate("() => { const now = Date.now; Date.now = () => now() + 60_000; }")
    phone.sees("for a minute", "#problem")
    assert not is_camera_on(phone)

    scan(phone, "#camera-table")
    phone.sees("Hold the phone over the cards", "#scan-hint")
    phone.page.evaluate(
        "Object.defineProperty(document, 'hidden', {value: true}).dispatchEvent(new Event('visibilitychange'))"
    )
    assert not is_camera_on(phone)


def test_permission_refused(phone):
    phone.page.context.clear_permissions()
    phone.page.context.grant_permissions([])
    scan(phone, "#camera-table")
    phone.sees("could not be opened", "#problem")
    with phone.page.expect_file_chooser() as camera:
        phone.page.locator("#camera-table").click()
    camera.value.set_files(sample("two-grids")[0])
    assert scanned_grids(phone) == sample("two-grids")[1]["grids"]


def test_a_hand_of_poker_parry(phone, video, tmp_path):
    (tmp_path / "hand.jpg").write_bytes(photo_of("- KH KD")["buffer"])
    write_video(video, [view(np.asarray(Image.open(tmp_path / "hand.jpg")))] * 2)
    phone.start("parry")
    phone.tap("Ann plays")
    scan(phone, "#camera-hand")
    expect(phone.page.locator("h1")).to_contain_text("one pair", timeout=60_000)


def test_a_reload_just_as_a_scan_ends_still_gives_the_score(phone, video):
    write_video(video, [view(TWO)] * 2)
    phone.page.route("**/table/photo", lambda route: route.abort())
    scan(phone, "#camera-table")
    phone.sees("Trying again", "#activity", timeout=60_000)
    phone.page.reload()
    phone.page.unroute("**/table/photo")
    assert scanned_grids(phone) == sample("two-grids")[1]["grids"]


TWO_LENSES = """() => {
    const { mediaDevices } = navigator;
    const open = mediaDevices.getUserMedia.bind(mediaDevices);
    const lenses = ["fisheye", "plain"].map((deviceId) => ({ kind: "videoinput", deviceId }));
    mediaDevices.enumerateDevices = async () => lenses;
    mediaDevices.getUserMedia = async ({ video }) => {
        const stream = await open({ video: true });
        window.lens = video.deviceId?.exact ?? "fisheye";
        stream.getVideoTracks()[0].getSettings = () => ({ deviceId: lens });
        return stream;
    };
}"""


def test_the_other_camera_is_remembered(phone, video):
    write_video(video, [np.full_like(view(ONE), 120)] * 2)
    for is_first_visit in (True, False):
        phone.page.reload()
        phone.page.evaluate(TWO_LENSES)
        scan(phone, "#camera-table")
        if is_first_visit:
            phone.tap("Other camera", "#viewfinder")
        phone.page.wait_for_function("() => window.lens === 'plain'")


@pytest.mark.journey
@BOTH_EDITIONS
def test_a_followed_game_takes_no_taps_and_gives_a_hint_at_one(phone):
    played, tables = random_game(11)
    ending = TurnRecord(tables[46], (*played.steps[46:49], played.steps[49]._replace(move=Move())))
    phone.start()
    phone.page.evaluate("() => { top.navigator.wakeLock.request = async () => (top.awake = { release() {} }) }")
    show(phone, picture_of(ending.opening))
    phone.tap("Follow the game")
    taps = phone.count_taps()
    phone.sees("Some turns were not seen", "#following", timeout=60_000)
    for turn, table in zip(ending.steps, ending.tables[1:], strict=True):
        show(phone, picture_of(table))
        is_last = table == ending.table
        phone.sees("may still be swapped" if is_last else f"flipped {turn.flipped.label}", "#following", timeout=60_000)
    assert (taps(), phone.page.evaluate("Boolean(top.awake)")) == (0, True)
    phone.tap("Hint")
    phone.sees(ending.steps[-1].flipped.label)
    assert [step.get("flipped") for step in phone.exported()["turns"]] == [
        None,
        *(turn.flipped.code for turn in ending.steps),
    ]


def test_pictures_that_showed_no_table_are_read_again_once_one_does(phone, monkeypatch):
    played, tables = random_game(11, 3)
    phone.start()
    with monkeypatch.context() as patch:
        patch.setattr(camera, "windows_of", lambda cards: [])
        show(phone, picture_of(tables[0]))
        with phone.page.expect_response(lambda response: response.request.method == "POST", timeout=60_000):
            phone.tap("Follow the game")
        for table in tables[1:3]:
            with phone.page.expect_response(lambda response: response.request.method == "POST", timeout=60_000):
                show(phone, picture_of(table))
    show(phone, picture_of(tables[3]))
    phone.sees(f"flipped {played.steps[2].flipped.label}", "#following", timeout=60_000)
    assert [step.get("flipped") for step in phone.exported()["turns"]] == [turn.flipped.code for turn in played.steps]
