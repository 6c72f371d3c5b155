"""What the spotter learns from: single halves, with a map of their pips or dots."""

from collections.abc import Iterator

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from referee.values import Marking
from training.reading import askew
from training.recolouring import recoloured, smudged, specked
from training.scenes import Kind, Scene
from vision.drawing.paint import Array
from vision.reader.quads import crop_to_picture, half_centres, half_to_crop, mapped, rectified_half
from vision.reader.spots import SPOT_CROP_PIXELS

_CELLS = np.arange(SPOT_CROP_PIXELS // 2) * 2 + 0.5
_SPREAD_PIXELS = 1.9
_HALF_PIXELS = SPOT_CROP_PIXELS / 1.2
_HALVES_PER_SCENE = {Marking.DOTS: 10, Marking.PIPS: 2, Marking.NUMERALS: 0}


def samples(rng: Generator, scene: Scene) -> Iterator[tuple[Array, ...]]:
    halves = [(truth, half) for truth in scene.truths if truth.kind is Kind.TILE for half in (0, 1)]
    halves.sort(key=lambda pair: rng.random() - pair[0].hard)
    chosen = halves[: _HALVES_PER_SCENE[scene.marking]]
    picture = scene.picture() if chosen else None
    for truth, half in chosen:
        quad = askew(rng, truth.quad, rng.uniform(0.1, 0.6))
        nearer = np.linalg.norm(truth.marks[:, None] - half_centres(truth.quad), axis=2).argmin(axis=1)
        to_crop = np.linalg.inv(crop_to_picture(quad) @ half_to_crop(half, SPOT_CROP_PIXELS))
        x, y = mapped(truth.marks[nearer == half], to_crop).T[:, :, None]
        columns, rows = (np.exp(-0.5 * ((_CELLS - along) / _SPREAD_PIXELS) ** 2) + 1e-9 for along in (x, y))
        columns, rows = (each / each.max(axis=1, keepdims=True) for each in (columns, rows))
        heat = (rows[:, :, None] * columns[:, None]).max(axis=0, initial=0).astype(np.float32)
        crop = rectified_half(picture, quad, half, SPOT_CROP_PIXELS)
        crop = recoloured(rng, specked(rng, smudged(rng, crop, _HALF_PIXELS), _HALF_PIXELS))
        if rng.random() < 0.5:
            crop, heat = crop.swapaxes(0, 1), heat.T
        turns = rng.integers(4)
        yield np.rot90(crop, turns), np.rot90(heat, turns)


def losses(outputs: tuple[Tensor, ...], heat: Tensor) -> dict[str, Tensor]:
    (found,) = outputs
    surprise = functional.binary_cross_entropy_with_logits(found, heat, reduction="none")
    unavoidable = functional.binary_cross_entropy(heat, heat, reduction="none")
    focus = (torch.sigmoid(found.detach()) - heat).abs() + 0.2
    return {"spots": ((surprise - unavoidable) * focus).sum((1, 2)).mean() / 4}
