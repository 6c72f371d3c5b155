"""What each kind of marking says: for each tile, the chance of each pair of values, and of a wild."""

from collections.abc import Sequence

import cv2
import numpy as np

from referee.values import Marking, TileSet
from vision.drawing.paint import Array
from vision.reader.candidates import Candidate
from vision.reader.nets import Net, sigmoid, softmax
from vision.reader.numerals import numeral_chances
from vision.reader.pyramid import Pyramid
from vision.reader.quads import CROP_MARGIN_PIXELS
from vision.reader.spots import find_spots

Chances = tuple[list[Array], list[float]]

_PATTERN_WEIGHT = 0.9
_COUNT_WEIGHT = 0.25
_COUNT_DOUBT = 0.01
"""Limits the count to breaking ties: on a blank half it can take a smudge or a dimple for a pip."""
# Pips this motley are as likely a wild's as a 9-9's, and the odds change by e for each step.
_EVEN_MOTLEY = 0.09
_MOTLEY_STEP = 0.012
_WILD_VERDICT_WEIGHT = 0.4
_FEWEST_WILD_PIPS = 7
"""Yellow on ivory may hide a pip or two of a wild."""
_PLAIN_PATTERN = 0.995
_DIMPLES = 9
_RIM_PIXELS = 5
_INSIDE_PIXELS = CROP_MARGIN_PIXELS + _RIM_PIXELS
_FAINT_CONTRAST = 0.32
_CONTRAST_STEP = 0.025
_DARKEST_LEVEL = 25


def _pips(net: Net, pyramid: Pyramid, tiles: Sequence[Candidate], tile_set: TileSet | None) -> Chances:
    """Two opinions: the pattern, which sees through glare, and a count, which needs no known pattern."""
    wilds = tile_set is not None and tile_set.has_wild
    nines = tile_set is None or any(tile.high >= _DIMPLES for tile in tile_set.tiles)
    counted = [tile for tile in tiles if _is_worth_counting(tile, wilds)]
    spots = find_spots(net, pyramid, [tile.quad for tile in counted])
    found = dict(zip(counted, zip(*spots, strict=True), strict=True))
    chances, wild = [], []
    for tile in tiles:
        counts, motley = found.get(tile, (softmax(tile.values), 0.0))
        first, second = softmax(_PATTERN_WEIGHT * tile.values + _COUNT_WEIGHT * np.log(counts + _COUNT_DOUBT))
        if not nines and _DIMPLES in (first.argmax(), second.argmax()):
            first, second = _without_dimples(np.array([first, second]), pyramid.crop(tile.quad))
        chances.append(np.outer(first, second))
        coloured = (motley - _EVEN_MOTLEY) / _MOTLEY_STEP + _WILD_VERDICT_WEIGHT * tile.verdicts[2]
        crowded = first[_FEWEST_WILD_PIPS:].sum() * second[_FEWEST_WILD_PIPS:].sum()
        wild.append(float(sigmoid(coloured) * crowded))
    return chances, wild


def _without_dimples(chances: Array, crop: Array) -> Array:
    """In a set with no nines, nine faint marks are the unpainted dimples of a moulded blank."""
    face = cv2.blur(crop, (5, 5))[_INSIDE_PIXELS:-_INSIDE_PIXELS]
    for half, part in zip(
        chances, np.hsplit(face[:, CROP_MARGIN_PIXELS:-CROP_MARGIN_PIXELS], 2), strict=True
    ):
        low, high = np.percentile(part[:, _RIM_PIXELS:-_RIM_PIXELS].reshape(-1, 3), (5, 95), axis=0)
        contrast = (high - low).max() / (high.max() + _DARKEST_LEVEL)
        dimples = half[_DIMPLES] * sigmoid((_FAINT_CONTRAST - contrast) / _CONTRAST_STEP)
        half[[0, _DIMPLES]] += dimples, -dimples
    return chances


def _is_worth_counting(tile: Candidate, wilds: bool) -> bool:
    chances = softmax(tile.values)
    return bool(
        chances.max(axis=1).prod() < _PLAIN_PATTERN
        or (wilds and chances.argmax(axis=1).min() >= _FEWEST_WILD_PIPS)
    )


def _dots(net: Net, pyramid: Pyramid, tiles: Sequence[Candidate], tile_set: TileSet | None) -> Chances:
    counts = find_spots(net, pyramid, [tile.quad for tile in tiles]).counts
    return [np.outer(first, second) for first, second in counts], [0.0] * len(tiles)


def _numerals(net: Net, pyramid: Pyramid, tiles: Sequence[Candidate], tile_set: TileSet | None) -> Chances:
    return numeral_chances(net, pyramid, [tile.quad for tile in tiles]), [0.0] * len(tiles)


FACE_READERS = {
    Marking.PIPS: ("spots", _pips),
    Marking.DOTS: ("spots", _dots),
    Marking.NUMERALS: ("numerals", _numerals),
}
"""The net that each marking needs, and the function that reads with it."""
