"""What some tests need beyond the app. Without it they skip with a reason; in CI they fail."""

import importlib.util
import json
import os
import shutil
from importlib.resources import files
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SAMPLES = Path(str(files("pokergrid.sample_photos")))


def missing(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or missing(f"{names[0]} is not installed")


def chromium():
    return program("chromium", "chromium-browser", "google-chrome")


def training_extra():
    if not importlib.util.find_spec("ultralytics"):
        missing("the train extra is not installed")


def shared_data():
    folder = Path(os.environ.get("POKERGRID_DATA", ROOT.parent / "shared" / "data"))
    return folder if folder.is_dir() else missing("the evaluation data is not here (set POKERGRID_DATA)")


def sample(name):
    """A sample photo's path and its label."""
    labels = map(json.loads, (SAMPLES / "labels.jsonl").read_text().splitlines())
    label = next(label for label in labels if label["file"] == f"synthetic-{name}.jpg")
    return SAMPLES / label["file"], label
