"""Ways that tiles lie on a table: each returns poses that do not overlap."""

from collections.abc import Callable, Iterator

import cv2
import numpy as np
from numpy.random import Generator

from vision.drawing.blocks import CORNERS
from vision.drawing.paint import Array, pick, turned

Spot = tuple[Array, float]
"""A tile's middle and its angle."""
_Arrangement = Callable[[Generator, float, float], Iterator[Spot]]


def random_layout(rng: Generator, reach: float, width: float) -> list[Spot]:
    """Spots within `reach` of the origin, for tiles 2 long and `width` wide."""
    kind = pick(rng, [_chain, _block, _grid, _heap], [3.5, 2.2, 2, 2])
    return _laid_out(rng, [kind, *[_heap] * (rng.random() < 0.4)], reach, width)


def packed_layout(rng: Generator, reach: float, width: float) -> list[Spot]:
    """The same, but every tile lies against another."""
    return _laid_out(rng, [pick(rng, [_chain, _block, _grid], [1.5, 3, 3])], reach, width)


def _laid_out(rng: Generator, kinds: list[_Arrangement], reach: float, width: float) -> list[Spot]:
    spots: list[Spot] = []
    outlines: list[Array] = []
    for kind in kinds:
        angle, shift = rng.uniform(0, 6.3), rng.normal(0, 1, 2)
        angle = pick(rng, [angle, rng.integers(4) * np.pi / 2 + rng.normal(0, 0.04)])
        for middle, turn in kind(rng, reach, width):
            middle, turn = turned(middle, angle) + shift, turn + angle
            outline = (turned(CORNERS * (0.965, width / 2 - 0.035), turn) + middle).astype(np.float32)
            near = (other for other in outlines if np.abs(other[0] + other[2] - 2 * middle).max() < 4.6)
            if np.abs(middle).max() < reach and not any(
                cv2.intersectConvexConvex(outline, o)[0] > 0 for o in near
            ):
                spots.append((middle, turn))
                outlines.append(outline)
    return spots


def _looseness(rng: Generator) -> tuple[float, float]:
    """The gap between neighbours, and how crooked they lie."""
    gap = pick(rng, [0, rng.uniform(0, 0.05), rng.uniform(0.03, 0.25)])
    return gap, 0.004 + gap * 0.25


def _chain(rng: Generator, reach: float, width: float) -> Iterator[Spot]:
    gap, crooked = _looseness(rng)
    for start in (0, np.pi):
        tip, heading = np.zeros(2), start
        for _ in range(rng.integers(2, 9)):
            heading += rng.normal(0, crooked * 1.5)
            ahead = turned(np.array([1.0, 0]), heading)
            move = pick(rng, ["on", "crosswise", "turn"], [5, 1.3, 2 + 6 * (np.abs(tip).max() > reach - 2.5)])
            if move == "turn":
                side = pick(rng, [-1, 1]) * np.pi / 2
                aside = turned(ahead, side)
                tip += (
                    ahead * (width / 2 + gap) - aside * width / 2
                    if rng.random() < 0.5
                    else aside * width / 2 - ahead / 2
                )
                heading, ahead = heading + side, aside
            length = width if move == "crosswise" else 2
            yield tip + ahead * (gap + length / 2), heading + (move == "crosswise") * np.pi / 2
            tip = tip + ahead * (gap + length)


def _block(rng: Generator, reach: float, width: float) -> Iterator[Spot]:
    gap, crooked = _looseness(rng)
    gap = pick(rng, [gap, rng.uniform(0.1, 0.7)], [4, 1])
    rows, columns, stagger = (
        int(rng.integers(1, 8)),
        int(rng.integers(1, 5)),
        pick(rng, [0, 0, 1, rng.random()]),
    )
    for row, column in np.ndindex(rows, columns):
        x = (column - columns / 2 + 0.5) * (2 + gap) + stagger * (row % 2)
        yield (
            np.array([x, (row - rows / 2 + 0.5) * (width + gap)]) + rng.normal(0, crooked, 2),
            rng.normal(0, crooked),
        )


def _grid(rng: Generator, reach: float, width: float) -> Iterator[Spot]:
    gap, crooked = _looseness(rng)
    taken = [(0, 0), (1, 0)]
    steps = [(1, 0), (0, 1), (-1, 0), (0, -1)]
    pitch = max(1, width) + gap / 2
    yield np.array([0.5, 0]) * pitch, 0
    for _ in range(rng.integers(10, 50)):
        (x, y), out, on = pick(rng, taken), pick(rng, steps), pick(rng, steps)
        first, second = (x + out[0], y + out[1]), (x + out[0] + on[0], y + out[1] + on[1])
        if first not in taken and second not in taken:
            taken += [first, second]
            middle = np.add(first, second) / 2 * pitch + rng.normal(0, crooked, 2)
            yield middle, np.arctan2(on[1], on[0]) + rng.normal(0, crooked)


def _heap(rng: Generator, reach: float, width: float) -> Iterator[Spot]:
    for _ in range(pick(rng, [3, 10, 40])):
        yield rng.uniform(-reach, reach, 2) * 0.85, rng.uniform(0, 6.3)
