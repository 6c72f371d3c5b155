"""The table's plane, from the fact that its tiles are rectangles of one size."""

from collections.abc import Sequence

import numpy as np

from referee.values import Plane, Sighting
from vision.drawing.paint import Array
from vision.reader.quads import axes, half_sizes, mapped, quad_from, sideways, stacked

_CORNER_NOISE_HALVES = 0.025
_USUAL_WIDTH_HALVES = 0.99
# How far each unknown strays from a camera straight overhead: log scale, stretch, shear, two of
# perspective (per picture radius), and the tiles' width.
_SPREADS = np.array([1, 0.25, 0.25, 0.22, 0.22, 0.025])
_MOST_PERSPECTIVE = 0.8
"""Keeps the horizon out of the picture."""
_NEARLY_SQUARE_HALVES = 0.25
_ROUNDS = 8
_SETTLED_STEP = 0.002
_SETTLED_ERROR = 2.0
_GUESSED_HALVES_ACROSS = 30


def estimate_plane(sightings: Sequence[Sighting], size: tuple[int, int]) -> Plane:
    return plane_of([np.array(sighting.outline) for sighting in sightings if sighting.lying], size)


def plane_of(quads: Sequence[Array], size: tuple[int, int]) -> Plane:
    if not quads:
        return Plane.overhead(max(size) / _GUESSED_HALVES_ACROSS)
    corners = stacked(quads)
    half, anchor, radius = np.median(half_sizes(corners)), corners.mean(axis=(0, 1)), max(size) / 2
    picture_corners = np.array([(0, 0), (size[0], 0), size, (0, size[1])])
    from_anchor = (corners - anchor).reshape(-1, 2).T

    def leans(guesses: Array) -> Array:
        """For each guess at the unknowns, the first two columns of its homography about the anchor."""
        scale, stretch, shear = guesses.T[:3]
        lean = guesses[:, 3:5] / radius
        lean /= np.maximum(1, (lean @ (anchor - picture_corners).T).max(axis=1) / _MOST_PERSPECTIVE)[:, None]
        linear = np.array([(np.exp(stretch), shear), (shear, np.exp(-stretch))]) * np.exp(scale) / half
        return np.concatenate([linear.transpose(2, 0, 1), lean[:, None]], axis=1)

    def errors_of(guesses: Array) -> Array:
        seen = leans(guesses) @ from_anchor
        along, across = axes((seen[:, :2] / (1 + seen[:, 2:])).swapaxes(1, 2).reshape(len(guesses), -1, 4, 2))
        length, width = np.linalg.norm(along, axis=2), np.linalg.norm(across, axis=2)
        skew = (along * across).sum(axis=2) / (length * width + 1e-9)
        wide = np.log(width / _USUAL_WIDTH_HALVES + 1e-9) - guesses[:, 5:]
        return np.asarray(np.hstack([1.5 * np.log(length + 1e-9), wide, skew]) / _CORNER_NOISE_HALVES)

    unknowns = np.zeros(6)
    for round_ in range(_ROUNDS):
        tried = errors_of(unknowns + np.eye(7, 6, -1) * 1e-4)
        errors, slopes = tried[0], (tried[1:] - tried[0]) / 1e-4
        # A standing tile, or one from another set, loses its say as the fit firms up.
        tolerance = max(3.0, 24 * 0.5**round_)
        weights = np.tile(1 / (1 + (errors.reshape(3, -1) ** 2).sum(axis=0) / tolerance**2), 3)
        curvature = (slopes * weights) @ slopes.T + np.diag(_SPREADS**-2)
        step = np.linalg.solve(curvature, (slopes * weights) @ errors + unknowns * _SPREADS**-2)
        unknowns -= step
        if np.abs(step).max() < _SETTLED_STEP and np.abs(errors).max() < _SETTLED_ERROR:
            break
    (rows,) = leans(unknowns[None])
    matrix = np.column_stack([rows, np.array([0, 0, 1]) - rows @ anchor])
    longer, shorter = np.linalg.svd(matrix[:2, :2], compute_uv=False)
    matrix[:2] -= np.outer(mapped(np.array(size) / 2, matrix), matrix[2])
    return Plane(tuple(matrix.ravel().tolist()), float(np.degrees(np.arccos(shorter / longer))))


def to_table(plane: Plane) -> Array:
    return np.array(plane.matrix, float).reshape(3, 3)


def stretches(quads: Array, plane: Plane) -> Array:
    """For each outline, the logarithms of the most and the least that it is larger than a lying tile."""
    (a, b), (c, d) = (axis.T for axis in axes(mapped(quads, to_table(plane))))
    even, uneven = np.hypot(a + d, c - b) / 2, np.hypot(a - d, c + b) / 2
    return np.asarray(np.log(np.abs([even + uneven, even - uneven]) + 1e-9).T)


def misfits(quads: Array, plane: Plane) -> Array:
    return np.asarray(np.abs(stretches(quads, plane)).max(axis=1))


def squared_up(quads: Array, plane: Plane) -> Array:
    """The outlines made a tile's shape on the table, where they are nearly that already."""
    flat = mapped(quads, to_table(plane))
    along, across = axes(flat)
    length = np.linalg.norm(along, axis=1, keepdims=True)
    along = along / np.where(np.abs(length - 1) < _NEARLY_SQUARE_HALVES, length, 1)
    middles, aside = flat.mean(axis=1), sideways(along)
    squares = mapped(
        quad_from(middles - along / 2, middles + along / 2, aside), np.linalg.inv(to_table(plane))
    )
    nearly = np.linalg.norm(across - aside, axis=1) <= _NEARLY_SQUARE_HALVES
    return np.where(nearly[:, None, None], squares, quads)


def half_pixels_at(plane: Plane, point: Array) -> float:
    """How large a half looks at this point of the picture."""
    origin, right, below = mapped(point + np.array([(0, 0), (1, 0), (0, 1)]), to_table(plane))
    return float(abs(np.linalg.det([right - origin, below - origin])) ** -0.5)
