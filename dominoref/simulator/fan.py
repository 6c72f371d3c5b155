"""Where people put tiles that fan out from an engine: trains that bend, and feet with slanting toes."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from dominoref.simulator.habits import Habits
from dominoref.simulator.line import Spot
from dominoref.simulator.room import LAYOUT_INSET_HALVES, Room
from dominoref.simulator.script import Hub, Lie, middle, point, turn_by
from referee.rules import MEXICAN, Game, Play, Train

HUB_SLOTS = 8
HUB_RADIUS_HALVES = (2.8, 3.35)
SLOT_INSET_HALVES = 1.4
"""From the hub's rim to the inner end of a slot."""
APART_CHANCE = 0.3
APART_HALVES = (6.0, 8.5)
BENDS_DEGREES = (20, -20, 45, -45)
# From the middle line of one tile to another's.
CLEARANCE_HALVES, BRUSHING_HALVES, KIN_HALVES = 1.75, 1.3, 1.0
AMPLE_SQUARE_HALVES = 60
_PIXELS_A_HALF = 2
_TOES = ((0.5, 0), (0.72 + 0.98j, 45), (0.72 - 0.98j, -45))


@dataclass(frozen=True)
class _Exit:
    """The middle of the edge that a tile is laid against, and the way that the edge looks."""

    face: complex
    way: complex
    train: Train | None = None
    """For a slot of the hub."""
    is_fixed: bool = False
    """A slot or a toe. Otherwise it is a tip, where the line may bend."""

    @property
    def lie(self) -> Lie:
        return self.face + 0.5 * self.way, self.face + 1.5 * self.way


class Fan:
    def __init__(self, room: Room, habits: Habits, rng: Random, game: Game) -> None:
        self._room, self._habits, self._rng = room, habits, rng
        self._has_feet = game.variant.drawn_as == "feet"
        self._lies: dict[int, Lie] = {}
        self._parents: dict[int, int] = {}
        self._exits: dict[int, list[_Exit]] = {}
        self._along = rng.choice([1, 1j])
        self.hub = None if self._has_feet else Hub(0j, self._along, rng.uniform(*HUB_RADIUS_HALVES))

    def lead(self, after: Game) -> Lie:
        along = self._along
        self._lies[1] = -along / 2, along / 2
        if self.hub:
            self._exits[1] = self._slots(self.hub)
        elif len(after.layout.open_ends) == 2 * len(_TOES):
            self._exits[1] = [*_toes(0, along * 1j), *_toes(0, along * -1j)]
        else:
            faces = (along, -along, along * 0.5j, along * -0.5j)
            self._exits[1] = [_Exit(face, face / abs(face), is_fixed=True) for face in faces]
        return self._lies[1]

    def spot_on(self, on: int, half: int, play: Play, may_brush: bool) -> Spot | None:
        """The place that leaves every line room to grow, and then the one that people would like."""
        rng, habits, double = self._rng, self._habits, play.tile.is_double
        exits = [each for each in self._exits.get(on, ()) if each.train == play.train]
        brushing, straight = may_brush and rng.random() < 4 * habits.brushing, rng.random() >= habits.corners
        crosswise = double and (self._has_feet or rng.random() < habits.crosswise)
        scored = []
        for exit_ in exits:
            for bend, spot in enumerate(self._spots(exit_, on, half, crosswise)):
                onward = self._onward(spot)
                needed = [spot.lie, *(each.lie for each in onward if each.is_fixed)]
                if exit_.is_fixed or all(self._fits(lie, on, brushing) for lie in needed):
                    taste = ((bend == 0) == straight) + rng.random()
                    scored.append((self._room_left(needed, onward, on), taste, spot))
        return max(scored, key=lambda each: each[:2])[2] if scored else None

    def join(self, spot: Spot, after: Game) -> None:
        number = len(after.layout.tiles)
        taken = min(self._exits[spot.on], key=lambda each: abs(each.lie[0] - spot.lie[0]))
        self._exits[spot.on] = [each for each in self._exits[spot.on] if each is not taken]
        self._lies[number], self._parents[number], self._exits[number] = spot.lie, spot.on, self._onward(spot)

    def marker_place(self, on: int, train: Train) -> complex:
        """On the train's last half or beside it, or in its empty slot."""
        exit_ = next(each for each in self._exits[on] if each.train in (None, train))
        beyond = 1.0 if exit_.is_fixed else self._rng.choice([-0.5, -0.5, 0.8])
        return exit_.face + exit_.way * complex(beyond, self._rng.uniform(-0.15, 0.15))

    def _slots(self, hub: Hub) -> list[_Exit]:
        """Each seat takes the slot that points its way. The Mexican train lies clear of them all."""
        rng, seats = self._rng, self._room.seats
        free = [cmath.rect(1, math.tau * n / HUB_SLOTS) for n in range(HUB_SLOTS)]
        ways: dict[Train, complex] = {}
        for _, seat, way in sorted(
            ((_angle(way, place), seat, way) for seat, place in seats.items() for way in free),
            key=lambda each: each[:2],
        ):
            if seat not in ways and way in free:
                ways[seat] = way
                free.remove(way)
        slots = [_Exit(way * (hub.radius - SLOT_INSET_HALVES), way, n, True) for n, way in ways.items()]
        if free and rng.random() >= APART_CHANCE:
            way = max(free, key=lambda each: min(_angle(each, place) for place in seats.values()))
            return [*slots, _Exit(way * (hub.radius - SLOT_INSET_HALVES), way, MEXICAN, True)]
        way = cmath.rect(1, math.tau * (rng.choice([0, 3, 4, 7]) + 0.5) / HUB_SLOTS)
        return [*slots, _Exit(way * rng.uniform(*APART_HALVES), way, MEXICAN, True)]

    def _spots(self, exit_: _Exit, on: int, half: int, crosswise: bool) -> Iterator[Spot]:
        """Straight on comes first."""
        rng, sloppiness, way = self._rng, self._habits.sloppiness, exit_.way
        loosest = 0.45 if exit_.is_fixed and self._has_feet else 0.18
        gap = 0.02 + sloppiness * rng.uniform(0.07, loosest)
        near = exit_.face + way * complex(0.5 + gap, sloppiness * rng.uniform(-0.08, 0.08))
        if crosswise:
            yield Spot((near - way * 0.5j, near + way * 0.5j), on, half, way, crosswise=True)
            return
        yield Spot((near, near + way), on, half, way)
        if not exit_.is_fixed:
            yield from (Spot((near, near + way * turn), on, half, way * turn) for turn in (1j, -1j))
            for degrees in BENDS_DEGREES:
                # It swings out on the corner toward which it turns.
                turned, side = way * turn_by(degrees), math.copysign(0.5, degrees) * 1j
                near = exit_.face + way * (side + gap) + turned * (0.5 - side)
                yield Spot((near, near + turned), on, half, turned)

    def _onward(self, spot: Spot) -> list[_Exit]:
        if spot.crosswise and self._has_feet:
            return _toes(middle(spot.lie), spot.way)
        return [_Exit((middle(spot.lie) if spot.crosswise else spot.lie[1]) + spot.way / 2, spot.way)]

    def _fits(self, lie: Lie, on: int, brushing: bool) -> bool:
        def clearance(number: int) -> float:
            if number == self._parents.get(on) or self._parents.get(number) == on:
                return KIN_HALVES
            # Brushing an open end would leave even a person unsure which end was meant.
            return BRUSHING_HALVES if brushing and not self._exits.get(number) else CLEARANCE_HALVES

        others = [(other, clearance(number)) for number, other in self._lies.items() if number != on]
        others += [(each.lie, CLEARANCE_HALVES) for each in self._all_exits(but=on) if each.is_fixed]
        return all(map(self._room.holds, lie)) and all(
            abs(lie[0] - other[0]) > 4 or _apart(lie, other) >= least for other, least in others
        )

    def _all_exits(self, but: int) -> list[_Exit]:
        return [each for number, exits in self._exits.items() if number != but for each in exits]

    def _room_left(self, new: Sequence[Lie], onward: Sequence[_Exit], on: int) -> int:
        """How much free table every open end could still reach, up to what is ample."""
        corner = self._room.extent - LAYOUT_INSET_HALVES * (1 + 1j)

        def pixel(place: complex) -> tuple[int, int]:
            x, y = point((place + corner) * _PIXELS_A_HALF)
            return round(x), round(y)

        exits = [*onward, *self._all_exits(but=on)]
        free = np.ones(pixel(corner)[::-1], np.uint8)
        for first, second in (*self._lies.values(), *new, *(each.lie for each in exits if each.is_fixed)):
            cv2.line(
                free, pixel(first), pixel(second), (0,), round(2 * CLEARANCE_HALVES * _PIXELS_A_HALF) - 1
            )
        _, labels, stats, _ = cv2.connectedComponentsWithStats(free, connectivity=4)
        areas = np.minimum(stats[:, cv2.CC_STAT_AREA] / _PIXELS_A_HALF**2 / AMPLE_SQUARE_HALVES, 1)
        areas[0] = 0

        def reach(exit_: _Exit) -> float:
            steps = (exit_.lie[1] + exit_.way * (step + 2 * exit_.is_fixed) for step in (0.2, 1.5))
            inside = (pixel(step) for step in steps if self._room.holds(step + 0.3 + 0.3j))
            return float(sum(areas[labels[max(y, 0), max(x, 0)]] for x, y in inside))

        return round(3 * (sum(map(reach, exits)) + sum(map(reach, onward)) / len(onward)))


def _toes(middle_: complex, way: complex) -> list[_Exit]:
    return [_Exit(middle_ + way * face, way * turn_by(degrees), is_fixed=True) for face, degrees in _TOES]


def _apart(lie: Lie, other: Lie) -> float:
    return min(abs(a - b) for a in (*lie, middle(lie)) for b in (*other, middle(other)))


def _angle(way: complex, other: complex) -> float:
    return abs(cmath.phase(way / other))
