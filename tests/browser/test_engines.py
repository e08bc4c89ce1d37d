"""The phone edition's main path in three browser engines."""

import base64
import io
import json
import time
import zipfile
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from engines import firefox, webkit
from games import ANN, BEN
from needs import ROOT, sample

IN_FRAME = "const page = document.querySelector('iframe')?.contentDocument; "
CHOOSE_FILE = """
    const [input, files] = [page.querySelector(arguments[0]), new page.defaultView.DataTransfer()];
    files.items.add(new File([Uint8Array.from(atob(arguments[1]), (letter) => letter.charCodeAt(0))], "a"));
    input.files = files.files;
    input.dispatchEvent(new Event("change", { bubbles: true }));
"""
# As on an iPhone, whose share sheet takes the file.
SHARE_SHEET = """Object.assign(navigator, {
    canShare: () => true,
    share: async ({ files: [file] }) => {
        const reader = Object.assign(new FileReader(), { onload: () => (window.shared = reader.result) });
        reader.readAsDataURL(file);
    },
});"""


IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) AppleWebKit/605.1.15 Version/18.3 Mobile Safari/604.1"


@pytest.fixture(params=["chromium as an iPhone", "firefox", "webkit", "webkit as an iPhone"])
def engine(request, tmp_path, site):
    """Pyodide takes another path on an iPhone, which it knows by the user agent. Other tests have plain Chromium."""
    agent = IPHONE if "iPhone" in request.param else None

    @contextmanager
    def chromium(folder, agent):
        tab = request.getfixturevalue("new_tab")(site.url, user_agent=agent)
        tab.on("download", lambda download: download.save_as(folder / download.suggested_filename))

        def run(script, *values):
            return tab.evaluate(f"(values) => (function () {{ {script} }})(...values)", values)

        yield SimpleNamespace(open=tab.goto, run=run, downloads=folder)

    with {"chromium": chromium, "firefox": firefox, "webkit": webkit}[request.param.split()[0]](
        tmp_path, agent
    ) as browser:
        yield Player(browser, bool(agent))


class Player:
    def __init__(self, browser, is_iphone):
        self.browser, self.is_iphone = browser, is_iphone

    def run(self, script, *values):
        return self.browser.run(IN_FRAME + script, *values)

    def wait_for(self, what, found):
        deadline = time.monotonic() + 120
        while not (result := found()):
            shown = self.run("return document.body.innerText + page?.body?.innerText")
            assert time.monotonic() < deadline, f"No {what} in: {shown}"
            time.sleep(0.1)
        return result

    def sees(self, selector, text=""):
        script = "const found = page?.readyState === 'complete' && !page.body.hasAttribute('aria-busy') && "
        script += "page.querySelector(arguments[0]); return Boolean(found && found.textContent.includes(arguments[1]));"
        self.wait_for(f"{selector} with {text!r}", lambda: self.run(script, selector, text))

    def taps(self, *selectors):
        for selector in selectors:
            self.sees(selector)
            self.run("page.querySelector(arguments[0]).click()", selector)

    def chooses(self, selector, content):
        self.sees(selector)
        self.run(CHOOSE_FILE, selector, base64.b64encode(content).decode())

    def saves(self, extension):
        """Returns the file that the page's link to this kind of file gives."""
        if not (folder := self.browser.downloads):
            self.run(f"window.shared = null; {SHARE_SHEET}")
            self.taps(f'a[href$=".{extension}"]')
            return base64.b64decode(self.wait_for(extension, lambda: self.run("return window.shared")).split(",")[1])
        self.taps(f'a[href$=".{extension}"]')
        found = self.wait_for(
            extension, lambda: [path for path in folder.glob(f"*.{extension}") if path.stat().st_size]
        )
        self.wait_for("end of the download", lambda: not list(folder.glob("*.part")))
        return found[0].read_bytes()


def test_start_photo_export_backup_restore_and_reopen_offline(engine, site):
    engine.browser.open(site.url)
    # The first visit loads the page twice, and a script that runs across that may fail.
    time.sleep(3)
    engine.wait_for("reader", lambda: engine.run("return 'ready' in document.body.dataset"))
    engine.sees("#line-up-sudoku")
    engine.chooses("#gallery-table", sample("two-grids")[0].read_bytes())
    engine.sees("#headline", "31 to 27")
    assert [player["grid"] for player in json.loads(engine.saves("json"))["players"]] == sample("two-grids")[1]["grids"]
    assert [engine.saves(extension)[:4] for extension in ("pdf", "png", "xlsx")] == [b"%PDF", b"\x89PNG", b"PK\x03\x04"]

    engine.taps("#rematch", "a[href$=enter]", "a[href$=text]")
    engine.sees("textarea")
    engine.run("page.querySelector('textarea').value = arguments[0]", ANN + BEN)
    engine.taps("form .primary")
    engine.sees("#headline", "32 to 15")

    engine.taps("#tabs a[href$=settings]", "main .menu a[href$=backup]")
    backup = engine.saves("zip")
    assert sum(name.endswith(".jpg") for name in zipfile.ZipFile(io.BytesIO(backup)).namelist()) == 1
    for file, words in ((backup, "left 2"), ((ROOT / "tests/fixtures/backup-1.zip").read_bytes(), "Added 4")):
        engine.chooses("[name=backup]", file)
        engine.taps("form[enctype] button")
        engine.sees("#notices", words)

    site.kill()
    engine.browser.open("about:blank")
    engine.browser.open(site.url)
    engine.sees("#line-up-sudoku")
    engine.chooses("#gallery-table", sample("two-grids")[0].read_bytes())
    engine.sees("#headline", "31 to 27")
    engine.taps("#tabs a[href$=history]")
    engine.sees("main", "32 to 15")
    assert engine.run("return [crossOriginIsolated, navigator.userAgent.includes('iPhone')]") == [
        True,
        engine.is_iphone,
    ]
