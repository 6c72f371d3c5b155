"""What the finder learns from: windows of scenes, with a map of their half centres."""

from collections.abc import Iterator

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from training.recolouring import recoloured
from training.scenes import Kind, Scene, Truth
from vision.drawing.paint import Array, log_uniform, pick, turned
from vision.reader.finder import CELL_PIXELS, VECTOR_PIXELS, brightened
from vision.reader.quads import axes, half_centres, half_size

_WINDOW_PIXELS = 160
_CELLS = _WINDOW_PIXELS // CELL_PIXELS
_CELL_CENTRES = (np.mgrid[:_CELLS, :_CELLS][::-1].transpose(1, 2, 0) + 0.5) * CELL_PIXELS - 0.5
_FOUND_HALF_PIXELS = (10, 36)
_IGNORED_HALF_PIXELS = (7.5, 46)
_EMPTY_SKIPPED_SHARE = 0.85
"""A table with no tile teaches little, except where it has fooled the nets."""
_EASY_SKIPPED_SHARE = 0.45


def samples(rng: Generator, scene: Scene) -> Iterator[tuple[Array, ...]]:
    if not any(truth.hard for truth in scene.truths) and rng.random() < _EASY_SKIPPED_SHARE:
        return
    half = pick(rng, [log_uniform(rng, 12, 31), rng.uniform(6, 10), log_uniform(rng, 31, 70)], [30, 0.5, 4])
    picture, scale = scene.picture(), half / scene.half_pixels
    middle = np.array(picture.shape[1::-1]) / 2
    slack = np.maximum(middle - _WINDOW_PIXELS / 2 / scale, scene.half_pixels)
    middle = middle + rng.uniform(-1, 1, 2) * slack * 0.8
    if not any(truth.kind is Kind.TILE for truth in scene.truths) and rng.random() < _EMPTY_SKIPPED_SHARE:
        if not scene.mined:
            return
        decoy = pick(rng, scene.mined)
        scale = log_uniform(rng, 13, 29) / max(half_size(decoy), 8)
        middle = decoy.mean(axis=0) + rng.uniform(-0.25, 0.25, 2) * _WINDOW_PIXELS / scale
    angle = pick(rng, [rng.integers(4) * np.pi / 2, rng.uniform(0, 6.3)], [2, 1])
    linear = turned(np.diag([pick(rng, [1, -1]), 1.0]), angle) * scale
    shift = _WINDOW_PIXELS / 2 - linear @ middle
    if scale < 0.7:
        picture = cv2.GaussianBlur(picture, (0, 0), 0.33 / scale)
    border = pick(rng, [cv2.BORDER_REPLICATE, cv2.BORDER_CONSTANT])
    window = cv2.warpAffine(
        picture, np.column_stack([linear, shift]), (_WINDOW_PIXELS,) * 2, borderMode=border
    )
    window = recoloured(rng, window)
    targets = np.zeros((9, _CELLS, _CELLS), np.float32)
    targets[7] = 1
    for truth in scene.truths:
        quad = truth.quad @ linear.T + shift
        if (
            truth.kind is not Kind.NOT_A_TILE
            and quad.max(axis=0).min() > 0
            and quad.min(axis=0).max() < _WINDOW_PIXELS
        ):
            _mark(targets, truth, quad if np.linalg.det(linear) > 0 else quad[::-1])
    yield (brightened(window) if rng.random() < 0.7 else window), targets


def _mark(targets: Array, truth: Truth, quad: Array) -> None:
    """Planes 0 to 6 are the net's; 7 weighs the heat's loss, and 8 the vectors'."""
    size, centres = half_size(quad), half_centres(quad)
    if not _IGNORED_HALF_PIXELS[0] < size < _IGNORED_HALF_PIXELS[1]:
        return
    whole = centres.min() > size * 0.25 and centres.max() < _WINDOW_PIXELS - size * 0.25
    taught = truth.kind is Kind.TILE and whole and _FOUND_HALF_PIXELS[0] < size < _FOUND_HALF_PIXELS[1]
    along, across = axes(quad)
    for centre, sign in zip(centres, (1, -1), strict=True):
        offsets = centre - _CELL_CENTRES
        distance = np.hypot(offsets[..., 0], offsets[..., 1])
        if not taught:
            targets[7][distance < size * 0.45] = 0
            continue
        heat = np.exp(-0.5 * (distance**2 - distance.min() ** 2) / max(size * 0.13, 2.2) ** 2)
        near = (heat > 0.2) & (heat > targets[0])
        targets[0] = np.maximum(targets[0], heat)
        targets[1:3, near] = offsets[near].T / CELL_PIXELS
        targets[3:7, near] = (sign * np.concatenate([along, across]) / VECTOR_PIXELS)[:, None]
        targets[8, near] = heat[near] / heat[near].sum()


def losses(outputs: tuple[Tensor, ...], targets: Tensor) -> dict[str, Tensor]:
    (found,) = outputs
    heat, halves = targets[:, 0], targets[:, 8].sum().clamp(min=8)
    surprise = functional.binary_cross_entropy_with_logits(found[:, 0], heat, reduction="none")
    focus = (torch.sigmoid(found[:, 0]) - heat).abs() + 0.02
    errors = (found[:, 1:] - targets[:, 1:7]).abs() * targets[:, 8:]
    return {
        "heat": (surprise * focus * targets[:, 7]).sum() / halves,
        "offset": 0.4 * errors[:, :2].sum() / halves,
        "axes": errors[:, 2:].sum() / halves,
    }


def doubts(outputs: tuple[Tensor, ...]) -> Tensor:
    """None: `samples` has already skipped many a plain window."""
    return outputs[0].new_zeros(len(outputs[0]))


def mirrored(rng: Generator, windows: Tensor, targets: Tensor) -> list[Tensor]:
    """Both ways or neither, since the axis across a tile is always to one side of the axis along it."""
    if rng.random() < 0.5:
        windows, targets = windows.flip(1, 2), targets.flip(2, 3)
        targets[:, 1:7] *= -1
    return [windows, targets]
