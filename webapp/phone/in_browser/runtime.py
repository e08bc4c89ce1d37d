"""`vision.networks.runtime`, by ONNX Runtime's WebAssembly build."""

from pathlib import Path

import browser
import numpy as np

from pokergrid.vision.arrays import Numbers
from pokergrid.vision.reading import NAMES


class Network:
    def __init__(self, weights: Path) -> None:
        self._session = browser.loadNetwork(str(weights))
        # That build cannot read a model's metadata. A test checks that the shipped weights have this order.
        self.classes = list(NAMES)

    def __call__(self, batch: Numbers) -> Numbers:
        return self.outputs(batch)[0]

    def outputs(self, batch: Numbers) -> list[Numbers]:
        batch = np.ascontiguousarray(batch)
        answers = browser.runNetwork(self._session, batch.__array_interface__["data"][0], batch.itemsize, *batch.shape)
        return [np.frombuffer(answer.data.to_bytes(), np.float32).reshape(list(answer.shape)) for answer in answers]
