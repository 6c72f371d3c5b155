"""Which halves of two tiles lie against each other."""

import cmath
from dataclasses import dataclass
from enum import StrEnum
from math import copysign, dist, pi

from referee.geometry.motion import middle_of
from referee.values import Pose

CONTACT_GAP_HALVES = 0.45
CONTACT_OVERLAP_HALVES = 0.3
# Past a contact, up to these, a tile may be a careless join or may only lie nearby: its values must decide.
NEAR_GAP_HALVES = 0.85
NEAR_OVERLAP_HALVES = 0.1
# Halves of two tiles cannot lie this close, centre to centre.
ON_TOP_HALVES = 0.55


class Face(StrEnum):
    """One of a half's three outer edges. Left and right are as seen along the tile from its first half."""

    END = "end"
    LEFT = "left"
    RIGHT = "right"


@dataclass(frozen=True, slots=True)
class Touch:
    """A half (0 or 1) of one tile against a half of another."""

    half: int
    face: Face
    other_half: int
    other_face: Face
    gap: float
    overlap: float
    """How much of the two edges face each other: 1 when square on, 0.5 against a crosswise double."""

    @property
    def firm(self) -> bool:
        return self.gap <= CONTACT_GAP_HALVES and self.overlap >= CONTACT_OVERLAP_HALVES

    @property
    def looseness(self) -> float:
        return max(self.gap, 0) + 1 - self.overlap


def touches(pose: Pose, other: Pose) -> list[Touch]:
    """Every pair of halves that touch or nearly do, the snuggest first."""
    axis, other_axis = _axis(pose), _axis(other)
    if not axis or not other_axis:
        return []
    # The tiles are their own ruler, so a plane whose scale is off in this corner does no harm.
    unit = (abs(axis) + abs(other_axis)) / 2
    if dist(middle_of(pose), middle_of(other)) > unit * (2.5 + NEAR_GAP_HALVES):
        return []
    # Crooked tiles share the blame: measure along the direction midway between their edges.
    crookedness = cmath.phase((other_axis / axis) ** 4) / 4
    # Halfway between square and side on, either could be meant.
    turns = [crookedness, crookedness - copysign(pi / 2, crookedness)][: 1 + (abs(crookedness) > pi / 6)]
    found = []
    for half, centre in enumerate(pose):
        for other_half, other_centre in enumerate(other):
            ways = []
            for turn in turns:
                frame = axis / abs(axis) * cmath.rect(1, turn / 2)
                step = (complex(*other_centre) - complex(*centre)) / frame / unit
                normal = max((1, 1j, -1, -1j), key=lambda direction: (step / direction).real)
                offset = step / normal
                # Tiles that meet at a corner have their centres farther apart.
                gap, overlap = offset.real - 1 - abs(crookedness) / 3, 1 - abs(offset.imag)
                face = _face(axis, half, normal * frame)
                other_face = _face(other_axis, other_half, -normal * frame)
                if face and other_face and gap <= NEAR_GAP_HALVES and overlap >= NEAR_OVERLAP_HALVES:
                    ways.append(Touch(half, face, other_half, other_face, gap, overlap))
            found += sorted(ways, key=lambda touch: touch.looseness)[:1]
    return sorted(found, key=lambda touch: touch.looseness)


def pointing(pose: Pose, other: Pose, reach: float) -> list[Touch]:
    """The half, if any, that points at the other tile across a gap of up to `reach`, as if it touched."""
    axis = _axis(pose)
    for half, way in enumerate((-axis, axis) if axis and _axis(other) else ()):
        steps = [(complex(*centre) - complex(*pose[half])) / way for centre in other]
        other_half, step = min(enumerate(steps), key=lambda each: abs(each[1].imag))
        gap, overlap = min(each.real for each in steps) - 1, 1 - abs(step.imag)
        if -CONTACT_GAP_HALVES <= gap <= reach and overlap >= CONTACT_OVERLAP_HALVES:
            other_face = _face(_axis(other), other_half, -way) or Face.END
            return [Touch(half, Face.END, other_half, other_face, min(gap, CONTACT_GAP_HALVES), overlap)]
    return []


def side_by_side(between: list[Touch]) -> bool:
    """Whether these touches are of two tiles lying long side to long side, as in a hand."""
    flush = [touch for touch in between if touch.overlap >= 0.5]
    return len({touch.half for touch in flush}) == len({touch.other_half for touch in flush}) == 2


def overlaps(pose: Pose, other: Pose) -> bool:
    return any(dist(a, b) < ON_TOP_HALVES for a in pose for b in other)


def _axis(pose: Pose) -> complex:
    return complex(*pose[1]) - complex(*pose[0])


def _face(axis: complex, half: int, outward: complex) -> Face | None:
    """The edge of this half that looks that way; None for the divider."""
    relative = outward / axis
    if abs(relative.imag) > abs(relative.real):
        return Face.RIGHT if relative.imag > 0 else Face.LEFT
    return Face.END if (relative.real > 0) == (half == 1) else None
