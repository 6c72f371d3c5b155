"""Reads the two numbers of a tile, whichever way up they are."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision.drawing.paint import Array
from vision.reader.contrast import on_faint_tiles
from vision.reader.nets import Net, Nets, sigmoid, softmax
from vision.reader.pyramid import Pyramid

NUMERAL_CROP_PIXELS = 48
_NUMBERS = 100
_FACINGS = (((0, 0), (2, 2)), ((1, 1), (3, 3)), ((0, 2),), ((2, 0),), ((1, 3),), ((3, 1),))
"""Each way that a maker can face a tile's numerals: the quarter turns that set its two halves upright."""
MOSTLY_ALIKE = np.log([0.5, 0.4, 0.02, 0.02, 0.03, 0.03])
OFTEN_APART = np.log([0.2, 0.3, 0.05, 0.05, 0.2, 0.2])
_NO_NUMBER = 1e-4
"""Marks that fit no number better than this at any turn are likelier a logo."""
_PLAIN_CHANCE = 0.995
_INNER = slice(4, -4)
_MOST_VOTE = 4.0
_MOST_VOTES = 7.0
_VOTE_TRUST = 0.6


class Spelt(NamedTuple):
    chances: list[Array]
    """For each tile, the chance of each pair of numbers, over every way that it could be read."""
    votes: Array
    """For each tile, the logit of each way of facing."""


def spell(
    nets: Nets, pyramid: Pyramid, quads: Sequence[Array], facings: Array, likely: Array | float = 1
) -> Spelt:
    """Takes the logit of each way of facing, and how likely each number is, before these tiles are seen."""
    if not quads:
        return Spelt([], np.zeros((0, len(_FACINGS))))
    crops = np.stack(
        [pyramid.half_crop(quad, half, NUMERAL_CROP_PIXELS) for quad in quads for half in (0, 1)]
    )
    logits = _logits(nets("numerals"), crops)
    by_number = _chances(logits).sum(axis=1)
    is_plain = by_number.max(axis=1) >= _PLAIN_CHANCE * np.maximum(by_number.sum(axis=1), 1)
    if (doubtful := ~is_plain | on_faint_tiles(crops)).any():
        # Seen at two sizes, a half is misread in different ways, and their mean is better than either.
        views = crops[doubtful], np.stack([enlarged(crop) for crop in crops[doubtful]])
        logits[doubtful] = np.mean([_logits(nets("numerals-large"), view) for view in views], axis=0)
    chances = _chances(logits)
    first, second = (chances * likely).reshape(-1, 2, 4, _NUMBERS).swapaxes(0, 1)
    turns = np.zeros((len(_FACINGS), 4, 4))
    for n, pairs in enumerate(_FACINGS):
        for one, other in pairs:
            turns[n, one, other] = 1 / len(pairs)
    fits = np.log(np.einsum("ta,fab,tb->tf", first.sum(axis=2), turns, second.sum(axis=2)))
    votes = np.maximum(fits - fits.max(axis=1, keepdims=True), -_MOST_VOTE)
    # One maker printed them all, so the other tiles tell how to take a 6 that could be a 9.
    others = facings + votes.sum(axis=0) - votes
    others = np.maximum(others - others.max(axis=1, keepdims=True), -_MOST_VOTES)
    pairings = first.swapaxes(1, 2) @ np.tensordot(softmax(others), turns, 1) @ second
    return Spelt([pair / (pair.sum() + _NO_NUMBER) for pair in pairings], votes)


def facing_logits(votes: Sequence[Array | float], others: Array) -> Array:
    """Logits that each tile loses for facing its numerals unlike its `others`."""
    own = np.array([each + np.zeros(len(_FACINGS)) for each in votes])
    return np.asarray(np.log((softmax(OFTEN_APART + _VOTE_TRUST * others @ own) * np.exp(own)).sum(axis=1)))


def enlarged(crop: Array) -> Array:
    return np.asarray(cv2.resize(crop[_INNER, _INNER], crop.shape[:2]))


def _logits(net: Net, crops: Array) -> Array:
    """For each crop and quarter turn: that it is upright, then of each tens digit and each units digit."""
    turned = np.stack([np.rot90(crops, turn, axes=(1, 2)) for turn in range(4)], axis=1)
    upright, digits = net(np.concatenate(turned), at_once=32)
    return np.column_stack([upright, digits.reshape(len(upright), -1)]).reshape(len(crops), 4, -1)


def _chances(logits: Array) -> Array:
    """For each crop and quarter turn, that it shows each number upright."""
    numbers = softmax(logits[..., 1:11])[..., None] * softmax(logits[..., 11:])[..., None, :]
    return np.asarray(numbers.reshape(-1, 4, _NUMBERS) * sigmoid(logits[..., :1]) + 1e-9)
