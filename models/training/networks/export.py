"""Writes the checkpoints out as the ONNX files that the app runs."""

import json
from pathlib import Path

import onnx
import torch

from pokergrid.models.training.networks import detector, small
from pokergrid.models.training.networks.quantise import quantise
from pokergrid.vision.reading import NAMES
from pokergrid.vision.thresholds import FILE_NAME, SHIPPED_WEIGHTS

SMALL_NETWORKS = ("square", "index", "face", "spotter", "under")


def export(work: Path) -> None:
    export_exact(work / "checkpoints", work / "exact")
    (work / "weights").mkdir(exist_ok=True)
    for name in ("detector", *SMALL_NETWORKS):
        quantise(work, name)
    (work / "weights" / FILE_NAME).write_bytes((SHIPPED_WEIGHTS / FILE_NAME).read_bytes())


def export_exact(checkpoints: Path, weights: Path) -> None:
    weights.mkdir(parents=True, exist_ok=True)
    detector.export(checkpoints / "detector.pt", weights / "detector.onnx")
    _label(weights / "detector.onnx", ["card"])
    for name in SMALL_NETWORKS:
        network = small.build(name, checkpoints / f"{name}.pt").eval()
        crops = torch.zeros(2, network.window.height, network.window.width, 3, dtype=torch.uint8)
        torch.onnx.export(
            network,
            (crops,),
            weights / f"{name}.onnx",
            input_names=["crops"],
            output_names=list(network.outputs),
            dynamic_axes={
                name: {axis: f"{name}_{size}" for axis, size in enumerate(network.free_axes)}
                for name in ("crops", *network.outputs)
            },
            opset_version=17,
            dynamo=False,
        )
        _label(weights / f"{name}.onnx", list(NAMES) if isinstance(network, small.Classifier) else [])


def _label(path: Path, classes: list[str]) -> None:
    """Replaces the metadata, which has dates and folder names, with the class order and the licence."""
    model = onnx.load(path)
    onnx.helper.set_model_props(model, {"classes": json.dumps(classes), "license": "AGPL-3.0"})
    onnx.save(model, path)
