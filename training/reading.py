"""What the tile net learns from: crops of tiles, cut a little askew, and crops that are not tiles."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from referee.values import Marking
from training.recolouring import recoloured, smudged, specked
from training.scenes import Kind, Scene, Truth
from vision.drawing.blocks import CORNERS
from vision.drawing.paint import Array, pick, turned
from vision.reader.candidates import CORNER_ORDERS
from vision.reader.quads import (
    CROP_CORNERS,
    CROP_HALF_PIXELS,
    CROP_MARGIN_PIXELS,
    CROP_SIZE,
    axes,
    crop_to_picture,
    half_centres,
    mapped,
    quad_from,
    rectified,
    stacked,
)

_TILES_PER_SCENE = 4
_DENSITY_X, _DENSITY_Y = ((np.arange(length // 4) + 0.5) * 4 - 0.5 for length in CROP_SIZE)
_MARK_SPREAD_PIXELS = 2.6
_UNKNOWN = -1
_CUT_CLOSE_SHARE = 0.05
_SAME_TILE_HALVES = 0.36
_MOST_VALUE_DOUBT = 0.08


def askew(rng: Generator, quad: Array, amount: float) -> Array:
    """The outline as a finder might have reported it."""
    along, across = axes(quad)
    frame = np.array([along, across / 2])
    distortion = rng.normal(0, 1, (2, 2)) * ((0.04, 0.1), (0.03, 0.06)) + rng.normal(0, 0.03) * np.eye(2)
    moves = (
        CORNERS @ distortion + rng.normal(0, 1, 2) * (0.05, 0.1) + rng.normal(0, 1, (4, 2)) * (0.012, 0.024)
    )
    return np.asarray(quad + amount * np.clip(moves, (-0.2, -0.4), (0.2, 0.4)) @ frame)


def samples(rng: Generator, scene: Scene) -> Iterator[tuple[Array, ...]]:
    picture = scene.picture()
    tiles = [truth for truth in scene.truths if truth.kind not in (Kind.NOT_A_TILE, Kind.DOUBTFUL)]
    tiles.sort(key=lambda truth: rng.random() - _urgency(truth))
    pips = scene.marking is Marking.PIPS
    for truth in tiles[: _TILES_PER_SCENE if pips else 2]:
        for _ in range(2 if truth.hard and pips else 1):
            yield _tile(rng, picture, truth, scene.marking, scene.numerals.empty_blank)
    faces = half_centres(stacked(truth.quad for truth in scene.truths if truth.kind is not Kind.NOT_A_TILE))
    centres = np.concatenate([faces, faces[:, ::-1]])
    decoys = [*_some(rng, scene.decoys, 1), *_some(rng, scene.mined, 1 if tiles else 4)]
    backs = [truth.quad for truth in scene.truths if truth.kind is Kind.NOT_A_TILE]
    for outline in [
        *decoys,
        *_some(rng, backs, 1),
        *(_not_a_tile(rng, scene, picture) for _ in range(1 + (bool(tiles) and not decoys))),
    ]:
        quad = askew(rng, outline, rng.uniform(0.2, 0.9))
        apart = np.linalg.norm(centres - half_centres(quad), axis=2).max(axis=1)
        if apart.min(initial=np.inf) > _SAME_TILE_HALVES * scene.half_pixels:
            labels = np.array([0, *[_UNKNOWN] * 5])
            yield (
                _worn(rng, rectified(picture, quad)),
                labels,
                np.zeros(10, np.float32),
                _density(np.zeros((0, 2))),
            )


def _urgency(truth: Truth) -> float:
    """Tiles that stand, are held or bear a marker, wilds, blanks and nines are rare or easily mistaken."""
    return truth.hard + 0.5 * (truth.kind is not Kind.TILE or truth.faces in (None, (0, 0), (9, 9)))


def _worn(rng: Generator, crop: Array, may_lose_colour: bool = True) -> Array:
    dirty = specked(rng, smudged(rng, crop, CROP_HALF_PIXELS), CROP_HALF_PIXELS)
    return recoloured(rng, _cut_close(rng, dirty), may_lose_colour)


def _cut_close(rng: Generator, crop: Array) -> Array:
    """Some crops are as if the picture ended just beyond the tile."""
    if rng.random() > _CUT_CLOSE_SHARE:
        return crop
    top, bottom, left, right = rng.integers(1, CROP_MARGIN_PIXELS + 1, 4).tolist()
    return cv2.copyMakeBorder(crop[top:-bottom, left:-right], top, bottom, left, right, cv2.BORDER_REPLICATE)


def _some(rng: Generator, outlines: Sequence[Array], most: int) -> list[Array]:
    return [outlines[n][pick(rng, CORNER_ORDERS)] for n in rng.permutation(len(outlines))[:most]]


def _tile(
    rng: Generator, picture: Array, truth: Truth, marking: Marking, empty_blank: bool
) -> tuple[Array, ...]:
    order = pick(
        rng,
        CORNER_ORDERS[: 2 if marking is Marking.NUMERALS else 4],
    )
    true_quad = truth.quad[order]
    quad = askew(rng, true_quad, pick(rng, [0.35, 0.8, 1.3], [4, 4, 2]))
    to_crop = np.linalg.inv(crop_to_picture(quad))
    corners = (mapped(true_quad, to_crop) - CROP_CORNERS) / CROP_HALF_PIXELS
    middle = true_quad.mean(axis=0)
    depth = np.diff(mapped(np.array([middle, middle + truth.depth]), to_crop), axis=0) / CROP_HALF_PIXELS
    if marking is Marking.NUMERALS and truth.faces == (0, 0) and empty_blank:
        marking = Marking.PIPS
    values = (truth.faces or (9, 9))[:: 1 if order[0] in (0, 3) else -1]
    pips = values if marking is Marking.PIPS else (_UNKNOWN,) * 2
    wild = int(truth.faces is None) if marking is Marking.PIPS else _UNKNOWN
    crop = _worn(rng, rectified(picture, quad), may_lose_colour=truth.faces is not None)
    standing = _UNKNOWN if truth.kind is Kind.HELD else truth.kind is Kind.STANDING
    labels = np.array([1, standing, wild, marking is Marking.NUMERALS, *pips])
    return crop, labels, np.append(corners, depth).astype(np.float32), _density(mapped(truth.marks, to_crop))


def _not_a_tile(rng: Generator, scene: Scene, picture: Array) -> Array:
    """An outline that a finder could be fooled into."""
    backs = [truth for truth in scene.truths if truth.kind is Kind.NOT_A_TILE]
    way = pick(rng, ["back", "slipped", "turned", "resized", "busy"], [2.5 * bool(backs), 4.5, 0.8, 0.9, 1.3])
    if way == "back":
        return pick(rng, backs).quad
    if way == "busy" or not scene.truths:
        spots = cv2.goodFeaturesToTrack(cv2.pyrDown(picture[..., 1]), 40, 0.05, 6)
        middle = rng.random(2) * len(picture) if spots is None else pick(rng, spots)[0] * 2
        if scene.distractions and rng.random() < 0.7:
            middle = pick(rng, scene.distractions)
        along, across = turned(np.eye(2), rng.uniform(0, 6.3)) * scene.half_pixels * rng.uniform(0.5, 1.4)
        if len(scene.distractions) > 1 and rng.random() < 0.6:
            middle, along = scene.distractions[0], scene.distractions[1] - scene.distractions[0]
            across = turned(along, np.pi / 2) * rng.uniform(0.7, 1)
        return quad_from(middle, middle + along, across)
    quad = pick(rng, scene.truths).quad
    (along, across), sign = axes(quad), pick(rng, [1, -1])
    if way == "slipped":
        halves = half_centres(stacked(truth.quad for truth in scene.truths)).reshape(-1, 2)
        first = pick(rng, halves)
        apart = np.linalg.norm(halves - first, axis=1) / scene.half_pixels
        if rng.random() < 0.7 and len(neighbours := halves[(apart > 0.6) & (apart < 1.2)]) > 1:
            second = pick(rng, neighbours)  # across a join, unless it is the first's own partner
            frame = np.array([along, across])
            return quad_from(
                first, second, turned((second - first) @ np.linalg.pinv(frame), np.pi / 2) @ frame
            )
        steps = pick(
            rng, [(1, 0), (rng.uniform(0.4, 1.5), 0), (rng.uniform(0, 1), rng.uniform(0.45, 1))], [3, 1, 1.5]
        )
        return np.asarray(quad + sign * along * steps[0] + pick(rng, [1, -1]) * across * steps[1])
    if way == "turned":
        centre = pick(rng, half_centres(quad))
        return quad_from(centre, centre + sign * across, -sign * along)
    anchor = quad[0] if rng.random() < 0.6 else quad.mean(axis=0)
    return np.asarray(anchor + (quad - anchor) * pick(rng, [rng.uniform(0.3, 0.55), rng.uniform(1.7, 2.2)]))


def _density(marks: Array) -> Array:
    columns = np.exp(-0.5 * ((_DENSITY_X - marks[:, :1]) / _MARK_SPREAD_PIXELS) ** 2) + 1e-12
    rows = np.exp(-0.5 * ((_DENSITY_Y - marks[:, 1:]) / _MARK_SPREAD_PIXELS) ** 2) + 1e-12
    shares = (rows / rows.sum(axis=1, keepdims=True)).T @ (columns / columns.sum(axis=1, keepdims=True))
    return np.asarray(shares, np.float32)


def losses(outputs: tuple[Tensor, ...], labels: Tensor, geometry: Tensor, marks: Tensor) -> dict[str, Tensor]:
    verdicts, corners, depth, pips, density = outputs
    is_tile, known = labels[:, 0].float(), labels[:, :4] != _UNKNOWN
    surprise = functional.binary_cross_entropy_with_logits(
        verdicts, labels[:, :4].clamp(min=0).float(), reduction="none"
    )
    surprise = (surprise * known).mean(0)
    errors = (torch.cat([corners, depth], 1) - geometry).abs() * is_tile[:, None]
    misread = functional.cross_entropy(
        pips.transpose(1, 2), labels[:, 4:], ignore_index=_UNKNOWN, reduction="none"
    )
    return {
        "tile": 2 * surprise[0],
        "standing": 1.5 * surprise[1],
        "wild": surprise[2],
        "numerals": 0.6 * surprise[3],
        "corners": 10 * errors[:, :8].mean(),
        "depth": 3 * errors[:, 8:].mean(),
        "pips": 1.5 * misread.sum(1).mean(),
        "density": 1.0 * (((density - marks) ** 2).sum((1, 2)) * is_tile).mean(),
    }


def doubts(outputs: tuple[Tensor, ...]) -> Tensor:
    verdicts, _, _, pips, _ = outputs
    is_tile, stands = torch.sigmoid(verdicts[:, :2]).T
    read = pips.softmax(2).amax(2).prod(1)
    # Numerals and dots have no values to be sure of, so a doubt of values has to count for little.
    unread = (1 - read).clamp(max=_MOST_VALUE_DOUBT) * torch.sigmoid(-verdicts[:, 3])
    return torch.minimum(is_tile, 1 - is_tile) + is_tile * (torch.minimum(stands, 1 - stands) + unread)


def mirrored(rng: Generator, crops: Tensor, labels: Tensor, geometry: Tensor, marks: Tensor) -> list[Tensor]:
    corners, depth = geometry[:, :8].view(-1, 2, 2, 2).clone(), geometry[:, 8:].clone()
    if rng.random() < 0.5:  # end to end
        crops, marks, corners = crops.flip(2), marks.flip(2), corners.flip(2)
        labels = torch.cat([labels[:, :4], labels[:, 4:].flip(1)], 1)
        corners[..., 0] *= -1
        depth[:, 0] *= -1
    if rng.random() < 0.5:
        crops, marks, corners = crops.flip(1), marks.flip(1), corners.flip(1, 2)
        corners[..., 1] *= -1
        depth[:, 1] *= -1
    return [crops, labels, torch.cat([corners.flatten(1), depth], 1), marks]
