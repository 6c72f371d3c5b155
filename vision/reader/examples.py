"""What one table's own set looks like: a doubtful half is compared with halves whose values are known."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import cv2
import numpy as np

from referee.values import Marking
from vision.drawing.paint import Array
from vision.reader.faces import Face
from vision.reader.pyramid import Pyramid
from vision.reader.quads import CROP_HALF_PIXELS, CROP_MARGIN_PIXELS

_INSIDE = slice(CROP_MARGIN_PIXELS + 4, -CROP_MARGIN_PIXELS - 4)
_THUMBNAIL_PIXELS = 12
_DARKEST_LEVEL = 25
_FLAT = 1e-3
_CONTRAST_BY_LIGHT = 1.0
"""As a logarithm."""
_KEPT_OF_A_VALUE = 8
_TAKEN_FROM_A_PICTURE = 3
_BEYOND_DOUBT = 0.998
_FIT_TO_TEACH = 0.98
_CONCEIVABLE = 1e-4
# Distances between thumbnails run from 0 to 2. The first three were fitted on harsh renders.
_TELLS_NOTHING = 0.8
_NOISE = 0.1
_POWER = 7.0
_USUAL_FOR_ONE_VALUE = 0.35
_MOST_FACING_VOTE = 8.0


def thumbnails(pyramid: Pyramid, quad: Array) -> Array:
    """Each half's pattern and colour, whatever the light's colour and strength."""
    levels = cv2.GaussianBlur(np.log(pyramid.crop(quad) + np.float32(_DARKEST_LEVEL)), (0, 0), 1)
    halves = (levels[:, :-CROP_HALF_PIXELS], levels[:, CROP_HALF_PIXELS:])
    size = (_THUMBNAIL_PIXELS, _THUMBNAIL_PIXELS)
    small = np.array(
        [cv2.resize(half[_INSIDE, _INSIDE], size, interpolation=cv2.INTER_AREA) for half in halves]
    )
    return np.asarray(small - small.mean(axis=(1, 2), keepdims=True))


def _distances(thumbnail: Array, others: Sequence[Array]) -> Array:
    """Whichever way round, or mirrored, the half is. Contrast counts only where light cannot explain it."""
    ways = np.array([thumbnail, thumbnail[::-1], thumbnail[:, ::-1], thumbnail[::-1, ::-1]]).reshape(4, -1)
    rows = np.reshape(others, (-1, ways.shape[1]))
    own, theirs = np.linalg.norm(ways[0]) + _FLAT, np.linalg.norm(rows, axis=1) + _FLAT
    likeness = (rows @ ways.T).max(axis=1) / (own * theirs)
    fainter = np.maximum(np.abs(np.log(theirs / own)) - _CONTRAST_BY_LIGHT, 0)
    return np.asarray(np.sqrt(np.maximum(2 - 2 * likeness, 0)) + fainter)


class Examples:
    """Keep one for as long as one set is on the table. It holds a few thumbnails of each value, in memory."""

    def __init__(self) -> None:
        self.facing: Array | float = 0.0
        """The vote on which way the set's numerals face."""
        self._sure: dict[int, tuple[Array, ...]] = {}
        self._corrected: dict[int, tuple[Array, ...]] = {}
        self._mistakes: frozenset[tuple[int, int]] = frozenset()
        """What the nets have read, and what it really was."""

    def add(self, halves: Array, face: Face, values: tuple[int, int], corrected: bool) -> None:
        """Takes a tile's thumbnails, what the nets make of it, and its true values."""
        kept = self._corrected if corrected else self._sure
        for thumbnail, read, value in zip(halves, _likeliest(face), values, strict=True):
            kept[value] = (*kept.get(value, ()), thumbnail)[-_KEPT_OF_A_VALUE:]
            if corrected and read != value:
                self._mistakes |= {(read, value)}
                # Those that were taken for sure and look just the same were this mistake too.
                old = self._sure.get(read, ())
                far = _distances(thumbnail, old) > _USUAL_FOR_ONE_VALUE
                self._sure[read] = tuple(each for each, stays in zip(old, far, strict=True) if stays)
        votes = self.facing + face.facing
        self.facing = np.maximum(votes - np.max(votes), -_MOST_FACING_VOTE)

    def compared(self, pyramid: Pyramid, quads: Sequence[Array], faces: Sequence[Face]) -> list[Face]:
        """The faces, weighed by their likeness to the examples and to the plainest among themselves."""
        halves_of = cache(lambda n: thumbnails(pyramid, quads[n]))
        halves = {
            (n, half): chances
            for n, face in enumerate(faces)
            for half, chances in enumerate(_each_half(face))
        }
        plain: dict[int, list[tuple[int, int]]] = {}
        for place, chances in halves.items():
            if chances.max() > _FIT_TO_TEACH and faces[place[0]].wild < 1 - _FIT_TO_TEACH:
                plain.setdefault(int(chances.argmax()), []).append(place)
        compared, misread = list(faces), {read for read, _ in self._mistakes}
        for (n, half), chances in halves.items():
            read = int(chances.argmax())
            if faces[n].marking is Marking.DOTS or (chances[read] > _BEYOND_DOUBT and read not in misread):
                continue  # no two dot cards need look alike
            pairs = compared[n].chances.swapaxes(0, half).copy()
            instead = [value for was, value in self._mistakes if was == read and value < len(pairs)]
            pairs[instead] = pairs[read]  # the nets have shown that they cannot tell these apart
            for value in {*np.flatnonzero(chances > _CONCEIVABLE).tolist(), *instead}:
                here = (
                    []
                    if value in misread
                    else [place for place in plain.get(value, ()) if place != (n, half)]
                )
                known = [*self._sure.get(value, ()), *self._corrected.get(value, ())]
                known += [halves_of(m)[side] for m, side in here[:_TAKEN_FROM_A_PICTURE]]
                unknown = _USUAL_FOR_ONE_VALUE if instead and value == read else _TELLS_NOTHING
                distance = _distances(halves_of(n)[half], known).min() if known else unknown
                pairs[value] *= ((_TELLS_NOTHING + _NOISE) / (distance + _NOISE)) ** _POWER
            pairs *= faces[n].chances.sum() / (pairs.sum() + 1e-30)
            compared[n] = replace(faces[n], chances=pairs.swapaxes(0, half))
        return compared


def _each_half(face: Face) -> Array:
    return np.asarray(np.array([face.chances.sum(axis=n) for n in (1, 0)]) / (face.chances.sum() + 1e-30))


def _likeliest(face: Face) -> tuple[int, int]:
    return divmod(int(face.chances.argmax()), len(face.chances))
