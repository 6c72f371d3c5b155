"""What Mexican Train puts on the table besides tiles: train markers, coins and a hub."""

import numpy as np
from numpy.random import Generator

from vision.drawing.paint import (
    Array,
    Colour,
    any_colour,
    disc,
    fill,
    hsv,
    mix,
    pick,
    rounded_box,
    shade,
    stroke,
    turned,
)

_WHITE: Colour = (255, 255, 255)


def marker(rng: Generator, picture: Array, middle: Array, half: float, covered: Array) -> None:
    """Draw a coin or a little engine, and add what it hides to `covered`."""
    pick(rng, [_coin, _engine])(rng, picture, middle, half, covered)


def _coin(rng: Generator, picture: Array, middle: Array, half: float, covered: Array) -> None:
    copper, silver = (
        hsv(rng.uniform(0.04, 0.13), rng.uniform(0.4, 0.75), rng.uniform(0.4, 0.9)),
        hsv(0, 0, 0.7),
    )
    metal, radius = pick(rng, [copper, silver, any_colour(rng)], [3, 1.5, 1]), half * rng.uniform(0.32, 0.5)
    disc(picture, middle + rng.normal(0, half * 0.025, 2), radius * 1.03, shade(metal, 0.35))
    for share, gain in ((1, 1.15), (0.9, 0.8), (0.84, 1)):
        disc(picture, middle, radius * share, shade(metal, gain))
    for _ in range(rng.integers(6)):
        relief = middle + rng.uniform(-0.5, 0.5, (3, 2)) * radius
        stroke(picture, relief, shade(metal, rng.uniform(0.65, 1.3)), radius * rng.uniform(0.05, 0.3))
    disc(covered, middle, radius, 255)


def _engine(rng: Generator, picture: Array, middle: Array, half: float, covered: Array) -> None:
    plastic = pick(
        rng, [hsv(rng.random(), rng.uniform(0.6, 1), rng.uniform(0.6, 1)), any_colour(rng)], [3, 1]
    )
    size, angle = half * rng.uniform(0.4, 0.62) * np.array([1, rng.uniform(0.8, 1.4)]), rng.uniform(0, 6.3)

    def placed(points: Array) -> Array:
        return np.asarray(turned(points * size, angle) + middle)

    body = placed(rounded_box(1, 0.36, 0.15))
    fill(picture, body + rng.normal(0, half * 0.05, 2), shade(plastic, 0.3))
    fill(picture, body, plastic)
    fill(picture, placed(rounded_box(0.32, 0.44, 0.05) - (0.62, 0)), shade(plastic, rng.uniform(0.7, 1.2)))
    stroke(picture, placed(np.array([(-0.2, 0.1), (0.85, 0.1)])), mix(plastic, _WHITE, 0.5), half * 0.04)
    wheels_or_funnel = pick(rng, [[(-0.6, 0.35), (0, 0.35), (0.6, 0.35)], [(0.15, 0), (0.65, 0)]])
    for place in placed(np.array(wheels_or_funnel)):
        disc(picture, place, size[0] * 0.2, shade(plastic, rng.uniform(0.3, 0.8)))
    fill(covered, body, 255)


def hub(
    rng: Generator, surface: Array, middle: Array, half: float, shape: tuple[int, float, float] | None = None
) -> list[Array]:
    """Draw a hub, and return the outlines of its well and slots, each the size of a tile.

    Its `shape` is the number of slots, the radius in halves, and the well's angle in radians.
    """
    plastic = pick(rng, [any_colour(rng), (235, 238, 240), (30, 30, 30)])
    slots, radius, angle = shape or (pick(rng, [6, 8, 8]), rng.uniform(2.3, 3.4), rng.uniform(0, 6.3))
    corners = np.arange(count := pick(rng, [slots, 40])) * 2 * np.pi / count + np.pi / slots
    rim = turned(np.column_stack([np.cos(corners), np.sin(corners)]), angle) * radius * half + middle
    stroke(surface, rim, shade(plastic, 0.4), half * 0.1, closed=True)
    fill(surface, rim, plastic)
    tile = np.array([(-1, -0.5), (1, -0.5), (1, 0.5), (-1, 0.5)])
    places = [tile, *(turned(np.add(tile, (radius - 0.4, 0)), n * 2 * np.pi / slots) for n in range(slots))]
    outlines = [turned(place, angle) * half + middle for place in places]
    floor, dimpled = pick(rng, [shade(plastic, rng.uniform(0.6, 0.95)), any_colour(rng)]), rng.random() < 0.5
    for outline in outlines:
        fill(surface, outline, floor)
        stroke(surface, outline[[1, 0, 3, 2]], shade(plastic, 0.45), half * 0.06)
        if dimpled:
            disc(surface, outline[[0, 0, 3, 3, 1, 2]].mean(axis=0), half * 0.12, shade(floor, 0.5))
    return outlines
