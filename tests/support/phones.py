"""A player's hands on a page."""

from playwright.sync_api import expect

from pokergrid.scoring.card_text import parse_cell


class Phone:
    def __init__(self, page):
        self.page, self.game = page, None

    def tap(self, name, within="main"):
        """Taps the button or link, and waits for whatever follows."""
        area = self.page.locator(within)
        roles = [area.get_by_role(role, name=name) for role in ("button", "link", "switch")]
        roles[0].or_(roles[1]).or_(roles[2]).first.click()
        self.settle()

    def settle(self):
        self.page.locator("body:not([aria-busy])").wait_for(state="attached", timeout=60_000)

    def open(self, summary):
        self.page.locator("summary", has_text=summary).first.click()

    def start(self, kind="sudoku", names=("Ann", "Ben"), variations=()):
        self.page.goto("/")
        form = self.page.locator(f"#new-{kind}")
        for summary in form.locator("summary").all():
            summary.click()
        for box, name in zip(form.locator("[name=name]").all(), names, strict=False):
            box.fill(name)
        for variation in variations:
            form.locator(".choice", has=self.page.get_by_text(variation, exact=True)).click()
        self.tap("Start" if kind == "parry" else "Enter by hand", f"#new-{kind}")
        self.game = self.page.url.split("?")[0]

    def join(self, other):
        self.game = other.game
        self.page.goto(self.game)

    def send_photo(self, file, input_id="gallery-table"):
        self.page.locator(f"#{input_id}").set_input_files(file)
        self.settle()

    def to_game(self):
        if "/grids/" in self.page.url:
            self.tap("Game", "header")

    def open_grid(self, seat=0):
        if not self.page.url.endswith(f"/grids/{seat}"):
            self.to_game()
            self.page.locator(f"#seat-{seat} .open-grid").click()
            self.settle()

    def enter_by(self, way, seat=0):
        """From the game's page, taps "Type cards", "Tap in cards" or "Pick hands"."""
        self.to_game()
        if not self.page.locator(f"#enter-{seat}").count():
            self.open_grid(seat)
            return self.tap(way)
        if not self.page.locator(f"#enter-{seat}").is_visible():
            self.open("Other ways to")
        return self.tap(way, f"#enter-{seat}")

    def type_grid(self, text, seat=0):
        self.enter_by("Type cards", seat)
        self.page.locator("textarea").fill(text)
        self.tap("Use these cards")

    def pick(self, *codes):
        for card in map(parse_cell, codes):
            self.page.get_by_role("radio", name=card.rank.name.lower(), exact=True).check()
            self.tap(card.spoken, ".suits")

    def play_kind(self, seat, kind):
        self.page.locator(f"#seat-{seat} [name=player]").check()
        self.page.locator(f"#kind-{kind}").click()
        self.settle()

    def type_totals(self, *totals):
        """Fills in and saves the first table that has no result."""
        form = self.page.locator("form:has([name=total])").first
        for box, total in zip(form.locator("[name=total]").all(), totals, strict=True):
            box.click()
            self.page.keyboard.type(str(total))
        form.get_by_role("button", name="Save").click()
        self.settle()

    def count_taps(self):
        """Returns a function that gives the number of taps since it was last called."""
        self.page.evaluate("window.taps = 0, addEventListener('pointerdown', () => window.taps++, true)")
        return lambda: self.page.evaluate("[window.taps, (window.taps = 0)][0]")

    def tap_place(self, seat, row, column):
        self.open_grid(seat)
        self.tap(f"Row {row}, column {column}")

    def download(self, name):
        for folded in self.page.locator("#share:not([open]) summary").all():
            folded.click()
        with self.page.expect_download(timeout=60_000) as download:
            self.tap(name)
        return download.value

    def fetch_json(self, url):
        return self.page.evaluate("url => fetch(url).then((answer) => answer.json())", url)

    def sees(self, text, where="#headline", timeout=15_000):
        expect(self.page.locator(where)).to_contain_text(text, timeout=timeout)
