"""A player's hands on a page."""

from playwright.sync_api import expect

from pokergrid.scoring.card_text import parse_cell


class Phone:
    def __init__(self, page):
        self.page = page

    def tap(self, name, within="main"):
        """Taps the button or link, and waits for whatever follows."""
        area = self.page.locator(within)
        roles = [area.get_by_role(role, name=name) for role in ("button", "link", "switch")]
        roles[0].or_(roles[1]).or_(roles[2]).first.click()
        self.settle()

    def settle(self):
        self.page.wait_for_load_state()
        expect(self.page.locator("body:not([aria-busy])")).to_be_attached(timeout=30_000)
        self.page.wait_for_load_state()

    def open(self, summary):
        self.page.locator("summary", has_text=summary).first.click()

    def start(self, kind="sudoku", names=("Ann", "Ben"), variations=()):
        self.page.goto("/")
        if kind == "parry":
            self.open("Poker Parry")
        form = self.page.locator(f"#new-{kind}")
        for box, name in zip(form.locator("[name=name]").all(), names, strict=False):
            box.fill(name)
        if variations:
            form.locator("summary").click()
        for variation in variations:
            form.locator(".choice", has=self.page.get_by_text(variation, exact=True)).click()
        self.tap("Start", f"#new-{kind}")
        self.page.wait_for_url("**/games/*")

    def send_photo(self, file, input_id="gallery-0"):
        self.page.locator(f"#{input_id}").set_input_files(file)
        self.settle()

    def type_grid(self, text, seat=0):
        if not self.page.locator(f"#seat-{seat}").get_by_role("link", name="Type cards").is_visible():
            self.page.locator(f"#again-{seat} summary").click()
        self.tap("Type cards", f"#seat-{seat}")
        self.page.locator("textarea").fill(text)
        self.tap("Use these cards")

    def pick(self, *codes):
        for card in map(parse_cell, codes):
            self.page.get_by_role("radio", name=card.rank.name.lower(), exact=True).check()
            self.tap(card.spoken, ".suits")

    def tap_place(self, seat, row, column):
        self.tap(f"Row {row}, column {column}", f"#seat-{seat}")

    def fetch_json(self, url):
        return self.page.evaluate("url => fetch(url).then((answer) => answer.json())", url)

    def sees(self, text, where="#headline"):
        expect(self.page.locator(where)).to_contain_text(text, timeout=15_000)
