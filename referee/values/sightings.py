"""What a camera saw. Points are picture pixels (x right, y down) unless they are said to be on the table."""

from dataclasses import dataclass, field
from enum import StrEnum

from referee.values.tiles import Faces, Tile

Point = tuple[float, float]
Pose = tuple[Point, Point]
"""The centres of a tile's two halves, in the order of its faces."""


class Advice(StrEnum):
    """What would make the picture easier to read."""

    NO_TILES = "no-tiles"
    CLOSER = "closer"
    MORE_LIGHT = "more-light"
    LESS_GLARE = "less-glare"
    STEADIER = "steadier"
    MORE_OVERHEAD = "more-overhead"


@dataclass(frozen=True, slots=True)
class Plane:
    """The homography, row by row, from picture pixels to the table seen from overhead, in half-tile widths.

    It is estimated afresh from the tiles in view, so compare table points only within one plane.
    """

    matrix: tuple[float, ...] = (1, 0, 0, 0, 1, 0, 0, 0, 1)
    tilt_degrees: float = 0.0

    @staticmethod
    def overhead(half_pixels: float) -> "Plane":
        return Plane((1 / half_pixels, 0, 0, 0, 1 / half_pixels, 0, 0, 0, 1))

    def to_table(self, point: Point) -> Point:
        return _project(self.matrix, point)

    def to_picture(self, point: Point) -> Point:
        a, b, c, d, e, f, g, h, i = self.matrix
        adjugate = (
            *(e * i - f * h, c * h - b * i, b * f - c * e),
            *(f * g - d * i, a * i - c * g, c * d - a * f),
            *(d * h - e * g, b * g - a * h, a * e - b * d),
        )
        return _project(adjugate, point)


def _project(matrix: tuple[float, ...], point: Point) -> Point:
    a, b, c, d, e, f, g, h, i = matrix
    x, y = point
    depth = g * x + h * y + i or 1e-12
    return (a * x + b * y + c) / depth, (d * x + e * y + f) / depth


@dataclass(frozen=True, slots=True)
class Guess:
    faces: Faces
    confidence: float

    @property
    def tile(self) -> Tile:
        return Tile.of(self.faces)


@dataclass(frozen=True, slots=True)
class Sighting:
    """One tile lying flat and face up."""

    faces: Faces
    centres: Pose
    outline: tuple[Point, ...]
    """Its four corners, in order round the tile."""
    confidence: float = 1.0
    unsure: bool = False
    alternatives: tuple[Guess, ...] = ()
    """The next-best readings, best first, with faces in the order of `centres`."""
    since: float | None = field(default=None, compare=False)
    """In a video, when the hand that left it came over its place. It may be read much later."""
    lying: bool = True
    """False for a tile that is held or stands on its edge."""
    move: int | None = field(default=None, compare=False)
    """The id of the logged play or shown hand that it belongs to."""

    @property
    def tile(self) -> Tile:
        return Tile.of(self.faces)

    @property
    def middle(self) -> Point:
        (x1, y1), (x2, y2) = self.centres
        return (x1 + x2) / 2, (y1 + y2) / 2


@dataclass(frozen=True, slots=True)
class Reach:
    """One visit of an arm to the table."""

    entry: Point
    """Where it crossed the picture's edge."""
    tip: Point
    """The farthest that it reached."""
    began: float
    ended: float
    stops: tuple[tuple[float, Point], ...] = ()
    """When and where its fingertips came to rest on the way."""


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A whole settled table."""

    sightings: tuple[Sighting, ...]
    size: tuple[int, int]
    """The picture's width and height."""
    plane: Plane
    at: float | None = None
    """The second, on the source's clock, of the latest frame taken in. None for a photo."""
    photo: str | None = None
    reaches: tuple[Reach, ...] = ()
    """The arms that came since the last snapshot, oldest first."""
    covered: tuple[tuple[Point, ...], ...] = ()
    """Outlines of what arms hide now. A tile missing from there has not been removed."""
    advice: tuple[Advice, ...] = ()
