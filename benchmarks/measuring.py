"""Clocks, and the synthetic photos that are timed."""

import io
import os
import random
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

import numpy as np
from PIL import Image

from pokergrid.webapp.games import GAMES
from pokergrid.webapp.store import games, records
from pokergrid.webapp.store.backup import backup_chunks
from pokergrid.webapp.store.database import Database

DATA = Path(os.environ.get("POKERGRID_DATA", Path(__file__).parents[2] / "shared" / "data"))
COMMAND = [sys.executable, "-m", "pokergrid.webapp"]


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def warm_median(work: Callable[[], object], runs: int = 15) -> float:
    work()
    return statistics.median(seconds(work) for _ in range(runs))


def megabytes(status: str, field: str) -> float:
    """Returns one size from the text of /proc/PID/status."""
    return int(re.findall(rf"{field}:\s+(\d+)", status)[0]) * 1024 / 1e6


def peak_megabytes(status: str) -> float:
    return megabytes(status, "VmHWM")


def phone_photo(path: Path, long_side: int, name: str = "wood") -> Path:
    """The sample at a phone's size, with enough grain to weigh what a phone's JPEG weighs."""
    sample = Image.open(io.BytesIO((files("pokergrid.sample_photos") / f"synthetic-{name}.jpg").read_bytes()))
    size = (long_side * 3 // 4, long_side) if sample.height > sample.width else (long_side, long_side * 2 // 3)
    pixels = np.asarray(sample.resize(size))
    grain = np.random.default_rng(0).integers(0, 14, (*pixels.shape[:2], 1), np.uint8)
    Image.fromarray(np.minimum(pixels, 240) + grain).save(path, quality=92)
    return path


def backup_of_photographed_games(folder: Path, count: int) -> Path:
    """Returns a backup of copies of one photographed game, each with 465 kB of noise for its photo."""
    subprocess.run(
        [*COMMAND, "score", phone_photo(folder / "one.jpg", 2000), "--save", "--data", folder / "home"],
        check=True,
        capture_output=True,
    )
    rng, path = random.Random(0), folder / "all.zip"
    with closing(Database(folder / "home", GAMES)) as database, path.open("wb") as stream:
        with database.writing() as connection:
            game = records.load(connection, connection.execute("SELECT id FROM games").fetchone()[0]).game
            (part,) = game.seats[0].photos
            for _ in range(count - 1):
                photo = replace(part.photo, id=rng.randbytes(8).hex(), jpeg=rng.randbytes(465_000))
                games.create(
                    connection, game.with_seat(0, replace(game.seats[0], photos=(replace(part, photo=photo),)))
                )
        stream.writelines(backup_chunks(database))
    return path
