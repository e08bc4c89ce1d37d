"""Turns exported networks to 8-bit integers: a third of the size, and up to twice as quick."""

import logging
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from onnxruntime.quantization import QuantType, quantize_static
from PIL import Image

from pokergrid.vision.arrays import Numbers
from pokergrid.vision.native import NATIVE
from pokergrid.vision.networks.detector import DETECTOR_SIDE, detector_input

CALIBRATION_SCENES = 48
CALIBRATION_SHARDS = 6
HEAD, HEAD_BRANCHES = "/model.22/", ("/cv2.", "/cv3.", "/cv4.")


def quantise(work: Path, name: str) -> None:
    """Writes `WORK/exact` to `WORK/weights` in 8 bits. Training pictures give the range of each layer's values."""
    exact = work / "exact" / f"{name}.onnx"
    graph = onnx.load(exact).graph
    # Box positions and scores share the head's last steps, and eight bits cannot hold both.
    decoding = [
        node.name
        for node in graph.node
        if HEAD in node.name and not any(branch in node.name for branch in HEAD_BRANCHES)
    ]
    # Its one warning advises a step that makes no difference to these networks.
    logging.getLogger().setLevel(logging.ERROR)
    quantize_static(
        exact,
        work / "weights" / exact.name,
        _Batches(graph.input[0].name, _examples(work, name)),
        op_types_to_quantize=None if name == "detector" else ["Conv", "Relu"],
        nodes_to_exclude=decoding,
        activation_type=QuantType.QUInt8,
        per_channel=True,
        # Full-range weights overflow on a CPU without VNNI.
        reduce_range=True,
    )
    _optimise(work / "weights" / exact.name)


def _optimise(weights: Path) -> None:
    """Fuses the layers now, which would otherwise take a phone half a second at every start."""
    options = onnxruntime.SessionOptions()
    options.optimized_model_filepath, options.log_severity_level = str(weights), 3
    # That one step suits only the processor that it runs on.
    onnxruntime.InferenceSession(weights.read_bytes(), options, disabled_optimizers=["NchwcTransformer"])


def _examples(work: Path, name: str) -> Iterator[Numbers]:
    scenes = sorted((work / "scenes" / "images" / "train").glob("*.jpg"))
    if not scenes:
        raise FileNotFoundError(f"{work} holds no scenes: run the scenes step first")
    if name == "detector":
        return (
            detector_input(NATIVE, np.asarray(Image.open(path)), DETECTOR_SIDE)[0]
            for path in scenes[:CALIBRATION_SCENES]
        )
    return (
        np.load(shard, "r")[::16].copy() for shard in sorted((work / name).glob("*.crops.npy"))[:CALIBRATION_SHARDS]
    )


class _Batches:
    def __init__(self, input_name: str, batches: Iterator[Numbers]) -> None:
        self._feeds = ({input_name: batch} for batch in batches)

    def get_next(self) -> dict[str, Numbers] | None:
        return next(self._feeds, None)
