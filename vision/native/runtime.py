"""Loads and runs the ONNX networks."""

import json
import os
from pathlib import Path

# ONNX Runtime reports usage unless it is told not to before it loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

try:
    import onnxruntime
except ImportError as error:
    if "DLL" not in str(error):
        raise
    raise SystemExit(
        "The card reader needs the latest Microsoft Visual C++ Redistributable. Install it, and try again."
    ) from error

from pokergrid.scoring.errors import InputError
from pokergrid.vision.arrays import Numbers

onnxruntime.disable_telemetry_events()


class OnnxNetwork:
    def __init__(self, weights: Path) -> None:
        if not weights.is_file():
            raise InputError(f"{weights.parent} has no {weights.name}.")
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = min(4, os.cpu_count() or 1)
        # The networks take turns; threads that spin while they wait would starve the one at work.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(weights.read_bytes(), options, ["CPUExecutionProvider"])
        self._input = self._session.get_inputs()[0].name
        self.classes: list[str] = json.loads(self._session.get_modelmeta().custom_metadata_map["classes"])

    def outputs(self, batch: Numbers) -> list[Numbers]:
        return self._session.run(None, {self._input: batch})
