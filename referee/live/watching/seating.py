"""Where people sit. Seats stay put on the table, wherever the camera goes."""

import cmath
from collections import defaultdict, deque
from collections.abc import Sequence
from math import atan2, degrees, dist, exp

from referee.live.writer import Writer
from referee.values import Homography, Point, Reach, Snapshot

# An arm comes from about this far round the table from its seat's mark, and this near its own last place.
MARK_DEGREES = 30.0
MARK_SHARE_OF_SPACING = 0.33
HABIT_SHARE_OF_SPREAD = 0.4
MARK_WEIGHT_PLAYS = 0.4
ARMS_REMEMBERED = 8
LEAST_LIKELIHOOD = 0.0007
"""Against the likeliest seat's: no arm rules a seat out altogether."""
AGREEING_LIKELIHOOD = 0.9
ANYWHERE_DENSITY = 0.000025
# Shares of the picture: a smaller move of the seats is not shown, and a larger one is saved.
SHOWN_SHARE = 0.02
SAVED_SHARE = 0.25


class Seating:
    def __init__(self) -> None:
        self._marks: Sequence[Point] = ()
        """As shares of the picture in which they were set."""
        self._to_fixed, self._size = Homography(), (1, 1)
        self._arms: dict[int, deque[Point]] = defaultdict(lambda: deque(maxlen=ARMS_REMEMBERED))

    def update(self, writer: Writer, snapshot: Snapshot) -> None:
        """Until the first play, the camera is still being set up, so the seats go along with it."""
        if writer.state.seats != self._marks:
            self._arms.clear()
        elif writer.now.length and snapshot.at is not None:
            points = tuple(self._in_picture(mark, snapshot) for mark in self._marks)
            shown = writer.state.seat_points or self._marks
            if max(map(dist, points, self._marks)) <= SAVED_SHARE:
                if max(map(dist, points, shown)) > SHOWN_SHARE:
                    writer.change(seat_points=points)
                return
            writer.place_seats(points)
        self._marks, self._to_fixed, self._size = writer.state.seats, snapshot.to_fixed, snapshot.size

    def turn(self, writer: Writer, turn: complex) -> None:
        """The camera was turned by this much while nothing was watching."""
        places = (complex(x - 0.5, y - 0.5) * turn for x, y in self._marks)
        writer.place_seats(tuple(map(_on_the_edge, places)))
        self._marks = writer.state.seats

    def likelihoods(self, reach: Reach | None) -> tuple[float, ...]:
        """For each seat, how well its arm would explain this reach. The best is 1."""
        if reach is None:
            return (1.0,) * len(self._marks)
        rays = [(self._bearing(point), chance) for point, chance in reach.likeliest()]
        scores = [self._density(seat, rays) for seat in range(1, len(self._marks) + 1)]
        return tuple(max(score / max(scores), LEAST_LIKELIHOOD) for score in scores)

    def remember(self, seat: int, reach: Reach, guessed: bool) -> None:
        """People seldom sit exactly where their seat is marked. A guess against the arm teaches nothing."""
        if not guessed or self.likelihoods(reach)[seat - 1] > AGREEING_LIKELIHOOD:
            self._arms[seat].append(reach.likeliest()[0][0])

    def degrees_from_seats(self, fixed: Point) -> list[float]:
        """How far round the table a point of the fixed picture is from each seat."""
        return [_apart(self._bearing(fixed), _bearing_of(mark)) for mark in self._marks]

    def _density(self, seat: int, rays: Sequence[tuple[float, float]]) -> float:
        """Takes bearings, each with its chance."""
        spread = min(MARK_DEGREES, MARK_SHARE_OF_SPACING * 360 / len(self._marks))
        mark, habits = _bearing_of(self._marks[seat - 1]), list(map(self._bearing, self._arms[seat]))

        def at(bearing: float) -> float:
            marked = MARK_WEIGHT_PLAYS * _bell(bearing, mark, spread)
            usual = sum(_bell(bearing, each, HABIT_SHARE_OF_SPREAD * spread) for each in habits)
            return (marked + usual) / (MARK_WEIGHT_PLAYS + len(habits)) + ANYWHERE_DENSITY

        return sum(chance * at(bearing) for bearing, chance in rays)

    def _bearing(self, fixed: Point) -> float:
        x, y = self._to_fixed.back(fixed)
        return _bearing_of((x / self._size[0], y / self._size[1]))

    def _in_picture(self, mark: Point, snapshot: Snapshot) -> Point:
        fixed = self._to_fixed.forward((mark[0] * self._size[0], mark[1] * self._size[1]))
        x, y = snapshot.to_fixed.back(fixed)
        place = complex(x / snapshot.size[0] - 0.5, y / snapshot.size[1] - 0.5)
        return _on_the_edge(place) if max(abs(place.real), abs(place.imag)) > 0.5 else _share(place)


def _on_the_edge(place: complex) -> Point:
    way = cmath.rect(1, cmath.phase(place))
    return _share(way * 0.5 / max(abs(way.real), abs(way.imag)))


def _share(place: complex) -> Point:
    return round(place.real + 0.5, 4), round(place.imag + 0.5, 4)


def _bearing_of(share: Point) -> float:
    return degrees(atan2(share[1] - 0.5, share[0] - 0.5))


def _apart(bearing: float, other: float) -> float:
    return abs((bearing - other + 180) % 360 - 180)


def _bell(bearing: float, usual: float, spread: float) -> float:
    return exp(-((_apart(bearing, usual) / spread) ** 2) / 2) / spread
