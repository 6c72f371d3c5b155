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
from training.optimiser import Optimiser, has_bfloat16
from training.reaches import load_reaches
from training.render import MASTERS, WORK, load_scenes

# Each net, the module that teaches it, and its batch size.
LESSONS = {
    "finder": (Finder, finding, 12),
    "tiles": (TileNet, reading, 64),
    "tiles-dots": (partial(TileNet, 64, 128, depth=2), reading, 48),
    "spots": (Spotter, spotting, 40),
    "numerals": (NumeralNet, numerals, 96),
    "spots-large": (LargeSpotter, spotting, 64),
    "numerals-large": (partial(NumeralNet, (48, 80, 128, 128)), numerals, 160),
    "arms": (ArmNet, reaching, 24),
}
_LEARNING_RATE = 2.5e-3
_REFINING_RATE = 1e-3
_RESTORING_BATCHES = 4
_WARM_UP_STEPS = 100
_COOL_DOWN_SHARE = 0.5
_CHECKPOINT_STEPS = 250
_SHUFFLED_BATCHES = 24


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


def learn(
    net: nn.Module, lesson: ModuleType, optimiser: Optimiser, pictures: Tensor, targets: list[Tensor]
) -> tuple[dict[str, Tensor], tuple[Tensor, ...]]:
    """One step. Gives its losses and the net's outputs."""
    device = pictures.device
    # A step that is recorded for a graphics card may keep no cache.
    with torch.autocast(device.type, torch.bfloat16, has_bfloat16(device), cache_enabled=False):
        outputs = net(pictures)
    losses = lesson.losses(outputs, *targets)
    net.zero_grad()
    sum(losses.values()).backward()
    optimiser.step()
    return losses, outputs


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
        pace = min(step / _WARM_UP_STEPS, 1, (steps + 1 - step) / steps / _COOL_DOWN_SHARE)
        optimiser.rate.fill_(pace * (_REFINING_RATE if refine else _LEARNING_RATE))
        losses, _ = learn(compiled, lesson, optimiser, pictures, targets)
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
