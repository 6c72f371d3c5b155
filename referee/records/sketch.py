"""A clean drawing of a layout, from which tile joins which. Tiles lie square, and never overlap.

Points are complex numbers in half-tile widths, x right and y down, so `* 1j` turns a direction clockwise.
A tile that a camera saw is drawn as it lay against its neighbour. Any other follows its arm, which snakes
to and fro through a part of the table that is its own.
"""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from itertools import count

from referee.rules import Train
from referee.values import Faces, Point, Pose

ROW_REACH_HALVES = 9
"""How far an arm runs from the first tile before it turns."""
SPINNER_CLEARANCE_HALVES = 4
SPINNER_ROW_REACH_HALVES = 11

_Halves = tuple[complex, complex]


@dataclass(frozen=True)
class Piece:
    id: int
    faces: Faces
    on: int | None = None
    half: int = 0
    """The half of `on` that it touches."""
    own_half: int = 0
    end: bool = False
    """It is on one of a spinner's ends."""
    cells: Pose | None = None
    seen: Pose | None = None
    train: Train | None = None

    @property
    def is_double(self) -> bool:
        return self.faces is not None and self.faces[0] == self.faces[1]


@dataclass(frozen=True)
class _Arm:
    outward: complex
    """The direction in which it left the first tile. Its rows step clockwise of that."""
    heading: complex
    row_heading: complex


@dataclass(frozen=True)
class _Laid:
    piece: Piece
    halves: _Halves
    arm: _Arm | None = None
    crosswise: bool = False

    @property
    def middle(self) -> complex:
        return sum(self.halves) / 2


class Sketch:
    def __init__(self, pieces: Sequence[Piece] = (), spinner: int | None = None) -> None:
        self._laid: dict[int, _Laid] = {}
        self._taken: set[complex] = set()
        self._has_spinner = spinner is not None
        for piece in _from_the_spinner(pieces, spinner):
            laid = self._laid[piece.id] = self._lay(piece)
            self._taken |= _quarters(laid.halves)

    def without(self, piece_ids: Iterable[int]) -> "Sketch":
        """A copy in which the room that these pieces take is free."""
        fewer = copy(self)
        fewer._taken = self._taken.difference(*(_quarters(self._laid[each].halves) for each in piece_ids))
        return fewer

    def fit(self, piece: Piece) -> Pose:
        """Where the piece would go."""
        return _pose(self._lay(piece).halves)

    def pose(self, piece_id: int) -> Pose:
        return _pose(self._laid[piece_id].halves)

    def link(self, piece_id: int) -> Point | None:
        """Each tile lies against the one that it joins, so no line is needed."""
        return None

    def _lay(self, piece: Piece) -> _Laid:
        if piece.cells:
            return _Laid(piece, _halves(piece.cells))
        parent = None if piece.on is None else self._laid.get(piece.on)
        if parent is None:
            return _Laid(piece, self._nearest_free(_lone(piece)))
        if piece.seen and parent.piece.seen:
            wanted, arm = _as_seen(piece.seen, parent.piece.seen, parent.halves), None
        else:
            wanted, arm = self._along_the_arm(piece, parent)
        likeliest = sorted(_joins(piece, parent), key=lambda each: _gap(each, wanted))
        halves = next(filter(self._is_free, likeliest), None) or self._nearest_free(wanted)
        near, far = halves[piece.own_half], halves[1 - piece.own_half]
        away = sum(halves) / 2 - _anchor(piece, parent)
        crosswise = away in (1, -1, 1j, -1j)
        if arm is None or halves != wanted:
            heading = away if crosswise else far - near
            arm = _Arm(heading, heading, heading)
        return _Laid(piece, halves, arm, crosswise)

    def _along_the_arm(self, piece: Piece, parent: _Laid) -> tuple[_Halves, _Arm]:
        start = _anchor(piece, parent)
        arm = parent.arm
        if arm is None or not self._is_open(start + arm.heading):
            start, step = self._new_arm(piece, parent)
            arm = _Arm(step, step, step)
        elif arm.heading != arm.row_heading:
            step, arm = arm.heading, _Arm(arm.outward, -arm.row_heading, -arm.row_heading)
        elif self._row_is_full(start, arm) and not parent.crosswise:
            step = arm.outward * 1j
            arm = replace(arm, heading=step)
        else:
            step = arm.heading
        near = start + step
        if piece.is_double and step == arm.heading == arm.row_heading:
            return (near - step * 0.5j, near + step * 0.5j), arm
        return _ordered(piece, near, near + arm.heading), arm

    def _new_arm(self, piece: Piece, parent: _Laid) -> tuple[complex, complex]:
        """Where it starts, and its direction. A double's sides fill first, and any other tile's end."""
        joined, other = parent.halves[piece.half], parent.halves[1 - piece.half]
        axis = joined - other
        if parent.piece.is_double:
            sides = [(parent.middle, axis * 1j), (parent.middle, axis * -1j)]
            ways = [(joined, axis), (other, -axis)]
            ways = ways + sides if piece.end else sides + ways
        else:
            ways = [(joined, axis), (joined, axis * 1j), (joined, axis * -1j)]
        return next((way for way in ways if self._is_open(way[0] + way[1])), ways[0])

    def _row_is_full(self, tip: complex, arm: _Arm) -> bool:
        if self._has_spinner:
            nearest, farthest = SPINNER_CLEARANCE_HALVES, SPINNER_ROW_REACH_HALVES
        else:
            nearest, farthest = -ROW_REACH_HALVES, ROW_REACH_HALVES
        reach = _along(tip + 3 * arm.heading, arm.outward)
        return reach > farthest if arm.heading == arm.outward else reach < nearest

    def _is_open(self, centre: complex) -> bool:
        return self._is_free((centre, centre))

    def _is_free(self, halves: _Halves) -> bool:
        return self._taken.isdisjoint(_quarters(halves))

    def _nearest_free(self, halves: _Halves) -> _Halves:
        first, second = (complex(round(2 * half.real), round(2 * half.imag)) / 2 for half in halves)
        second = first + _squared(second - first)
        shifts = (distance * way for distance in count() for way in (1j, -1j, 1, -1))
        return next(moved for shift in shifts if self._is_free(moved := (first + shift, second + shift)))


def _from_the_spinner(pieces: Sequence[Piece], spinner: int | None) -> list[Piece]:
    """The same joins, told outward from the spinner, which needs room on all four sides."""
    others = {piece.id: piece for piece in pieces}
    turned: list[Piece] = []
    child, piece = None, None if spinner is None else others.pop(spinner, None)
    while piece:
        if child is None:
            turned.append(replace(piece, on=None))
        else:
            turned.append(replace(piece, on=child.id, half=child.own_half, own_half=child.half, end=False))
        child, piece = piece, None if piece.on is None else others.pop(piece.on, None)
    return [*turned, *others.values()]


def _lone(piece: Piece) -> _Halves:
    if piece.seen:
        first, second = _halves(piece.seen)
        axis = _squared(second - first)
    else:
        axis = 1j if piece.is_double else 1
    return -axis / 2, axis / 2


def _anchor(piece: Piece, parent: _Laid) -> complex:
    """The point of the parent from which the piece carries on."""
    if not parent.piece.is_double:
        return parent.halves[piece.half]
    return parent.middle if parent.crosswise or not parent.arm else parent.halves[1 - parent.piece.own_half]


def _as_seen(seen: Pose, parent_seen: Pose, parent_drawn: _Halves) -> _Halves:
    origin, other = _halves(parent_seen)
    scale = (parent_drawn[1] - parent_drawn[0]) / (other - origin or 1)
    first, second = (parent_drawn[0] + (half - origin) * scale for half in _halves(seen))
    return first, second


def _joins(piece: Piece, parent: _Laid) -> Iterator[_Halves]:
    """Every square way for the piece to lie against the half that it joins."""
    starts = (*parent.halves, parent.middle) if parent.piece.is_double else (parent.halves[piece.half],)
    for start in starts:
        for step in (1, -1, 1j, -1j):
            near = start + step
            for turn in (1, 1j, -1j):
                yield _ordered(piece, near, near + step * turn)
            if piece.is_double:
                yield near - step * 0.5j, near + step * 0.5j


def _ordered(piece: Piece, near: complex, far: complex) -> _Halves:
    return (far, near) if piece.own_half else (near, far)


def _gap(halves: _Halves, wanted: _Halves) -> float:
    """How unlike two places are, whichever way round the tile lies."""
    straight = abs(halves[0] - wanted[0]) + abs(halves[1] - wanted[1])
    return min(straight, abs(halves[0] - wanted[1]) + abs(halves[1] - wanted[0]) + 0.01)


def _quarters(halves: _Halves) -> set[complex]:
    return {half + corner / 4 for half in halves for corner in (1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j)}


def _along(vector: complex, direction: complex) -> float:
    return (vector * direction.conjugate()).real


def _squared(vector: complex) -> complex:
    return max((1 + 0j, -1 + 0j, 1j, -1j), key=lambda way: _along(vector, way))


def _halves(pose: Pose) -> _Halves:
    return complex(*pose[0]), complex(*pose[1])


def _pose(halves: _Halves) -> Pose:
    def point(half: complex) -> Point:
        return half.real + 0.0, half.imag + 0.0  # Adding zero turns -0.0 into 0.0.

    return point(halves[0]), point(halves[1])
