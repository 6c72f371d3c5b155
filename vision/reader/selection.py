"""Chooses among candidates: tiles on one table share a size, and do not overlap."""

from collections.abc import Iterable, Sequence
from itertools import compress

import cv2
import numpy as np

from referee.values import Plane
from vision.drawing.paint import Array
from vision.reader.candidates import Candidate, outlines
from vision.reader.nets import sigmoid
from vision.reader.plane import misfits
from vision.reader.quads import axes, half_sizes, stacked

_MOST_OVERLAP = 0.22
_SAME_PLACE_HALVES = 0.3
_HEAT_LOGITS = 11.0
_EVEN_HEAT = 0.5
_FULL_HEAT = 0.8
_UNAGREED_LOGITS = 1.0
_CHOICES_KEPT = 400
_RIVAL_LOGIT = 1.0
_WORTH_A_LOGIT = 0.09
_SHAPE_TOLERANCE = 0.16
_MISSHAPEN_LOGITS = 22.0
_OFF_THE_PLANE = 0.3
"""However plain a tile is, it does not lie on the table if it looks a third too large or too small."""


def same_places(quads: Array, others: Array) -> Array:
    """For each of `quads` and each of `others`, whether they outline one tile."""
    reach = _SAME_PLACE_HALVES * half_sizes(quads)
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
    quads = outlines(candidates)[order]
    clash = overlapping(quads, quads, among=np.tri(len(quads), k=-1, dtype=bool))
    clash |= clash.T
    chosen = clash.sum(axis=1) == 0
    if len(rivals := np.flatnonzero(~chosen)):
        chosen[rivals[_worthiest(_worth(logits[order[rivals]]).tolist(), clash[rivals][:, rivals])]] = True
    return [candidates[n] for n in order[chosen].tolist()]


def pairing_chances(tiles: Sequence[Candidate], candidates: Sequence[Candidate], plane: Plane) -> Array:
    """For each chosen tile, the chance that its halves belong together, and not each with a neighbour."""
    chances = np.ones(len(tiles))
    others = [each for each in likelier_than(_RIVAL_LOGIT, candidates, plane) if each not in tiles]
    clash = overlapping(outlines(others), outlines(tiles))
    astride = clash.sum(axis=1) > 1
    rivals, clash = [each for each, kept in zip(others, astride, strict=True) if kept], clash[astride]
    for n in np.flatnonzero(clash.any(axis=0)).tolist():
        # Only its neighbours and theirs are paired afresh, which keeps a large block quick.
        loose = clash[clash[:, clash[clash[:, n]].any(axis=0)].any(axis=1)].any(axis=0)
        stay = [tiles[m] for m in np.flatnonzero(loose).tolist() if m != n]
        free = [each for each, row in zip(rivals, clash, strict=True) if not row[~loose].any()]
        chosen, instead = (
            _worth(presences(tiling, plane)).sum()
            for tiling in ([tiles[n], *stay], select(stay + free, plane))
        )
        chances[n] = sigmoid(np.array(max(chosen - instead, 0) / _WORTH_A_LOGIT))
    return chances


def _worth(logits: Array) -> Array:
    """It levels off, so two fair tiles outweigh one fine one lying across their join."""
    return np.asarray(1 - np.exp(-logits / 2) + logits / 50)


def _worthiest(worth: Sequence[float], clash: Array) -> list[int]:
    """The set with no clash and the most worth. A chain with no dividers is paired from its ends by this.

    Neighbours are decided in turn, and choices that bar the same later tiles are merged.
    """
    rivals = [sum(1 << n for n in np.flatnonzero(row).tolist()) for row in clash]
    best: dict[int, tuple[float, int]] = {0: (0.0, 0)}  # barred tiles -> worth, and chosen tiles
    undecided = (1 << len(worth)) - 1
    for n in _neighbours_first(clash):
        undecided &= ~(1 << n)
        choices = [(barred, *choice) for barred, choice in best.items()]
        choices += [
            (b | rivals[n], w + worth[n], chosen | 1 << n) for b, w, chosen in choices if not b >> n & 1
        ]
        best = {}
        for barred, total, chosen in sorted(choices, key=lambda choice: -choice[1])[:_CHOICES_KEPT]:
            best.setdefault(barred & undecided, (total, chosen))
    return [n for n in range(len(worth)) if best[0][1] >> n & 1]


def _neighbours_first(clash: Array) -> list[int]:
    order: list[int] = []
    for start in range(len(clash)):
        group = [] if start in order else [start]
        for n in group:
            group += [other for other in np.flatnonzero(clash[n]).tolist() if other not in group]
        order += group
    return order
