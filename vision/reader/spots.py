"""Counts a half's dots by finding each one, so that their arrangement does not matter."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.drawing.paint import Array
from vision.reader.contrast import burnt, on_faint_tiles
from vision.reader.nets import VALUES, Net, Nets, sigmoid, softmax
from vision.reader.pyramid import Pyramid

SPOT_CROP_PIXELS = 64
# A peak this hot is as likely a dot as not, and the odds change by e for each step of heat.
EVEN_HEAT = 0.37
HEAT_STEP = 0.078
LEAST_HEAT = 0.08
_FAINT_HEAT = 0.15
_PLAIN_CHANCE, _AGREEING_CHANCE = 0.995, 0.9
_INSIDE = slice(4, -4)
"""Of a map of heat."""
_BODY_SHARE = 0.25
_UNSEEN_CHANCE = 0.0005
_DARKEST_LEVEL = 40
"""Keeps the noise in black pips from passing for colour."""
_PALE_LEVEL = 180
_FIRST_VIEWS, _OTHER_VIEWS = (0, 5), (1, 2, 3, 4, 6, 7)
"""Quarter turns, mirrored from 4 on. The net makes other mistakes in each view."""
_SETTLED_CHANCE = 0.97
_SHARPENING = 1.2
"""Training shows the large net more spoilt halves than a table does, so it doubts too much."""


class Marks(NamedTuple):
    """Whatever might be a dot on one half."""

    places: Array
    contrasts: Array
    """How far each cell's colour is from the tile's."""

    @property
    def strengths(self) -> Array:
        return np.asarray(self.contrasts[*self.places.T])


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
        if not burnt(self.crops).any():
            return False
        dots = (cells[_peaks(heat, EVEN_HEAT)] for cells, heat in zip(self._cells(), self.heats, strict=True))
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
    doubtful = (chances.max(axis=1) < _PLAIN_CHANCE) | on_faint_tiles(crops) | burnt(crops)
    if patterns is not None:
        doubtful &= (chances * patterns.reshape(chances.shape)).sum(axis=1) < _AGREEING_CHANCE
    if doubtful.any():
        heats[doubtful], chances[doubtful] = _recounted(nets("spots-large"), crops[doubtful])
    return [Spots(chances[n : n + 2], crops[n : n + 2], heats[n : n + 2]) for n in range(0, len(crops), 2)]


def _marks(cells: Array, heat: Array) -> Marks:
    peaks, nearness = _peaks(heat, _FAINT_HEAT), cv2.GaussianBlur(heat, (0, 0), 2)[_INSIDE, _INSIDE]
    # Nine large pips cover most of a half, so its own colour shows only between them.
    body = np.median(cells[_INSIDE, _INSIDE][nearness <= np.quantile(nearness, _BODY_SHARE)], axis=0)
    # A glint in the middle of a pip can have the tile's colour.
    return Marks(np.argwhere(peaks), cv2.blur(np.linalg.norm(cells - body, axis=2), (3, 3)))


def _peaks(heat: Array, least: float) -> Array:
    return np.asarray((heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8))) & (heat > least))


def _counted(heat: Array) -> Array:
    """By the height of each peak, which is all that the small net gives."""
    dots = sigmoid((heat[_peaks(heat, LEAST_HEAT)] - EVEN_HEAT) / HEAT_STEP).tolist()
    return _summed((1 - chance, chance) for chance in (*dots, _UNSEEN_CHANCE))


def _recounted(large: Net, crops: Array) -> tuple[Array, Array]:
    """Each half's heat and its chance of each count, from more views of it the more doubt there is."""
    heats, logs = _viewed(large, crops, _FIRST_VIEWS)
    if (unsettled := softmax(logs).max(axis=1) < _SETTLED_CHANCE).any():
        share = len(_OTHER_VIEWS) / len(_FIRST_VIEWS + _OTHER_VIEWS)
        for mean, more in zip((heats, logs), _viewed(large, crops[unsettled], _OTHER_VIEWS), strict=True):
            mean[unsettled] += share * (more - mean[unsettled])
    return heats, softmax(logs)


def _viewed(large: Net, crops: Array, views: Sequence[int]) -> tuple[Array, Array]:
    """The means over these views of each half's heat, and of the logarithms of its chances."""
    heats, chances = [], []
    for view in views:
        axes = (2, 1) if view >= 4 else (1, 2)
        turned = np.rot90(crops, view, (1, 2)).transpose(0, *axes, 3)
        spots, dots, hidden = large(np.ascontiguousarray(turned))
        seen = sigmoid(spots)
        chances.append(list(map(_tallied, seen, dots, hidden)))
        heats.append(np.rot90(seen.transpose(0, *axes), -view, (1, 2)))
    return np.mean(heats, axis=0), _SHARPENING * np.log(chances).mean(axis=0)


def _tallied(heat: Array, dots: Array, hidden: Array) -> Array:
    """By the large net's logits of no dot, one or two: at each peak, and with no peak."""
    return _summed(softmax(np.vstack([dots[:, _peaks(heat, LEAST_HEAT)].T, hidden])))


def _summed(parts: Iterable[ArrayLike]) -> Array:
    """The chance of each total, from each part's chances of being no dot, one, and so on."""
    chances = np.eye(VALUES)[0]
    for part in parts:
        chances = np.convolve(chances, np.asarray(part))[:VALUES]
    chances += 1e-6
    return np.asarray(chances / chances.sum())


def _motley(cells: Array, heat: Array) -> float:
    colours = cells[_peaks(heat, EVEN_HEAT)]
    if len(colours) < 2:
        return 0.0
    hues = (colours - colours.mean(axis=1, keepdims=True)) / (
        colours.max(axis=1, keepdims=True) + _DARKEST_LEVEL
    )
    return float(np.median(np.linalg.norm(hues - np.median(hues, axis=0), axis=1)))
