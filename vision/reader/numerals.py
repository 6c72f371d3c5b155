"""Reads the two numbers of a tile, whichever way up they are."""

from collections.abc import Sequence

import numpy as np

from vision.drawing.paint import Array
from vision.reader.nets import Net, sigmoid, softmax
from vision.reader.pyramid import Pyramid

NUMERAL_CROP_PIXELS = 48
_MOST_VOTE = 4.0
_FACING_APART_LOGIT = -2.3
"""Most makers print both numerals of a tile the same way up."""


def numeral_chances(net: Net, pyramid: Pyramid, quads: Sequence[Array]) -> list[Array]:
    """For each tile, the chance of each pair of numbers, over every way that it could be read."""
    if not quads:
        return []
    crops = np.stack(
        [pyramid.half_crop(quad, half, NUMERAL_CROP_PIXELS) for quad in quads for half in (0, 1)]
    )
    turned = np.stack([np.rot90(crops, turn, axes=(1, 2)) for turn in range(4)], axis=1)
    upright, digits = net(np.concatenate(turned), at_once=32)
    tens, units = softmax(digits).transpose(1, 0, 2)
    chances = (tens[:, :, None] * units[:, None]).reshape(-1, 100) * sigmoid(upright)[:, None] + 1e-9
    halves = chances.reshape(-1, 2, 4, 100)
    alike = np.array([first.T @ second for first, second in halves])
    apart = np.array([first.T @ np.roll(second, 2, axis=0) for first, second in halves])
    # One maker printed them all, so the plain tiles tell how to take a 66 that could be a 99.
    votes = np.clip(np.log(apart.sum(axis=(1, 2)) / alike.sum(axis=(1, 2))), -_MOST_VOTE, _MOST_VOTE)
    facing_apart = sigmoid(np.clip(_FACING_APART_LOGIT + votes.sum(), -_MOST_VOTE, _MOST_VOTE))
    return [pair / pair.sum() for pair in (1 - facing_apart) * alike + facing_apart * apart]
