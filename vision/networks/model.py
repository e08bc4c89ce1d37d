"""The five networks, their thresholds and the back end that runs them, as one value."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from pokergrid.vision.backend import Backend, Network
from pokergrid.vision.photo.crops import SURROUNDINGS
from pokergrid.vision.thresholds import SHIPPED_WEIGHTS, Thresholds, load_thresholds

NETWORKS = ("detector", "square", "index", "face", "spotter")
ANSWERS = {"square": 11, "spotter": 8}


@dataclass(frozen=True)
class Model:
    backend: Backend
    detector: Network
    square: Network
    index: Network
    face: Network
    spotter: Network
    thresholds: Thresholds

    @classmethod
    def load(cls, backend: Backend, folder: Path = SHIPPED_WEIGHTS) -> "Model":
        """Returns the five networks in a folder, with their thresholds."""
        networks = {name: backend.load_network(folder / f"{name}.onnx") for name in NETWORKS}
        return cls(backend, **networks, thresholds=load_thresholds(folder))

    def lacks_answers(self) -> list[str]:
        """Returns the names of the networks that give fewer answers than the reader needs."""
        crop = np.zeros((1, SURROUNDINGS.height, SURROUNDINGS.width, 3), np.uint8)
        return [name for name, count in ANSWERS.items() if getattr(self, name).outputs(crop)[0].shape[-1] < count]
