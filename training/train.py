"""Train one net on the rendered scenes: `python -m training.train NET STEPS`.

It goes on from its last checkpoint, and writes an ONNX file beside each checkpoint. With no checkpoint it
starts from nothing or, with --refine, from the master of the shipped net.
"""

import argparse
import time
import warnings
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from types import ModuleType

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from training import finding, numerals, reaching, reading, spotting
from training.masters import restore
from training.nets import ArmNet, Finder, LargeSpotter, NumeralNet, Spotter, TileNet
from training.reaches import load_reaches
from training.render import MASTERS, WORK, load_scenes

# Each net, the module that teaches it, and its batch size.
LESSONS = {
    "finder": (Finder, finding, 12),
    "tiles": (TileNet, reading, 64),
    "tiles-dots": (TileNet, reading, 48),
    "spots": (Spotter, spotting, 40),
    "numerals": (NumeralNet, numerals, 96),
    "spots-large": (LargeSpotter, spotting, 64),
    "numerals-large": (partial(NumeralNet, (48, 80, 128, 128)), numerals, 160),
    "arms": (ArmNet, reaching, 24),
}
_LEARNING_RATE = 2.5e-3
_REFINING_RATE = 1e-3
_MOMENTUM = 0.95
_WEIGHT_DECAY = 0.06
_RESTORING_BATCHES = 4
_WARM_UP_STEPS = 100
_COOL_DOWN_SHARE = 0.5
_CHECKPOINT_STEPS = 250
_SHUFFLED_BATCHES = 24
_HAS_BFLOAT16 = "bf16" in Path("/proc/cpuinfo").read_text()


def batches(rng: Generator, lesson: ModuleType, size: int) -> Iterator[list[Tensor]]:
    pool: list[tuple[np.ndarray, ...]] = []
    while True:
        # Afresh each pass, to take in shards rendered meanwhile.
        scenes = load_reaches() if lesson is reaching else load_scenes()
        for n in rng.permutation(len(scenes)):
            pool.extend(lesson.samples(rng, scenes[n]))
            while len(pool) >= size * _SHUFFLED_BATCHES:
                batch = [pool.pop(rng.integers(len(pool))) for _ in range(size)]
                yield [torch.from_numpy(np.stack(part)) for part in zip(*batch, strict=True)]
        del scenes


class Muon(torch.optim.Optimizer):
    """Steps along the momentum made orthogonal. PyTorch's own needs bfloat16, which many CPUs lack."""

    def __init__(self, weights: list[Tensor]) -> None:
        super().__init__(weights, {"lr": 0.0})

    @torch.no_grad()
    def step(self) -> None:
        (group,) = self.param_groups
        for weights in group["params"]:
            momentum = self.state[weights].setdefault("momentum", torch.zeros_like(weights))
            momentum.lerp_(weights.grad, 1 - _MOMENTUM)
            way = weights.grad.lerp(momentum, _MOMENTUM).reshape(len(weights), -1)
            way = (way / (way.norm() + 1e-7)).to(torch.bfloat16 if _HAS_BFLOAT16 else torch.float32)
            for _ in range(5):  # Newton-Schulz, with Muon's published coefficients
                gram = way @ way.T
                way = 3.4445 * way + (2.0315 * gram @ gram - 4.775 * gram) @ way
            weights.mul_(1 - group["lr"] * _WEIGHT_DECAY)
            weights.sub_(way.view(weights.shape), alpha=group["lr"] * 0.2 * max(way.shape) ** 0.5)


class Optimiser:
    """Muon for the hidden weights, which suits the few steps that a CPU allows; AdamW for the rest."""

    def __init__(self, net: nn.Module) -> None:
        free = list(net.parameters())
        hidden = [p for p in free if p.ndim in (2, 4) and len(p) >= 32 and p.shape[1] >= 16]
        rest = [p for p in free if not any(p is weights for weights in hidden)]
        self.parts = [Muon(hidden), torch.optim.AdamW(rest, weight_decay=0.0, fused=True)]

    def step(self, learning_rate: float) -> None:
        for part in self.parts:
            part.param_groups[0]["lr"] = learning_rate
            part.step()


def export(net: nn.Module, example: Tensor, path: Path) -> None:
    sizes = {0: "batch", 1: "rows", 2: "columns"} if isinstance(net, Finder) else {0: "batch"}
    names = {
        "input_names": ["pictures"],
        "output_names": list(net.outputs),
        "dynamic_axes": {"pictures": sizes},
    }
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(net.eval(), (example[:2],), path, opset_version=17, dynamo=False, **names)


def train(name: str, steps: int, seed: int, refine: bool) -> None:
    make_net, lesson, batch_size = LESSONS[name]
    batch_size *= 2 if refine else 1
    torch.manual_seed(seed)
    net = make_net().to(memory_format=torch.channels_last)
    checkpoint, done = WORK / f"{name}.pt", 0
    if refine and not checkpoint.exists():
        examples = islice(batches(np.random.default_rng(seed), lesson, batch_size), _RESTORING_BATCHES)
        restore(net, MASTERS / f"{name}.onnx", torch.cat([batch[0] for batch in examples]))
    average = AveragedModel(net, multi_avg_fn=get_ema_multi_avg_fn(0.98), use_buffers=True)
    optimiser = Optimiser(net)
    parts = [net, average, *optimiser.parts]
    if checkpoint.exists():
        done, states = torch.load(checkpoint)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    compiled, totals, began = torch.compile(net), Counter[str](), time.monotonic()
    lessons = batches(np.random.default_rng([seed, done]), lesson, batch_size)
    for step, (pictures, *targets) in zip(range(done + 1, steps + 1), lessons, strict=False):
        with torch.autocast("cpu", torch.bfloat16, enabled=_HAS_BFLOAT16):
            outputs = compiled(pictures)
        losses = lesson.losses(outputs, *targets)
        net.zero_grad()
        sum(losses.values()).backward()
        nn.utils.clip_grad_norm_(net.parameters(), 5)
        pace = min(step / _WARM_UP_STEPS, 1, (steps + 1 - step) / steps / _COOL_DOWN_SHARE)
        optimiser.step(pace * (_REFINING_RATE if refine else _LEARNING_RATE))
        totals.update({key: loss.item() for key, loss in losses.items()}, steps=1)
        if step % 5 == 0:
            average.update_parameters(net)
        if step % 250 == 0:
            count = totals.pop("steps")
            means = " ".join(f"{key} {total / count:.4f}" for key, total in totals.items())
            print(f"{name} {step} {time.monotonic() - began:.0f}s {means}", flush=True)
            totals.clear()
        if step % _CHECKPOINT_STEPS == 0 or step == steps:
            torch.save((step, [part.state_dict() for part in parts]), checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").rename(checkpoint)
            export(average.module, pictures, WORK / f"{name}.onnx")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("net", choices=LESSONS)
    parser.add_argument("steps", type=int)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--refine", action="store_true")
    parser.add_argument("--threads", type=int, default=1)
    asked = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(asked.threads)
    train(asked.net, asked.steps, asked.seed, asked.refine)
