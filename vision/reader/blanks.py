"""The 0-0 of a set with no dividers. The nets take it for a back, so it is known by its colour and shape."""

from collections.abc import Sequence

import cv2
import numpy as np

from referee.values import Plane, Sighting
from vision.drawing.paint import Array
from vision.reader.candidates import Candidate, colours_on_and_off
from vision.reader.company import unlikeness
from vision.reader.plane import half_pixels_at, to_table
from vision.reader.pyramid import Pyramid, shifting
from vision.reader.quads import (
    CROP_MARGIN_PIXELS,
    DARKEST_LEVEL,
    distances,
    half_centres,
    mapped,
    quad_from,
    sideways,
)

BLANK_CONFIDENCE = 0.7
"""It may yet be a back."""
_HALF_PIXELS = 12
_REACH_HALVES = 2.0
_SAME_COLOUR, _LIGHT_CHANGE = 0.13, 0.26
_LENGTH_HALVES, _WIDTH_HALVES = (1.55, 2.5), (0.65, 1.35)
"""Blur takes a rim off the patch, and a thick tile's side adds to it."""
_FILLED_SHARE = 0.94
_STILL_FILLED_SHARE = 0.8
"""Less, since no net puts a blank's outline right when the camera sways."""
_TABLE_SHARE = 0.22
_BESIDE_HALVES = 2.0
_ALONGSIDE_HALVES = 1.2
"""A patch this near a tile's middle is that tile's side, or its shadow."""
_LOGARITHMS = np.log(np.arange(256, dtype=np.float32) + DARKEST_LEVEL)
_KERNEL = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5))


def divider_contrast(crop: Array, body: Array) -> float:
    """Of the plainest line across the middle of a tile."""
    rows, middle = slice(CROP_MARGIN_PIXELS + 8, -CROP_MARGIN_PIXELS - 8), crop.shape[1] // 2
    columns = np.median(np.log(crop[rows, middle - 2 : middle + 2] + DARKEST_LEVEL), axis=0)
    return float(unlikeness(columns - body).max())


def lit_like(body: Array, tiles: Sequence[Candidate]) -> Array:
    """The set's colour as these tiles show it, for the light has changed since it was learnt."""
    alike = [each.body for each in tiles if unlikeness(each.body - body) < _LIGHT_CHANGE]
    return np.asarray(np.median(alike or [body], axis=0))


def blanks_in(pyramid: Pyramid, corners: Array, plane: Plane, body: Array, tiles: Array) -> list[Sighting]:
    """Plain patches of the set's colour and a tile's shape, beside these tiles and near these corners."""
    table, taken = mapped(corners, to_table(plane)), mapped(tiles, to_table(plane))
    low, high = table.min(axis=0) - _REACH_HALVES, table.max(axis=0) + _REACH_HALVES
    to_flat = shifting(*low) @ np.diag([1 / _HALF_PIXELS, 1 / _HALF_PIXELS, 1])
    to_picture = np.linalg.inv(to_table(plane))
    columns, rows = np.minimum(np.ceil((high - low) * _HALF_PIXELS), 1000).astype(int).tolist()
    shrinking = half_pixels_at(plane, corners.mean(axis=0)) / _HALF_PIXELS
    view = pyramid.view(to_picture @ to_flat, (columns, rows), shrinking)
    plain = (unlikeness(cv2.LUT(view, _LOGARITHMS) - body.astype(np.float32)) < _SAME_COLOUR).view(np.uint8)
    for quad in taken:
        cv2.fillConvexPoly(plain, mapped(quad, np.linalg.inv(to_flat)).round().astype(np.int32), (0,))
    # On a table of the set's colour, a shadow's edge and two tiles can mark out such a patch.
    if plain.mean() > _TABLE_SHARE:
        return []
    patches = cv2.morphologyEx(plain, cv2.MORPH_OPEN, _KERNEL)
    found = []
    for contour in cv2.findContours(patches, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        if cv2.contourArea(contour) < _HALF_PIXELS**2:
            continue
        pixels = np.argwhere(cv2.fillPoly(np.zeros_like(plain), [contour], (1,)))
        # Its moments give a rectangle's sides, and are not led astray by a stripe of the cloth that joins it.
        spreads, ways = np.linalg.eigh(np.cov(pixels.T))
        width, length = np.sqrt(12 * np.abs(spreads)) / _HALF_PIXELS
        centre, along = mapped(pixels.mean(axis=0)[::-1], to_flat), ways[::-1, 1]
        quad = quad_from(centre - along / 2, centre + along / 2, sideways(along))
        if (
            _LENGTH_HALVES[0] < length < _LENGTH_HALVES[1]
            and _WIDTH_HALVES[0] < width < _WIDTH_HALVES[1]
            and plain[tuple(pixels.T)].sum() > _FILLED_SHARE * length * width * _HALF_PIXELS**2
            and (distances(half_centres(quad), half_centres(taken).reshape(-1, 2)) < _BESIDE_HALVES).any()
            and distances(centre[None], taken.mean(axis=1)).min() > _ALONGSIDE_HALVES
        ):
            found.append(_sighting(mapped(quad, to_picture)))
    return found


def still_blank(pyramid: Pyramid, quad: Array, body: Array) -> Sighting | None:
    # On a black tile, one pixel's noise is as large as another colour.
    (face,), (beside,) = colours_on_and_off(cv2.blur(pyramid.crop(quad), (3, 3))[None])
    on, off = ((unlikeness(each - body) < _SAME_COLOUR).mean() for each in (face, beside))
    return _sighting(quad) if on > _STILL_FILLED_SHARE > off else None


def _sighting(quad: Array) -> Sighting:
    first, second = ((x, y) for x, y in half_centres(quad).tolist())
    return Sighting(
        (0, 0), (first, second), tuple((x, y) for x, y in quad.tolist()), BLANK_CONFIDENCE, unsure=True
    )
