"""How long a photo takes, against two yardsticks measured in the same run."""

import importlib.util
import os
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
from measuring import DATA, peak_megabytes, phone_photo, warm_median

from pokergrid.scoring import score
from pokergrid.scoring.card_text import parse_cell
from pokergrid.vision import find_grids, name_cards, read_photo
from pokergrid.vision.naming.learning import ConfirmedCards, LearntDeck
from pokergrid.vision.native import load_model
from pokergrid.vision.native.decode import open_photo, small_jpeg
from pokergrid.vision.reader import learn_cards, read_with_pixels
from pokergrid.webapp.reader.vision import KEPT_SIDE
from pokergrid.webapp.store.learnt_games import MAX_GAMES

COLD = """
import sys
from pokergrid.webapp.__main__ import main
assert main(["score", sys.argv[1]]) == 0
print(open("/proc/self/status").read())
"""
ONE_STAGE_YOLO = """
import statistics, sys, time, torch
from ultralytics import YOLO
from ultralytics.nn.tasks import DetectionModel
model = YOLO("yolov8s.yaml")
model.model = DetectionModel("yolov8s.yaml", nc=52, verbose=False)
times = []
for _ in range(6):
    start = time.perf_counter()
    model.predict(sys.argv[1], imgsz=1280, verbose=False)
    times.append(time.perf_counter() - start)
    torch.set_num_threads(2)
print(statistics.median(times[1:]))
"""


def reading(folder: Path) -> None:
    for megapixels, long_side in ((12, 4000), (48, 8000)):
        _time(phone_photo(folder / f"{megapixels}.jpg", long_side), megapixels)
    if importlib.util.find_spec("ultralytics"):
        offline = os.environ | {"YOLO_OFFLINE": "1", "YOLO_AUTOINSTALL": "false"}
        printed = subprocess.check_output(
            [sys.executable, "-c", ONE_STAGE_YOLO, folder / "12.jpg"], env=offline, text=True
        )
        print(f"12 MP through an untrained 52-class YOLOv8s at 1280 px: {float(printed.split()[-1]) * 1000:.0f} ms")


def learning(folder: Path) -> None:
    kept = small_jpeg(open_photo(phone_photo(folder / "a.jpg", 4000).read_bytes()).pixels, KEPT_SIDE)
    reading = read_photo(kept)
    cells = [parse_cell(card.card) for card in name_cards(reading)]

    def learn_grid() -> ConfirmedCards:
        return learn_cards(load_model(), open_photo(kept).pixels, reading.corners, cells)

    def fullest_deck() -> LearntDeck:
        return LearntDeck([learn_grid() for _ in range(MAX_GAMES * 2)], load_model().thresholds)

    deck = fullest_deck()
    added = warm_median(lambda: read_with_pixels(kept, load_model(), deck)) - warm_median(
        lambda: read_with_pixels(kept, load_model())
    )
    print(
        f"Learning one grid: {warm_median(learn_grid) * 1000:.0f} ms; all {MAX_GAMES * 2} after a restart: "
        f"{warm_median(fullest_deck, 3) * 1000:.0f} ms; they add {added * 1000:.0f} ms to a photo"
    )


def bare_tables(_: Path) -> None:
    """Counts the pictures of empty tables in which the reader finds a card."""
    from pokergrid.models.training.scenes.sources import HELD_OUT, Sources

    for title, held_out in (("trained on", False), ("held out", True)):
        tables = Sources.gather(None, DATA / "tables", HELD_OUT, held_out).tables
        found = [name_cards(read_photo(table.read_bytes())) for table in tables]
        sure = sum(not card.unsure for cards in found for card in cards)
        print(f"Bare tables, {title}: cards on {sum(map(bool, found))} of {len(tables)}; {sure} sure")


def _time(photo: Path, megapixels: int) -> None:
    data, statuses = photo.read_bytes(), []
    warm = warm_median(lambda: score([seen.grid for seen in find_grids(read_photo(data))]))
    decoding = warm_median(lambda: cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR))
    cold = warm_median(
        lambda: statuses.append(subprocess.check_output([sys.executable, "-c", COLD, photo], text=True)), 5
    )
    print(
        f"{megapixels} MP ({len(data) / 1e6:.1f} MB): warm {warm * 1000:.0f} ms, {warm / decoding:.2f} times OpenCV's "
        f"full decode ({decoding * 1000:.0f} ms); cold {cold:.2f} s, {max(map(peak_megabytes, statuses)):.0f} MB"
    )
