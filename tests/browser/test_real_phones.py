"""What the makers and users of real phones have reported, each put into Chromium."""

import pytest
from playwright.sync_api import expect

from pokergrid.webapp.phone.build.__main__ import check_ios_guard

from frames import FramedPage
from games import ANN, BEN
from needs import ROOT, sample
from phones import Phone
from sites import change_site

WEB = ROOT / "webapp" / "phone" / "web"
IN_EVERY_WORKER = {
    "memory is limited": """WebAssembly.Memory = new Proxy(WebAssembly.Memory, { construct(Memory, [limits]) {
        if (limits?.shared && limits.maximum > 8192) throw new RangeError("Out of memory");
        return new Memory(limits);
    } });""",
    "fetch fails, as offline in Firefox on Android": "self.fetch = () => Promise.reject(new TypeError('offline'));",
    "wasm-gc crashes, as on an iPad": """Object.defineProperty(navigator, "platform", { value: "MacIntel" });
        const isGc = (bytes) => bytes.length < 900 && bytes.includes(0xfb);
        WebAssembly.Module = new Proxy(WebAssembly.Module, {
            construct: (Module, [bytes]) => (isGc(bytes) ? self.close() : new Module(bytes)),
        });""",
}


def with_script(site, tmp_path, script, address="cached.js"):
    change_site(site, tmp_path, address, script.encode() + (WEB / address).read_bytes())


def open_site(tab, site):
    (page := FramedPage(tab, site.url)).open()
    return Phone(page)


def test_a_photo_is_read_though_workers_have_every_reported_fault(site, new_tab, tmp_path):
    with_script(site, tmp_path, "\n".join(IN_EVERY_WORKER.values()))
    (tab := new_tab(site.url)).add_init_script("Object.defineProperty(navigator, 'maxTouchPoints', { value: 5 })")
    (phone := open_site(tab, site)).send_photo(sample("two-grids")[0])
    phone.sees("31 to 27")


def test_a_photo_is_read_where_workers_can_share_no_memory(site, new_tab, tmp_path):
    with_script(site, tmp_path, "delete self.SharedArrayBuffer;")
    (phone := open_site(new_tab(site.url), site)).send_photo(sample("wood")[0])
    assert phone.exported()["players"][0]["grid"] == sample("wood")[1]["grid"]


@pytest.mark.parametrize(
    ("script", "words"),
    [
        (IN_EVERY_WORKER["memory is limited"].replace("8192", "1"), "enough memory"),
        ("Uint8Array.from = ({ length }) => new Uint8Array(length);", "gives wrong answers in this browser"),
    ],
    ids=["too little memory", "wrong sums, as on iOS 16.4"],
)
def test_a_reader_that_cannot_be_trusted_is_off_and_says_why(site, new_tab, tmp_path, script, words):
    with_script(site, tmp_path, script, "inference.js")
    (phone := open_site(new_tab(site.url), site)).send_photo(sample("two-grids")[0])
    phone.sees(words, "#problem")
    phone.start(cards=ANN + BEN)
    phone.sees("Ann wins")


HOLD_ANSWERS = """const [channel, { notify }] = [new BroadcastChannel("test"), Atomics];
Atomics.notify = (...place) => Object.assign(channel, { onmessage: () => notify(...place) }).postMessage("held");
"""


def test_the_reader_warms_up_unasked_and_stops_for_a_tap(site, new_tab, tmp_path):
    with_script(site, tmp_path, HOLD_ANSWERS, "mailbox.js")
    (tab := new_tab(site.url)).add_init_script(
        "window.held = 0; (window.channel = new BroadcastChannel('test')).onmessage = () => held++;"
    )
    phone = open_site(tab, site)
    tab.wait_for_function("() => held === 1", timeout=60_000)
    phone.page.get_by_role("link", name="History").click(no_wait_after=True)
    tab.wait_for_timeout(500)
    tab.evaluate("channel.postMessage('go on')")
    phone.sees("History", "h1")
    assert tab.evaluate("held") == 1


def test_the_build_refuses_a_pyodide_without_the_guard_for_ios():
    check_ios_guard(guarded := dict.fromkeys(("pyodide.mjs", "pyodide.asm.mjs"), b"/iPad|iPhone/ maxTouchPoints"))
    with pytest.raises(SystemExit, match="wasm-gc"):
        check_ios_guard(guarded | {"pyodide.asm.mjs": b""})


def test_an_installed_app_never_changes_its_address_and_still_goes_back_and_reloads(new_lone_phone, shared_site):
    phone = new_lone_phone(prepare=lambda tab: tab.add_init_script("navigator.standalone = true"))
    phone.start(cards=ANN + BEN)
    phone.open_grid()
    phone.page.reload()
    phone.sees("Ann's grid", "h1")
    phone.page.go_back()
    phone.sees("Ann wins")
    assert phone.page.tab.url == shared_site.url


def test_samsung_internet_is_advised_to_use_chrome_and_is_offered_no_install(new_lone_phone):
    script = "Object.defineProperty(navigator, 'userAgent', { value: 'SamsungBrowser/27.0' })"
    phone = new_lone_phone(prepare=lambda tab: tab.add_init_script(script))
    phone.page.tab.evaluate("dispatchEvent(new Event('beforeinstallprompt'))")
    phone.open("Before you play")
    assert phone.page.locator("#install").inner_text().count("Chrome") == 2
    expect(phone.page.get_by_role("button", name="Install")).to_be_hidden()


READABLE_ONCE = """(times) => {
    const { arrayBuffer } = File.prototype;
    const refuse = () => Promise.reject(new DOMException("", "NotReadableError"));
    File.prototype.arrayBuffer = function () { return times-- > 0 ? arrayBuffer.call(this) : refuse(); };
    File.prototype.stream = File.prototype.slice = () => { throw new DOMException("", "NotReadableError"); };
}"""
CHROMIUMS_SHARE = """() => void Object.assign(navigator, {
    canShare: () => true,
    share: () => Promise.reject(new DOMException("", "NotAllowedError")),
})"""


def test_on_android_a_backup_from_a_cloud_is_read_once_and_one_that_is_made_is_saved_at_once(new_lone_phone):
    phone = new_lone_phone()
    for times, words, where in ((0, "Google Drive", "#problem"), (1, "Added 4", "#notices")):
        phone.page.goto("/backup")
        phone.page.reload()
        phone.page.evaluate(READABLE_ONCE, times)
        phone.page.locator("[name=backup]").set_input_files(ROOT / "tests" / "fixtures" / "backup-1.zip")
        phone.tap("Restore")
        phone.sees(words, where)
    phone.page.tab.evaluate(CHROMIUMS_SHARE)
    phone.page.goto("/backup")
    phone.sees(phone.download("Download a backup").suggested_filename, "#notices")


def test_the_source_code_says_plainly_that_it_needs_a_connection(first_visit, site):
    phone = first_visit()
    phone.page.goto("/backup")
    site.kill()
    with phone.page.context.expect_page() as opened:
        phone.tap("Source code")
    expect(opened.value.locator("body")).to_contain_text("Connect to the internet")


def test_a_start_that_fails_twice_says_so_and_offers_the_check(site, new_tab, tmp_path):
    change_site(site, tmp_path, "python.js", b"export const SCRATCH = '', fetchPart = 0, unpack = 0, startPython = 0;")
    (tab := new_tab(site.url)).goto(site.url)
    expect(tab.locator("#message")).to_contain_text("could not start", timeout=60_000)
    tab.get_by_role("button", name="Try again").click()
    expect(tab.locator("#message")).to_contain_text("failed to start twice", timeout=60_000)
    tab.get_by_role("link", name="Check this phone").click()
    tab.get_by_role("button", name="Start the check").click()
    expect(tab.locator(".bad", has_text="The card reader")).to_be_visible(timeout=60_000)


def test_check_this_phone_says_what_works_and_its_report_holds_no_names(new_lone_phone):
    phone = new_lone_phone(permissions=["clipboard-read", "clipboard-write"])
    phone.start(names=("Zoë", "Quentin"), cards=ANN + BEN)
    phone.tap("Settings", "#tabs")
    phone.page.get_by_role("link", name="Check this phone").click()
    (tab := phone.page.tab).get_by_role("button", name="Start the check").click()
    tab.get_by_role("button", name="Copy the report").click(timeout=90_000)
    with tab.expect_download() as saved:
        tab.get_by_role("button", name="Save it as a file").click()
    assert (report := tab.evaluate("navigator.clipboard.readText()")) == saved.value.path().read_text("utf-8")
    assert [line.partition(":")[0] for line in report.splitlines()[3:]] == [
        *("✗ The camera", "✓ Storage", "✓ Saving a file", "✓ Working offline", "✓ The card reader")
    ]
    assert ("52 of 52" in report, "Zoë" in report) == (True, False)
    phone.page.open()
    phone.sees("Zoë", "#line-up-sudoku")
