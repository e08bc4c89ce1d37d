"""A copy of the app with a browser of its own, and the taps of an evening."""

from pokergrid.webapp.app import create_app
from pokergrid.webapp.store import events, records, standings
from pokergrid.webapp.store.history import Filter
from pokergrid.webapp.store.scoreboard import scoreboard

from tabs import Reply


class Device:
    def __init__(self, folder):
        folder.mkdir()
        app = create_app(folder, "key")
        app.testing = True
        self.client, self.database = app.test_client(), app.extensions["pokergrid"].database
        self.client.get(f"/?key={app.extensions['pokergrid'].host.owner_key}")

    def close(self):
        self.database.close()

    def post(self, url, **fields):
        """Sends a form, and says yes to whatever is asked."""
        lists = {name: list(value) for name, value in fields.items() if isinstance(value, tuple)}
        reply = Reply(self.client, url, fields | lists)
        while reply.answers:
            reply = reply.answer(next(iter(reply.answers)))
        return reply

    def club(self, *names, kind="sudoku", **fields):
        return self.post("/events/new/club", kind=kind, player=names, **fields).location

    def match(self, *names, kind="sudoku", **fields):
        return self.post("/events/new/match", kind=kind, name=names, **fields).location

    def board(self, url):
        with self.database.reading() as connection:
            return scoreboard(connection, events.load(connection, url.rsplit("/")[-1]))

    def record(self, url):
        with self.database.reading() as connection:
            return records.load(connection, url.rsplit("/")[-1])

    def score(self, url, table, **totals):
        """Writes down each player's total at a table."""
        return self.post(f"{url}/tables/{table.key}/totals", total=[totals[name] for name in table.names])

    def score_round(self, url, winners=()):
        """Those named win their tables, and at the others the first player does."""
        for table in self.board(url).unfinished:
            first, second = sorted(table.names, key=lambda name: name not in winners)
            self.score(url, table, **{first: 24, second: 19})

    def league(self, kind="sudoku"):
        with self.database.reading() as connection:
            table = standings.standings(connection, Filter())[kind]
        return {each.name: tuple(each.counts[key] for key in ("won", "drawn", "lost")) for each in table}
