"""The five networks and their thresholds, as one value."""

from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path

from pokergrid.vision.networks.runtime import Network
from pokergrid.vision.thresholds import SHIPPED_WEIGHTS, Thresholds, load_thresholds


@dataclass(frozen=True)
class Model:
    detector: Network
    square: Network
    index: Network
    face: Network
    spotter: Network
    thresholds: Thresholds


@cache
def load_model(folder: Path = SHIPPED_WEIGHTS) -> Model:
    """Returns the five networks in a folder, with their thresholds."""
    networks = {field.name: Network(folder / f"{field.name}.onnx") for field in fields(Model)[:-1]}
    return Model(**networks, thresholds=load_thresholds(folder))
