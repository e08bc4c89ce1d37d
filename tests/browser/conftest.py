"""Chromium at phone size. The server goes by a name other than localhost, so the page is not a secure context."""

import pytest
from playwright.sync_api import sync_playwright

from needs import program
from phones import Phone
from servers import KEY, Server

HOST = "laptop.test"


@pytest.fixture(scope="session")
def browser():
    chromium = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=chromium, args=[rules, "--no-proxy-server", "--disable-quic"])


@pytest.fixture
def server(browser, tmp_path):
    server = Server(tmp_path / "data")
    yield server
    server.kill()


@pytest.fixture
def new_phone(browser, server):
    contexts, faults = [], []

    def join(width=360, host=HOST, **options):
        address = f"http://{host}:{server.port}"
        viewport = {"width": width, "height": 720}
        contexts.append(
            browser.new_context(
                base_url=address, viewport=viewport, is_mobile=width < 600, has_touch=width < 600, **options
            )
        )
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.on(
            "request", lambda request: request.url.startswith((address, "blob:", "data:")) or faults.append(request.url)
        )
        page.goto(f"/?key={KEY}")
        assert page.evaluate("isSecureContext") == (host != HOST)
        return Phone(page)

    yield join
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def phone(new_phone):
    return new_phone()
