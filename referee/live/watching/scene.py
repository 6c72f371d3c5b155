"""A snapshot, seen from overhead in half-tile widths."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import dist, hypot
from statistics import median

from referee.geometry import middle_of, reversed_pose, shift_between
from referee.values import ENOUGH_VIEWS, Faces, Point, Pose, Sighting, Snapshot, Tile

# Shadows, backs and patterns in the cloth are read this faintly, or this much longer or shorter than a tile.
FAINT_CONFIDENCE = 0.3
ODD_SIZE_SHARE = 0.25
PATTERN_CHANCE = 0.7
"""A dotted cloth is read as tiles with up to this chance."""
PATTERN_SIGNS = 2


@dataclass(frozen=True, eq=False)
class Seen:
    """A tracked tile, and its pose on the table."""

    sighting: Sighting
    pose: Pose
    is_faint: bool = False
    """It may be no tile at all."""

    @property
    def id(self) -> int:
        return self.sighting.id

    @property
    def faces(self) -> Faces:
        return self.sighting.faces

    @property
    def tile(self) -> Tile:
        return self.sighting.tile

    @property
    def since(self) -> float:
        return self.sighting.since

    @property
    def chance(self) -> float:
        """That it is a tile at all."""
        return self.sighting.confidence + sum(guess.confidence for guess in self.sighting.alternatives)

    @property
    def is_just_laid(self) -> bool:
        """For its first few views, a glint may make it look like a tile that has been lost from sight."""
        return self.sighting.reach is not None and self.sighting.views < ENOUGH_VIEWS

    @property
    def is_proven(self) -> bool:
        return self.sighting.views >= ENOUGH_VIEWS and not self.sighting.unsure

    @property
    def may_be_a_pattern(self) -> bool:
        return bool(self.tile.pips) and self.sighting.unsure and self.chance < PATTERN_CHANCE

    @property
    def may_be_a_back(self) -> bool:
        """A back or a plain patch may pass for a blank, and nothing on it says otherwise."""
        return self.sighting.unsure and not (self.tile.pips or self.tile.wild)

    def turned(self) -> "Seen":
        """The same, told from its other end."""
        return replace(self, sighting=self.sighting.turned(), pose=reversed_pose(self.pose))

    def aligned_with(self, pose: Pose) -> "Seen":
        """Told from whichever end is nearer that pose's first half."""
        as_it_is = shift_between(self.pose, pose) <= shift_between(reversed_pose(self.pose), pose)
        return self if as_it_is else self.turned()

    def read_as(self, faces: Faces, unsure: bool) -> "Seen":
        chances = {guess.faces: guess.confidence for guess in self.sighting.alternatives if unsure}
        confidence = chances.get(faces, self.sighting.confidence)
        return replace(
            self, sighting=replace(self.sighting, faces=faces, unsure=unsure, confidence=confidence)
        )


class Scene:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        lengths = [dist(*map(snapshot.plane.to_table, each.centres)) for each in snapshot.sightings]
        self._unit = (median(lengths) if lengths else 1.0) or 1.0
        tiles = [self._placed(each) for each in snapshot.sightings]
        # Where the cloth has shown that it passes for tiles, a doubtful one is most likely more of it.
        if sum(each.is_faint and each.may_be_a_pattern for each in tiles) >= PATTERN_SIGNS:
            tiles = [replace(each, is_faint=True) if self._is_more_cloth(each) else each for each in tiles]
        self.tiles = {each.id: each for each in tiles}

    @property
    def is_photo(self) -> bool:
        return self.snapshot.at is None

    def on_table(self, pixels: Pose) -> Pose:
        (x1, y1), (x2, y2) = map(self.snapshot.plane.to_table, pixels)
        return (x1 / self._unit, y1 / self._unit), (x2 / self._unit, y2 / self._unit)

    def in_pixels(self, pose: Pose) -> Pose:
        return self._point_in_pixels(pose[0]), self._point_in_pixels(pose[1])

    def imagine(self, faces: Faces, pose: Pose, since: float) -> Seen:
        """What a tile in this place would look like."""
        middle, axis = complex(*middle_of(pose)), complex(*pose[1]) - complex(*pose[0])
        corners = (middle + axis * way for way in (-1 - 0.5j, 1 - 0.5j, 1 + 0.5j, -1 + 0.5j))
        outline = tuple(self._point_in_pixels((corner.real, corner.imag)) for corner in corners)
        return Seen(Sighting(faces, self.in_pixels(pose), outline, unsure=True, since=since), pose)

    def off_centre(self, poses: Iterable[Pose]) -> float:
        """How far out the most central of these lies: 0 at the picture's middle, 1 at an edge's."""
        width, height = self.snapshot.size
        middles = (self._point_in_pixels(middle_of(pose)) for pose in poses)
        return min(2 * hypot(x / width - 0.5, y / height - 0.5) for x, y in middles)

    def _placed(self, sighting: Sighting) -> Seen:
        seen = Seen(sighting, self.on_table(sighting.centres))
        if not sighting.unsure:
            return seen
        unvouched = seen.may_be_a_back and not (self.is_photo or sighting.reach)
        odd = seen.chance < FAINT_CONFIDENCE or abs(dist(*seen.pose) - 1) > ODD_SIZE_SHARE
        return replace(seen, is_faint=odd or unvouched)

    def _is_more_cloth(self, seen: Seen) -> bool:
        return seen.may_be_a_pattern or (seen.sighting.unsure and not (seen.sighting.reach or self.is_photo))

    def _point_in_pixels(self, point: Point) -> Point:
        return self.snapshot.plane.to_picture((point[0] * self._unit, point[1] * self._unit))
