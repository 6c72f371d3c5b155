"""Which tiles lie on the table, in a picture that also has tiles in hands and on racks."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from referee.values import Plane
from vision.drawing.paint import Array
from vision.reader.candidates import Candidate, outlines
from vision.reader.nets import sigmoid
from vision.reader.plane import misfits, plane_of
from vision.reader.quads import axes, half_sizes
from vision.reader.selection import likelier_than, presences

CONVINCING_LOGIT = 8.5
_FITS = 0.15
_MAY_FIT = 0.22
_GROWING_ROUNDS = 4
_MOST_SEEDS = 6
_HALF_A_SAY_LOGIT = 5.0
_NEARNESS_POWER = 1.5
_ABREAST_HALVES = (0.45, 1.6)
"""How far along and across a tile its neighbour in a row may be."""
_END_TO_END_HALVES = (2.5, 0.6)
_LARGEST_HAND = 15


def table_plane(tiles: Sequence[Candidate], size: tuple[int, int]) -> Plane:
    """Of the planes that some of these tiles share, the one that is likeliest to be the table's."""
    quads, logits = outlines(tiles), presences(tiles, None)
    planes = [_fitted(tiles, size)]
    if (misfits(quads, planes[0]) < _FITS).all():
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
    members = max(
        (misfits(quads, plane) < _MAY_FIT for plane in planes), key=lambda m: _claim(quads[m], logits[m])
    )
    return _fitted(list(compress(tiles, members)), size) if members.any() else planes[0]


def hands_worth(quads: Array) -> Array:
    """For each tile, 1 over the length of the row that it is in. People hold and rack their tiles in rows."""
    frames = np.stack(axes(quads), axis=1)
    apart = np.abs((quads.mean(axis=1) - quads.mean(axis=1)[:, None]) @ np.linalg.pinv(frames))
    abreast = (apart < _ABREAST_HALVES).all(axis=2)
    in_line = (apart < _END_TO_END_HALVES).all(axis=2).sum(axis=1) > 1
    rows = abreast & abreast.T & ~in_line & ~in_line[:, None] | np.eye(len(quads), dtype=bool)
    lengths = (np.linalg.matrix_power(rows.astype(np.float32), _LARGEST_HAND + 1) > 0).sum(axis=1)
    return np.asarray(1 / np.where(lengths > _LARGEST_HAND, 1, lengths))


def _claim(quads: Array, logits: Array) -> float:
    """A row has little more say than one tile, and the table is behind whatever is held over it."""
    if not len(quads):
        return 0.0
    say = sigmoid(logits - _HALF_A_SAY_LOGIT) @ hands_worth(quads) ** 0.8
    return float(say / np.median(half_sizes(quads)) ** _NEARNESS_POWER)


def _fitted(tiles: Sequence[Candidate], size: tuple[int, int]) -> Plane:
    """Doubtful tiles get no say in the plane while there are convincing ones."""
    bar = min(CONVINCING_LOGIT, presences(tiles, None).max(initial=0) - 2)
    return plane_of([tile.quad for tile in likelier_than(bar, tiles, None)], size)
