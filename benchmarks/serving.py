"""Scoring, exports, a crowd of uploads, and pages over a long history. The server listens on loopback."""

import json
import random
import re
import subprocess
import time
import urllib.request
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path

from measuring import COMMAND, DATA, peak_megabytes, phone_photo, seconds, warm_median

from pokergrid.scoring import Grid, Options, score
from pokergrid.scoring.cards import DECK, JOKER
from pokergrid.scoring.coach.review import best_layout
from pokergrid.scoring.parry import Move, ParryOptions
from pokergrid.webapp.core.game import Game
from pokergrid.webapp.core.player import Player
from pokergrid.webapp.core.sheet import Occasion
from pokergrid.webapp.exports.formats import FORMATS, render
from pokergrid.webapp.games import GAMES
from pokergrid.webapp.games.parry.game import ParryGame
from pokergrid.webapp.games.sudoku.game import SudokuGame
from pokergrid.webapp.games.sudoku.seat import Seat
from pokergrid.webapp.store import games
from pokergrid.webapp.store.database import Database

UPLOADS = 16
STORED_GAMES = 10_000
NAMES = ["Ann", "Ben", "Cy", "Di", "Eve", "Flo"]


def _game(rng: random.Random) -> Game:
    names, cards = tuple(rng.sample(NAMES, 2)), rng.sample(DECK, 50)
    if rng.random() < 0.3:
        moves = tuple(Move(rng.randrange(2), (DECK[rank], DECK[rank + 13])) for rank in rng.sample(range(13), 7))
        return ParryGame(tuple(map(Player, names)), ParryOptions(), moves, finished=True)
    seats = (Seat.typed(Grid(tuple(cards[:25]))), Seat.typed(Grid(tuple(cards[25:]))))
    return SudokuGame(tuple(map(Player, names)), Options(diagonals=rng.random() < 0.3), seats)


def scoring(_: Path) -> None:
    rng, options, times = random.Random(0), Options(jokers=True, diagonals=True, method="unique"), []
    for _ in range(100):
        cells = rng.sample(DECK, 50)
        # The centre and a corner: both jokers share a line, and touch as many lines as they can.
        cells[12] = cells[0] = JOKER
        times.append(warm_median(partial(score, [Grid(tuple(cells[:25])), Grid(tuple(cells[25:]))], options), 3))
    print(f"Slowest of 100 games with two jokers under unique hands: {max(times) * 1000:.0f} ms")


def exports(folder: Path) -> None:
    game = _game(random.Random(0))
    (folder / "game.txt").write_text("\n".join(str(player.grid) for player in game.report.players))
    for extension in FORMATS:
        warm = warm_median(partial(render, game.sheet(Occasion(datetime.now())), extension), 5)
        command = [*COMMAND, "score", folder / "game.txt", "--export", folder / f"game.{extension}"]
        cold = warm_median(partial(subprocess.check_output, command), 3)
        print(f"Export {extension}: {warm * 1000:.0f} ms; the whole command from cold {cold * 1000:.0f} ms")


class _Client:
    def __init__(self, url: str, pid: int) -> None:
        self.url, self.pid = url, pid

    def open(self, path: str, data: bytes | None = None, kind: str = "application/x-www-form-urlencoded") -> str:
        """Gives the address that it ended at. Anything but success raises."""
        request = urllib.request.Request(self.url + path, data, {"Authorization": "Bearer key", "Content-Type": kind})
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=120) as response:
            response.read()
            return response.url.removeprefix(self.url)


@contextmanager
def _serving(folder: Path) -> Iterator[_Client]:
    command = [
        *COMMAND,
        "serve",
        "--host",
        "127.0.0.1",
        "--port",
        "0",
        "--key",
        "key",
        "--data",
        folder,
        "--no-browser",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, encoding="utf-8") as server:
        try:
            yield _Client(
                next(found[0] for line in server.stdout if (found := re.search(r"http://[\d.:]+", line))), server.pid
            )
        finally:
            server.kill()


def uploads(folder: Path) -> None:
    head = b'--edge\r\nContent-Disposition: form-data; name="photo"; filename="a.jpg"\r\n\r\n'
    body = head + phone_photo(folder / "a.jpg", 4000).read_bytes() + b"\r\n--edge--\r\n"
    with _serving(folder) as client, ThreadPoolExecutor(UPLOADS) as pool:
        tables = [client.open("/new/sudoku", b"") for _ in range(UPLOADS)]
        start, waits = time.perf_counter(), []
        sent = [
            pool.submit(client.open, f"{table}/grids/0/photo", body, "multipart/form-data; boundary=edge")
            for table in tables
        ]
        while not all(upload.done() for upload in sent):
            waits.append(seconds(lambda: client.open("/")))
            time.sleep(0.05)
        succeeded = sum(upload.exception() is None for upload in sent)
        print(
            f"{succeeded} of {UPLOADS} simultaneous 12 MP uploads succeeded in {time.perf_counter() - start:.1f} s, "
            f"within {peak_megabytes(Path(f'/proc/{client.pid}/status').read_text()):.0f} MB; "
            f"the home page meanwhile took at most {max(waits) * 1000:.0f} ms"
        )


def pages(folder: Path) -> None:
    rng, now = random.Random(1), datetime.now()
    with closing(Database(folder, GAMES)) as database, database.writing() as connection:
        ids = [
            games.create(connection, _game(rng), Occasion(now - timedelta(hours=age))) for age in range(STORED_GAMES)
        ]
    paths = ["/", "/revision", "/history", "/history?page=400", "/history?player=Ann&kind=parry", "/standings"]
    paths += [
        "/standings?since=today&until=today",
        "/player?name=Ann",
        "/bin",
        f"/games/{ids[0]}",
        f"/games/{ids[0]}/settings",
    ]
    with _serving(folder) as client:
        for path in paths:
            print(f"With {STORED_GAMES} games, {path}: {warm_median(partial(client.open, path), 9) * 1000:.0f} ms")


def review(_: Path) -> None:
    deals = [json.loads(line) for line in (DATA / "best-layouts.jsonl").read_text().splitlines()]
    shares, times = [], []
    for number, deal in enumerate(deals):
        cells = list(Grid.from_rows(deal["grid"]).cells)
        random.Random(number).shuffle(cells)
        start = time.process_time()
        shares.append(best_layout([Grid(tuple(cells))], 0, Options()).total / deal["total"])
        times.append(time.process_time() - start)
    print(f"The review reaches {sum(shares) / len(shares):.1%} of the best known totals, in at most {max(times):.2f} s")
