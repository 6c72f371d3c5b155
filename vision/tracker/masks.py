"""Areas of the thumbnail, and how they map to the picture."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from referee.values import Point, Sighting

Mask = NDArray[np.bool_]
Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in picture pixels."""

EDGE_PIXELS = 2
FILLING_SHARE = 0.4
"""More of the picture than any arm takes up."""


def grown(mask: Mask, radius: float) -> Mask:
    return np.asarray(cv2.dilate(mask.view(np.uint8), _square(radius))).view(np.bool_)


def shrunk(mask: Mask, radius: float) -> Mask:
    return np.asarray(cv2.erode(mask.view(np.uint8), _square(radius))).view(np.bool_)


def closed(mask: Mask, radius: float) -> Mask:
    """Gaps narrower than twice the radius are filled, but not the gap to the picture's edge."""
    pad = max(1, round(radius))
    padded = cv2.copyMakeBorder(mask.view(np.uint8), pad, pad, pad, pad, cv2.BORDER_CONSTANT)
    filled = cv2.morphologyEx(padded, cv2.MORPH_CLOSE, _square(pad))
    return np.asarray(filled[pad:-pad, pad:-pad] > 0)


def without_slivers(mask: Mask, radius: float) -> Mask:
    return grown(shrunk(mask, radius), radius)


def parts(mask: Mask, gap: float = 0, at_least: float = 1) -> list[Mask]:
    """Its separate pieces of at least so many pixels. Pieces closer than `gap` are one."""
    if not mask.any():
        return []
    _, labels = cv2.connectedComponents((grown(mask, gap / 2) if gap else mask).view(np.uint8))
    areas = np.bincount(labels[mask])
    return [mask & (labels == label) for label in np.flatnonzero(areas >= max(1, at_least))]


def area(mask: Mask) -> int:
    return int(np.count_nonzero(mask))


def fills_picture(mask: Mask) -> bool:
    return area(grown(mask, 1)) > FILLING_SHARE * mask.size


def overlap(one: Mask, other: Mask) -> bool:
    return bool((one & other).any())


def pixels(mask: Mask) -> NDArray[np.int32]:
    """The x and y of each pixel of a mask that is not empty."""
    return np.asarray(cv2.findNonZero(mask.view(np.uint8)), np.int32).reshape(-1, 2)


def distances_from(mask: Mask) -> NDArray[np.float32]:
    return np.asarray(cv2.distanceTransform((~mask).view(np.uint8), cv2.DIST_L2, 3), np.float32)


def hull(mask: Mask) -> Mask:
    filled = np.zeros(mask.shape, np.uint8)
    cv2.fillConvexPoly(filled, cv2.convexHull(pixels(mask)), 1)
    return filled.view(np.bool_)


def along_edge(mask: Mask, width: int = EDGE_PIXELS) -> Mask:
    rim = mask.copy()
    rim[width:-width, width:-width] = False
    return rim


def gap_to_edge(mask: Mask) -> int:
    left, top, width, height = cv2.boundingRect(mask.view(np.uint8))
    return int(min(left, top, mask.shape[1] - left - width, mask.shape[0] - top - height))


def depth(mask: Mask) -> int:
    """How far it reaches in from the picture's edge."""
    return int(_distance_from_edge(mask.shape)[mask].max(initial=0))


@lru_cache(maxsize=4)
def _distance_from_edge(shape: tuple[int, int]) -> NDArray[np.intp]:
    rows, columns = (np.minimum(np.arange(side), np.arange(side)[::-1]) for side in shape)
    return np.asarray(np.minimum.outer(rows, columns))


def _square(radius: float) -> NDArray[np.uint8]:
    side = 2 * max(1, round(radius)) + 1
    return np.ones((side, side), np.uint8)


@dataclass(frozen=True)
class Grid:
    """The thumbnail laid over the picture."""

    shape: tuple[int, int]
    size: tuple[int, int]
    half: float
    """The width of half a tile, in thumbnail pixels."""

    @property
    def step(self) -> float:
        """Picture pixels to a thumbnail pixel."""
        return self.size[0] / self.shape[1]

    @property
    def half_pixels(self) -> float:
        return self.half * self.step

    def nothing(self) -> Mask:
        return np.zeros(self.shape, np.bool_)

    def to_picture(self, x: float, y: float) -> Point:
        return (float(x) + 0.5) * self.step, (float(y) + 0.5) * self.step

    def around(self, point: Point, halves: float) -> Mask:
        disc = np.zeros(self.shape, np.uint8)
        cv2.circle(
            disc, (int(point[0] / self.step), int(point[1] / self.step)), round(halves * self.half), 1, -1
        )
        return disc.view(np.bool_)

    def under(self, sightings: Iterable[Sighting], scale: float = 1.0) -> Mask:
        """The pixels of these tiles, each scaled about its middle."""
        filled = np.zeros(self.shape, np.uint8)
        for sighting in sightings:
            corners = (np.array(sighting.outline) - sighting.middle) * scale + sighting.middle
            cv2.fillConvexPoly(filled, np.floor(corners / self.step).astype(np.int32), 1)
        return filled.view(np.bool_)

    def box(self, mask: Mask, margin_halves: float) -> Box:
        x, y, width, height = cv2.boundingRect(mask.view(np.uint8))
        margin = margin_halves * self.half
        return (
            max(0, round((x - margin) * self.step)),
            max(0, round((y - margin) * self.step)),
            min(self.size[0], round((x + width + margin) * self.step)),
            min(self.size[1], round((y + height + margin) * self.step)),
        )

    def outline(self, mask: Mask) -> tuple[Point, ...]:
        """Round the outside of the mask's largest piece."""
        solid = grown(closed(mask, self.half), 1)
        contours, _ = cv2.findContours(solid.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        corners = cv2.approxPolyDP(max(contours, key=cv2.contourArea), 1.0, closed=True)
        return tuple(self.to_picture(x, y) for x, y in corners.reshape(-1, 2))
