"""How long a photo takes, against two yardsticks measured in the same run."""

import importlib.util
import os
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
from measuring import peak_megabytes, phone_photo, warm_median

from pokergrid.scoring import score
from pokergrid.vision import find_grids, read_photo

COLD = """
import sys
from pokergrid.webapp.cli import main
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


def _time(photo: Path, megapixels: int) -> None:
    data, statuses = photo.read_bytes(), []
    warm = warm_median(lambda: score([seen.grid for seen in find_grids(read_photo(data))]))
    decoding = warm_median(lambda: cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR))
    cold = warm_median(
        lambda: statuses.append(subprocess.check_output([sys.executable, "-c", COLD, photo], text=True)), 5
    )
    print(
        f"{megapixels} MP ({len(data) / 1e6:.1f} MB): warm {warm * 1000:.0f} ms, {warm / decoding:.1f} times OpenCV's "
        f"full decode ({decoding * 1000:.0f} ms); cold {cold:.2f} s, {max(map(peak_megabytes, statuses)):.0f} MB"
    )
