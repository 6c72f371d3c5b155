"""Where a tile may have been missed: by a half that is left over, or in a tile-sized hole in a line."""

from collections.abc import Sequence

import numpy as np

from referee.values import Plane
from vision.drawing.paint import Array
from vision.reader.candidates import PLAIN_HEAT, Candidate, outlines
from vision.reader.finder import Proposal
from vision.reader.plane import misfits, to_table
from vision.reader.quads import axes, distances, mapped, quad_from, sideways, stacked

FAINT_HEAT = 0.25
_ROUGH_MISFIT = 0.3
_TO_HALVES = np.array([(3, 1, 1, 3), (1, 3, 3, 1)]) / 8
_SAME_HALF_HALVES = 0.5
_WITHIN_TILE_HALVES = 0.8
_SAME_HOLE_HALVES = 0.3
_BESIDE_HALVES = 1.5
_AGAINST_HALVES = 0.15
_DOUBTFUL_LOGIT = 2.5
_EVEN_HEAT = 0.5
"""These are guesses, so the tile net alone must speak for them."""


def left_over(
    proposals: Sequence[Proposal], tiles: Sequence[Candidate], plane: Plane, heat: float = PLAIN_HEAT
) -> Array:
    """Where on the table the finder saw a half that is in none of the tiles."""
    seen = _halves(stacked(each.quad for each in proposals if each.heat > heat), plane)
    taken = _halves(outlines(tiles), plane)
    return np.asarray(seen[_to_nearest(seen, taken) > _SAME_HALF_HALVES])


def unexplained(proposals: Sequence[Proposal], tiles: Sequence[Candidate], plane: Plane) -> list[Proposal]:
    """Those of a lying tile's shape that have a half in none of the tiles, hottest first."""
    quads, heat = stacked(each.quad for each in proposals), np.array([each.heat for each in proposals])
    hopeful = np.flatnonzero((heat > FAINT_HEAT) & (misfits(quads, plane) < _ROUGH_MISFIT))
    apart = _to_nearest(_halves(quads[hopeful], plane), _halves(outlines(tiles), plane)).reshape(-1, 2)
    free = hopeful[apart.max(axis=1) > _WITHIN_TILE_HALVES]
    return [proposals[n] for n in free[np.argsort(-heat[free])]]


def nearest_first(proposals: Sequence[Proposal], orphans: Array, plane: Plane) -> list[Proposal]:
    """Those of the proposals that pair plain halves, starting beside the left-over ones."""
    plain = [each for each in proposals if each.heat > PLAIN_HEAT]
    middles = mapped(stacked(each.quad for each in plain).mean(axis=1), to_table(plane))
    return [plain[n] for n in np.argsort(_to_nearest(middles, orphans))]


def next_in_line(tiles: Sequence[Candidate], orphans: Array, plane: Plane) -> list[Proposal]:
    """Free places straight on from these tiles that hold a left-over half, or lie between two of them."""
    if len(tiles) < 2 and not len(orphans):
        return []
    flat = mapped(outlines(tiles), to_table(plane))
    length = 2 * axes(flat)[0][:, None]
    places = np.stack([flat + length, flat - length], axis=1).reshape(-1, 4, 2)
    middles = places.mean(axis=1)
    taken = _halves(outlines(tiles), plane)
    between = (distances(middles, middles) < _SAME_HOLE_HALVES).sum(axis=1) > 1
    free = _to_nearest(middles, taken) > _WITHIN_TILE_HALVES
    wanted = free & (between | (_to_nearest(middles, orphans) < _WITHIN_TILE_HALVES))
    to_picture = np.linalg.inv(to_table(plane))
    return [Proposal(mapped(places[n], to_picture), PLAIN_HEAT, True) for n in np.flatnonzero(wanted)]


def square_beside(tiles: Sequence[Candidate], orphans: Array, plane: Plane) -> list[Proposal]:
    """Free places that take in a left-over half, and lie square with the tile that it is beside."""
    if not len(orphans):
        return []
    taken = _halves(outlines(tiles), plane)
    places: list[Array] = []
    for orphan in orphans[_to_nearest(orphans, taken) < _BESIDE_HALVES]:
        nearest = int(np.linalg.norm(taken - orphan, axis=1).argmin())
        frame = np.array(axes(mapped(tiles[nearest // 2].quad, to_table(plane))))
        cell = taken[nearest] + np.rint((orphan - taken[nearest]) @ np.linalg.pinv(frame)) @ frame
        for along, across in (frame, -frame, frame[::-1] * [[1], [-1]], frame[::-1] * [[-1], [1]]):
            if _to_nearest(np.array([cell, cell + along]), taken).min() > _WITHIN_TILE_HALVES:
                places.append(quad_from(cell, cell + along, across))
    to_picture = np.linalg.inv(to_table(plane))
    return [Proposal(mapped(place, to_picture), _EVEN_HEAT, False) for place in places]


def across_joins(tiles: Sequence[Candidate], plane: Plane) -> list[Proposal]:
    """Each half of a doubtful tile, paired with each half of another tile that lies square against it."""
    doubtful = np.repeat([tile.tile_logit for tile in tiles], 2) < _DOUBTFUL_LOGIT
    if not doubtful.any():
        return []
    halves = _halves(outlines(tiles), plane)
    against = np.abs(distances(halves, halves) - 1) < _AGAINST_HALVES
    to_picture, proposals = np.linalg.inv(to_table(plane)), []
    for a, b in np.argwhere(np.triu(against & (doubtful[:, None] | doubtful))).tolist():
        if a // 2 != b // 2:
            place = mapped(quad_from(halves[a], halves[b], sideways(halves[b] - halves[a])), to_picture)
            proposals.append(Proposal(place, (tiles[a // 2].heat + tiles[b // 2].heat) / 2, False))
    return proposals


def _halves(quads: Array, plane: Plane) -> Array:
    """Their halves' centres, on the table."""
    return np.asarray(_TO_HALVES @ mapped(quads, to_table(plane))).reshape(-1, 2)


def _to_nearest(points: Array, others: Array) -> Array:
    return np.asarray(distances(points, others).min(axis=1, initial=np.inf))
