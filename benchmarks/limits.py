"""Inputs at and past their limits, each through the real command under a cap of 1 GB of data."""

import io
import json
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import xlsxwriter
from measuring import backup_of_photographed_games, peak_megabytes, phone_photo
from PIL import Image

from pokergrid.scoring.cards import DECK

CAP = 10**9
MEASURED = """
import sys
from pokergrid.webapp.__main__ import main
status = main(sys.argv[1:])
print(open("/proc/self/status").read())
sys.exit(status)
"""
ROWS = [[card.code for card in DECK[start : start + 5]] for start in range(0, 25, 5)]
GRID = "".join(",".join(row) + "\n" for row in ROWS)
MOVES = "Ann: 9H 9S\nBen: KH KD\n"


def _run(title: str, *arguments: object) -> None:
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-c", MEASURED, *map(str, arguments)],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (CAP, CAP)),
        capture_output=True,
        text=True,
    )
    outcome = {0: "answered", 2: "refused"}.get(done.returncode, f"FAILED ({done.stderr[-200:]})")
    memory = f"{peak_megabytes(done.stdout):.0f} MB" if "VmHWM" in done.stdout else "?"
    print(f"{title}: {outcome} in {time.perf_counter() - start:.2f} s, {memory}", flush=True)


def _filled(line: Callable[[int], str], size: int) -> str:
    text = "".join(line(number) for number in range(size // len(line(0))))
    return text[: text.rindex("\n", 0, size - 200) + 1]


def _workbook(size: int) -> bytes:
    """The grid, with numbers far below it until the workbook unpacks to about this size."""
    with xlsxwriter.Workbook(stream := io.BytesIO(), {"in_memory": True}) as book:
        page, other = book.add_worksheet(), book.add_worksheet()
        for number, row in enumerate(ROWS):
            page.write_row(number, 0, row)
        for number in range(size // 680):
            other.write_row(number, 0, range(number, number + 20))
    return stream.getvalue()


TEXTS: dict[str, tuple[str, Callable[[int], str | bytes]]] = {
    "text, notes above a grid": (
        "score",
        lambda size: _filled(lambda n: f"Note number {n} of the evening\n", size) + GRID,
    ),
    "text, very short lines": ("score", lambda size: _filled(lambda n: "x\n", size) + GRID),
    "text, all cards": ("score", lambda size: _filled(lambda n: GRID, size)),
    "text, all names": ("score", lambda size: _filled(lambda n: f"n{n}:\n", size)),
    "CSV, empty columns": ("score", lambda size: GRID.replace("\n", "," * (size // 5 - 50) + "\n")),
    "CSV, empty rows": ("score", lambda size: GRID + _filled(lambda n: ",,,,\n", size)),
    "JSON": ("score", lambda size: json.dumps({"players": [{"grid": ROWS}], "x": [0] * (size // 3 - 200)})),
    "moves, titles above": ("parry", lambda size: _filled(lambda n: f"Title {n}: none\n", size) + MOVES),
    "moves, repeated": ("parry", lambda size: _filled(lambda n: MOVES, size)),
    "workbook, at 20 times this size": ("score", lambda size: _workbook(size * 20)),
}


def texts(folder: Path) -> None:
    for title, (command, make) in TEXTS.items():
        for size in (100_000, 1_000_000, 1_200_000):
            content = make(size)
            (folder / "input").write_bytes(content.encode() if isinstance(content, str) else content)
            _run(f"{title}, {size // 1000} kB", command, folder / "input")


def photos(folder: Path) -> None:
    sample = Image.open(phone_photo(folder / "a.jpg", 4000))
    for name, long_side in (
        ("a.jpg", 16700),
        ("progressive.jpg", 8320),
        ("a.png", 8320),
        ("a.webp", 8320),
        ("a.avif", 8320),
    ):
        options = {"progressive": "progressive" in name, "compress_level": 1, "method": 0, "speed": 10}
        sample.reduce(2).resize((long_side * 3 // 4, long_side)).save(folder / name, **options)
        _run(f"{name} of {long_side**2 * 0.75 / 1e6:.0f} MP", "score", folder / name)


def backups(folder: Path) -> None:
    for count in (200, 2000):
        (own := folder / str(count)).mkdir()
        file = backup_of_photographed_games(own, count)
        _run(f"backup of {count} photos", "backup", file, "--data", own / "home")
        _run(f"restore of {count} photos", "restore", file, "--data", own / "new")
