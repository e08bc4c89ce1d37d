"""The phone edition in WebKitGTK, the nearest thing to an iPhone's Safari that runs on Linux."""

import base64
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service

from games import ANN, BEN
from needs import program, sample

IN_FRAME = "const page = document.querySelector('iframe')?.contentDocument; "
CHOOSE_PHOTO = """
    const [input, files] = [page.getElementById("gallery-table"), new page.defaultView.DataTransfer()];
    files.items.add(new File([Uint8Array.from(atob(arguments[0]), (letter) => letter.charCodeAt(0))], "a.jpg"));
    input.files = files.files;
    input.dispatchEvent(new Event("change", { bubbles: true }));
"""


@pytest.fixture
def webkit(monkeypatch):
    driver, screen = program("WebKitWebDriver"), program("Xvfb")
    with subprocess.Popen([screen, "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            monkeypatch.setenv("DISPLAY", f":{xvfb.stdout.readline().strip()}")
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
            options.add_argument("--automation")
            with webdriver.WebKitGTK(options, Service(driver)) as browser:
                yield browser
        finally:
            xvfb.terminate()


def test_games_survive_a_reload_with_the_server_stopped(webkit, site):
    def find(selector, text=""):
        script = "const found = page?.readyState === 'complete' && page.querySelector(arguments[0]); "
        script += "return Boolean(found && found.textContent.includes(arguments[1]));"
        try:
            WebDriverWait(webkit, 90).until(lambda _: webkit.execute_script(IN_FRAME + script, selector, text))
        except Exception:
            shown = webkit.execute_script(IN_FRAME + "return document.body.innerText + page?.body.innerText")
            pytest.fail(f"No {selector} with {text!r} in: {shown}")

    def click(selector):
        find(selector)
        webkit.execute_script(IN_FRAME + "page.querySelector(arguments[0]).click()", selector)

    webkit.get(site.url)
    find("#gallery-table")
    WebDriverWait(webkit, 90).until(lambda _: webkit.find_elements(By.CSS_SELECTOR, "body[data-ready]"))
    webkit.execute_script(IN_FRAME + CHOOSE_PHOTO, base64.b64encode(sample("two-grids")[0].read_bytes()).decode())
    find("#headline", "31 to 27")
    click("#rematch")
    click("#enter-0 [href$=text]")
    find("textarea")
    webkit.execute_script(IN_FRAME + "page.querySelector('textarea').value = arguments[0]", ANN + BEN)
    click("form .primary")
    find("#headline", "32 to 15")

    site.kill()
    webkit.refresh()
    find("#headline", "32 to 15")
    click(".brand")
    find("#recent", "31 to 27")
