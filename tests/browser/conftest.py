"""Chromium at phone size. `phone` has joined a laptop, outside a secure context; `either_phone` is each edition.

The tests share one laptop and one installed phone edition, whose games are deleted before each. `make test` runs those
that are marked `journey`, on the laptop unless they are marked `journey("phone-edition")`.
"""

import pytest
from filelock import FileLock
from playwright.sync_api import sync_playwright

from frames import FramedPage
from needs import chromium, program
from phones import Phone
from servers import KEY, Server
from sites import Site, build_site

HOST = "laptop.test"
FORGET_GAMES = """async () => {
    localStorage.clear();
    for (const name of await caches.keys()) if (!name.startsWith("pokergrid http")) await caches.delete(name);
    for (const { name } of await indexedDB.databases())
        await new Promise((resolve) => (indexedDB.deleteDatabase(name).onsuccess = resolve));
}"""


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in (item for item in items if item.path.parent.name == "browser"):
        journey = item.get_closest_marker("journey")
        if not journey or ("phone-edition" in item.name and not journey.args):
            item.add_marker(pytest.mark.slow)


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


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("laptop"))
    yield server
    server.kill()


@pytest.fixture
def server(shared_server):
    if shared_server.process.poll() is not None:
        shared_server.start()
    shared_server.forget_games()
    return shared_server


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory, worker_id):
    program("npm")
    # Parallel runs share the build.
    own = tmp_path_factory.getbasetemp()
    folder = (own if worker_id == "master" else own.parent) / "site"
    with FileLock(f"{folder}.lock"):
        return folder if (folder / "sw.js").exists() else build_site(folder)


@pytest.fixture
def site(site_folder):
    """A host of its own, which the test may change or stop."""
    site = Site(site_folder)
    yield site
    site.kill()


@pytest.fixture(scope="session")
def shared_site(site_folder):
    site = Site(site_folder)
    yield site
    site.kill()


@pytest.fixture(scope="session")
def installed_in():
    """By browser, a profile that has the phone edition."""
    return {}


def new_profile(browser, address, width=360, **options):
    viewport, is_phone = {"width": width, "height": 640}, width < 600
    return browser.new_context(base_url=address, viewport=viewport, is_mobile=is_phone, has_touch=is_phone, **options)


@pytest.fixture
def watched_tab():
    """Opens a tab in a profile. A script error, or a request outside `address`, fails the test."""
    faults = []

    def open_tab(profile, address):
        page = profile.new_page()
        page.set_default_timeout(15_000)
        page.on("request", lambda asked: asked.url.startswith((address, "blob:", "data:")) or faults.append(asked))
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        return page

    yield open_tab
    assert not faults


@pytest.fixture
def new_tab(browser, watched_tab):
    """A tab in a new profile."""
    profiles = []

    def open_tab(address, width=360, **options):
        profiles.append(new_profile(browser, address, width, **options))
        return watched_tab(profiles[-1], address)

    yield open_tab
    for profile in profiles:
        profile.close()


@pytest.fixture
def new_phone(new_tab, server):
    """Joins the laptop as a phone, or with `host` 127.0.0.1 as the laptop's own browser."""

    def join(width=360, host=HOST, **options):
        page = new_tab(f"http://{host}:{server.port}", width, **options)
        page.goto(f"/?key={KEY if host == HOST else server.owner_key}")
        assert page.evaluate("isSecureContext") == (host != HOST)
        return Phone(page)

    return join


@pytest.fixture
def first_visit(new_tab, site):
    """Opens the phone edition in a profile that has never seen it."""

    def visit(until="body[data-ready]"):
        page = FramedPage(new_tab(site.url), site.url)
        page.open(until)
        return Phone(page)

    return visit


@pytest.fixture
def new_lone_phone(browser, installed_in, shared_site, watched_tab):
    """Opens the installed phone edition, with no games."""
    url = shared_site.url
    profile = installed_in[browser] = installed_in.get(browser) or new_profile(browser, url)

    def visit(width=360, color_scheme="light", permissions=(), prepare=lambda tab: None):
        profile.clear_permissions()
        if permissions:
            profile.grant_permissions(permissions)
        tab = watched_tab(profile, url)
        tab.set_viewport_size({"width": width, "height": 640})
        tab.emulate_media(color_scheme=color_scheme)
        tab.goto(f"{url}icon-192.png")
        tab.evaluate(FORGET_GAMES)
        prepare(tab)
        (page := FramedPage(tab, url)).open()
        return Phone(page)

    yield visit
    for tab in profile.pages:
        tab.close()


@pytest.fixture
def phone(new_phone):
    """The pages are the same in both editions."""
    return new_phone()


@pytest.fixture(params=["new_phone", "new_lone_phone"], ids=["laptop-edition", "phone-edition"])
def either_phone(request):
    """For what the editions do differently, such as history, photos and files."""
    return request.getfixturevalue(request.param)()
