"""The table's plane, from the tiles that lie on it. What does not fit that plane is being held above it."""

from collections import Counter
from itertools import compress, product, starmap
from math import dist
from statistics import median

import cv2
import numpy as np

from referee.values import Plane, Sighting
from vision.drawing.paint import Array
from vision.reader import estimate_plane
from vision.reader.plane import to_table
from vision.tracker.track import State, Track
from vision.tracker.view import View

LYING_SIZE_RATIO, LYING_WIDTH_RATIO = 1.35, 1.5
BESIDE_HALVES, PARALLEL_SINE = 1.25, 0.4
TOUCHING_HALVES = 1.6
"""Between the centres of two tiles' nearest halves."""
CORNER_HALVES = (0.25, 0.55)
"""How much farther apart the next nearest are: 0 beside a crosswise double, and 1 in a straight line."""
JOINED_TILES = 3
MOST_COPIES = 2
AMPLE_TILES = 10
EXACT_TILES, EXACT_SIZE_RATIO, EXACT_WIDTH_RATIO = 6, 1.2, 1.05
"""A plane fitted to so many tiles shows up one that is held only a little above it: longer, and wider too."""
PLAIN_CONFIDENCE = 0.9
"""Bits of racked tiles pass for a smaller one, but not so plainly."""
GUESSED_HALVES_ACROSS = 48


class TablePlane:
    def __init__(self) -> None:
        self._from_fixed: Array | None = None
        self._tilt_degrees = 0.0
        self._fitted_to: set[int] = set()
        self._count, self._width = 0, 1.0
        self.is_likely = False
        """It does not rest on a hand of tiles alone."""
        self.is_trusted = False
        """Until it is, tiles are looked for at every size."""

    @property
    def is_exact(self) -> bool:
        return self.is_trusted and self._count >= EXACT_TILES

    def in_view(self, view: View) -> Plane:
        if self._from_fixed is None:
            return Plane.overhead(max(view.frame.size) / GUESSED_HALVES_ACROSS)
        return Plane(tuple((self._from_fixed @ view.to_fixed).ravel().tolist()), self._tilt_degrees)

    def lying(self, tiles: list[Sighting], view: View) -> list[Sighting]:
        """From a slant, a tile that is held or racked may have the right length, but not the width."""
        plane = self.in_view(view)
        is_exact = self.is_exact and not view.frame.photo
        widths = ((each, _width_on(plane, each) / self._width) for each in tiles if is_lying(each, plane))
        return [
            each
            for each, width in widths
            if 1 / LYING_WIDTH_RATIO < width < LYING_WIDTH_RATIO
            and not (is_exact and size_on(plane, each) > EXACT_SIZE_RATIO and width > EXACT_WIDTH_RATIO)
        ]

    def fit(self, tracks: list[Track], view: View, afresh: bool = False) -> None:
        """Fit it again if there are new tiles to go by. `afresh` withdraws the trust in the old plane."""
        tracks = [each for each in tracks if each.state is State.VISIBLE and each.evidence.is_sure]
        if not (self.is_trusted or view.frame.photo):
            tracks = [each for each in tracks if each.evidence.confidence > PLAIN_CONFIDENCE]
        # A row of backs with a logo can pass for one tile over and over, at the wrong size.
        copies = Counter(each.evidence.tile for each in tracks)
        tracks = [each for each in tracks if copies[each.evidence.tile] <= MOST_COPIES]
        if not tracks or (not afresh and {each.id for each in tracks} <= self._fitted_to):
            return
        self._fitted_to = {each.id for each in tracks}
        self.is_trusted &= not afresh
        tiles, size = [each.sighting(view.from_fixed) for each in tracks], view.frame.size
        # Tiles side by side may be held, at a size and slant that are not the table's.
        alone = not_side_by_side(tiles)
        tiles = alone or tiles
        plane = self.in_view(view)
        if not self.is_trusted:
            # A racked tile leans, so those that a hand was seen to lay come first.
            laid = [each for each in tiles if each.reach]
            tiles = laid if laid and len(tiles) - len(laid) < JOINED_TILES else tiles
            # The table is farther from the lens than whatever is held over it, so its tiles look smallest.
            smallest = min(tiles, key=lambda each: dist(*each.centres))
            are_held = self._count and not view.frame.photo and size_on(plane, smallest) > LYING_SIZE_RATIO
            if are_held and not are_a_layout(tiles):
                return
            plane = estimate_plane([smallest], size)
            plane = estimate_plane([each for each in tiles if is_lying(each, plane)] or [smallest], size)
        lying = [each for each in tiles if is_lying(each, plane)]
        # A new round's first few tiles say less about the table's slant than the last round's did.
        if lying and not (self.is_trusted and len(lying) < min(self._count, AMPLE_TILES)):
            plane = estimate_plane(lying, size)
            self._from_fixed, self._tilt_degrees = to_table(plane) @ view.from_fixed, plane.tilt_degrees
            self._count, self._width = len(lying), median(_width_on(plane, each) for each in lying)
            self.is_likely = bool(alone)
            self.is_trusted = self.is_trusted or are_a_layout(lying, JOINED_TILES)


def are_a_layout(tiles: list[Sighting], least_laid: int = 2) -> bool:
    """Whether enough of them lie end to end, as tiles that are held side by side do not."""
    alone = not_side_by_side(tiles)
    joined = [tile for tile in alone if any(_touch(tile, other) for other in tiles if other is not tile)]
    return len(joined) >= (least_laid if any(tile.reach for tile in joined) else JOINED_TILES)


def _touch(tile: Sighting, other: Sighting) -> bool:
    """Not at a corner, for a row of held tiles makes corners when its halves are paired wrongly."""
    half = max(dist(*tile.centres), dist(*other.centres))
    nearest, second, *_ = sorted(each / half for each in starmap(dist, product(tile.centres, other.centres)))
    return nearest < TOUCHING_HALVES and not CORNER_HALVES[0] < second - nearest < CORNER_HALVES[1]


def not_side_by_side(tiles: list[Sighting]) -> list[Sighting]:
    halves = np.array([each.centres for each in tiles]).reshape(-1, 2, 2) @ (1, 1j)
    middles, axes = halves.mean(axis=1), halves[:, 1] - halves[:, 0]
    is_close = np.abs(middles[:, None] - middles) < BESIDE_HALVES * np.abs(axes)
    is_parallel = np.abs(np.sin(np.angle(axes[:, None] / axes))) < PARALLEL_SINE
    return list(compress(tiles, (is_close & is_parallel).sum(axis=1) == 1))


def size_on(plane: Plane, tile: Sighting) -> float:
    """It is 1 for a tile that lies on the plane."""
    return dist(*map(plane.to_table, tile.centres))


def _width_on(plane: Plane, tile: Sighting) -> float:
    corners = np.array([plane.to_table(each) for each in tile.outline], np.float32)
    return cv2.contourArea(corners) / (2 * size_on(plane, tile))


def is_lying(tile: Sighting, plane: Plane) -> bool:
    return 1 / LYING_SIZE_RATIO < size_on(plane, tile) < LYING_SIZE_RATIO
