"""Clocks, and the synthetic photos that are timed."""

import io
import os
import re
import statistics
import sys
import time
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path

import numpy as np
from PIL import Image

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


def phone_photo(path: Path, long_side: int) -> Path:
    """The sample at a phone's size, with enough grain to weigh what a phone's JPEG weighs."""
    sample = Image.open(io.BytesIO((files("pokergrid.sample_photos") / "synthetic-wood.jpg").read_bytes()))
    pixels = np.asarray(sample.resize((long_side * 3 // 4, long_side)))
    grain = np.random.default_rng(0).integers(0, 14, (*pixels.shape[:2], 1), np.uint8)
    Image.fromarray(np.minimum(pixels, 240) + grain).save(path, quality=92)
    return path
