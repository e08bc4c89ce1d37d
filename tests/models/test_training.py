"""Ultralytics and PyTorch run in subprocesses only: importing Ultralytics patches Pillow and OpenCV."""

import json
import os
import subprocess
import sys

import cv2
import numpy as np
import pytest

from pokergrid.vision import detect, runtime
from pokergrid.vision.crops import FACE, INDEX, SURROUNDINGS, Cutter
from pokergrid.vision.decode import open_photo
from pokergrid.vision.reader import look_at

from needs import ROOT, sample, shared_data, training_extra

CHECKPOINTS = ROOT / "models" / "checkpoints"
TRAINING = ["-m", "pokergrid.models.training"]


@pytest.fixture
def python(tmp_path):
    training_extra()

    def run(*arguments):
        settings = {"YOLO_OFFLINE": "1", "YOLO_AUTOINSTALL": "false", "YOLO_CONFIG_DIR": str(tmp_path)}
        done = subprocess.run(
            [sys.executable, *map(str, arguments)],
            cwd=tmp_path,
            env=os.environ | settings,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.mark.parametrize("start", [[], ["--start", CHECKPOINTS]])
def test_a_few_steps_give_weights_that_the_app_runs(python, tmp_path, start):
    sources = ["--decks", shared_data() / "decks", "--backgrounds", shared_data() / "tables"] if start else []
    python(*TRAINING, "train", "work", "--scenes", 16, "--steps", 2, "--epochs", 1, *start, *sources)
    networks = runtime.load_networks(tmp_path / "work" / "weights")
    assert networks.index.classes == runtime.load_networks().index.classes
    reading, _ = look_at(sample("wood")[0].read_bytes(), networks)
    assert (len(reading) >= 20) == bool(start)


def test_scenes_follow_the_seed_and_held_out_sources_stay_out_of_training(python, tmp_path):
    for folder, seed in (("a", 1), ("b", 1), ("c", 2)):
        python(*TRAINING, "grids", folder, "--count", 1, "--seed", seed)
    first, again, other = ((tmp_path / folder / "grid-000.jpg").read_bytes() for folder in "abc")
    assert first == again != other
    script = """
import json, pathlib, sys
from pokergrid.models.training.sources import HELD_OUT, Sources
data = pathlib.Path(sys.argv[1])
split = [Sources.gather(data / "decks", data / "tables", HELD_OUT, held_out) for held_out in (False, True)]
print(json.dumps([[path.name for path in (*sources.decks, *sources.tables)] for sources in split]))"""
    trained_on, held_out = map(set, json.loads(python("-c", script, shared_data())))
    assert {"photo-bee", "furnituresim-wood4.jpg"} <= held_out
    assert not trained_on & held_out


def test_our_decoding_agrees_with_ultralytics_own_prediction(python, tmp_path):
    picture = cv2.resize(open_photo(sample("slanted")[0].read_bytes()).pixels, (320, 416), interpolation=cv2.INTER_AREA)
    cv2.imwrite(str(tmp_path / "small.png"), picture[..., ::-1])
    script = """
import sys
from ultralytics import YOLO
found = YOLO(sys.argv[1]).predict("small.png", imgsz=416, conf=0.5, verbose=False)[0].obb
print([found.xyxyxyxy.tolist(), found.conf.tolist()])"""
    theirs, their_scores = map(np.array, json.loads(python("-c", script, CHECKPOINTS / "detector.pt").splitlines()[-1]))
    ours, scores = detect.find_boxes(runtime.load_networks().detector, picture)
    assert len(theirs) >= 25
    for box, score in zip(theirs, their_scores, strict=True):
        twin = np.argmax([detect.overlap(box, other) for other in ours])
        assert detect.overlap(box, ours[twin]) > 0.99
        assert scores[twin] == pytest.approx(score, abs=0.005)


def test_the_small_networks_match_their_checkpoints(python, tmp_path):
    reading, photo = look_at(sample("wood")[0].read_bytes())
    windows = {"square": SURROUNDINGS, "index": INDEX, "face": FACE}
    crops = {name: Cutter(photo.pixels).cut_all(reading.corners[:4], window) for name, window in windows.items()}
    np.savez(tmp_path / "crops.npz", **crops)
    script = """
import json, pathlib, sys, numpy, torch
from pokergrid.models.training.networks import build
print(json.dumps({
    name: build(name, pathlib.Path(sys.argv[1], name + ".pt")).eval()(torch.from_numpy(crops)).tolist()
    for name, crops in numpy.load("crops.npz").items()
}))"""
    for name, answers in json.loads(python("-c", script, CHECKPOINTS)).items():
        assert getattr(runtime.load_networks(), name)(crops[name]) == pytest.approx(np.array(answers), abs=2e-3)
