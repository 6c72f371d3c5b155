"""Train one net on a graphics card, on what `training.feed` renders: `python -m training.stream NET MINUTES`.

It starts from nothing or, with --refine, from the master of the shipped net.
"""

import argparse
import copy
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from types import ModuleType

import numpy as np
import torch
from torch import Tensor, nn

from training.feed import DIETS, files_for
from training.masters import restore
from training.optimiser import Optimiser
from training.pool import Pool
from training.render import MASTERS, WORK
from training.train import LESSONS, export, learn

_LEARNING_RATE, _REFINING_RATE = 2.5e-3, 1.2e-3
_WARM_UP_STEPS = 200
_COOL_DOWN_SHARE = 0.7
_BATCH_FACTOR = 10
"""Against the batches of `training.train`."""
_MOST_REUSE = 10
"""Draws for each sample that was rendered. A net that is further ahead leaves the card to the others."""
_FIRST_BATCHES = 8
_POOL_BYTES = 7e9
_REPORT_SECONDS = 60

Step = Callable[[list[Tensor]], tuple[dict[str, Tensor], Tensor]]
"""Learns from a batch, and gives its losses and each sample's doubt."""


def arrivals(name: str) -> Iterator[list[list[Tensor]]]:
    """Each time that it is asked, the files of samples that have come since."""
    seen = set[Path]()
    while True:
        files, fresh = files_for(name), []
        for path in set(files) - seen:
            with suppress(FileNotFoundError), np.load(path) as parts:  # the feed drops old files
                fresh.append([torch.from_numpy(parts[key]) for key in parts.files])
        seen = set(files)
        yield fresh


def varied(pictures: Tensor) -> Tensor:
    """Another tint, curve and grain, so that a sample is never quite the same twice."""

    def each(channels: int) -> Tensor:
        return torch.randn(len(pictures), 1, 1, channels, device=pictures.device)

    levels = (pictures / 255) ** (0.1 * each(1)).exp() * (255 * (0.025 * each(3)).exp())
    grain = torch.randn_like(levels[..., :1]) * each(1).clamp(min=0) * levels.mean((1, 2, 3), True) / 100
    return (levels + grain).clamp(0, 255)


def stepping(net: nn.Module, lesson: ModuleType, optimiser: Optimiser) -> Step:
    def step(batch: list[Tensor]) -> tuple[dict[str, Tensor], Tensor]:
        pictures, *targets = batch
        losses, outputs = learn(net, lesson, optimiser, varied(pictures), targets)
        with torch.no_grad():
            return {key: loss.detach() for key, loss in losses.items()}, lesson.doubts(outputs)

    return step


def recorded(step: Step, inputs: list[Tensor]) -> Step:
    """As one CUDA graph. Launching its thousand small kernels from Python would take a whole core."""
    graph, stream, finished = torch.cuda.CUDAGraph(), torch.cuda.Stream(), torch.cuda.Event(blocking=True)
    torch.cuda.synchronize()
    with torch.cuda.stream(stream):
        for _ in range(3):
            step(inputs)
    with torch.cuda.graph(graph, stream=stream):
        outputs = step(inputs)

    def replay(batch: list[Tensor]) -> tuple[dict[str, Tensor], Tensor]:
        for kept, part in zip(inputs, batch, strict=True):
            kept.copy_(part)
        graph.replay()
        finished.record()
        finished.synchronize()
        return outputs

    return replay


def train(name: str, minutes: float, seed: int, refine: bool, device: torch.device) -> None:
    end, rng = time.monotonic() + 60 * minutes, np.random.default_rng(seed)
    make_net, lesson, size = LESSONS[name]
    size *= _BATCH_FACTOR
    coming = arrivals(name)
    while not (first := next(coming)):
        if time.monotonic() > end:
            raise SystemExit("No samples came: run training.feed at the same time.")
        time.sleep(1)
    torch.manual_seed(seed)
    example, pool, net = first[0][0], Pool(first[0], _POOL_BYTES, device), make_net()
    if refine:
        restore(net, MASTERS / f"{name}.onnx", example)
    optimiser = Optimiser(net.to(device, memory_format=torch.channels_last))

    def fill(wanted: float) -> None:
        while True:
            for parts in next(coming):
                pool.add(parts)
            if pool.added >= wanted or time.monotonic() > end:
                return
            time.sleep(0.2)

    fill(_FIRST_BATCHES * size)
    step = stepping(net, lesson, optimiser)
    step = recorded(step, pool.draw(size)[1]) if device.type == "cuda" else step
    began = reported = time.monotonic()
    steps, history = 0, list[Tensor]()
    while (now := time.monotonic()) < end:
        steps += 1
        if steps % 10 == 0:
            fill(steps * size / _MOST_REUSE)
        pace = min(steps / _WARM_UP_STEPS, 1, (end - now) / (end - began) / _COOL_DOWN_SHARE)
        optimiser.rate.fill_(pace * (_REFINING_RATE if refine else _LEARNING_RATE))
        places, batch = pool.draw(size)
        losses, doubts = step(lesson.mirrored(rng, *batch))
        pool.note(places, doubts)
        history.append(torch.stack(list(losses.values())))
        if now > reported + _REPORT_SECONDS:
            means = zip(losses, torch.stack(history).mean(0).tolist(), strict=True)
            print(name, steps, pool.added, *(f"{key} {mean:.4f}" for key, mean in means), flush=True)
            export(copy.deepcopy(net).cpu(), example, WORK / f"{name}.onnx")
            reported, history = now, []
    export(net.cpu(), example, WORK / f"{name}.onnx")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("net", choices=DIETS)
    parser.add_argument("minutes", type=float)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--refine", action="store_true")
    parser.add_argument("--device", type=torch.device, default="cuda")
    asked = parser.parse_args()
    torch.set_num_threads(1)
    torch.backends.cudnn.benchmark = True
    train(asked.net, asked.minutes, asked.seed, asked.refine, asked.device)
