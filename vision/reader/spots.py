"""Counts a half's dots by finding each one, so that their arrangement does not matter."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import cv2
import numpy as np

from vision.drawing.paint import Array
from vision.reader.nets import VALUES, Nets, sigmoid
from vision.reader.pyramid import Pyramid

SPOT_CROP_PIXELS = 64
# A peak this hot is as likely a dot as not, and the odds change by e for each step of heat.
_EVEN_HEAT = 0.37
_HEAT_STEP = 0.078
_LEAST_HEAT = 0.08
_FAINT_HEAT = 0.15
_PLAIN_CHANCE = 0.995
_INSIDE = slice(4, -4)
_BODY_SHARE = 0.25
_UNSEEN_CHANCE = 0.0005
_DARKEST_LEVEL = 40
"""Keeps the noise in black pips from passing for colour."""
_MIRRORS: tuple[Callable[[Array], Array], ...] = (
    partial(np.swapaxes, axis1=1, axis2=2),
    partial(np.flip, axis=1),
    partial(np.flip, axis=(1, 2)),
)
"""The net makes other mistakes in each view. Each is its own inverse."""


class Marks(NamedTuple):
    """Whatever might be a dot on one half."""

    places: Array
    strengths: Array
    """How far each one's colour is from the tile's."""


class Spots(NamedTuple):
    """What is on one tile."""

    counts: Array
    """For each half, the chance of each count."""
    motley: float
    """How far a half's dots typically differ in colour from one another."""
    marks: tuple[Marks, Marks]


def find_spots(nets: Nets, pyramid: Pyramid, quads: Sequence[Array]) -> list[Spots]:
    if not quads:
        return []
    crops = np.stack([pyramid.half_crop(quad, half, SPOT_CROP_PIXELS) for quad in quads for half in (0, 1)])
    heats = sigmoid(nets("spots")(crops)[0])
    chances = np.array([_counted(heat) for heat in heats])
    if (doubtful := chances.max(axis=1) < _PLAIN_CHANCE).any():
        large = nets("spots-large")
        views = [way(sigmoid(large(np.ascontiguousarray(way(crops[doubtful])))[0])) for way in _MIRRORS]
        heats[doubtful] = np.mean(views, axis=0)
        chances[doubtful] = [_counted(heat) for heat in heats[doubtful]]
    halves = [
        (cv2.blur(crop, (5, 5))[::2, ::2].astype(float), heat)
        for crop, heat in zip(crops, heats, strict=True)
    ]
    motley, marks = [_motley(*half) for half in halves], [_marks(*half) for half in halves]
    return [
        Spots(chances[n : n + 2], (motley[n] + motley[n + 1]) / 2, (marks[n], marks[n + 1]))
        for n in range(0, len(crops), 2)
    ]


def _marks(cells: Array, heat: Array) -> Marks:
    peaks, nearness = _peaks(heat, _FAINT_HEAT), cv2.GaussianBlur(heat, (0, 0), 2)[_INSIDE, _INSIDE]
    # Nine large pips cover most of a half, so its own colour shows only between them.
    body = np.median(cells[_INSIDE, _INSIDE][nearness <= np.quantile(nearness, _BODY_SHARE)], axis=0)
    # A glint in the middle of a pip can have the tile's colour.
    return Marks(np.argwhere(peaks), cv2.blur(np.linalg.norm(cells - body, axis=2), (3, 3))[peaks])


def _peaks(heat: Array, least: float) -> Array:
    return np.asarray((heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8))) & (heat > least))


def _counted(heat: Array) -> Array:
    chances = np.array([1 - _UNSEEN_CHANCE, _UNSEEN_CHANCE])
    for chance in sigmoid((heat[_peaks(heat, _LEAST_HEAT)] - _EVEN_HEAT) / _HEAT_STEP):
        chances = np.convolve(chances, [1 - chance, chance])
    chances = np.pad(chances, (0, VALUES))[:VALUES] + 1e-6
    return np.asarray(chances / chances.sum())


def _motley(cells: Array, heat: Array) -> float:
    colours = cells[_peaks(heat, _EVEN_HEAT)]
    if len(colours) < 2:
        return 0.0
    hues = (colours - colours.mean(axis=1, keepdims=True)) / (
        colours.max(axis=1, keepdims=True) + _DARKEST_LEVEL
    )
    return float(np.median(np.linalg.norm(hues - np.median(hues, axis=0), axis=1)))
