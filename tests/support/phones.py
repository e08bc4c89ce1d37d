"""A player's hands on a page."""

import re

from playwright.sync_api import expect

from pokergrid.scoring.card_text import parse_cell

WAYS = {"Tap": "enter", "Type": "text", "Pick hands": "hands/0"}
POST = """async ([path, fields]) => {
    const { root } = document.body.dataset;
    const options = { method: "POST", body: new URLSearchParams(fields), headers: { "X-Pokergrid": "script" } };
    const answer = await (await fetch(root + path, options)).json();
    return { ...answer, location: answer.location?.slice(root.length).split("#")[0] };
}"""


class Phone:
    def __init__(self, page):
        self.page, self.game, self._last_card = page, None, None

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

    def post(self, path, **fields):
        """Sends a form without a page, and returns where it leads."""
        pairs = [
            [name, str(each)]
            for name, value in fields.items()
            for each in (value if isinstance(value, list) else [value])
        ]
        answer = self.page.evaluate(POST, [path, pairs])
        assert "error" not in answer, answer
        return answer["location"]

    def start(self, kind="sudoku", names=("Ann", "Ben"), cards=None, **variations):
        """Opens a new game, with these cards in it."""
        self.game = self.post(f"/new/{kind}", name=list(names), **variations)
        if cards:
            self.post(f"{self.game}/grids/0/text", text=cards)
        self.page.goto(self.game)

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
        """Opens the way of entering cards that is called "Tap", "Type" or "Pick hands"."""
        self.page.goto(f"{self.game}/grids/{seat}/{WAYS[way]}")

    def type_grid(self, text, seat=0):
        self.enter_by("Type", seat)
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
        self.page.evaluate("window.taps = 0, addEventListener('pointerdown', window.count ??= () => taps++, true)")
        return lambda: self.page.evaluate("[window.taps, (window.taps = 0)][0]")

    def tap_place(self, seat, row, column):
        self.open_grid(seat)
        self.tap(f"Row {row}, column {column}")

    def download(self, name):
        for folded in self.page.locator("details:is(#share, #other-files):not([open]) > summary").all()[::-1]:
            folded.evaluate("summary => (summary.parentElement.open = true)")
        with self.page.expect_download(timeout=60_000) as download:
            self.tap(name)
        return download.value

    def exported(self):
        """The JSON of the game that is open."""
        game = re.search(r"/games/[0-9a-f]{12}", self.page.url)[0]
        return self.page.evaluate(
            "path => fetch(document.body.dataset.root + path).then((got) => got.json())", f"{game}/sheet.json"
        )

    def tap_card(self, key):
        """Taps a card of a table, by its key in `views/marks.py`. Two quick taps on one spot would be a double tap."""
        self.page.wait_for_timeout(360 * (key == self._last_card))
        self._last_card = key
        self.page.locator(f"#{key} .tap").click()
        self.settle()

    def sees(self, text, where="#headline", timeout=15_000):
        expect(self.page.locator(where)).to_contain_text(text, timeout=timeout)
