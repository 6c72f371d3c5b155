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
from vision.reader.nets import VALUES
from vision.reader.quads import crop_to_picture, half_centres, half_to_crop, mapped, rectified_half
from vision.reader.spots import LEAST_HEAT, SPOT_CROP_PIXELS

_CELLS = np.arange(SPOT_CROP_PIXELS // 2) * 2 + 0.5
_SPREAD_PIXELS = 1.9
_MOST_PEAKS = 24
_OWN_DOT_CELLS = 4
_FAR = 100.0
_LEAST_CHANCE = 1e-3
_HALF_PIXELS = SPOT_CROP_PIXELS / 1.2
_WORN_CARDS_SHARE = 0.3
"""More would teach the net that a faint dot is a stain."""
_HALVES_PER_SCENE = {Marking.DOTS: 16, Marking.PIPS: 2, Marking.NUMERALS: 0}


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
        if scene.marking is Marking.PIPS or rng.random() < _WORN_CARDS_SHARE:
            crop = recoloured(rng, specked(rng, smudged(rng, crop, _HALF_PIXELS), _HALF_PIXELS))
        if rng.random() < 0.5:
            crop, heat = crop.swapaxes(0, 1), heat.T
        turns = rng.integers(4)
        yield np.rot90(crop, turns), np.rot90(heat, turns)


def losses(outputs: tuple[Tensor, ...], heat: Tensor) -> dict[str, Tensor]:
    found, *tallies = outputs
    surprise = functional.binary_cross_entropy_with_logits(found, heat, reduction="none")
    unavoidable = functional.binary_cross_entropy(heat, heat, reduction="none")
    focus = (torch.sigmoid(found.detach()) - heat).abs() + 0.2
    spots = ((surprise - unavoidable) * focus).sum((1, 2)) / 4
    if not tallies:
        return {"spots": spots.mean()}
    peaks, count, certainty = _counting_losses(heat == 1, found.detach(), *tallies)
    # A half that nobody could count has the largest losses, and they are only noise.
    each = {"spots": spots, "peaks": 0.3 * peaks, "count": 0.6 * count}
    return {name: (loss * certainty).mean() for name, loss in each.items()}


def doubts(outputs: tuple[Tensor, ...]) -> Tensor:
    return 1 - _sums(_parts(*outputs)[0].softmax(1)).amax(1)


def mirrored(rng: Generator, *batch: Tensor) -> list[Tensor]:
    axes, swap = [axis for axis in (1, 2) if rng.random() < 0.5], rng.integers(1, 3)
    return [part.flip(axes).transpose(1, swap) for part in batch]


def _parts(found: Tensor, dots: Tensor, hidden: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """The logits of no dot, one or two at each peak and, last, at none; the peaks' cells; which are real."""
    heights = torch.sigmoid(found) * (found >= functional.max_pool2d(found, 3, 1, 1))
    heights, peaks = heights.flatten(1).topk(_MOST_PEAKS)
    real, logits = heights > LEAST_HEAT, dots.flatten(2).gather(2, peaks[:, None].expand(-1, 3, -1))
    no_dot = -_FAR * torch.arange(3, device=found.device)[:, None]
    return torch.cat([torch.where(real[:, None], logits, no_dot), hidden[..., None]], 2), peaks, real


def _sums(chances: Tensor) -> Tensor:
    """The chance of each total, from each part's chances of being no dot, one or two."""
    first, *others = chances.unbind(2)
    sums = functional.pad(first, (0, VALUES - 3))
    for part in others:
        sums = (functional.pad(sums, (2, 0)).unfold(1, VALUES, 1) * part.flip(1)[..., None]).sum(1)
    return sums


def _counting_losses(centres: Tensor, *outputs: Tensor) -> tuple[Tensor, ...]:
    """For each half, the loss over the net's own peaks, that of their sum, and how sure that sum is."""
    logits, peaks, real = _parts(*outputs)
    marked, marks = centres.flatten(1).float().topk(VALUES)
    rows, columns = (
        (along(marks, len(_CELLS))[..., None] - along(peaks, len(_CELLS))[:, None]).float()
        for along in (torch.floor_divide, torch.remainder)
    )
    gaps, nearest = torch.hypot(rows, columns).masked_fill(~real[:, None], _FAR).min(2)
    owned = marked.new_zeros(peaks.shape).scatter_add(1, nearest, marked * (gaps < _OWN_DOT_CELLS))
    counts = marked.sum(1, keepdim=True)
    owned = torch.cat([owned, counts - owned.sum(1, keepdim=True)], 1).clamp(max=2).long()
    each, sums = functional.cross_entropy(logits, owned, reduction="none"), _sums(logits.softmax(1))
    surprise = -(sums.gather(1, counts.long().clamp(max=VALUES - 1)) + _LEAST_CHANCE).log()
    return each.sum(1), surprise[:, 0], sums.detach().amax(1)
