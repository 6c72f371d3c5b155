"""Chooses among candidates: tiles on one table share a size, and do not overlap."""

from collections.abc import Iterable, Sequence
from itertools import compress

import cv2
import numpy as np

from referee.values import Plane
from vision.drawing.paint import Array
from vision.reader.candidates import Candidate, outlines
from vision.reader.plane import misfits
from vision.reader.quads import axes, half_sizes, stacked
from vision.reader.tilings import best_tiling

_MOST_OVERLAP = 0.22
SAME_PLACE_HALVES = 0.3
_HEAT_LOGITS = 11.0
_EVEN_HEAT = 0.5
_FULL_HEAT = 0.8
_UNAGREED_LOGITS = 1.0
_SHAPE_TOLERANCE = 0.16
_MISSHAPEN_LOGITS = 22.0
_OFF_THE_PLANE = 0.3
"""However plain a tile is, it does not lie on the table if it looks a third too large or too small."""


def same_places(quads: Array, others: Array) -> Array:
    """For each of `quads` and each of `others`, whether they outline one tile."""
    reach = SAME_PLACE_HALVES * half_sizes(quads)
    middles, other_middles = quads.mean(axis=1), others.mean(axis=1)
    same = np.maximum(*(np.abs(middles[:, n, None] - other_middles[:, n]) for n in (0, 1))) <= reach[:, None]
    a, b = np.nonzero(same)
    along, other_along = axes(quads)[0][a], axes(others)[0][b]
    same[a, b] = np.linalg.norm([along - other_along, along + other_along], axis=2).min(axis=0) < reach[a]
    return np.asarray(same)


def same_place(one: Array, other: Array) -> bool:
    return bool(same_places(one[None], other[None])[0, 0])


def overlapping(quads: Iterable[Array], others: Iterable[Array], among: Array | bool = True) -> Array:
    """For each of `quads` and each of `others`, whether both cannot be tiles: False for pairs not `among`."""
    ones, twos = stacked(quads).astype(np.float32), stacked(others).astype(np.float32)
    if not (len(ones) and len(twos)):
        return np.zeros((len(ones), len(twos)), bool)
    allowed = _MOST_OVERLAP * 2 * np.minimum(half_sizes(ones)[:, None], half_sizes(twos)) ** 2
    boxes_share = np.ones_like(allowed)
    for one, two in zip(ones.T, twos.T, strict=True):
        high, low = np.minimum.outer(one.max(0), two.max(0)), np.maximum.outer(one.min(0), two.min(0))
        boxes_share *= np.maximum(high - low, 0)
    clash = (boxes_share > allowed) & among
    shared = [cv2.intersectConvexConvex(ones[a], twos[b])[0] for a, b in np.argwhere(clash).tolist()]
    clash[np.nonzero(clash)] = shared > allowed[clash]
    return np.asarray(clash)


def clashes(quads: Array) -> Array:
    """For each two of these, whether both cannot be tiles."""
    clash = overlapping(quads, quads, among=np.tri(len(quads), k=-1, dtype=bool))
    return np.asarray(clash | clash.T)


def on_any(quads: Iterable[Array], others: Iterable[Array]) -> Array:
    return np.asarray(overlapping(quads, others).any(axis=1))


def own_evidence(candidate: Candidate) -> float:
    """The logit that this is a tile, from the finder and the tile net alone."""
    logit = candidate.tile_logit + _HEAT_LOGITS * (min(candidate.heat, _FULL_HEAT) - _EVEN_HEAT)
    return logit if candidate.agreed else logit - _UNAGREED_LOGITS


def presences(candidates: Sequence[Candidate], plane: Plane | None) -> Array:
    """The same for each, given how well it fits its neighbours and the table."""
    if not candidates:
        return np.zeros(0)
    logits = np.array([own_evidence(each) - each.out_of_place for each in candidates])
    if plane is not None:
        misfit = misfits(outlines(candidates), plane)
        logits -= _MISSHAPEN_LOGITS * np.maximum(misfit - _SHAPE_TOLERANCE, 0)
        logits[misfit > _OFF_THE_PLANE] = -_MISSHAPEN_LOGITS
    return logits


def likelier_than(logit: float, candidates: Sequence[Candidate], plane: Plane | None) -> list[Candidate]:
    return list(compress(candidates, presences(candidates, plane) > logit))


def select(candidates: Sequence[Candidate], plane: Plane | None) -> list[Candidate]:
    """The likeliest tiles that can all be there at once, likeliest first."""
    logits = presences(candidates, plane)
    order = np.argsort(-logits, kind="stable")[: (logits > 0).sum()]
    chosen = best_tiling(_worth(logits[order]), clashes(outlines(candidates)[order]))
    return [candidates[n] for n in order[chosen].tolist()]


def _worth(logits: Array) -> Array:
    """It levels off, so two fair tiles outweigh one fine one lying across their join."""
    return np.asarray(1 - np.exp(-logits / 2) + logits / 50)
