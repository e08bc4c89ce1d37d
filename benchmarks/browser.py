"""The phone edition in Chromium, and the scripts that tap through it."""

import json
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from plain_chromium import PlainChromium

HELPERS = """
const find = (selector) => document.querySelector("iframe:not([hidden])")?.contentDocument?.querySelector(selector);
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const until = async (selector) => {
    const end = performance.now() + (selector.includes("notices") ? 600_000 : 60_000);
    for (; !find(selector); await pause(10))
        if (performance.now() > end || find("#problem .message")) throw new Error(selector + find("body")?.innerText);
    return performance.now();
};
const timeTo = async (selector, act) => {
    const start = performance.now();
    act();
    return (await until(selector)) - start;
};
const tap = (selector, then) => timeTo(then, () => find(selector).click());
const choose = (selector) => {
    const files = new DataTransfer();
    files.items.add(picker.files[0]);
    Object.assign(find(selector), { files: files.files }).dispatchEvent(new Event("change", { bubbles: true }));
};
const photograph = () => timeTo("#result", () => choose("#gallery-table"));
const goHome = () => timeTo("#line-up-sudoku", () => (find("#tabs a") ?? find(".brand")).click());
const scan = async () => {
    await until(".has-camera");
    find("#camera-table").click();
};
"""


def camera_flags(clip: Path) -> list[str]:
    return [f"--use-fake-{what}-for-media-stream" for what in ("device", "ui")] + [
        f"--use-file-for-fake-video-capture={clip}"
    ]


class Phone:
    """A browser with a stored profile, which keeps IndexedDB on disk as a phone does."""

    def __init__(self, folder: Path, *flags: str, is_released: bool = False) -> None:
        from sites import Site, build_released_site, build_site

        folder.mkdir(exist_ok=True)
        self.folder, self.flags = folder, flags
        self.site = Site((build_released_site if is_released else build_site)(folder / "site"))

    @contextmanager
    def opened(self, file: Path | None = None) -> Iterator[None]:
        """Starts the browser cold, and opens the site as a tap on its icon would. `file` is the one to choose."""
        from needs import chromium

        with closing(PlainChromium(chromium(), self.folder / "profile", *self.flags)) as self.browser:
            time.sleep(2)
            self.browser.send("Page.navigate", url=self.site.url)
            if file:
                picker = self.browser.evaluate(
                    "picker = Object.assign(document.createElement('input'), {type: 'file'})"
                )
                self.browser.send("DOM.setFileInputFiles", objectId=picker["objectId"], files=[str(file)])
            yield

    def install(self) -> None:
        with self.opened():
            # The first visit loads the page twice.
            time.sleep(5)
            self.wait_until_ready()

    def run(self, script: str) -> Any:
        answer = self.browser.evaluate(f"(async () => {{ {HELPERS} {script} }})().then(JSON.stringify)")
        return json.loads(answer.get("value", "null"))

    def wait_until_ready(self) -> None:
        self.run("""while (!document.querySelector("body[data-ready]")) {
                if (document.querySelector("#again:not([hidden])")) throw new Error(document.body.innerText);
                await pause(100);
            }
            await pause(5000);""")

    def restore(self) -> None:
        self.run(
            """await tap("#tabs a[href$=settings]", ".menu a[href$=backup]");
            await tap(".menu a[href$=backup]", "[name=backup]");
            choose("[name=backup]");
            await tap("form[enctype] button", "#notices .message");"""
        )
