"""What the arm net learns from: the changes round a tile as it was laid, and the way to the shoulder."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from training.reaches import Example
from vision.drawing.paint import Array, log_uniform
from vision.tracker.hands import ANGLES, DIRECTIONS

_SPREAD_RADIANS = np.radians(4)


def samples(rng: Generator, example: Example) -> Iterator[tuple[Array, ...]]:
    """Turned, mirrored, and with more or less contrast."""
    cues, angle = example
    chances = np.exp((np.cos(ANGLES - angle) - 1) / _SPREAD_RADIANS**2).astype(np.float32)
    order = np.roll(np.arange(DIRECTIONS), rng.integers(DIRECTIONS))[:: rng.choice([1, -1])]
    gains = np.full((cues.shape[1], 1, 1), log_uniform(rng, 0.6, 1.2), np.float32)
    gains[-1] = 1
    yield (cues.take(order, axis=-1) * gains).clip(-127, 127).astype(np.int8), chances[order] / chances.sum()


def losses(outputs: tuple[Tensor, ...], chances: Tensor) -> dict[str, Tensor]:
    (logits,) = outputs
    return {"direction": functional.kl_div(logits.log_softmax(1), chances, reduction="batchmean")}
