"""Chooses among candidates: tiles on one table share a size, and do not overlap."""

from collections.abc import Sequence

import cv2
import numpy as np

from referee.values import Plane
from vision.drawing.paint import Array
from vision.reader.candidates import Candidate
from vision.reader.nets import sigmoid
from vision.reader.plane import to_table
from vision.reader.quads import axes, half_size, mapped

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


def same_place(one: Array, other: Array) -> bool:
    reach = _SAME_PLACE_HALVES * half_size(one)
    if np.abs(one.mean(axis=0) - other.mean(axis=0)).max() > reach:
        return False
    along, other_along = axes(one)[0], axes(other)[0]
    return bool(min(np.hypot(*(along - other_along)), np.hypot(*(along + other_along))) < reach)


def overlapping(quads: Sequence[Array], others: Sequence[Array]) -> Array:
    """For each of `quads` and each of `others`, whether both cannot be tiles."""
    clash = np.zeros((len(quads), len(others)), bool)
    if not clash.size:
        return clash
    ones, twos = np.array(quads, np.float32), np.array(others, np.float32)
    near = (
        (ones.min(axis=1)[:, None] < twos.max(axis=1)) & (ones.max(axis=1)[:, None] > twos.min(axis=1))
    ).all(axis=2)
    for a, b in zip(*np.nonzero(near), strict=True):
        shared = cv2.intersectConvexConvex(ones[a], twos[b])[0]
        clash[a, b] = shared > _MOST_OVERLAP * min(cv2.contourArea(ones[a]), cv2.contourArea(twos[b]))
    return clash


def own_evidence(candidate: Candidate) -> float:
    """The logit that this is a tile, from the finder and the tile net alone."""
    logit = candidate.tile_logit + _HEAT_LOGITS * (min(candidate.heat, _FULL_HEAT) - _EVEN_HEAT)
    return logit if candidate.agreed else logit - _UNAGREED_LOGITS


def presence(candidate: Candidate, plane: Plane | None) -> float:
    """The same, given how well it fits its neighbours and the table."""
    logit = own_evidence(candidate) - candidate.out_of_place
    if plane is not None:
        stretches = np.linalg.svd(np.array(axes(mapped(candidate.quad, to_table(plane)))), compute_uv=False)
        misfit = float(np.abs(np.log(stretches + 1e-9)).max())
        logit -= _MISSHAPEN_LOGITS * max(misfit - _SHAPE_TOLERANCE, 0)
    return logit


def select(candidates: Sequence[Candidate], plane: Plane | None) -> list[Candidate]:
    """The likeliest tiles that can all be there at once, likeliest first."""
    scored = sorted(((presence(each, plane), each) for each in candidates), key=lambda pair: -pair[0])
    likely = [each for logit, each in scored if logit > 0]
    worth = [_worth(logit) for logit, _ in scored if logit > 0]
    quads = [each.quad for each in likely]
    return [likely[n] for n in _worthiest(worth, overlapping(quads, quads))]


def pairing_chances(tiles: Sequence[Candidate], candidates: Sequence[Candidate], plane: Plane) -> Array:
    """For each chosen tile, the chance that its halves belong together, and not each with a neighbour."""
    chances = np.ones(len(tiles))
    others = [each for each in candidates if each not in tiles and presence(each, plane) > _RIVAL_LOGIT]
    clash = overlapping([each.quad for each in others], [tile.quad for tile in tiles])
    astride = clash.sum(axis=1) > 1
    rivals, clash = [each for each, kept in zip(others, astride, strict=True) if kept], clash[astride]
    for n in np.flatnonzero(clash.any(axis=0)).tolist():
        # Only its neighbours and theirs are paired afresh, which keeps a large block quick.
        loose = clash[clash[:, clash[clash[:, n]].any(axis=0)].any(axis=1)].any(axis=0)
        stay = [tiles[m] for m in np.flatnonzero(loose).tolist() if m != n]
        free = [each for each, row in zip(rivals, clash, strict=True) if not row[~loose].any()]
        chosen, instead = (
            sum(_worth(presence(each, plane)) for each in tiling)
            for tiling in ([tiles[n], *stay], select(stay + free, plane))
        )
        chances[n] = sigmoid(np.array(max(chosen - instead, 0) / _WORTH_A_LOGIT))
    return chances


def _worth(logit: float) -> float:
    """It levels off, so two fair tiles outweigh one fine one lying across their join."""
    return 1 - float(np.exp(-logit / 2)) + logit / 50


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
