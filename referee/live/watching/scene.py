"""A snapshot, seen from overhead in half-tile widths."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import dist, hypot
from statistics import median

from referee.geometry import middle_of, reversed_pose, same_place, shift_between
from referee.records.rulings import swapped
from referee.values import Faces, Guess, Point, Pose, Sighting, Snapshot, Tile


@dataclass(frozen=True, eq=False)
class Seen:
    """A sighting and its pose on the table. Two of them are never equal, even for two alike cards."""

    sighting: Sighting
    pose: Pose

    @property
    def faces(self) -> Faces:
        return self.sighting.faces

    @property
    def tile(self) -> Tile:
        return self.sighting.tile

    def lies_as(self, faces: Faces, pose: Pose) -> bool:
        """Whether it is that tile, in that place and the same way round."""
        return same_place(self.pose, pose) and self.aligned_with(pose).faces == faces

    def aligned_with(self, pose: Pose) -> "Seen":
        """The same sighting, told from whichever end is nearer that pose's first half."""
        if shift_between(self.pose, pose) <= shift_between(reversed_pose(self.pose), pose):
            return self
        sighting = self.sighting
        guesses = tuple(Guess(swapped(each.faces), each.confidence) for each in sighting.alternatives)
        centres = reversed_pose(sighting.centres)
        turned = replace(sighting, faces=swapped(self.faces), centres=centres, alternatives=guesses)
        return Seen(turned, reversed_pose(self.pose))


class Scene:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        lengths = [dist(*map(snapshot.plane.to_table, each.centres)) for each in snapshot.sightings]
        self._unit = (median(lengths) if lengths else 1.0) or 1.0
        self.tiles = [self.place(each) for each in snapshot.sightings]

    def place(self, sighting: Sighting) -> Seen:
        return Seen(sighting, self.on_table(sighting.centres))

    def on_table(self, pixels: Pose) -> Pose:
        return self.point_on_table(pixels[0]), self.point_on_table(pixels[1])

    def in_pixels(self, pose: Pose) -> Pose:
        return self._point_in_pixels(pose[0]), self._point_in_pixels(pose[1])

    def imagine(self, faces: Faces, pose: Pose) -> Seen:
        """What a tile in this place would look like."""
        middle, axis = complex(*middle_of(pose)), complex(*pose[1]) - complex(*pose[0])
        corners = (middle + axis * way for way in (-1 - 0.5j, 1 - 0.5j, 1 + 0.5j, -1 + 0.5j))
        outline = tuple(self._point_in_pixels((corner.real, corner.imag)) for corner in corners)
        return Seen(Sighting(faces, self.in_pixels(pose), outline), pose)

    def share_of_picture(self, pixels: Point) -> Point:
        width, height = self.snapshot.size
        return pixels[0] / width, pixels[1] / height

    def off_centre(self, tiles: Sequence[Seen]) -> float:
        """How far out the most central of these tiles lies: 0 at the picture's middle, 1 at an edge's."""
        shares = (self.share_of_picture(each.sighting.middle) for each in tiles)
        return min(2 * hypot(x - 0.5, y - 0.5) for x, y in shares)

    def hides(self, pose: Pose) -> bool:
        """Whether a tile here could be missed: under an arm, or partly out of the picture."""
        outline = self.imagine(None, pose).sighting.outline
        if any(not (0 <= x <= 1 and 0 <= y <= 1) for x, y in map(self.share_of_picture, outline)):
            return True
        points = (*outline, *self.in_pixels(pose))
        return any(_inside(point, arm) for arm in self.snapshot.covered for point in points)

    def point_on_table(self, pixels: Point) -> Point:
        x, y = self.snapshot.plane.to_table(pixels)
        return x / self._unit, y / self._unit

    def _point_in_pixels(self, point: Point) -> Point:
        return self.snapshot.plane.to_picture((point[0] * self._unit, point[1] * self._unit))


def _inside(point: Point, outline: Sequence[Point]) -> bool:
    x, y = point
    edges = zip(outline, (*outline[1:], *outline[:1]), strict=True)
    crossings = sum(
        (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1) for (x1, y1), (x2, y2) in edges
    )
    return crossings % 2 == 1
