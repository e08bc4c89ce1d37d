"""Trains one small network on the shards in a work folder."""

import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from tqdm import trange

from pokergrid.models.training.networks import small

BATCH = 64
SHARDS_AT_ONCE = 8
STEPS_PER_CHECKPOINT = 1000


def mixed_precision() -> torch.autocast:
    """Returns a context that uses bfloat16 on a CPU that has it, which doubles the speed."""
    info = Path("/proc/cpuinfo")
    flags = info.read_text() if info.exists() else ""
    return torch.autocast("cpu", torch.bfloat16, enabled="avx512_bf16" in flags or "amx_bf16" in flags)


def fit(name: str, work: Path, steps: int, seed: int, start: Path | None, threads: int) -> None:
    torch.set_num_threads(threads)
    torch.manual_seed(seed)
    network = small.build(name, start).to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), 8e-4 if start else 3e-3, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min(1, (step + 1) / 200) * (1 + math.cos(math.pi * step / steps)) / 2
    )
    batches, arithmetic, average = _batches(work / name, seed), mixed_precision(), 0.0
    for step in (progress := trange(1, steps + 1, desc=name, mininterval=10)):
        crops, targets = network.augmented(*next(batches))
        with arithmetic:
            answers = torch.cat(network(crops)[::2], -1)
        loss = network.loss(answers.float(), targets)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        average += (loss.item() - average) / min(step, 300)
        progress.set_postfix(loss=f"{average:.4f}", refresh=False)
        if step % STEPS_PER_CHECKPOINT == 0 or step == steps:
            small.save(network, work / "checkpoints" / f"{name}.pt")


def _batches(folder: Path, seed: int) -> Iterator[tuple[Tensor, Tensor]]:
    """Yields batches for ever, shuffling a few shards at a time so that the data need not fit in memory."""
    rng = np.random.default_rng(seed)
    shards = sorted(str(path).removesuffix(".crops.npy") for path in folder.glob("*.crops.npy"))
    if not shards:
        raise FileNotFoundError(f"{folder} holds no crops: run the scenes step first")
    while True:
        rng.shuffle(shards)
        for first in range(0, len(shards), SHARDS_AT_ONCE):
            crops, targets = (
                np.concatenate(
                    [np.load(f"{shard}.{part}.npy", "r") for shard in shards[first : first + SHARDS_AT_ONCE]]
                )
                for part in ("crops", "targets")
            )
            for rows in np.array_split(rng.permutation(len(crops)), max(1, len(crops) // BATCH)):
                yield torch.from_numpy(crops[rows[:BATCH]]), torch.from_numpy(targets[rows[:BATCH]])
