"""A clean drawing of chicken feet: arms run left and right of the centre, and each foot fans out its toes.

Every branch has a band of the table to itself, so nothing overlaps. Where a slanting toe cannot reach its
band, a line joins it to the next tile. Points are complex numbers in half-tile widths, x right and y down.
The finished drawing is turned on its side unless its arms have outgrown its bands, to suit a wide screen.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from referee.records.sketch import Piece
from referee.values import Point, Pose

# A toe that slants downward, measured from the middle of its foot.
TOE_HALVES = (1.22 + 1.26j, 1.93 + 1.97j)
AFTER_TOE_HALVES = 2.66 + 2.35j
TOE_DEPTH_HALVES = 2.8
TILE_DEPTH_HALVES = 0.6
SMALL_DRAWING_HALVES = 16
"""Below this it fits either way round, so it is not turned at every other move."""

UP, STRAIGHT, DOWN = -1, 0, 1
RIGHT, LEFT = 1, -1
TOES = (STRAIGHT, UP, DOWN)
ARMS = ((RIGHT, UP), (LEFT, DOWN), (RIGHT, DOWN), (LEFT, UP), (RIGHT, STRAIGHT), (LEFT, STRAIGHT))

_Halves = tuple[complex, complex]


class _Band(NamedTuple):
    """How far a branch reaches above and below its first tile."""

    above: float = TILE_DEPTH_HALVES
    below: float = TILE_DEPTH_HALVES


class _Slot(NamedTuple):
    """Room for one tile."""

    start: complex
    """The edge at which it begins or, for a slanting toe, the middle of its foot."""
    side: int
    slant: int = STRAIGHT
    row: float = 0.0
    """For a slanting toe, where the tile after it lies."""
    link: complex | None = None


class FootSketch:
    def __init__(self, pieces: Sequence[Piece]) -> None:
        self._centre = pieces[0].id if pieces else 0
        self._children: dict[int, list[Piece]] = {piece.id: [] for piece in pieces}
        self._feet = {self._centre}
        self._slanting: set[int] = set()
        strays = [piece for piece in pieces[1:] if not self._adopt(piece)]
        self._bands: dict[int, _Band] = {}
        for piece in reversed(pieces[1:]):
            self._bands[piece.id] = self._band_of(piece)

        self._halves: dict[int, _Halves] = {self._centre: (-0.5j, 0.5j)}
        self._links: dict[int, complex | None] = {}
        self._slots = {self._centre: self._centre_slots()}
        self._bottom = max(self._fan(self._arms(side))[0].below for side in (RIGHT, LEFT)) + 1
        for piece in pieces[1:]:
            if piece in strays:
                band = self._bands[piece.id]
                self._lay(piece, _Slot(1j * (self._bottom + band.above), RIGHT))
                self._bottom += band.above + band.below
            elif piece.on is not None:
                self._lay(piece, self._slots[piece.on][self._children[piece.on].index(piece)])
        points = [point for halves in self._halves.values() for point in halves]
        length, depth = (
            max(axis) - min(axis) for axis in ([p.real for p in points], [p.imag for p in points])
        )
        self._is_turned = length <= max(depth, SMALL_DRAWING_HALVES)

    def without(self, piece_ids: Iterable[int]) -> Self:
        return self

    def pose(self, piece_id: int) -> Pose:
        return self._pose(self._halves[piece_id])

    def fit(self, piece: Piece) -> Pose:
        """Where the piece would go. One that has no room at the tile it joins lies below the rest."""
        if piece.on is None and (not self._children or piece.id < self._centre):
            return self.pose(self._centre)
        taken = sum(each.id < piece.id for each in self._children.get(piece.on or 0, ()))
        free = self._slots.get(piece.on or 0, ())[taken:]
        return self._pose(
            _halves_in(free[0] if free else _Slot(1j * (self._bottom + 1), RIGHT), crosswise=False)
        )

    def link(self, piece_id: int) -> Point | None:
        """Where a line to the piece begins, if it lies apart from the one that it joins."""
        start = self._links.get(piece_id)
        return None if start is None else self._point(start)

    def _point(self, at: complex) -> Point:
        along, across = round(at.real, 2) + 0.0, round(at.imag, 2) + 0.0
        return (across, along) if self._is_turned else (along, across)

    def _pose(self, halves: _Halves) -> Pose:
        return self._point(halves[0]), self._point(halves[1])

    def _adopt(self, piece: Piece) -> bool:
        """Give the piece to the one that it joins, unless that is full, as an overruled foul can make it."""
        siblings = self._children.get(piece.on or 0)
        room = len(ARMS) if piece.on == self._centre else len(TOES) if piece.on in self._feet else 1
        has_room = siblings is not None and len(siblings) < room
        if siblings is not None and has_room:
            slants = [slant for _, slant in ARMS] if piece.on == self._centre else TOES
            if slants[len(siblings)] != STRAIGHT:
                self._slanting.add(piece.id)
            siblings.append(piece)
        if piece.is_double and piece.id not in self._slanting:
            self._feet.add(piece.id)
        return has_room

    def _band_of(self, piece: Piece) -> _Band:
        """For a slanting toe, the band of what follows it."""
        children = self._children[piece.id]
        if piece.id in self._feet:
            return self._fan(dict(zip(TOES, children, strict=False)))[0]
        return self._bands[children[0].id] if children else _Band()

    def _fan(self, toes: dict[int, Piece]) -> tuple[_Band, dict[int, float]]:
        """The band of a foot with these toes, and the row in which each of them goes on."""
        up, straight, down = (
            self._bands[toes[slant].id] if slant in toes else _Band() for slant in (UP, STRAIGHT, DOWN)
        )
        above = max(AFTER_TOE_HALVES.imag, straight.above + up.below)
        below = max(AFTER_TOE_HALVES.imag, straight.below + down.above)
        band = _Band(max(TOE_DEPTH_HALVES, above + up.above), max(TOE_DEPTH_HALVES, below + down.below))
        return band, {UP: -above, STRAIGHT: 0, DOWN: below}

    def _arms(self, side: int) -> dict[int, Piece]:
        arms = zip(ARMS, self._children.get(self._centre, ()), strict=False)
        return {slant: piece for (its_side, slant), piece in arms if its_side == side}

    def _centre_slots(self) -> list[_Slot]:
        return [_toe_slot(0j, side, slant, self._fan(self._arms(side))[1]) for side, slant in ARMS]

    def _lay(self, piece: Piece, slot: _Slot) -> None:
        side, is_foot = slot.side, piece.id in self._feet
        halves = self._halves[piece.id] = _halves_in(slot, crosswise=is_foot)
        self._links[piece.id] = slot.link
        if is_foot:
            _, rows = self._fan(dict(zip(TOES, self._children[piece.id], strict=False)))
            self._slots[piece.id] = [_toe_slot(sum(halves) / 2, side, slant, rows) for slant in TOES]
        elif slot.slant:
            start = slot.start + side * AFTER_TOE_HALVES.real + 1j * slot.row
            is_apart = abs(slot.row) > AFTER_TOE_HALVES.imag
            self._slots[piece.id] = [_Slot(start, side, link=halves[1] if is_apart else None)]
        else:
            self._slots[piece.id] = [_Slot(slot.start + 2 * side, side)]


def _toe_slot(foot: complex, side: int, slant: int, rows: dict[int, float]) -> _Slot:
    return _Slot(foot, side, slant, rows[slant]) if slant else _Slot(foot + side / 2, side)


def _halves_in(slot: _Slot, crosswise: bool) -> _Halves:
    if slot.slant:
        near, far = (
            slot.start + complex(slot.side * each.real, slot.slant * each.imag) for each in TOE_HALVES
        )
        return near, far
    near = slot.start + slot.side / 2
    return (near - 0.5j, near + 0.5j) if crosswise else (near, near + slot.side)
