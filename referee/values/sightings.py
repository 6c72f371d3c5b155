"""What a camera saw. Points are picture pixels (x right, y down) unless they are said to be on the table."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from referee.values.tiles import Faces, Tile

Point = tuple[float, float]
Pose = tuple[Point, Point]
"""The centres of a tile's two halves, in the order of its faces."""

ENOUGH_VIEWS = 4
"""A tile is looked at until this many distinct views agree, and no foul is called on fewer."""
READ_LATE_SECONDS = 1.0
"""A tile that is first read this long after it came into view may have caught a glint meanwhile."""


class Advice(StrEnum):
    """What would make the picture easier to read."""

    NO_TILES = "no-tiles"
    CLOSER = "closer"
    MORE_LIGHT = "more-light"
    LESS_GLARE = "less-glare"
    STEADIER = "steadier"
    MORE_OVERHEAD = "more-overhead"
    TRY_DOUBLE_NINE = "try-double-nine"
    TRY_DOUBLE_TWELVE = "try-double-twelve"
    TRY_DOUBLE_FIFTEEN = "try-double-fifteen"
    SET_TOO_LARGE = "set-too-large"


@dataclass(frozen=True, slots=True)
class Homography:
    matrix: tuple[float, ...] = (1, 0, 0, 0, 1, 0, 0, 0, 1)
    """Row by row."""

    def forward(self, point: Point) -> Point:
        return _project(self.matrix, point)

    def back(self, point: Point) -> Point:
        a, b, c, d, e, f, g, h, i = self.matrix
        adjugate = (
            *(e * i - f * h, c * h - b * i, b * f - c * e),
            *(f * g - d * i, a * i - c * g, c * d - a * f),
            *(d * h - e * g, b * g - a * h, a * e - b * d),
        )
        return _project(adjugate, point)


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
        return Homography(self.matrix).forward(point)

    def to_picture(self, point: Point) -> Point:
        return Homography(self.matrix).back(point)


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
class Reach:
    """Where the arm that left a tile may have come from."""

    shoulders: tuple[Point, ...]
    """Points beyond the edge of the fixed picture."""
    chances: tuple[float, ...]

    def likeliest(self) -> list[tuple[Point, float]]:
        """Best first, leaving out those with next to no chance."""
        ranked = sorted(zip(self.shoulders, self.chances, strict=True), key=lambda ray: -ray[1])
        return [ray for ray in ranked if ray[1] >= ranked[0][1] / 1000]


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
    lying: bool = True
    """False for a tile that is held or stands on its edge."""
    move: int | None = field(default=None, compare=False)
    """The id of the logged play or shown hand that it belongs to."""
    id: int = 0
    """Of its track. A tile that is moved or swapped gets a later one."""
    since: float = 0.0
    """When it came into view."""
    reach: Reach | None = None
    """None unless a hand was seen to leave it."""
    views: int = 1
    """How many of the latest distinct views agree on its faces."""
    hidden: bool = False
    """Something covers it, so all this is as it was last seen."""

    @property
    def tile(self) -> Tile:
        return Tile.of(self.faces)

    @property
    def middle(self) -> Point:
        (x1, y1), (x2, y2) = self.centres
        return (x1 + x2) / 2, (y1 + y2) / 2

    def turned(self) -> "Sighting":
        """The same tile, told from its other end."""
        guesses = tuple(Guess(_swapped(each.faces), each.confidence) for each in self.alternatives)
        centres = self.centres[1], self.centres[0]
        return replace(self, faces=_swapped(self.faces), centres=centres, alternatives=guesses)


def _swapped(faces: Faces) -> Faces:
    return faces and (faces[1], faces[0])


@dataclass(frozen=True, slots=True)
class Snapshot:
    """The whole table at one moment."""

    sightings: tuple[Sighting, ...]
    size: tuple[int, int]
    """The picture's width and height."""
    plane: Plane
    at: float | None = None
    """The second, on the source's clock, of the latest frame taken in. None for a photo."""
    photo: str | None = None
    advice: tuple[Advice, ...] = ()
    to_fixed: Homography = Homography()
    """To the fixed picture: the one that the camera would give if it had never moved."""
