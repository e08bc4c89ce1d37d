"""Ultralytics and PyTorch run in subprocesses only: importing Ultralytics patches Pillow and OpenCV."""

import json
import os
import subprocess
import sys
from dataclasses import replace
from functools import partial

import cv2
import numpy as np
import pytest

from pokergrid.vision.layout.polygons import overlap
from pokergrid.vision.native import NATIVE, load_model
from pokergrid.vision.native.decode import open_photo
from pokergrid.vision.networks.detector import find_boxes
from pokergrid.vision.photo.crops import CORNER, FACE, INDEX, SURROUNDINGS, Cropper
from pokergrid.vision.reader import read_with_pixels

from needs import ROOT, sample, shared_data, training_extra

CHECKPOINTS = ROOT / "models" / "checkpoints"
TRAINING = ["-m", "pokergrid.models.training"]


def run_in(folder, *arguments):
    training_extra()
    settings = {"YOLO_OFFLINE": "1", "YOLO_AUTOINSTALL": "false", "YOLO_CONFIG_DIR": str(folder)}
    done = subprocess.run(
        [sys.executable, *map(str, arguments)], cwd=folder, env=os.environ | settings, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def python(tmp_path):
    return partial(run_in, tmp_path)


@pytest.fixture(scope="module")
def exact(tmp_path_factory):
    """The shipped checkpoints as ONNX, before they are cut to eight bits."""
    script = """
import pathlib, sys
from pokergrid.models.training.networks.export import export_exact
export_exact(pathlib.Path(sys.argv[1]), pathlib.Path())"""
    run_in(folder := tmp_path_factory.mktemp("exact"), "-c", script, CHECKPOINTS)
    return load_model(folder)


@pytest.mark.parametrize("start", [[], ["--start", CHECKPOINTS]])
@pytest.mark.slow
def test_a_few_steps_give_weights_that_the_app_runs(python, tmp_path, start):
    sources = ["--decks", shared_data() / "decks", "--backgrounds", shared_data() / "tables"] if start else []
    python(*TRAINING, "train", "work", "--scenes", 16, "--steps", 2, "--epochs", 1, *start, *sources)
    networks = load_model(tmp_path / "work" / "weights")
    assert networks.index.classes == load_model().index.classes
    reading, _ = read_with_pixels(sample("wood")[0].read_bytes(), networks)
    assert (len(reading) >= 20) == bool(start)


def test_scenes_follow_the_seed_and_held_out_sources_stay_out_of_training(python, tmp_path):
    for folder, seed in (("a", 1), ("b", 1), ("c", 2)):
        python(*TRAINING, "grids", folder, "--count", 1, "--seed", seed)
    first, again, other = ((tmp_path / folder / "grid-000.jpg").read_bytes() for folder in "abc")
    assert first == again != other
    script = """
import json, pathlib, sys
from pokergrid.models.training.scenes.sources import HELD_OUT, Sources
data = pathlib.Path(sys.argv[1])
split = [Sources.gather(data / "decks", data / "tables", HELD_OUT, held_out) for held_out in (False, True)]
print(json.dumps([[path.name for path in (*sources.decks, *sources.tables)] for sources in split]))"""
    trained_on, held_out = map(set, json.loads(python("-c", script, shared_data())))
    assert {"photo-bee", "furnituresim-wood4.jpg"} <= held_out
    assert not trained_on & held_out


@pytest.mark.slow
def test_our_decoding_agrees_with_ultralytics_own_prediction(python, tmp_path, exact):
    picture = cv2.resize(open_photo(sample("slanted")[0].read_bytes()).pixels, (320, 416), interpolation=cv2.INTER_AREA)
    cv2.imwrite(str(tmp_path / "small.png"), picture[..., ::-1])
    script = """
import sys
from ultralytics import YOLO
found = YOLO(sys.argv[1]).predict("small.png", imgsz=416, conf=0.5, verbose=False)[0].obb
print([found.xyxyxyxy.tolist(), found.conf.tolist()])"""
    theirs, their_scores = map(np.array, json.loads(python("-c", script, CHECKPOINTS / "detector.pt").splitlines()[-1]))
    assert len(theirs) >= 25
    # In eight bits a neighbouring anchor may win, so there the boxes are compared before suppression.
    shipped = replace(load_model(), thresholds=replace(exact.thresholds, same_box_overlap=0.9))
    for networks, least_overlap, slack in ((exact, 0.99, 0.005), (shipped, 0.9, 0.1)):
        ours, scores = find_boxes(networks, picture)
        for box, score in zip(theirs, their_scores, strict=True):
            twin = np.argmax([overlap(box, other) for other in ours])
            assert overlap(box, ours[twin]) > least_overlap
            assert scores[twin] == pytest.approx(score, abs=slack)


@pytest.mark.slow
def test_the_small_networks_match_their_checkpoints(python, tmp_path, exact):
    reading, photo = read_with_pixels(sample("wood")[0].read_bytes(), load_model())
    windows = {"square": SURROUNDINGS, "index": INDEX, "face": FACE, "spotter": SURROUNDINGS, "under": CORNER}
    crops = {
        name: Cropper(photo.pixels, NATIVE).crop_all(reading.corners[:4], window) for name, window in windows.items()
    }
    np.savez(tmp_path / "crops.npz", **crops)
    script = """
import json, pathlib, sys, numpy, torch
from pokergrid.models.training.networks.small import build
print(json.dumps({
    name: build(name, pathlib.Path(sys.argv[1], name + ".pt")).eval()(torch.from_numpy(crops))[0].tolist()
    for name, crops in numpy.load("crops.npz").items()
}))"""
    for name, answers in json.loads(python("-c", script, CHECKPOINTS)).items():
        answers = np.array(answers)
        assert getattr(exact, name).outputs(crops[name])[0] == pytest.approx(answers, abs=2e-3)
        shipped = getattr(load_model(), name).outputs(crops[name])[0]
        assert np.linalg.norm(shipped - answers) < 0.08 * np.linalg.norm(answers)
