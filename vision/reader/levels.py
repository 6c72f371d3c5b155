"""Which tiles lie on the table, in a picture that also has tiles in hands and on racks."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from referee.values import Plane
from vision.drawing.paint import Array
from vision.reader.candidates import Candidate, outlines
from vision.reader.plane import misfits, plane_of, stretches
from vision.reader.quads import axes, half_sizes
from vision.reader.selection import likelier_than, presences

CONVINCING_LOGIT = 8.5
_FITS = 0.07
_MAY_FIT = 0.22
_GROWING_ROUNDS = 4
_MOST_SEEDS = 6
_USUAL_MISFIT = 0.035
_TOLERATED_MISFIT = 0.05
"""Looser, since a lens bends the picture, and calling a lying tile held would lose a move."""
_ROW_SURPRISE = 5.0
_HELD_TILE_SURPRISE = 0.8
_USUAL_LEAN = (0.06, 0.45)
"""How fast tiles shrink toward a picture's edge: under a level camera, and more by the tilt's tangent."""
_ABREAST_HALVES = (0.45, 1.6)
"""How far along and across a tile its neighbour in a row may be."""
_END_TO_END_HALVES = (2.5, 0.6)
SHORTEST_HAND = 3
_LARGEST_HAND = 15


def table_plane(tiles: Sequence[Candidate], size: tuple[int, int]) -> Plane:
    """Of the planes that some of these tiles share, the one that is likeliest to be the table's."""
    quads, logits = outlines(tiles), presences(tiles, None)
    planes = [_fitted(tiles, size)]
    if (misfits(quads, planes[0]) < _FITS).all() and _lean_surprise(planes[0], size) < 1:
        return planes[0]
    unexplained = np.ones(len(tiles), bool)
    while unexplained.any() and len(planes) <= _MOST_SEEDS:
        seed = int(np.where(unexplained, logits, -np.inf).argmax())
        members = np.arange(len(tiles)) == seed
        for _ in range(_GROWING_ROUNDS):
            plane = plane_of(list(quads[members]), size)
            before, members = members, members | (misfits(quads, plane) < _MAY_FIT)
            if (members == before).all():
                break
        planes.append(plane)
        unexplained &= ~members
    shares = hands_worth(quads)
    if (loose := shares > 1 / SHORTEST_HAND).any() and not loose.all():
        planes.append(plane_of(list(quads[loose]), size))
    best = min(planes, key=lambda plane: _surprise(quads, logits, shares, plane, size))
    members = (misfits(quads, best) < _MAY_FIT) & (raised_logits(quads, best) < 0)
    return _fitted(list(compress(tiles, members)), size) if members.any() else best


def raised_logits(quads: Array, plane: Plane) -> Array:
    """For each tile, the logit that its row is off the table, from how much too large that looks."""
    rows, sizes = rows_of(quads), stretches(quads, plane)
    lengths = rows.sum(axis=1)
    # One outline may take in a rounded side, which stretches it one way only. A row's do not all do so.
    larger = np.maximum(np.where(lengths > 1, sizes[:, 0], sizes.mean(axis=1)), 0) / _TOLERATED_MISFIT
    return np.asarray((rows @ larger) ** 2 / lengths / 2 - _ROW_SURPRISE - _HELD_TILE_SURPRISE * lengths)


def hands_worth(quads: Array) -> Array:
    """For each tile, 1 over the length of the row that it is in."""
    return np.asarray(1 / rows_of(quads).sum(axis=1))


def rows_of(quads: Array) -> Array:
    """For each two tiles, whether they are in one row, side by side, as people hold and rack them."""
    frames, itself = np.stack(axes(quads), axis=1), np.eye(len(quads), dtype=bool)
    apart = np.abs((quads.mean(axis=1) - quads.mean(axis=1)[:, None]) @ np.linalg.pinv(frames))
    sizes = np.log(half_sizes(quads) + 1e-9)
    alike = np.abs(sizes - sizes[:, None]) < _MAY_FIT
    abreast = (apart < _ABREAST_HALVES).all(axis=2) & alike
    in_line = ((apart < _END_TO_END_HALVES).all(axis=2) & alike).sum(axis=1) > 1
    neighbours = abreast & abreast.T & ~in_line & ~in_line[:, None] | itself
    rows = np.linalg.matrix_power(neighbours.astype(np.float32), _LARGEST_HAND + 1) > 0
    return np.where(rows.sum(axis=1, keepdims=True) > _LARGEST_HAND, itself, rows)


def _surprise(quads: Array, logits: Array, shares: Array, plane: Plane, size: tuple[int, int]) -> float:
    """If this is the table, each tile lies on it, is held above it, or is no tile. Nothing is beneath it."""
    most, least = stretches(quads, plane).T
    lying = (np.maximum(most, -least) / _USUAL_MISFIT) ** 2 / 2
    held = np.where(most > 0, _ROW_SURPRISE * shares + _HELD_TILE_SURPRISE, np.inf)
    return float(np.min([lying, held, logits], axis=0).sum() + _lean_surprise(plane, size))


def _lean_surprise(plane: Plane, size: tuple[int, int]) -> float:
    """Strong perspective can make any two sizes fit one plane, but only a low camera gives it."""
    lean = np.linalg.norm(plane.matrix[6:8]) * max(size) / 2
    usual = np.dot(_USUAL_LEAN, (1, np.tan(np.radians(plane.tilt_degrees))))
    return float((lean / usual) ** 2 / 2)


def _fitted(tiles: Sequence[Candidate], size: tuple[int, int]) -> Plane:
    """Doubtful tiles get no say in the plane while there are convincing ones."""
    bar = min(CONVINCING_LOGIT, presences(tiles, None).max(initial=0) - 2)
    return plane_of([tile.quad for tile in likelier_than(bar, tiles, None)], size)
