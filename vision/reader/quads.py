"""A tile's outline as four corners, and the square-on crop of it that the nets read.

Corners go clockwise on the screen, starting from the first half's outer end. The geometry takes one
outline or a stack of them, since a call for each of a hundred tiles costs as much as the nets do.
"""

from collections.abc import Iterable

import cv2
import numpy as np

from vision.drawing.paint import Array

CROP_HALF_PIXELS = 40
CROP_MARGIN_PIXELS = 8
CROP_SIZE = (2 * CROP_HALF_PIXELS + 2 * CROP_MARGIN_PIXELS, CROP_HALF_PIXELS + 2 * CROP_MARGIN_PIXELS)
BURNT_LEVEL = 248
"""From here up, a pixel is overexposed."""
DARKEST_LEVEL = 25.0
"""Added to a crop's levels, it keeps the noise of a black tile from passing for colour or contrast."""
CORNER_PLACES = np.array([(0, 0), (2, 0), (2, 1), (0, 1)])
CROP_CORNERS = (CORNER_PLACES * CROP_HALF_PIXELS + CROP_MARGIN_PIXELS - 0.5).astype(np.float32)
_CENTRE_PLACES = np.array([(0.5, 0.5), (1.5, 0.5)])
_FROM_MIDDLE = CORNER_PLACES - (1, 0.5)
_TO_AXES = np.linalg.pinv(_FROM_MIDDLE)
_HALF_MARGIN_PIXELS = 4
_FOLLOWING, _OPPOSITE, _PRECEDING = (np.roll(np.arange(4), -steps) for steps in (1, 2, 3))


def stacked(quads: Iterable[Array]) -> Array:
    return np.array(quads if isinstance(quads, np.ndarray) else list(quads), float).reshape(-1, 4, 2)


def quad_from(first: Array, second: Array, across: Array) -> Array:
    """The outline round two half centres, given the vector across the tile."""
    frame = np.stack([second - first, across], axis=-2)
    return np.asarray((first + second)[..., None, :] / 2 + _FROM_MIDDLE @ frame, np.float32)


def sideways(along: Array) -> Array:
    """The vector across a tile that is seen square on."""
    return np.asarray(along[..., ::-1] * (-1, 1))


def crop_to_picture(quad: Array) -> Array:
    return cv2.getPerspectiveTransform(CROP_CORNERS, quad.astype(np.float32))


def mapped(points: Array, homography: Array) -> Array:
    projected = points @ homography[:, :2].T + homography[:, 2]
    return np.asarray(projected[..., :2] / projected[..., 2:])


def points_on(quad: Array, places: Array) -> Array:
    """Where these places on a tile, in halves from its first corner, are seen in perspective."""
    following = quad[..., _FOLLOWING, :]
    # Each diagonal is cut by the other in proportion to the nearness of its ends.
    nearness = _cross(quad[..., _OPPOSITE, :] - following, quad[..., _PRECEDING, :] - following)
    shares = ((places[..., None, :] - CORNER_PLACES[_OPPOSITE]) * _FROM_MIDDLE).prod(axis=-1)
    weights = shares * (nearness[..., None, :] + 1e-9)
    return np.asarray(weights @ quad / weights.sum(axis=-1, keepdims=True))


def half_centres(quad: Array) -> Array:
    return points_on(quad, _CENTRE_PLACES)


def axes(quad: Array) -> tuple[Array, Array]:
    """The vectors from the first half to the second, and across the tile."""
    frame = _TO_AXES @ quad
    return frame[..., 0, :], frame[..., 1, :]


def half_sizes(quads: Array) -> Array:
    """The side of a square with one half's area."""
    return np.asarray(np.sqrt(np.abs(_cross(*axes(quads)))))


def half_size(quad: Array) -> float:
    return float(half_sizes(quad))


def distances(points: Array, others: Array) -> Array:
    """From each of the points to each of the others."""
    x, y = points[:, :1] - others[:, 0], points[:, 1:] - others[:, 1]
    return np.asarray(np.sqrt(x * x + y * y))


def _cross(one: Array, other: Array) -> Array:
    return np.asarray(one[..., 0] * other[..., 1] - one[..., 1] * other[..., 0])


def half_to_crop(half: int, pixels: int) -> Array:
    """The homography from a square crop of one half, this many pixels wide, to the whole tile's crop."""
    scale = (CROP_HALF_PIXELS + 2 * _HALF_MARGIN_PIXELS) / pixels
    start = CROP_MARGIN_PIXELS - _HALF_MARGIN_PIXELS + (scale - 1) / 2
    return np.array([(scale, 0, start + half * CROP_HALF_PIXELS), (0, scale, start), (0, 0, 1)])


def sampled(picture: Array, to_picture: Array, size: tuple[int, int]) -> Array:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(picture, to_picture, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def rectified(picture: Array, quad: Array) -> Array:
    return sampled(picture, crop_to_picture(quad), CROP_SIZE)


def rectified_half(picture: Array, quad: Array, half: int, pixels: int) -> Array:
    return sampled(picture, crop_to_picture(quad) @ half_to_crop(half, pixels), (pixels, pixels))
