"""Counts a half's dots by finding each one, so that their arrangement does not matter."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import cv2
import numpy as np

from vision.drawing.paint import Array
from vision.reader.contrast import on_faint_tiles
from vision.reader.nets import VALUES, Nets, sigmoid
from vision.reader.pyramid import Pyramid
from vision.reader.quads import BURNT_LEVEL

SPOT_CROP_PIXELS = 64
# A peak this hot is as likely a dot as not, and the odds change by e for each step of heat.
_EVEN_HEAT = 0.37
_HEAT_STEP = 0.078
_LEAST_HEAT = 0.08
_FAINT_HEAT = 0.15
_PLAIN_CHANCE, _AGREEING_CHANCE = 0.995, 0.9
_INSIDE, _FACE = slice(4, -4), slice(10, -10)
"""Of a map of heat, and of a crop."""
_BODY_SHARE = 0.25
_UNSEEN_CHANCE = 0.0005
_DARKEST_LEVEL = 40
"""Keeps the noise in black pips from passing for colour."""
_BURNT_SHARE = 0.25
_PALE_LEVEL = 180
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


@dataclass(frozen=True)
class Spots:
    """What is on one tile. Each array has a row for each half."""

    counts: Array
    """The chance of each count."""
    crops: Array
    heats: Array

    @property
    def motley(self) -> float:
        """How far a half's dots typically differ in colour from one another."""
        return float(np.mean(list(map(_motley, self._cells(), self.heats))))

    @property
    def washed_out(self) -> bool:
        """Whether overexposure has turned the face white and a dot pale. A paler one may be gone."""
        if (self.crops[:, _FACE, _FACE].min(axis=3) >= BURNT_LEVEL).mean() < _BURNT_SHARE:
            return False
        dots = (
            cells[_peaks(heat, _EVEN_HEAT)] for cells, heat in zip(self._cells(), self.heats, strict=True)
        )
        return any((colours.mean(axis=1) > _PALE_LEVEL).any() for colours in dots)

    @property
    def marks(self) -> list[Marks]:
        return list(map(_marks, self._cells(), self.heats))

    def _cells(self) -> list[Array]:
        return [cv2.blur(crop, (5, 5))[::2, ::2].astype(float) for crop in self.crops]


def find_spots(
    nets: Nets, pyramid: Pyramid, quads: Sequence[Array], patterns: Array | None = None
) -> list[Spots]:
    """A count is not checked if it agrees with the `patterns`: another net's chances for each half."""
    if not quads:
        return []
    crops = np.stack([pyramid.half_crop(quad, half, SPOT_CROP_PIXELS) for quad in quads for half in (0, 1)])
    heats = sigmoid(nets("spots")(crops)[0])
    chances = np.array([_counted(heat) for heat in heats])
    doubtful = (chances.max(axis=1) < _PLAIN_CHANCE) | on_faint_tiles(crops)
    if patterns is not None:
        doubtful &= (chances * patterns.reshape(chances.shape)).sum(axis=1) < _AGREEING_CHANCE
    if doubtful.any():
        large = nets("spots-large")
        views = [way(sigmoid(large(np.ascontiguousarray(way(crops[doubtful])))[0])) for way in _MIRRORS]
        heats[doubtful] = np.mean(views, axis=0)
        chances[doubtful] = [_counted(heat) for heat in heats[doubtful]]
    return [Spots(chances[n : n + 2], crops[n : n + 2], heats[n : n + 2]) for n in range(0, len(crops), 2)]


def _marks(cells: Array, heat: Array) -> Marks:
    peaks, nearness = _peaks(heat, _FAINT_HEAT), cv2.GaussianBlur(heat, (0, 0), 2)[_INSIDE, _INSIDE]
    # Nine large pips cover most of a half, so its own colour shows only between them.
    body = np.median(cells[_INSIDE, _INSIDE][nearness <= np.quantile(nearness, _BODY_SHARE)], axis=0)
    # A glint in the middle of a pip can have the tile's colour.
    return Marks(np.argwhere(peaks), cv2.blur(np.linalg.norm(cells - body, axis=2), (3, 3))[peaks])


def _peaks(heat: Array, least: float) -> Array:
    return np.asarray((heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8))) & (heat > least))


def _counted(heat: Array) -> Array:
    chances = np.zeros(VALUES)
    chances[:2] = 1 - _UNSEEN_CHANCE, _UNSEEN_CHANCE
    for chance in sigmoid((heat[_peaks(heat, _LEAST_HEAT)] - _EVEN_HEAT) / _HEAT_STEP).tolist():
        chances = np.convolve(chances, (1 - chance, chance))[:VALUES]
    chances += 1e-6
    return np.asarray(chances / chances.sum())


def _motley(cells: Array, heat: Array) -> float:
    colours = cells[_peaks(heat, _EVEN_HEAT)]
    if len(colours) < 2:
        return 0.0
    hues = (colours - colours.mean(axis=1, keepdims=True)) / (
        colours.max(axis=1, keepdims=True) + _DARKEST_LEVEL
    )
    return float(np.median(np.linalg.norm(hues - np.median(hues, axis=0), axis=1)))
