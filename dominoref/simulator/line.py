"""Where people put the next tile: straight on while there is room, and round a corner to stay in view.

Everything here lies square to the table. Crookedness is added when a tile is put down.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from dominoref.simulator.habits import Habits
from dominoref.simulator.room import Room, gap_between
from dominoref.simulator.script import Lie, middle
from referee import rules
from referee.rules import Game, Play

CLEARANCE_HALVES = 0.85
"""What people leave between two stretches of the line."""
KIN_CLEARANCE_HALVES = 0.35
"""Between two tiles that join the same tile, such as a spinner's arms."""
LOOK_AHEAD_HALVES = 6


@dataclass(frozen=True)
class _Exit:
    """A free face: a tile that joins it has its near half one step from `origin`, along `way`."""

    origin: complex
    way: complex
    ahead: bool
    """It carries the line straight on."""
    narrow: bool
    """It is a tile's short edge, against which the next may lie sideways."""


@dataclass(frozen=True)
class Spot:
    """Where a tile could go, with the half that joins first."""

    lie: Lie
    on: int
    half: int
    way: complex
    crosswise: bool = False
    brushes: bool = False
    """It also lies against, or very near, another stretch of the line."""


class Line:
    """Tiles go by their numbers in the round. In a branching game, each free face takes a tile."""

    hub = None

    def __init__(self, room: Room, habits: Habits, rng: Random, game: Game) -> None:
        self._room, self._habits, self._rng = room, habits, rng
        self._branches = game.layout.kind == "branching"
        self._lies: dict[int, Lie] = {}
        self._kin: dict[int, set[int]] = {}
        self._exits: dict[tuple[int, int], list[_Exit]] = {}
        self._double_exits: dict[int, list[list[_Exit]]] = {}

    def lead(self, after: Game) -> Lie:
        rng, double = self._rng, after.layout.tiles[0].tile.is_double
        centre = complex(rng.uniform(-2, 2), rng.uniform(-1, 1))
        way = rng.choice([1, -1, 1, -1, 1j])
        crosswise = double and not self._branches and rng.random() < self._habits.crosswise
        along = way * 1j if crosswise else way
        lie = (centre - along / 2, centre + along / 2)
        self._add(lie, [-way, way], after)
        return lie

    def spot_on(self, on: int, half: int, play: Play, may_brush: bool) -> Spot | None:
        """The best place for a tile that joins this half, if there is any."""
        rng, habits, double = self._rng, self._habits, play.tile.is_double
        brushing = may_brush and rng.random() < habits.brushing
        crosswise = double and not self._branches and rng.random() < habits.crosswise
        straight = rng.random() >= habits.corners
        scored = []
        for exit_ in self._exits_of(on, half):
            for spot in self._spots(exit_, on, half, double):
                clear = self._fits(spot, brushing=False)
                if clear or (brushing and self._fits(spot, brushing=True)):
                    plain = exit_.ahead and (spot.crosswise or _way_of(spot.lie) == exit_.way)
                    taste = 2 * (spot.crosswise == crosswise) + (plain == straight) + rng.random()
                    room = self._room_beyond(spot, double)
                    scored.append((room, taste + 2 * (not clear), replace(spot, brushes=not clear)))
        return max(scored, key=lambda each: each[:2])[2] if scored else None

    def join(self, spot: Spot, after: Game) -> None:
        number = len(after.layout.tiles)
        if spot.on in self._double_exits:
            self._double_exits[spot.on].pop(0)
        elif not self._branches:
            del self._exits[spot.on, spot.half]
        onward = spot.way if spot.crosswise else _way_of(spot.lie)
        self._add(spot.lie, [onward], after)
        self._kin[number].add(spot.on)
        self._kin[spot.on].add(number)

    def _add(self, lie: Lie, onward: list[complex], after: Game) -> None:
        layout = after.layout
        number, double = len(layout.tiles), layout.tiles[-1].tile.is_double
        spinner = isinstance(layout, rules.Line) and sum(end.tile == number for end in layout.ends) > 2
        self._lies[number], self._kin[number] = lie, set()
        if double and not self._branches:
            ways = [*onward, onward[0] * 1j, onward[0] * -1j] if spinner else onward
            corners = not spinner and len(onward) == 1
            self._double_exits[number] = [_exits_toward(lie, way, corners) for way in ways]
            return
        for half, outward in enumerate((-_way_of(lie), _way_of(lie))):
            if self._branches or outward in onward:
                self._exits[number, half] = _exits_toward(lie, outward, corners=True)

    def _exits_of(self, on: int, half: int) -> list[_Exit]:
        return self._double_exits[on][0] if on in self._double_exits else self._exits.get((on, half), [])

    def _spots(self, exit_: _Exit, on: int, half: int, double: bool) -> Iterator[Spot]:
        sloppiness, way = self._habits.sloppiness, exit_.way
        gap = 0.02 + sloppiness * self._rng.uniform(0.07, 0.18)
        near = exit_.origin + way * complex(1 + gap, sloppiness * self._rng.uniform(-0.1, 0.1))
        yield Spot((near, near + way), on, half, way)
        if exit_.narrow and double and not self._branches:
            yield Spot((near - way * 0.5j, near + way * 0.5j), on, half, way, crosswise=True)
        elif exit_.narrow:
            yield from (Spot((near, near + way * turn), on, half, way) for turn in (1j, -1j))

    def _fits(self, spot: Spot, brushing: bool) -> bool:
        if not all(map(self._room.holds, spot.lie)):
            return False
        for number, lie in self._lies.items():
            if number == spot.on or abs(lie[0] - spot.lie[0]) > 5:
                continue
            # Brushing an open end would leave even a person unsure which end was meant.
            if brushing and not self._is_open(number):
                clearance = 0.05
            else:
                clearance = KIN_CLEARANCE_HALVES if number in self._kin[spot.on] else CLEARANCE_HALVES
            close = [a - b for a in spot.lie for b in lie if gap_between(a, [b]) < clearance]
            # A card on the side of a half meets that half's neighbour corner to corner.
            if not all(self._branches and min(abs(step.real), abs(step.imag)) >= 1 for step in close):
                return False
        return True

    def _is_open(self, number: int) -> bool:
        at_a_tip = (number, 0) in self._exits or (number, 1) in self._exits
        return not self._branches and (at_a_tip or bool(self._double_exits.get(number)))

    def _room_beyond(self, spot: Spot, double: bool) -> int:
        """The longest straight run left for the next tiles, less the room that it takes from other ends."""
        origin = middle(spot.lie) if spot.crosswise else spot.lie[1]
        onward = spot.way if spot.crosswise else _way_of(spot.lie)
        nearby = [
            half
            for number, lie in self._lies.items()
            for half in lie
            if number != spot.on and abs(half - origin) < LOOK_AHEAD_HALVES + 3
        ]

        def run(way: complex) -> int:
            steps = (origin + way * step for step in range(1, LOOK_AHEAD_HALVES + 1))
            free = [self._room.holds(p) and gap_between(p, nearby) > CLEARANCE_HALVES + 0.1 for p in steps]
            return [*free, False].index(False)

        ahead = run(onward)
        best = ahead if double else max(ahead, run(onward * 1j), run(onward * -1j))
        tips = [exits[0] for exits in self._exits.values() if not self._branches]
        tips += [exits[0] for queue in self._double_exits.values() for exits in queue]
        wanted = [tip.origin + tip.way * 2 for tip in tips if tip.origin not in self._around(spot.on)]
        return best - 2 * sum(gap_between(place, spot.lie) < CLEARANCE_HALVES for place in wanted)

    def _around(self, number: int) -> tuple[complex, ...]:
        return *self._lies[number], middle(self._lies[number])


def _way_of(lie: Lie) -> complex:
    step = lie[1] - lie[0]
    return complex(round(step.real), round(step.imag))


def _exits_toward(lie: Lie, way: complex, corners: bool) -> list[_Exit]:
    """The face of a tile that looks along `way`, and with `corners` those that look to either side of it."""
    centre = middle(lie)
    if (_way_of(lie) / way).real:
        tip = centre + way / 2
        sides = [_Exit(tip, way * turn, ahead=False, narrow=False) for turn in (1j, -1j)]
        return [_Exit(tip, way, ahead=True, narrow=True), *(sides if corners else [])]
    ends = [_Exit(centre + way * turn / 2, way * turn, ahead=False, narrow=True) for turn in (1j, -1j)]
    return [_Exit(centre, way, ahead=True, narrow=False), *(ends if corners else [])]
