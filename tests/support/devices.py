"""A copy of the app with a browser of its own, and the taps of an evening."""

from pokergrid.scoring.grid import PLACES
from pokergrid.webapp.app import create_app
from pokergrid.webapp.games.sudoku.views.marks import key_at, key_of
from pokergrid.webapp.store import events, records, standings
from pokergrid.webapp.store.history import Filter
from pokergrid.webapp.store.scoreboard import scoreboard

from servers import KEY
from tabs import Reply


class Device:
    def __init__(self, folder):
        folder.mkdir(exist_ok=True)
        self.app = app = create_app(folder, KEY)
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
        """Starts a club night, whose first round is then drawn."""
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

    def turn(self, url, turn, table):
        """Plays a turn at a real table: the flip, the move, and after a steal the reply."""
        replies = [self.post(f"{url}/turn/card", at=key_at(turn.player, turn.at), card=turn.flipped.code)]
        keys = [key_of(table.flipped(turn), (turn.player, turn.at), turn.move)]
        keys += [key_at(1 - turn.player, turn.reply or turn.move.place)] if turn.move.kind == "steal" else []
        replies += [self.post(f"{url}/turn/move", at=key) for key in keys]
        assert [reply.error for reply in replies if reply.status != 200] == []

    def play(self, record, names=("Ann", "Ben"), **fields):
        """Enters a record turn by turn, and returns the game's address."""
        solo = {} if record.table.grids[1:] else {"solo": "on"}
        url = self.post("/new/sudoku", name=names, **solo, **fields).location
        for at, card in enumerate(record.opening.middle):
            self.post(f"{url}/turn/card", at=f"m{at}", card=card.code)
        for turn, table in zip(record.steps, record.tables, strict=False):
            self.turn(url, turn, table)
        return url

    def play_on_the_screen(self, url, turns=25):
        """Flips the first face-down card and keeps it, so many times."""
        for _ in range(turns):
            if (game := self.record(url).game).card_to_move:
                self.post(f"{url}/turn/move", at=key_at(*game.card_to_move))
            game = self.record(url).game
            key = key_at(game.seat_to_play, PLACES[game.table.grids[game.seat_to_play].cells.index(None)])
            assert self.post(f"{url}/turn/flip", at=key).status == 200
            assert not game.has_moves or self.post(f"{url}/turn/move", at=key).status == 200

    def league(self, kind="sudoku"):
        with self.database.reading() as connection:
            table = standings.standings(connection, Filter())[kind]
        return {each.name: tuple(each.counts[key] for key in ("won", "drawn", "lost")) for each in table}
