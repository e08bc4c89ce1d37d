"""The back end made of Pillow, OpenCV and ONNX Runtime. No other part of the reader imports them."""

from functools import cache
from pathlib import Path

from pokergrid.vision.backend import Backend
from pokergrid.vision.native import decode, opencv, runtime
from pokergrid.vision.networks.model import Model
from pokergrid.vision.thresholds import SHIPPED_WEIGHTS

NATIVE = Backend(
    decode.open_photo, decode.small_jpeg, opencv.resize, opencv.warp, runtime.OnnxNetwork, decode.open_with_preview
)


@cache
def load_model(folder: Path = SHIPPED_WEIGHTS) -> Model:
    """Returns the model in a folder, loaded only once."""
    return Model.load(NATIVE, folder)
