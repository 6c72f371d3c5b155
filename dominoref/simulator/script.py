"""A simulated game as it happens on the table, and the truth about it.

Places are complex numbers in half-tile widths, from the middle of the picture: x right and y down.
Times are seconds from the start.
"""

import cmath
import math
from bisect import bisect_right
from dataclasses import dataclass, replace
from enum import StrEnum

from referee.rules import Train, Variant
from referee.values import Faces, Point, Tile
from vision.drawing.arms import Grip

Lie = tuple[complex, complex]
"""The centres of a tile's halves, in the order of its faces."""


def point(place: complex) -> Point:
    return place.real, place.imag


def middle(lie: Lie) -> complex:
    return (lie[0] + lie[1]) / 2


def turn_by(degrees: float) -> complex:
    return cmath.rect(1, math.radians(degrees))


class Stance(StrEnum):
    FACE_UP = "face-up"
    FACE_DOWN = "face-down"
    STANDING = "standing"


@dataclass(frozen=True)
class Piece:
    """One physical tile. Its number follows it from the stock to a hand to the layout."""

    number: int
    faces: Faces
    lie: Lie
    stance: Stance


@dataclass(frozen=True)
class Hub:
    """The plastic tray that holds the engine and the first tile of each train."""

    middle: complex
    along: complex
    radius: float


@dataclass(frozen=True)
class Scene:
    """Everything that lies still, from `at` until the next scene."""

    at: float
    pieces: tuple[Piece, ...] = ()
    camera_shift: complex = 0
    camera_turn: complex = 1
    upside_down: bool = False
    lamp: complex | None = None
    """Where a lamp shines, if one is on."""
    sun: complex | None = None
    """A point on the hard edge of a patch of sunlight, which falls on its far side from the middle."""
    flicker: float = 0.0
    """How far the brightness swings in the bands that roll over the picture, as a share."""
    cup: complex | None = None
    hands: tuple[tuple[Faces, ...], ...] = ()
    """By seat, the tiles that are neither laid nor shown."""
    hub: Hub | None = None
    markers: tuple[tuple[int, complex], ...] = ()
    """The seat whose train each one marks as open, and its place."""


@dataclass(frozen=True)
class Visit:
    """A seat's arm leaves its resting place, passes through each stop at its time, and goes back."""

    seat: int
    shoulder: complex
    began: float
    stops: tuple[tuple[float, complex], ...]
    ended: float
    grip: Grip = Grip.CLOSED


@dataclass(frozen=True)
class Sitter:
    """Somebody at the table."""

    place: complex
    """On the edge of what is in view."""
    shoulder: complex
    """Of the arm that plays. The other is as far to the other side."""
    inward: complex
    rests: bool
    """Both hands lie in the picture."""
    holds: bool = False
    """A few tiles are in the other hand, where the camera can see their faces."""


@dataclass(frozen=True)
class Glint:
    """For a while, a reflection or a crumb makes a tile look for all the world like another."""

    number: int
    faces: Faces
    began: float
    ended: float


@dataclass(frozen=True)
class Placement:
    """A tile laid, and the right ruling on it."""

    move: int
    at: float
    seat: int | None
    tile: Tile
    legal: bool
    points: int
    train: Train | None = None


@dataclass(frozen=True)
class RoundEnd:
    round: int
    began: float
    """When its first tile was laid."""
    last_laid: float
    winners: tuple[int, ...]
    scores: tuple[int, ...]
    """Running totals, by seat."""


@dataclass(frozen=True)
class Script:
    name: str
    seed: int
    variant: Variant
    players: int
    extent: complex
    """The corner, right and down, of the part of the table that must be in view."""
    scenes: tuple[Scene, ...]
    visits: tuple[Visit, ...]
    duration: float
    placements: tuple[Placement, ...]
    rounds: tuple[RoundEnd, ...]
    sitters: tuple[Sitter, ...]
    glints: tuple[Glint, ...] = ()
    gaps: tuple[tuple[float, float], ...] = ()
    """From when to when the camera is away."""
    sway: float = 0.0
    """How far a camera that is held in the hand wanders, as a share of the picture."""
    restless_light: bool = False
    """Shadows pass, and the exposure and the focus hunt."""

    def gap_at(self, second: float) -> tuple[float, float] | None:
        return next((gap for gap in self.gaps if gap[0] <= second < gap[1]), None)

    def pieces_at(self, second: float) -> tuple[Piece, ...]:
        """As they look, and not as they are."""
        looks = {each.number: each.faces for each in self.glints if each.began <= second < each.ended}
        pieces = self.scene_at(second).pieces
        return tuple(replace(p, faces=looks[p.number]) if p.number in looks else p for p in pieces)

    def scene_at(self, second: float) -> Scene:
        return self.scenes[bisect_right(self.scenes, second, key=lambda scene: scene.at) - 1]

    def visits_at(self, second: float) -> list[Visit]:
        return [visit for visit in self.visits if visit.began < second < visit.ended]
