"""Where the marks of a half lie. Places run from -1 to 1: x along the tile, y across it."""

import numpy as np
from numpy.random import Generator

from vision.drawing.paint import Array, pick, turned

_Places = list[tuple[float, float]]
_THREE = (-1.0, 0.0, 1.0)
_FOUR = (-1.0, -1 / 3, 1 / 3, 1.0)
_FIVE = (-1.0, -0.5, 0.0, 0.5, 1.0)
_SIX = (-1.0, -0.6, -0.2, 0.2, 0.6, 1.0)


def _rows(along: tuple[float, ...], across: tuple[float, ...] = (-1, 1)) -> _Places:
    return [(x, y) for x in along for y in across]


_MIDDLE: _Places = [(0, 0)]
_ENDS: _Places = [(-1, 0), (1, 0)]
_RING = _rows(_FOUR) + _rows((-1, 1), (-1 / 3, 1 / 3))
_INNER: _Places = [(-1 / 3, -1 / 3), (1 / 3, 1 / 3), (-1 / 3, 1 / 3), (1 / 3, -1 / 3)]
# Makers differ; each value's commonest pattern comes first.
_PIP_PATTERNS: dict[int, list[_Places]] = {
    0: [[]],
    1: [_MIDDLE],
    2: [[(-1, -1), (1, 1)]],
    3: [[(-1, -1), (0, 0), (1, 1)]],
    4: [_rows((-1, 1))],
    5: [_rows((-1, 1)) + _MIDDLE],
    6: [_rows(_THREE)],
    7: [_rows(_THREE) + _MIDDLE],
    8: [_rows(_THREE) + _ENDS, _rows(_FOUR)],
    9: [_rows(_THREE, _THREE), _rows(_FOUR) + _MIDDLE],
    10: [
        _rows(_FOUR) + _ENDS,
        [*_rows(_FOUR), (-2 / 3, 0), (2 / 3, 0)],
        [*_rows(_FOUR), (-1 / 3, 0), (1 / 3, 0)],
    ],
    11: [_rows(_FOUR) + _ENDS + _MIDDLE, _rows(_FOUR) + _rows((-2 / 3, 0, 2 / 3), (0,))],
    12: [_rows(_FOUR, _THREE), _RING],
    13: [
        _RING + _MIDDLE,
        _rows(_FIVE) + _rows(_THREE, (0,)),
        _rows(_FOUR) + _rows(_FIVE, (0,)),
        _rows(_THREE, _THREE) + _rows((-0.5, 0.5), (-0.5, 0.5)),
    ],
    14: [
        _rows(_FOUR) + _rows(_THREE, (-1 / 3, 1 / 3)),
        _rows(_FIVE) + _rows(_FOUR, (0,)),
        _RING + _INNER[:2],
        _rows(_FIVE) + _rows((-1, -0.5, 0.5, 1), (0,)),
    ],
    15: [
        _rows(_FOUR) + _rows(_FOUR, (-1 / 3,)) + _rows(_THREE, (1 / 3,)),
        _rows(_FIVE, _THREE),
        _RING + _INNER[:3],
        [*_RING, *_INNER[::2], (1 / 3, 0)],
    ],
    16: [_rows(_FOUR, _FOUR), _rows(_SIX) + _rows(_FOUR, (0,))],
    17: [_rows(_SIX) + _rows(_FIVE, (0,)), _rows(_FOUR, _FOUR) + _MIDDLE],
    18: [_rows(_SIX, _THREE), _rows(_FIVE) + _rows(_FOUR, (-1 / 3, 1 / 3))],
}
DOT_ARRANGEMENTS = ("scatter", "groups", "lattice", "ring")
HUDDLES = ("huddle", "two huddles")
"""Dots as close as they can be, anywhere on the half. Only training draws them."""
CLOSE_PAIRS = "close pairs"
"""Dots well apart, but for a pair or two that blur runs together. Only training draws them."""
HELD_OUT_ARRANGEMENTS = ("spiral", "zigzag", "honeycomb", "triples")
"""Never trained on: they show whether the reader counts dots or recalls patterns."""


def pip_places(value: int, pattern: int = 0) -> Array:
    """The usual pattern of a value, or for `pattern` above 0 a rarer one where there is any."""
    patterns = _PIP_PATTERNS[value]
    return np.array(patterns[pattern % len(patterns)], float).reshape(-1, 2)


def lattice_places(count: int, seed: int) -> Array:
    """Part of a small grid, filled row by row, from the outside in, or anyhow."""
    rng = np.random.default_rng([seed, count])
    grids = [(_FOUR, _THREE), (_FOUR, _FOUR), (_FOUR, _FOUR), (_FIVE, _THREE), (_FIVE, _FOUR)]
    cells = np.array(_rows(*pick(rng, [g for g in grids if 0 <= len(g[0]) * len(g[1]) - count <= 6])))
    orders = [
        np.arange(len(cells)),
        rng.random(len(cells)) / 9 - np.abs(cells).max(axis=1),
        rng.random(len(cells)),
    ]
    return np.asarray(cells[np.argsort(pick(rng, orders))[:count]])


def dot_places(rng: Generator, count: int, arrangement: str) -> Array:
    """Irregular places for a dot card. They keep apart, so that dots of some size fit without touching."""
    if count == 0:
        return np.zeros((0, 2))
    if arrangement == "lattice":
        columns = pick(rng, [n for n in (3, 4, 5) if n * min(n, 4) >= count])
        cells = np.array(
            _rows(tuple(np.linspace(-1, 1, columns)), tuple(np.linspace(-1, 1, min(columns, 4))))
        )
        places = cells[rng.permutation(len(cells))[:count] if rng.random() < 0.6 else np.arange(count)]
    elif arrangement == "ring":
        inside = int(count > 4 and rng.random() < 0.5)
        angles = np.arange(count - inside) * 2 * np.pi / (count - inside) + rng.uniform(0, 6.3)
        places = np.vstack([np.column_stack([np.cos(angles), np.sin(angles)]), np.zeros((inside, 2))])
    elif arrangement == "groups":
        places = _groups(rng, count)
    elif arrangement in HUDDLES:
        return _huddled(rng, count, 1 + HUDDLES.index(arrangement))
    elif arrangement == CLOSE_PAIRS:
        return _with_close_pairs(rng, dot_places(rng, count, pick(rng, DOT_ARRANGEMENTS)))
    elif arrangement in HELD_OUT_ARRANGEMENTS:
        places = turned(_held_out(count, arrangement), rng.uniform(0, 6.3))
    else:
        places = rng.uniform(-1, 1, (count, 2))
    return _pushed_apart(
        places + rng.normal(0, 0.004, places.shape), rng.uniform(0.44, max(0.5, 1.9 / count**0.5 - 0.1))
    )


def closest_gap(places: Array) -> float:
    if len(places) < 2:
        return 2.0
    gaps = np.linalg.norm(places[:, None] - places, axis=2)
    return float(gaps[np.triu_indices(len(places), 1)].min())


def _groups(rng: Generator, count: int) -> Array:
    first = int(rng.integers(max(count - 6, 0), min(count, 6) + 1))
    sides = turned(np.array([(-0.62, 0.0), (0.62, 0.0)]), pick(rng, [0, 1, 2, 3]) * np.pi / 4)
    groups = [
        turned(pip_places(size), pick(rng, [0, 0, 1, 2]) * np.pi / 4) * rng.uniform(0.28, 0.45) + side
        for size, side in zip((first, count - first), sides, strict=True)
    ]
    return np.vstack(groups)


def _huddled(rng: Generator, count: int, huddles: int) -> Array:
    while True:
        places = rng.uniform(-0.6, 0.6, (huddles, 2))[rng.integers(huddles, size=count)]
        places = _pushed_apart(places + rng.normal(0, 0.2, places.shape), rng.uniform(0.33, 0.56))
        if closest_gap(places) > 0.31:
            return places


def _with_close_pairs(rng: Generator, places: Array) -> Array:
    for n in rng.permutation(len(places))[: min(rng.integers(1, 3), len(places) - 1)]:
        ways = np.delete(places, n, axis=0) - places[n]
        way, moved = min(ways, key=np.linalg.norm), places.copy()
        moved[n] += way * (1 - rng.uniform(0.32, 0.44) / np.linalg.norm(way))
        places = moved if closest_gap(moved) > 0.31 else places
    return places


def _held_out(count: int, arrangement: str) -> Array:
    n = np.arange(count)
    if arrangement == "zigzag":
        return np.column_stack([(n % 6 - 2.5) * 0.4, (n % 2 - 0.5) * 0.4 + (n // 6 - 0.5) * (count > 6)])
    if arrangement == "honeycomb":
        return np.column_stack([(n % 4 - 1.75 + n // 4 % 2 / 2) * 0.55, (n // 4 - 1) * 0.48])
    if arrangement == "spiral":
        places = np.sqrt((n + 0.5) / count) * np.exp(2.4j * n)
    else:
        places = 0.8 * 1j ** (n // 3) + 0.28 * np.exp(2j * np.pi * n / 3)
    return np.column_stack([places.real, places.imag])


def _pushed_apart(places: Array, gap: float) -> Array:
    for _ in range(25):
        between = places[:, None] - places
        distance = np.linalg.norm(between, axis=2) + np.eye(len(places)) * 9
        if distance.min() > gap * 0.95:
            break
        push = between / (distance[..., None] + 1e-6) * np.maximum(gap - distance, 0)[..., None]
        places = np.clip(places + 0.55 * push.sum(axis=1), -1, 1)
    return np.clip(places, -1, 1)
