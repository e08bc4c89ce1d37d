"""Lets a test treat the phone edition's framed page as it treats the laptop edition's page."""

IN_FRAME = ("locator", "evaluate", "evaluate_handle", "url", "wait_for_url", "wait_for_function")
UNTIL_DRAWN = "new Promise((resolve) => {{ document.addEventListener('drawn', () => resolve()); {}; }})"


class FramedPage:
    def __init__(self, tab, site_url):
        self.tab, self.site_url = tab, site_url

    def __getattr__(self, name):
        return getattr(self.frame if name in IN_FRAME or name.startswith("get_by_") else self.tab, name)

    @property
    def frame(self):
        return self.tab.wait_for_selector("iframe", timeout=90_000).content_frame()

    def open(self, until="body[data-ready]"):
        self.tab.goto(self.site_url)
        self.tab.wait_for_selector(until, timeout=120_000)
        if until != "iframe":
            self.locator("main:not([data-revision=''])").wait_for(timeout=60_000)

    def goto(self, url):
        address = f"{self.site_url}app{url}" if url.startswith("/") else url
        visit = f"import('{self.site_url}app/static/js/queue.js').then(({{ visit }}) => visit(url, 'open'))"
        self.frame.evaluate("url => " + UNTIL_DRAWN.format(visit), address)

    def go_back(self):
        self.frame.evaluate(UNTIL_DRAWN.format("parent.history.back()"))

    def go_forward(self):
        self.frame.evaluate(UNTIL_DRAWN.format("parent.history.forward()"))

    def reload(self):
        self.tab.reload()
        self.frame.wait_for_load_state()
