"""The phone edition in Chromium, in multiples of the laptop edition scoring the same photo over HTTP."""

import json
import statistics
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from measuring import backup_of_photographed_games, phone_photo, warm_median
from PIL import Image
from plain_chromium import PlainChromium

RUNS = 3
HELPERS = """
const find = (selector) => document.querySelector("iframe:not([hidden])")?.contentDocument?.querySelector(selector);
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const until = async (selector) => {
    const end = performance.now() + (selector.includes("notices") ? 600_000 : 30_000);
    for (; !find(selector); await pause(10))
        if (performance.now() > end || find("#problem .message")) throw new Error(selector + find("body")?.innerText);
    return performance.now();
};
const timeTo = async (selector, act) => {
    const start = performance.now();
    act();
    return (await until(selector)) - start;
};
const choose = (selector) => {
    const files = new DataTransfer();
    files.items.add(picker.files[0]);
    Object.assign(find(selector), { files: files.files }).dispatchEvent(new Event("change", { bubbles: true }));
};
const photograph = () => timeTo("#result", () => choose("#gallery-table"));
const goHome = () => timeTo("#line-up-sudoku", () => find(".brand").click());
const scan = async () => {
    await until(".has-camera");
    find("#camera-table").click();
};
"""
COUNT_OUTLINES = """
    let count = 0;
    await scan();
    await until("#viewfinder polygon");
    await pause(3000);
    new MutationObserver(() => count++).observe(find("#viewfinder svg"), { childList: true });
    await pause(6000);
    return count / 6;
"""
PLAY_ALONE = """
    await until("[name=solo]");
    if (!find("[name=solo]").checked) find("[name=solo]").click();
    await photograph();
    await pause(3000);
"""

ASK_FOR_HINTS = """
    const [address, times] = [find("main").ownerDocument.URL.split("#")[0], []];
    const post = (path, fields) => fetch(address + path, { method: "POST", body: new URLSearchParams(fields) });
    await post("/grids/0/cards/4/4", { card: "??" });
    await timeTo("#hints a", () => {});
    for (const flipped of [0, 6, 12, 18, 23]) {
        await timeTo("[name=flipped]", () => find("#hints a").click());
        await pause(500);
        times.push(await timeTo(".table-top .making", () => find(`[name=flipped][value="${flipped}"]`).click()));
        await timeTo("#hints a", () => find(".brand").click());
    }
    return times;
"""
PLAY_CLUB_NIGHT = """
    await goHome();
    await timeTo("[name=players]", () => find("a[href$=club]").click());
    find("[name=players]").value = Array.from({ length: 40 }, (_, number) => `Child ${number}`).join();
    await timeTo("#next-round", () => find("button.primary").click());
    const times = [];
    for (let round = 1; round <= 10; round++) {
        await pause(500);
        times.push(await timeTo("form.table", () => find("#next-round").click()));
        for (const [table, { action }] of [...find("main").querySelectorAll("form.table")].entries()) {
            const totals = [22, 20 + ((table * 7 + round * round) % 5)].map((total) => ["total", total]);
            await fetch(action, { method: "POST", body: new URLSearchParams(totals) });
        }
        await until("#next-round.primary");
    }
    return times;
"""


class Phone:
    """A browser with a stored profile, which keeps IndexedDB on disk as a phone does."""

    def __init__(self, folder: Path, *flags: str) -> None:
        from sites import Site, build_site

        self.folder, self.flags, self.site = folder, flags, Site(build_site(folder / "site"))

    @contextmanager
    def opened(self, file: Path) -> Iterator[None]:
        """Starts the browser cold, and opens the site as a tap on its icon would. `file` is the one to choose."""
        from needs import chromium

        with closing(PlainChromium(chromium(), self.folder / "profile", *self.flags)) as self.browser:
            time.sleep(2)
            self.browser.send("Page.navigate", url=self.site.url)
            picker = self.browser.evaluate("picker = Object.assign(document.createElement('input'), { type: 'file' })")
            self.browser.send("DOM.setFileInputFiles", objectId=picker["objectId"], files=[str(file)])
            yield

    def run(self, script: str) -> Any:
        answer = self.browser.evaluate(f"(async () => {{ {HELPERS} {script} }})().then(JSON.stringify)")
        return json.loads(answer.get("value", "null"))

    def wait_until_ready(self) -> None:
        self.run("while (!('ready' in document.body.dataset)) await pause(100); await pause(5000);")

    def restore(self) -> None:
        self.run(
            """await timeTo(".menu a[href$=backup]", () => find("header a[href$=settings]").click());
            await timeTo("[name=backup]", () => find(".menu a[href$=backup]").click());
            choose("[name=backup]");
            await timeTo("#notices .message", () => find("form[enctype] button").click());"""
        )


def _on_laptop(folder: Path, photo: Path) -> float:
    """Returns the milliseconds that the laptop edition takes to score and store the photo."""
    from servers import Server

    server, field = Server(folder / "data"), b"--edge\r\nContent-Disposition: form-data; name="
    body = field + b'"solo"\r\n\r\non\r\n' + field + b'"photo"; filename="a.jpg"\r\n\r\n'
    body += photo.read_bytes() + b"\r\n--edge--\r\n"
    headers = {"Content-Type": "multipart/form-data; boundary=edge"}
    try:
        return warm_median(lambda: server.open("/table/photo", body, headers).read(), 9) * 1000
    finally:
        server.kill()


def speed(folder: Path) -> None:
    from clips import view, write_video
    from needs import sample

    photo, clip, table = phone_photo(folder / "a.jpg", 3264), folder / "clip.y4m", Image.open(sample("wood")[0])
    write_video(clip, [view(np.asarray(table))] * 2, rate=15)
    camera = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    phone = Phone(folder, *camera, f"--use-file-for-fake-video-capture={clip}")
    with phone.opened(photo):
        phone.wait_until_ready()
        # From the home page of a game for two, the scan goes on looking for a second grid.
        print(f"The viewfinder's outlines are read anew {phone.run(COUNT_OUTLINES):.1f} times a second")
        phone.run(f'find("#scan-close").click(); {PLAY_ALONE}')
    times: dict[str, list[float]] = {}

    def measure(title: str, script: str) -> None:
        times.setdefault(title, []).append(phone.run(script))

    for _ in range(RUNS):
        with phone.opened(photo):
            measure("Icon to a working button", 'return until("#gallery-table")')
            measure("Icon to the score, with a photo at once", "await photograph(); return performance.now()")
        with phone.opened(photo):
            measure("Icon to the score by the viewfinder", 'await scan(); return until("#result")')
        with phone.opened(photo):
            phone.run('await until("#gallery-table"); await pause(5000)')
            measure("The first photo, after five seconds", "return photograph()")
            for _ in range(3):
                measure("A later photo", "await goHome(); await pause(500); return photograph()")
    phone.site.kill()
    laptop = _on_laptop(folder, photo)
    print(f"The laptop edition scores the 8 MP photo in {laptop:.0f} ms")
    for title, values in times.items():
        print(f"{title}: {statistics.median(values):.0f} ms, {statistics.median(values) / laptop:.1f} times that")


def evening(folder: Path) -> None:
    """Times ten rounds for 40 players, and hints, each from the tap to the page that follows; and a photo."""
    phone = Phone(folder)
    with phone.opened(phone_photo(folder / "a.jpg", 3264)):
        phone.wait_until_ready()
        phone.run(PLAY_ALONE)
        photo = statistics.median(phone.run("await goHome(); return photograph()") for _ in range(5))
        hints, rounds = phone.run(ASK_FOR_HINTS), phone.run(PLAY_CLUB_NIGHT)
    phone.site.kill()
    print(f"A photo: {photo:.0f} ms. A hint: {statistics.median(hints):.0f} ms, and at most {max(hints):.0f}")
    print(f"Pairing a round of 40 players: {statistics.median(rounds):.0f} ms, and at most {max(rounds):.0f}")


def memory(folder: Path) -> None:
    """Restores 200 games, opens the app again, and photographs 50 more."""
    phone, photo = Phone(folder), phone_photo(folder / "a.jpg", 4000)
    with phone.opened(backup_of_photographed_games(folder, 200)):
        phone.wait_until_ready()
        phone.restore()
    with phone.opened(photo):
        phone.run(PLAY_ALONE)
        sizes = [phone.run("await goHome(); return photograph()") and phone.browser.tab_megabytes() for _ in range(50)]
    phone.site.kill()
    median = statistics.median(sizes)
    print(f"With 200 games, after each of 50 photos: a median of {median:.0f} MB, and at most {max(sizes):.0f} MB")


def backups(folder: Path) -> None:
    """Restores games with photos into an empty phone, and backs them up again."""
    save = """await new Promise((resolve) => {
        find("main").ownerDocument.addEventListener("saved", resolve);
        find("a[download]").click();
    });"""
    for count in (300, 1500):
        (own := folder / str(count)).mkdir()
        phone, file = Phone(own), backup_of_photographed_games(own, count)
        with phone.opened(file):
            phone.wait_until_ready()
            phone.browser.send("Page.setDownloadBehavior", behavior="allow", downloadPath=str(own / "saved"))
            before = phone.browser.tab_megabytes()
            for title, work in (("Restoring", phone.restore), ("Backing up", lambda phone=phone: phone.run(save))):
                start = time.perf_counter()
                added = phone.browser.peak_megabytes_during(work) - before
                print(
                    f"{title} {count} games ({file.stat().st_size / 1e6:.0f} MB): "
                    f"{time.perf_counter() - start:.0f} s, and {added:.0f} MB more in the tab"
                )
        phone.site.kill()
