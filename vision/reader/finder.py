"""Finds the halves of tiles in a picture, and proposes which of them make tiles."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from vision.drawing.paint import Array
from vision.reader.nets import Net, sigmoid
from vision.reader.quads import distances, mapped, quad_from, sideways

CELL_PIXELS = 4
VECTOR_PIXELS = 16
BEST_HALF_PIXELS = 21
"""The net knows halves of 12 to 31 pixels, and is best in the middle of that range."""

_STRIDE_PIXELS = 16
_LEAST_HEAT = 0.16
_MOST_HALVES = 500
_PARTNER_MISS_HALVES = 0.35
_NEIGHBOUR_HALVES = (0.7, 1.3)
_BRIGHT_ENOUGH = 190
_MOST_GAIN = 8
_LEVELLED_RANGE, _LEVELLED_BLACK_SHARE = 230, 0.8
_LIGHT_PIXELS = (35, 35)
_TILE_SHAPES = (1.5, 2.9)
_CLOSE_MARGINS = np.array([0.04, 0.13])
_CLOSE_HEAT = 0.6

Toning = Callable[[Array], Array]


@dataclass(frozen=True)
class Proposal:
    quad: Array
    heat: float
    agreed: bool
    """Whether each half points at the other."""


def brightened(picture: Array) -> Array:
    below = np.bincount(picture[::3, ::3].ravel()).cumsum()
    brightest = int(np.searchsorted(below, below[-1] * 0.998))
    gain = min(_BRIGHT_ENOUGH / max(brightest, 1), _MOST_GAIN)
    return cv2.convertScaleAbs(picture, alpha=gain) if gain > 1 else picture


def levelled(picture: Array) -> Array:
    """With full contrast everywhere, in a shadow as under glare."""
    channels = cv2.split(cv2.blur(picture, (3, 3)))
    around = np.ones((BEST_HALF_PIXELS, BEST_HALF_PIXELS), np.uint8)
    brightest = cv2.dilate(np.max(channels, axis=0), around)
    darkest = _LEVELLED_BLACK_SHARE * cv2.erode(np.min(channels, axis=0), around)
    high, low = (cv2.blur(each.astype(np.float32), _LIGHT_PIXELS) for each in (brightest, darkest))
    gain = _LEVELLED_RANGE / np.maximum(high - low, _LEVELLED_RANGE / _MOST_GAIN)
    return np.asarray(np.clip((picture - low[..., None]) * gain[..., None], 0, 255), np.uint8)


def negative(picture: Array) -> Array:
    return np.asarray(255 - brightened(picture))


def propose(finder: Net, view: Array, to_picture: Array, toned: Toning = brightened) -> list[Proposal]:
    """Likely tiles in a view, with outlines mapped back to the picture that it was taken from."""
    rows, columns = (-length % _STRIDE_PIXELS for length in view.shape[:2])
    padded = cv2.copyMakeBorder(toned(view), 0, rows, 0, columns, cv2.BORDER_REPLICATE)
    found = finder(padded[None])[0][0]
    heat = sigmoid(found[0])
    y, x = np.nonzero((heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8))) & (heat > _LEAST_HEAT))
    hottest = np.argsort(-heat[y, x])[:_MOST_HALVES]
    y, x = y[hottest], x[hottest]
    centres = (np.column_stack([x, y]) + 0.5 + found[1:3, y, x].T) * CELL_PIXELS - 0.5
    along, across = found[3:5, y, x].T * VECTOR_PIXELS, found[5:7, y, x].T * VECTOR_PIXELS
    return _paired(centres, along, across, heat[y, x], to_picture) if len(centres) else []


def filling_the_picture(size: tuple[int, int]) -> list[Proposal]:
    """The net knows tiles by their surroundings too, so it can miss one that leaves none."""
    long, short = max(size), min(size)
    if not _TILE_SHAPES[0] < long / short < _TILE_SHAPES[1]:
        return []
    middle, way = np.array(size) / 2, np.eye(2)[np.argmax(size)]
    proposals = []
    for margin in short * _CLOSE_MARGINS:
        step, across = way * (long - 2 * margin) / 4, sideways(way) * (short - 2 * margin)
        proposals.append(Proposal(quad_from(middle - step, middle + step, across), _CLOSE_HEAT, True))
    return proposals


def _paired(centres: Array, along: Array, across: Array, heat: Array, to_picture: Array) -> list[Proposal]:
    each = np.arange(len(centres))
    size = np.maximum(np.linalg.norm(along, axis=1), 1)
    miss = distances(centres + along, centres) / size[:, None] + 9 * np.eye(len(centres))
    partner = miss.argmin(axis=1)
    points_well = miss.min(axis=1) < _PARTNER_MISS_HALVES
    points_at = points_well[:, None] & (partner[:, None] == each)
    agreed = points_at & points_at.T

    def proposals(quads: Array, one: Array, other: Array | float, agreed: bool) -> list[Proposal]:
        # The hotter half counts for more, since a blank one gives the finder little to see.
        heats = (2 * np.maximum(one, other) + np.minimum(one, other)) / 3
        return [
            Proposal(*pair, agreed) for pair in zip(mapped(quads, to_picture), heats.tolist(), strict=True)
        ]

    a, b = np.nonzero(np.triu(agreed))
    found = proposals(quad_from(centres[a], centres[b], (across[a] - across[b]) / 2), heat[a], heat[b], True)
    a = each[~points_well]
    found += proposals(quad_from(centres[a], centres[a] + along[a], across[a]), heat[a], _LEAST_HEAT, False)
    # Where dividers are faint a half may point the wrong way, so each of its neighbours gets a hearing.
    apart = distances(centres, centres) / np.maximum(size[:, None], size)
    near = ((apart > _NEIGHBOUR_HALVES[0]) & (apart < _NEIGHBOUR_HALVES[1]) | points_at) & ~agreed
    a, b = np.nonzero(np.triu(near) | near & ~near.T)
    aside = np.where(points_at[a, b, None], across[a], sideways(centres[b] - centres[a]))
    return found + proposals(quad_from(centres[a], centres[b], aside), heat[a], heat[b], False)
