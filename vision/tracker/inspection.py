"""Which reading a place gets: the cheapest that explains it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import dist

import cv2
import numpy as np

from referee.values import Plane, Reach, Sighting
from vision.reader import Reader
from vision.sources import Frame
from vision.tracker.background import Background
from vision.tracker.evidence import Evidence
from vision.tracker.findings import Finding, Judgement
from vision.tracker.inventory import Inventory
from vision.tracker.looks import Likeness
from vision.tracker.masks import Mask, along_edge, area, fills_picture, overlap, pixels
from vision.tracker.sightings import at_place_of, better_reading, carried, collides

SEARCH_HALVES = 1.2
"""A tile's middle can be this far from the only part of it that shows as changed."""
UNSCALED_SEARCH_HALVES = 3.0
HANDLED_HALVES = 2.2
RECOGNISED_SHARE = 0.6
"""With this share of its tiles in view, a picture that has changed all over still shows the same table."""

# The least and the greatest measures of the change that one tile makes, with its side and its shadow.
TILE_LENGTH_HALVES = (1.6, 2.8)
TILE_WIDTH_HALVES = (0.7, 1.7)
TILE_ASPECTS = (1.3, 2.8)
CHANGE_LENGTH_HALVES = 2.15

_CENTRES_AND_CORNERS = np.array([-1, 1, -2 - 1j, 2 - 1j, 2 + 1j, -2 + 1j]) / 2
_SLIPS = (0, 0.25j, -0.25j, 0.25, -0.25)
"""Its side and its shadow are part of the change, so the face lies off the middle."""
FACE_UP_SHARE = 0.3
"""Of the things of a tile's shape that do not read surely, most are backs."""


class Inspection:
    """Of one frame. It changes nothing."""

    def __init__(
        self,
        reader: Reader,
        frame: Frame,
        background: Background,
        inventory: Inventory,
        departed: Sequence[Reach],
    ) -> None:
        self._reader, self._picture, self._inventory = reader, frame.picture, inventory
        self._known, self._grid, self._plane = inventory.tiles, inventory.grid, inventory.plane
        evidence = Evidence(reader, inventory.looks, self._picture)
        self._judgement = Judgement(evidence, background, self._grid, self._known, departed)

    def of(self, place: Mask, *, patient: bool) -> Finding:
        """Read a place that has changed and come to rest."""
        weigh = self._judgement.weigh
        if fills_picture(place):
            found = tuple(tile for tile in self._reader.read(self._picture).sightings if tile.lying)
            return weigh(place, found, patient and not self._recognises(found))
        if (plane := self._plane) is None:
            finding = weigh(place, self._read_at_any_scale(place), patient)
            if finding.tiles != self._known or finding.withheld or not (length := _oblong_length(place)):
                return finding
            plane = Plane.overhead(length * self._grid.step / CHANGE_LENGTH_HALVES)
        found = self._reader.read_region(self._picture, self._grid.box(place, SEARCH_HALVES), plane)
        finding = weigh(place, found, patient)
        if along_edge(place).any() or not finding.obstacle.any():
            return finding
        if (shaped := self._read_by_shape(place, plane)) and not at_place_of(shaped, found):
            return weigh(place, [shaped, *(tile for tile in found if not collides(tile, [shaped]))], patient)
        if patient and finding.tiles == self._known and not finding.withheld and self._doubts_scale(place):
            return weigh(place, self._read_at_any_scale(place), patient)
        return finding

    def glance(self, place: Mask | None = None) -> tuple[Sighting, ...]:
        """The whole table, after reading a place (or everywhere) for tiles that no change has pointed to."""
        if place is None or self._plane is None:
            found = tuple(tile for tile in self._reader.read(self._picture).sightings if tile.lying)
        else:
            found = self._reader.read_region(self._picture, self._grid.box(place, 0), self._plane)
        calm = self._judgement.undisturbed(found)
        known = [better_reading(tile, at_place_of(tile, calm) or tile) for tile in self._known]
        return (*known, *(self._judgement.dated(tile) for tile in calm if not collides(tile, known)))

    def handled_by(self, reach: Reach, blobs: Sequence[Mask]) -> tuple[Sighting, ...]:
        """The whole table, after reading afresh any tile under these fingertips that looks different now."""
        tips, limit = (reach.tip, *(tip for _, tip in reach.stops)), HANDLED_HALVES * self._grid.half_pixels
        near = [tile for tile in self._known if any(dist(tile.middle, tip) < limit for tip in tips)]
        near = [tile for tile in near if tile not in self._inventory.hidden_since]
        doubted = [
            tile
            for tile in near
            if not any(overlap(blob, self._grid.around(tile.middle, HANDLED_HALVES)) for blob in blobs)
            and self._inventory.looks.likeness(tile, self._picture, tile) is not Likeness.SAME
        ]
        again = zip(doubted, self._reader.read_again(self._picture, doubted) if doubted else (), strict=True)
        other = {tile: seen for tile, seen in again if seen and not seen.unsure and seen.faces != tile.faces}
        return tuple(self._judgement.dated(other[tile]) if tile in other else tile for tile in self._known)

    def read_again(self, sightings: Sequence[Sighting]) -> tuple[Sighting | None, ...]:
        """A tile that is covered, or that something has just changed beside, reads as it did."""
        clear = self._judgement.undisturbed(
            [each for each in sightings if each not in self._inventory.hidden_since]
        )
        again = dict(zip(clear, self._reader.read_again(self._picture, clear), strict=True))
        return tuple(again.get(tile, tile) for tile in sightings)

    def _recognises(self, found: Sequence[Sighting]) -> bool:
        common = Counter(each.tile for each in self._known) & Counter(each.tile for each in found)
        return common.total() >= RECOGNISED_SHARE * len(self._known)

    def _doubts_scale(self, place: Mask) -> bool:
        """If the camera was moved between rounds, a change has a tile's shape but the wrong size."""
        if self._inventory.doubts_scale:
            return self._plane is not None
        return _oblong_length(place) is not None and not self._inventory.confirms_scale

    def _read_at_any_scale(self, place: Mask) -> list[Sighting]:
        left, top, right, bottom = self._grid.box(place, UNSCALED_SEARCH_HALVES)
        found = tuple(
            tile for tile in self._reader.read(self._picture[top:bottom, left:right]).sightings if tile.lying
        )
        return [carried(tile, lambda point: (point[0] + left, point[1] + top)) for tile in found]

    def _read_by_shape(self, place: Mask, plane: Plane) -> Sighting | None:
        """Two halves that arrived together are one tile, even where the finder cannot pair them."""
        corners = cv2.convexHull(pixels(place)).reshape(-1, 2)
        on_table = np.array([plane.to_table(self._grid.to_picture(x, y)) for x, y in corners], np.float32)
        middle, sides, degrees = cv2.minAreaRect(on_table)
        if not (_between(TILE_LENGTH_HALVES, max(sides)) and _between(TILE_WIDTH_HALVES, min(sides))):
            return None
        along = np.exp(1j * np.radians(degrees + (90 if sides[1] > sides[0] else 0)))
        guesses = []
        for slip in _SLIPS:
            points = (complex(*middle) + along * (_CENTRES_AND_CORNERS + slip)).tolist()
            first, second, *outline = (plane.to_picture((point.real, point.imag)) for point in points)
            guesses.append(Sighting(None, (first, second), tuple(outline)))
        read = filter(None, self._reader.read_again(self._picture, guesses))
        seen = max(read, key=lambda each: each.confidence, default=None)
        if seen and seen.unsure:
            return replace(seen, confidence=seen.confidence * FACE_UP_SHARE, alternatives=())
        return seen


def _oblong_length(place: Mask) -> float | None:
    """Its length in thumbnail pixels, if it has a tile's shape."""
    width, length = sorted(side + 1 for side in cv2.minAreaRect(pixels(place))[1])
    oblong = _between(TILE_ASPECTS, length / width) and 2 * area(place) > length * width
    return length if oblong and not along_edge(place).any() else None


def _between(limits: tuple[float, float], value: float) -> bool:
    return limits[0] <= value <= limits[1]
