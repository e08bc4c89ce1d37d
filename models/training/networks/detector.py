"""Trains and exports the YOLO that finds cards.

Importing Ultralytics patches Pillow and changes thread counts, so only training processes import this module.
"""

import json
import os
import shutil
import tempfile
from pathlib import Path
from typing import Any

os.environ.update(YOLO_OFFLINE="1", YOLO_AUTOINSTALL="false")

import matplotlib
import torch
from ultralytics.models import YOLO
from ultralytics.utils import USER_CONFIG_DIR

from pokergrid.models.training.networks.dataset import DETECTOR_SIZE
from pokergrid.models.training.networks.fit import mixed_precision


def train(work: Path, epochs: int, seed: int, start: Path | None, threads: int) -> None:
    _supply_font()
    data = work / "scenes" / "cards.yaml"
    folders = {"path": str(data.parent.resolve()), "train": "images/train", "val": "images/val"}
    data.write_text(json.dumps({**folders, "names": ["card"]}))
    model = YOLO(start or "yolov8n-obb.yaml")
    model.add_callback("on_train_start", lambda trainer: _speed_up(trainer, threads))
    model.add_callback("on_model_save", lambda trainer: _keep(trainer.last, work / "checkpoints" / "detector.pt"))
    model.train(
        data=data,
        project=work.resolve(),
        name="detector",
        exist_ok=True,
        epochs=epochs,
        seed=seed,
        device="cpu",
        imgsz=max(DETECTOR_SIZE),
        rect=True,
        batch=16,
        nbs=16,
        optimizer="AdamW",
        lr0=6e-4 if start else 3e-3,
        warmup_epochs=0.2,
        warmup_bias_lr=0,
        # Whether a thing is a card does not change in a mirror; which card it is, is left to the other networks.
        flipud=0.5,
        fliplr=0.5,
        mosaic=0,
        scale=0.15,
        translate=0.04,
        hsv_s=0.4,
        hsv_v=0.25,
        amp=False,
        val=False,
        plots=False,
    )


def export(checkpoint: Path, weights: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        model = YOLO(shutil.copy(checkpoint, folder))
        shutil.copy(model.export(format="onnx", dynamic=True, simplify=False, opset=17, device="cpu"), weights)


def _supply_font() -> None:
    """Puts a font where Ultralytics looks, so that it downloads none."""
    if not (font := USER_CONFIG_DIR / "Arial.ttf").exists():
        shutil.copy(Path(matplotlib.get_data_path()) / "fonts" / "ttf" / "DejaVuSans.ttf", font)


def _speed_up(trainer: Any, threads: int) -> None:
    """Uses every core and bfloat16, which Ultralytics does not do on a CPU."""
    torch.set_num_threads(threads)
    trainer.model.to(memory_format=torch.channels_last)
    predict, arithmetic = trainer.model.predict, mixed_precision()

    def predict_fast(images: torch.Tensor, *arguments: Any, **options: Any) -> Any:
        with arithmetic:
            return _as_float(predict(images.contiguous(memory_format=torch.channels_last), *arguments, **options))

    trainer.model.predict = predict_fast


def _as_float(outputs: Any) -> Any:
    if isinstance(outputs, dict):
        return {key: _as_float(value) for key, value in outputs.items()}
    if isinstance(outputs, list | tuple):
        return type(outputs)(map(_as_float, outputs))
    return outputs.float().contiguous() if isinstance(outputs, torch.Tensor) else outputs


def _keep(last: Path, checkpoint: Path) -> None:
    """Keeps the averaged half-precision model alone: no optimiser, and none of the trainer's folder names."""
    saved = torch.load(last, weights_only=False)
    model = saved["ema"]
    model.args = {"task": "obb", "imgsz": max(DETECTOR_SIZE)}
    model.criterion = None
    vars(model).pop("pt_path", None)
    torch.save({"model": model, "train_args": model.args, "version": saved["version"]}, checkpoint)
