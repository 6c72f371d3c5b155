"""The table's room: where people sit, where hands and the stock go, and what is left for the layout."""

import cmath
import math
from collections.abc import Iterable, Iterator
from itertools import count, takewhile
from random import Random

from dominoref.simulator.script import Lie, middle
from referee.rules import Variant

EDGE_MARGIN_HALVES = 0.9
"""Keeps every tile in view when the camera is nudged."""
ROW_DEPTH_HALVES = 2.25
LAYOUT_INSET_HALVES = 4.8
"""From the edge to the centre of the layout's outermost half."""
STOCK_FROM_SEATS_HALVES = 6.0
SEAT_SCATTER_DEGREES = 6


class NoRoomError(Exception):
    """The round cannot go on within the picture, so it is dealt again."""


def extent_for(tiles: int, variant: Variant) -> complex:
    """People frame a bigger set more widely, and a game that fans out from an engine more widely still."""
    across = 17 if tiles <= 30 else 21 if tiles <= 60 else 27
    across = min(across + 7, 31) if variant.may_start_from_stock else across
    return complex(across, across * 9 / 16)


def gap_between(place: complex, others: Iterable[complex]) -> float:
    """From a half to the nearest of some others, all lying about square to the table."""
    return min((max(abs((o - place).real), abs((o - place).imag)) for o in others), default=math.inf) - 1


class Room:
    def __init__(self, extent: complex, players: int, rng: Random, anticlockwise: bool = False) -> None:
        self.extent, lap = extent, -360 if anticlockwise else 360
        self.seats = {
            seat: self._on_edge(lap * (seat - 1) / players + rng.uniform(-1, 1) * SEAT_SCATTER_DEGREES)
            for seat in range(1, players + 1)
        }
        self._pitch = rng.uniform(1.04, 1.25)

    def holds(self, place: complex) -> bool:
        """Whether a half of the layout may lie here."""
        return (
            min(self.extent.real - abs(place.real), self.extent.imag - abs(place.imag)) >= LAYOUT_INSET_HALVES
        )

    def outward(self, place: complex) -> complex:
        """The way to the nearest edge."""
        if self.extent.real - abs(place.real) < self.extent.imag - abs(place.imag):
            return complex(math.copysign(1, place.real))
        return 1j * math.copysign(1, place.imag)

    def hand_places(self, seat: int, rows: int) -> list[Lie]:
        """Places in front of a seat, nearest first, and none that could be taken for a neighbour's."""
        own = self.seats[seat]
        others = [place for other, place in self.seats.items() if other != seat]
        mine = [
            lie
            for row in range(rows)
            for lie in self._row(row)
            if all(1.5 * abs(middle(lie) - own) < abs(middle(lie) - other) for other in others)
        ]
        return sorted(mine, key=lambda lie: abs(middle(lie) - own))

    def rack_places(self, seat: int) -> list[Lie]:
        """Places for tiles that stand on a long edge and face the seat, in two ranks."""
        places = []
        for inner, outer in self.hand_places(seat, rows=1):
            outward = outer - inner
            if round((outer / outward).imag / self._pitch) % 2 == 0:
                places += [
                    (rank + outward * 0.5j, rank - outward * 0.5j) for rank in (outer, inner - outward * 0.2)
                ]
        return places

    def stock_places(self) -> list[Lie]:
        """Places along the edge that are clear of the hands, spreading from the loneliest."""

        def loneliness(lie: Lie) -> float:
            return min(abs(middle(lie) - seat) for seat in self.seats.values())

        clear = [lie for lie in self._row(0) if loneliness(lie) > STOCK_FROM_SEATS_HALVES]
        heart = max(clear, key=loneliness, default=(0j, 0j))
        return sorted(clear, key=lambda lie: abs(middle(lie) - middle(heart)))

    def side_places(self) -> list[Lie]:
        """Places end to end along the edge, where the stock would be."""
        places = [middle(lie) for lie in self.stock_places()]
        along = self.outward(places[0]) * 1j if places else 1
        row = sorted(
            (p for p in places if abs(((p - places[0]) / along).imag) < 0.1), key=lambda p: (p / along).real
        )
        start = next((p for p in row if abs(p - places[0]) < 6), 0j)
        middles = takewhile(
            lambda p: gap_between(p, row) < 0, (start + along * (0.5 + 2.05 * n) for n in count())
        )
        return [(each - along / 2, each + along / 2) for each in middles]

    def _row(self, row: int) -> Iterator[Lie]:
        inset = EDGE_MARGIN_HALVES + 0.5 + row * ROW_DEPTH_HALVES
        for outward in (1j, -1, -1j, 1):
            depth, breadth = abs((self.extent / outward).real), abs((self.extent / outward).imag)
            # The top and bottom rows take the corners.
            reach = int((breadth - inset - (0 if outward.imag else ROW_DEPTH_HALVES)) / self._pitch)
            for step in range(-reach, reach + 1):
                outer = outward * complex(depth - inset, step * self._pitch)
                yield outer - outward, outer

    def _on_edge(self, degrees_clockwise: float) -> complex:
        way = 1j * cmath.rect(1, math.radians(degrees_clockwise))
        way /= max(abs(way.real), abs(way.imag))
        return complex(way.real * self.extent.real, way.imag * self.extent.imag)
