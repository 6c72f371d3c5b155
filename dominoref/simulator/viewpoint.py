"""Where the things of a script fall in a camera's picture, and how that camera moves."""

import cmath
import math
from dataclasses import dataclass
from functools import cache
from random import Random

import numpy as np

from dominoref.simulator.script import Script, point
from referee.values import Plane
from vision.drawing.paint import Array

SHOULDER_BACK_SHARE = 0.3
"""How far outside the picture a shoulder is, as a share of the picture's height."""


@dataclass(frozen=True)
class Viewpoint:
    """Its answers are pixels of the camera as it was set up, as complex numbers."""

    plane: Plane
    size: tuple[int, int]

    def pixel(self, place: complex) -> complex:
        return complex(*self.plane.to_picture(point(place)))

    def shoulder(self, place: complex) -> complex:
        centre = complex(*self.size) / 2
        edge = self.leaving(centre, self.pixel(place))
        return edge + (edge - centre) / abs(edge - centre) * SHOULDER_BACK_SHARE * self.size[1]

    def leaving(self, inside: complex, toward: complex) -> complex:
        """Where the ray from a pixel through another crosses the picture's edge."""
        way = toward - inside
        return inside + way * min(
            ((length if step > 0 else 0) - start) / step
            for start, step, length in zip(point(inside), point(way), self.size, strict=True)
            if step
        )

    def half_pixels(self, place: complex) -> float:
        """A half's width there, in the direction in which it looks narrowest."""
        here, right, below = (self.pixel(place + step) for step in (0, 1, 1j))
        return min(abs(right - here), abs(below - here))

    def movement(self, script: Script, second: float) -> Array:
        """From those pixels to the picture as it is at this second: knocked, swaying or upside down."""
        scene, centre = script.scene_at(second), complex(*self.size) / 2 - (0.5 + 0.5j)
        x, y, roll, zoom = (wander(second, n, 0.15) + 0.06 * wander(second, n + 4, 3) for n in range(4))
        shift = scene.camera_shift * self.half_pixels(0) + script.sway * self.size[0] * complex(x, y * 0.6)
        turn = (
            scene.camera_turn * cmath.exp(script.sway * complex(zoom - 4, roll)) * (-1) ** scene.upside_down
        )
        shift += centre - turn * centre
        return np.array([(turn.real, -turn.imag, shift.real), (turn.imag, turn.real, shift.imag), (0, 0, 1)])


def wander(second: float, seed: int, hertz: float) -> float:
    """Smooth noise, from −1 to 1."""
    return sum(math.sin(math.tau * hertz * rate * second + phase) for rate, phase in _waves(seed)) / 3


@cache
def _waves(seed: int) -> list[tuple[float, float]]:
    rng = Random(seed)
    return [(rng.uniform(0.5, 1.7), rng.uniform(0, math.tau)) for _ in range(3)]
