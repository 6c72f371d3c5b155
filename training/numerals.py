"""What the numeral net learns from: single halves, most of them turned upright."""

from collections.abc import Iterator

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from referee.values import Marking
from training.reading import askew
from training.recolouring import bent, faded, recoloured
from training.scenes import Kind, Scene
from vision.drawing.paint import Array, pick
from vision.reader.numerals import NUMERAL_CROP_PIXELS, enlarged
from vision.reader.quads import rectified_half

_EASY_KEPT_SHARE = 0.5
_PLAIN_BACK_SPREAD = 25


def samples(rng: Generator, scene: Scene) -> Iterator[tuple[Array, ...]]:
    if scene.marking is not Marking.NUMERALS:
        yield from _no_number(rng, scene)
        return
    picture = scene.picture()
    for truth in scene.truths:
        if truth.kind is not Kind.TILE or not truth.faces:
            continue
        # An empty blank is easily taken for a back.
        is_telling = truth.hard or (0 in truth.faces and scene.numerals.empty_blank)
        for _ in range(2 if is_telling else rng.random() < _EASY_KEPT_SHARE):
            quad = askew(rng, truth.quad, rng.uniform(0.2, 0.8))
            for half, value in enumerate(truth.faces):
                off = pick(rng, [0, 1, 2, 3], [6, 0.7, 2.6, 0.7])
                crop = _as_viewed(rng, rectified_half(picture, quad, half, NUMERAL_CROP_PIXELS))
                upright = np.rot90(crop, off - scene.numerals.quarter_turns[half])
                empty = value == 0 and scene.numerals.empty_blank
                unmarked = value in (6, 9) and not scene.numerals.marked
                if off == 2 and unmarked:  # it is a fair 9 or 6, and the tile's other half must decide
                    off, value = 0, 15 - value
                yield upright, np.array([off == 0 or empty, *divmod(value, 10)])


def _as_viewed(rng: Generator, crop: Array) -> Array:
    """At either size that the reader looks at, and sometimes in the other tone of ink."""
    crop = recoloured(rng, faded(rng, bent(rng, crop)))
    return pick(rng, [crop, enlarged(crop), 255 - crop], [6, 2.5, 1.5])


def _no_number(rng: Generator, scene: Scene) -> Iterator[tuple[Array, ...]]:
    """Half of a printed back is upright at no turn. A plain one is left out, since a blank looks the same."""
    for back in [truth for truth in scene.truths if truth.kind is Kind.NOT_A_TILE and not len(truth.marks)][
        :1
    ]:
        crop = rectified_half(scene.picture(), askew(rng, back.quad, 1), rng.integers(2), NUMERAL_CROP_PIXELS)
        if crop[10:-10, 10:-10].std(axis=(0, 1)).max() > _PLAIN_BACK_SPREAD:
            yield np.rot90(_as_viewed(rng, crop), rng.integers(4)), np.array([False, 0, 0])


def losses(outputs: tuple[Tensor, ...], labels: Tensor) -> dict[str, Tensor]:
    upright, digits = outputs
    is_upright = labels[:, 0].float()
    misread = functional.cross_entropy(digits.transpose(1, 2), labels[:, 1:], reduction="none")
    return {
        "upright": functional.binary_cross_entropy_with_logits(upright, is_upright),
        "digits": (misread.sum(1) * is_upright).mean(),
    }


def doubts(outputs: tuple[Tensor, ...]) -> Tensor:
    upright = torch.sigmoid(outputs[0])
    return torch.minimum(upright, 1 - upright) + upright * (1 - outputs[1].softmax(2).amax(2).prod(1))


def mirrored(_: Generator, *batch: Tensor) -> list[Tensor]:
    """A mirrored numeral is no numeral."""
    return list(batch)
