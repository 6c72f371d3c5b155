"""Where a tile may have been missed: by a half that is left over, or in a tile-sized hole in a line."""

from collections.abc import Sequence

import numpy as np

from referee.values import Plane
from vision.drawing.paint import Array
from vision.reader.candidates import PLAIN_HEAT, Candidate
from vision.reader.finder import Proposal
from vision.reader.plane import to_table
from vision.reader.quads import axes, half_centres, mapped, quad_from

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
    seen = _on_table([half_centres(each.quad) for each in proposals if each.heat > heat], plane)
    taken = _on_table([half_centres(tile.quad) for tile in tiles], plane)
    return np.asarray(seen[_distances(seen, taken) > _SAME_HALF_HALVES])


def nearest_first(proposals: Sequence[Proposal], orphans: Array, plane: Plane) -> list[Proposal]:
    """Those of the proposals that pair plain halves, starting beside the left-over ones."""
    plain = [each for each in proposals if each.heat > PLAIN_HEAT]
    middles = _on_table([each.quad.mean(axis=0) for each in plain], plane)
    return [plain[n] for n in np.argsort(_distances(middles, orphans))]


def next_in_line(tiles: Sequence[Candidate], orphans: Array, plane: Plane) -> list[Proposal]:
    """Free places straight on from these tiles that hold a left-over half, or lie between two of them."""
    flat = [mapped(tile.quad, to_table(plane)) for tile in tiles]
    places = [quad + way * 2 * axes(quad)[0] for quad in flat for way in (1, -1)]
    middles = np.array([quad.mean(axis=0) for quad in places]).reshape(-1, 2)
    taken = _on_table([half_centres(tile.quad) for tile in tiles], plane)
    between = (np.linalg.norm(middles[:, None] - middles, axis=2) < _SAME_HOLE_HALVES).sum(axis=1) > 1
    free = _distances(middles, taken) > _WITHIN_TILE_HALVES
    wanted = free & (between | (_distances(middles, orphans) < _WITHIN_TILE_HALVES))
    to_picture = np.linalg.inv(to_table(plane))
    return [Proposal(mapped(places[n], to_picture), PLAIN_HEAT, True) for n in np.flatnonzero(wanted)]


def square_beside(tiles: Sequence[Candidate], orphans: Array, plane: Plane) -> list[Proposal]:
    """Free places that take in a left-over half, and lie square with the tile that it is beside."""
    taken = _on_table([half_centres(tile.quad) for tile in tiles], plane)
    places: list[Array] = []
    for orphan in orphans[_distances(orphans, taken) < _BESIDE_HALVES]:
        nearest = int(np.linalg.norm(taken - orphan, axis=1).argmin())
        frame = np.array(axes(mapped(tiles[nearest // 2].quad, to_table(plane))))
        cell = taken[nearest] + np.rint((orphan - taken[nearest]) @ np.linalg.pinv(frame)) @ frame
        for along, across in (frame, -frame, frame[::-1] * [[1], [-1]], frame[::-1] * [[-1], [1]]):
            if _distances(np.array([cell, cell + along]), taken).min() > _WITHIN_TILE_HALVES:
                places.append(quad_from(cell, cell + along, across))
    to_picture = np.linalg.inv(to_table(plane))
    return [Proposal(mapped(place, to_picture), _EVEN_HEAT, False) for place in places]


def across_joins(tiles: Sequence[Candidate], plane: Plane) -> list[Proposal]:
    """Each half of a doubtful tile, paired with each half of another tile that lies square against it."""
    halves = _on_table([half_centres(tile.quad) for tile in tiles], plane)
    doubtful = np.repeat([tile.tile_logit for tile in tiles], 2) < _DOUBTFUL_LOGIT
    against = np.abs(np.linalg.norm(halves[:, None] - halves, axis=2) - 1) < _AGAINST_HALVES
    to_picture, proposals = np.linalg.inv(to_table(plane)), []
    for a, b in np.argwhere(np.triu(against & (doubtful[:, None] | doubtful))).tolist():
        if a // 2 != b // 2:
            x, y = halves[b] - halves[a]
            place = mapped(quad_from(halves[a], halves[b], np.array([-y, x])), to_picture)
            proposals.append(Proposal(place, (tiles[a // 2].heat + tiles[b // 2].heat) / 2, False))
    return proposals


def _on_table(points: Sequence[Array], plane: Plane) -> Array:
    return mapped(np.array(points).reshape(-1, 2), to_table(plane))


def _distances(points: Array, others: Array) -> Array:
    """From each point to the nearest of the others."""
    return np.asarray(np.linalg.norm(points[:, None] - others, axis=2).min(axis=1, initial=np.inf))
