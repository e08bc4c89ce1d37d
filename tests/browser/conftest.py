"""Chromium at phone size. `phone` is each edition in turn; `new_phone` joins a laptop, outside a secure context."""

import pytest
from frames import FramedPage
from playwright.sync_api import sync_playwright
from sites import Site, build_site

from needs import chromium, program
from phones import Phone
from servers import KEY, Server

HOST = "laptop.test"


@pytest.fixture(scope="session")
def launch():
    executable = chromium()
    rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        yield lambda *flags: playwright.chromium.launch(
            executable_path=executable, args=[rules, "--no-proxy-server", "--disable-quic", *flags]
        )


@pytest.fixture(scope="session")
def browser(launch):
    return launch()


@pytest.fixture
def server(browser, tmp_path):
    server = Server(tmp_path / "data")
    yield server
    server.kill()


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    program("npm")
    return build_site(tmp_path_factory.mktemp("site"))


@pytest.fixture
def site(site_folder):
    site = Site(site_folder)
    yield site
    site.kill()


@pytest.fixture
def new_tab(browser):
    """A tab in a new browser profile. A script error, or a request outside `address`, fails the test."""
    contexts, faults = [], []

    def open_tab(address, width=360, **options):
        is_phone, viewport = width < 600, {"width": width, "height": 640}
        context = browser.new_context(
            base_url=address, viewport=viewport, is_mobile=is_phone, has_touch=is_phone, **options
        )
        contexts.append(context)
        context.on("request", lambda asked: asked.url.startswith((address, "blob:", "data:")) or faults.append(asked))
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        return page

    yield open_tab
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def new_phone(new_tab, server):
    def join(width=360, host=HOST, **options):
        page = new_tab(f"http://{host}:{server.port}", width, **options)
        page.goto(f"/?key={KEY}")
        assert page.evaluate("isSecureContext") == (host != HOST)
        return Phone(page)

    return join


@pytest.fixture
def new_lone_phone(new_tab, site):
    """A phone that has opened the phone edition."""

    def visit(width=360, until="body[data-ready]", **options):
        page = FramedPage(new_tab(site.url, width, **options), site.url)
        page.open(until)
        return Phone(page)

    return visit


@pytest.fixture(params=["laptop-edition", "phone-edition"])
def new_phone_of_each_edition(request):
    return request.getfixturevalue("new_phone" if request.param == "laptop-edition" else "new_lone_phone")


@pytest.fixture
def phone(new_phone_of_each_edition):
    return new_phone_of_each_edition()


@pytest.fixture
def joined_phone(new_phone):
    """For tests of the link between a phone and the laptop."""
    return new_phone()
