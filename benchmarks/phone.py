"""The phone edition in Chromium, against the laptop edition and a bare Pyodide in the same run."""

import base64
import statistics
import tarfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from measuring import phone_photo
from PIL import Image
from plain_chromium import PlainChromium

ROOT = Path(__file__).parents[1]

TIME_PHOTO = """async (photo, { document, fetch } = window) => {
    const body = new FormData(document.getElementById("new-sudoku"));
    body.set("photo", photo);
    body.set("once", crypto.randomUUID());
    body.set("join", "none");
    const start = performance.now();
    const answer = await fetch(document.getElementById("new-sudoku").dataset.photo, { method: "POST", body });
    if (!(await answer.text()).includes('class="total"')) throw new Error("The photo was not scored");
    return [performance.now() - start, answer.url];
}"""
AS_FILE = "(base64) => new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], 'a.jpg')"
TIME_PAGE = """async (url) => {
    const start = performance.now();
    await (await fetch(url)).text();
    return performance.now() - start;
}"""
TIME_SCAN = """async () => {
    const until = async (found) => {
        while (!document.querySelector(found)) await new Promise((resolve) => setTimeout(resolve, 10));
        return performance.now();
    };
    await until(".has-camera");
    const video = document.querySelector("video");
    const steady = new Promise((resolve) => (video.onplaying = () => resolve(performance.now())));
    document.getElementById("camera-0").click();
    const [start, end] = await Promise.all([steady, until("#result")]);
    return end - start;
}"""
COUNT_OUTLINES = """async (seconds) => {
    const [overlay, counts] = [document.querySelector("#viewfinder svg"), [0, 0]];
    [{ attributes: true }, { childList: true }].forEach((change, kind) =>
        new MutationObserver(() => counts[kind]++).observe(overlay, change));
    await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
    return counts.map((count) => count / seconds);
}"""
TIME_BARE = """async () => {
    const start = performance.now();
    await (await import("./package/pyodide.mjs")).loadPyodide();
    return performance.now() - start;
}"""


@contextmanager
def _phone(folder: Path) -> Iterator[tuple[Any, Any]]:
    """Yields the browser, and a page with the phone edition ready in it."""
    from playwright.sync_api import sync_playwright

    from clips import view, write_video
    from frames import FramedPage
    from needs import chromium, sample
    from sites import Site, build_site

    site = Site(build_site(folder / "site"))
    write_video(folder / "clip.y4m", [view(np.asarray(Image.open(sample("wood")[0])))] * 2, rate=30)
    camera = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={folder / 'clip.y4m'}"]
    with sync_playwright() as playwright:
        # A stored profile keeps IndexedDB on disk, as a phone does.
        browser = playwright.chromium.launch_persistent_context(
            folder / "profile",
            executable_path=chromium(),
            args=["--no-proxy-server", *camera],
            permissions=["camera"],
        )
        page = FramedPage(browser.pages[0], site.url)
        page.open()
        yield browser, page
    site.kill()


def speed(folder: Path) -> None:
    from phones import Phone
    from servers import KEY, Server
    from sites import Site

    photo = base64.b64encode(phone_photo(folder / "a.jpg", 4000).read_bytes()).decode()

    def median_photo(page: Any) -> tuple[float, str]:
        file = page.evaluate_handle(AS_FILE, photo)
        times, addresses = zip(*(page.evaluate(TIME_PHOTO, file) for _ in range(8)), strict=True)
        return statistics.median(times[1:]), addresses[0]

    def scan() -> float:
        Phone(page).start()
        return float(page.evaluate(TIME_SCAN))

    def first_page() -> float:
        page.tab.goto("about:blank")
        page.open()
        return float(page.tab.evaluate("performance.getEntriesByName('first page')[0].startTime"))

    def bare_pyodide() -> float:
        page.tab.goto(bare.url)
        return float(page.tab.evaluate(TIME_BARE))

    with _phone(folder) as (browser, page):
        server, tab = Server(folder / "data"), browser.new_page()
        try:
            tab.goto(f"{server.url}/?key={KEY}")
            on_laptop, _ = median_photo(tab)
        finally:
            server.kill()
        tab.close()
        on_phone, game = median_photo(page)
        print(f"A 12 MP photo: {on_phone:.0f} ms, {on_phone / on_laptop:.1f} times the laptop's {on_laptop:.0f} ms")
        for name, url in (("home", "./"), ("a game", game), ("history", "history")):
            print(f"A page, {name}: {statistics.median(page.evaluate(TIME_PAGE, url) for _ in range(15)):.0f} ms")
        scored = statistics.median(scan() for _ in range(5))
        print(f"A steady view to its score: {scored:.0f} ms, {scored / on_phone:.1f} times a photo")
        # From the home page the scan goes on, looking for a second grid.
        page.goto("/")
        page.locator(".has-camera #camera-table").click()
        page.locator("#viewfinder polygon").first.wait_for()
        moved, read = page.evaluate(COUNT_OUTLINES, 10)
        print(f"Outlines follow the picture {moved:.1f} times a second, and are read anew {read:.1f} times")
        page.locator("#scan-close").click()
        with tarfile.open(max((ROOT / "build" / "downloads").glob("pyodide-*.tgz"))) as archive:
            archive.extractall(folder / "bare", filter="data")
        bare = Site(folder / "bare")
        ours, theirs = (statistics.median(measure() for _ in range(5)) for measure in (first_page, bare_pyodide))
        print(f"The first page: {ours:.0f} ms, {ours / theirs:.2f} times a bare loadPyodide() ({theirs:.0f} ms)")
        bare.kill()


def memory(folder: Path) -> None:
    """Photographs 200 games, opens the app again, and photographs 50 more."""
    from needs import chromium
    from sites import Site, build_site

    site, photo = Site(build_site(folder / "site")), phone_photo(folder / "a.jpg", 4000)

    def megabytes_after_each(photos: int) -> list[float]:
        with closing(PlainChromium(chromium(), folder / "profile")) as browser:
            browser.send("Page.navigate", url=site.url)
            deadline = time.monotonic() + 120
            while not browser.evaluate("document.body?.dataset.ready === ''")["value"]:
                if time.monotonic() > deadline:
                    raise TimeoutError("The phone edition did not start.")
                time.sleep(0.5)
            picker = browser.evaluate("picker = Object.assign(document.createElement('input'), { type: 'file' })")
            browser.send("DOM.setFileInputFiles", objectId=picker["objectId"], files=[str(photo)])
            send_photo = f"({TIME_PHOTO})(picker.files[0], frames[0])"
            return [browser.evaluate(send_photo) and browser.tab_megabytes() for _ in range(photos)]

    megabytes_after_each(200)
    sizes = megabytes_after_each(50)
    site.kill()
    print(
        f"With 200 games stored, after each of 50 photos: a median of {statistics.median(sizes):.0f} MB, "
        f"at most {max(sizes):.0f} MB, and last {sizes[-1]:.0f} MB"
    )
