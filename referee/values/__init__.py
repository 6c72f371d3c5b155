"""The values that vision and the referee share: the only part of the referee that vision imports."""

from referee.values.errors import InputError, did_you_mean
from referee.values.separators import Separator
from referee.values.sets import SETS, Marking, TileSet, tile_set
from referee.values.sightings import (
    ENOUGH_VIEWS,
    READ_LATE_SECONDS,
    Advice,
    Guess,
    Homography,
    Plane,
    Point,
    Pose,
    Reach,
    Sighting,
    Snapshot,
)
from referee.values.tiles import WILD, Faces, Tile

__all__ = [
    "ENOUGH_VIEWS",
    "READ_LATE_SECONDS",
    "SETS",
    "WILD",
    "Advice",
    "Faces",
    "Guess",
    "Homography",
    "InputError",
    "Marking",
    "Plane",
    "Point",
    "Pose",
    "Reach",
    "Separator",
    "Sighting",
    "Snapshot",
    "Tile",
    "TileSet",
    "did_you_mean",
    "tile_set",
]
