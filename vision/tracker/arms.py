"""Arms: changes that cross the picture's edge. Colour plays no part, so any skin or sleeve will do."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import dist

import cv2
import numpy as np

from referee.values import Point, Reach
from vision.tracker.masks import (
    EDGE_PIXELS,
    Grid,
    Mask,
    along_edge,
    area,
    depth,
    distances_from,
    fills_picture,
    gap_to_edge,
    grown,
    overlap,
    parts,
    pixels,
    without_slivers,
)

ARM_WIDTH_HALVES = 5.0
SPRAWL_HALVES = 11.0
FINGER_RADIUS_HALVES = 0.25
LEAST_DEPTH_HALVES = 1.5
"""Anything shallower is a sleeve or a body at the picture's edge."""
NEAR_EDGE_SHARE = 0.2
LEAST_SEVERED_SQUARE_HALVES = 16.0
TRAVEL_HALVES = 0.6
"""A hand that stays within this is resting, however it trembles."""
RESTING_SECONDS = 0.3
ON_THE_MOVE_SECONDS = 0.7
STOPS_KEPT = 8
REACHES_KEPT = 4
ELSEWHERE_HALVES = 3.0
GLIMPSE_SECONDS = 0.25
"""What comes and goes within this long, and does not travel, is a trick of the light."""


@dataclass(frozen=True)
class Arm:
    """An arm in one frame."""

    blob: Mask
    """All of the change that it is part of."""
    mask: Mask
    entry: Point
    tip: Point


def _arms_in(blob: Mask, solid: Mask, grid: Grid, before: Sequence["Visit"], at: float) -> Iterator[Arm]:
    """One for each place where the blob crosses the edge: two players' hands may touch."""
    size, gap = area(solid), gap_to_edge(solid)
    # A dark sleeve over a dark floor, or a body that is in view, hides an arm's last stretch.
    reach = NEAR_EDGE_SHARE * min(grid.shape) if size >= LEAST_SEVERED_SQUARE_HALVES * grid.half**2 else 0
    if gap >= max(reach, EDGE_PIXELS) or depth(solid) < LEAST_DEPTH_HALVES * grid.half:
        return
    crossings = parts(along_edge(solid, gap + EDGE_PIXELS), gap=ARM_WIDTH_HALVES * grid.half)
    entries = [_on_edge(grid.to_picture(*pixels(each).mean(axis=0)), grid.size) for each in crossings]
    masks = [solid]
    if len(crossings) > 1:
        masks = _shared_out(
            solid, crossings, [_visit_from(entry, before, grid) for entry in entries], at, grid
        )
    for entry, mask in zip(entries, masks, strict=True):
        if depth(mask) >= LEAST_DEPTH_HALVES * grid.half:
            yield Arm(blob, mask, entry, _farthest(mask, entry, grid))


def _solid_parts(blob: Mask, grid: Grid) -> list[Mask]:
    """A change far wider than an arm is the light's doing, and any arms are the solid parts of it."""
    if fills_picture(blob):
        return []
    if min(cv2.minAreaRect(pixels(blob))[1]) < SPRAWL_HALVES * grid.half:
        return [blob]
    return parts(without_slivers(blob, FINGER_RADIUS_HALVES * grid.half), grid.half, grid.half**2)


def _shared_out(
    blob: Mask, crossings: Sequence[Mask], visits: Sequence["Visit | None"], at: float, grid: Grid
) -> list[Mask]:
    """Each arm keeps what it had. What is new belongs to the nearest one that is on the move."""
    distances = []
    for crossing, visit in zip(crossings, visits, strict=True):
        apart = distances_from(crossing | (blob & visit.arm.mask) if visit else crossing)
        if visit and at - visit.travelled_at > ON_THE_MOVE_SECONDS:
            apart[apart > TRAVEL_HALVES * grid.half / 2] += max(grid.shape)
        distances.append(apart)
    nearest = np.argmin(distances, axis=0)
    return [blob & (nearest == index) for index in range(len(crossings))]


def _visit_from(entry: Point, visits: Sequence["Visit"], grid: Grid) -> "Visit | None":
    near = [each for each in visits if dist(each.arm.entry, entry) <= ARM_WIDTH_HALVES * grid.half_pixels]
    return min(near, key=lambda visit: dist(visit.arm.entry, entry), default=None)


def _farthest(mask: Mask, entry: Point, grid: Grid) -> Point:
    points = pixels(mask)
    x, y = points[np.hypot(*(points - np.divide(entry, grid.step)).T).argmax()]
    return grid.to_picture(x, y)


def _on_edge(point: Point, size: tuple[int, int]) -> Point:
    x, y = point
    return min(
        ((0.0, y), (float(size[0]), y), (x, 0.0), (x, float(size[1]))), key=lambda edge: dist(edge, point)
    )


class Visit:
    """An arm, followed from frame to frame."""

    def __init__(self, arm: Arm, at: float) -> None:
        self.arm = arm
        self.began = self.seen_at = self.travelled_at = at
        self.largest_area = area(arm.blob)
        self._entry, self.farthest_tip = arm.entry, arm.tip
        self._swept = arm.mask
        self._rested_on = arm.tip
        self._stops: tuple[tuple[float, Point], ...] = ()

    def follow(self, arm: Arm, at: float, grid: Grid) -> None:
        self.arm, self.seen_at = arm, at
        self.largest_area = max(self.largest_area, area(arm.blob))
        self._swept = self._swept | arm.mask
        if dist(arm.entry, arm.tip) > dist(self._entry, self.farthest_tip):
            self._entry, self.farthest_tip = arm.entry, arm.tip
        if dist(arm.tip, self._rested_on) > TRAVEL_HALVES * grid.half_pixels:
            self._rested_on, self.travelled_at = arm.tip, at
        elif (stop := (self.travelled_at, self._rested_on)) not in self._stops:
            self._stops = (*self._stops, stop)[-STOPS_KEPT:]

    def disown(self, left: Mask, grid: Grid) -> None:
        """What stays when the arm has gone was never part of it, though a slid line seems so for a while."""
        if overlap(grown(left, 2), grid.around(self.farthest_tip, 0)):
            swept = without_slivers(self._swept & ~grown(left, 1), 1)
            if swept.any():
                self._swept, self.farthest_tip = swept, _farthest(swept, self._entry, grid)

    def travelling(self, at: float, within: float = RESTING_SECONDS) -> bool:
        return self.travelled_at != self.began and at - self.travelled_at < within

    @property
    def has_travelled(self) -> bool:
        return self.travelled_at > self.began

    @property
    def reach(self) -> Reach:
        return Reach(self._entry, self.farthest_tip, self.began, self.seen_at, self._stops)


class Visits:
    """The arms over the table."""

    def __init__(self) -> None:
        self.present: list[Visit] = []
        self.departed: deque[Reach] = deque(maxlen=REACHES_KEPT)

    def follow(self, blobs: Sequence[Mask], at: float, grid: Grid) -> list[Reach]:
        """Take in this frame's changes, and return the reaches that are now over."""
        over, unmatched, self.present = [], self.present, []
        arms = [
            arm
            for blob in blobs
            for solid in _solid_parts(blob, grid)
            for arm in _arms_in(blob, solid, grid, unmatched, at)
        ]
        for arm in arms:
            if (visit := _visit_from(arm.entry, unmatched, grid)) is None:
                self.present.append(Visit(arm, at))
                continue
            unmatched.remove(visit)
            visit.follow(arm, at, grid)
            # A player whose hand never leaves the picture still makes one reach for each move.
            elsewhere = dist(arm.tip, visit.farthest_tip) > ELSEWHERE_HALVES * grid.half_pixels
            if elsewhere and not visit.travelling(at):
                over.append(visit)
                visit = Visit(arm, at)
                visit.largest_area, visit.travelled_at = over[-1].largest_area, over[-1].travelled_at
            self.present.append(visit)
        over = [
            visit
            for visit in (*over, *unmatched)
            if visit.has_travelled or at - visit.began > GLIMPSE_SECONDS
        ]
        for visit in over:
            for blob in blobs:
                visit.disown(blob, grid)
        self.departed += (reaches := [visit.reach for visit in over])
        return reaches

    def forget_fixture(self, blob: Mask) -> None:
        """This has become part of the table. Unless it was seen to reach in, it never was an arm."""
        self.present = [visit for visit in self.present if visit.arm.blob is not blob or visit.has_travelled]

    def forget_since(self, at: float) -> None:
        self.present = [visit for visit in self.present if visit.began < at]

    def has_withdrawn(self, blob: Mask) -> bool:
        """Whether this is a fraction of the arm that was here: what the arm left behind, perhaps."""
        return any(visit.arm.blob is blob and 2 * area(blob) < visit.largest_area for visit in self.present)

    def is_outstretched(self, blob: Mask) -> bool:
        """Whether this was seen to reach in, and has not drawn back: it is an arm for certain."""
        reached = any(visit.arm.blob is blob and visit.has_travelled for visit in self.present)
        return reached and not self.has_withdrawn(blob)

    def note_reading(self, blob: Mask, grid: Grid) -> None:
        for visit in self.present:
            if visit.arm.blob is blob:
                visit.largest_area = area(blob)
            else:
                visit.disown(blob, grid)
