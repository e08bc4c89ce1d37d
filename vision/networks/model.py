"""The six networks, their thresholds and the back end that runs them, as one value."""

from dataclasses import dataclass
from pathlib import Path

from pokergrid.vision.backend import Backend, Network
from pokergrid.vision.thresholds import SHIPPED_WEIGHTS, Thresholds, load_thresholds

NETWORKS = ("detector", "square", "index", "face", "spotter", "under")


@dataclass(frozen=True)
class Model:
    backend: Backend
    detector: Network
    square: Network
    index: Network
    face: Network
    spotter: Network
    under: Network
    thresholds: Thresholds

    @classmethod
    def load(cls, backend: Backend, folder: Path = SHIPPED_WEIGHTS) -> "Model":
        """Returns the six networks in a folder, with their thresholds."""
        networks = {name: backend.load_network(folder / f"{name}.onnx") for name in NETWORKS}
        return cls(backend, **networks, thresholds=load_thresholds(folder))
