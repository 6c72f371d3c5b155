"""What one table's own set looks like: a doubtful half is compared with halves whose values are known."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial

import cv2
import numpy as np

from referee.values import Marking
from vision.drawing.paint import Array
from vision.reader.dimples import DIMPLES
from vision.reader.faces import Face
from vision.reader.nets import sigmoid
from vision.reader.pyramid import Pyramid
from vision.reader.quads import CROP_HALF_PIXELS, CROP_MARGIN_PIXELS, DARKEST_LEVEL
from vision.reader.sets import likeliest_values

_INSIDE = slice(CROP_MARGIN_PIXELS + 4, -CROP_MARGIN_PIXELS - 4)
_THUMBNAIL_PIXELS = 12
_FLAT = 1e-3
_GRAIN = 0.6
"""Two blanks are alike, though the faint pattern of noise and dirt on each is its own."""
_CONTRAST_BY_LIGHT = 1.0
"""As a logarithm."""
_KEPT_OF_A_VALUE = 8
_KEPT_BODIES = 12
_FAINT_DIVIDER = 0.15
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
_LIKE_A_BLANK = 0.65
_BARE_CONTRAST = 0.5
"""Bare dimples have less than this share of the contrast of painted pips."""
_CONTRAST_STEP = 0.03
_BARE_PROVEN = 0.99
_BARE_UNPROVEN = 0.3
"""With no blank to compare, a faint nine may be one under glare: it is only made unsure."""

Known = Callable[[int], list[Array]]
"""Gives the thumbnails of other halves that have a value."""


def thumbnails(pyramid: Pyramid, quad: Array) -> Array:
    """Each half's pattern and colour, whatever the light's colour and strength."""
    levels = cv2.GaussianBlur(np.log(pyramid.crop(quad) + np.float32(DARKEST_LEVEL)), (0, 0), 1)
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
    own, theirs = np.hypot(np.linalg.norm(ways[0]), _GRAIN), np.hypot(np.linalg.norm(rows, axis=1), _GRAIN)
    likeness = ((rows @ ways.T).max(axis=1) + _GRAIN**2) / (own * theirs)
    fainter = np.maximum(np.abs(np.log(theirs / own)) - _CONTRAST_BY_LIGHT, 0)
    return np.asarray(np.sqrt(np.maximum(2 - 2 * likeness, 0)) + fainter)


class Examples:
    """Keep one for as long as one set is on the table. It holds a few thumbnails of each value, in memory."""

    def __init__(self) -> None:
        self.facing: Array | float = 0.0
        """The vote on which way the set's numerals face."""
        self.bodies: deque[Array] = deque(maxlen=_KEPT_BODIES)
        """The colours of the latest tiles that a hand was seen to lay."""
        self.dividers: deque[float] = deque(maxlen=_KEPT_BODIES)
        """The contrast of their dividers."""
        self._sure: dict[int, tuple[Array, ...]] = {}
        self._corrected: dict[int, tuple[Array, ...]] = {}
        self._mistakes: frozenset[tuple[int, int]] = frozenset()
        """What the nets have read, and what it really was."""

    @property
    def undivided_body(self) -> Array | None:
        """The set's colour, if its tiles have shown that they have no divider to speak of."""
        is_undivided = len(self.dividers) > 1 and np.median(self.dividers) < _FAINT_DIVIDER
        return np.median(self.bodies, axis=0) if is_undivided else None

    def were_given(self, values: tuple[int, int]) -> bool:
        """Whether a person has shown what one of these values looks like."""
        return any(value in self._corrected for value in values)

    def add(self, halves: Array, face: Face, values: tuple[int, int], corrected: bool) -> None:
        """Takes a tile's thumbnails, what the nets make of it, and its true values."""
        kept = self._corrected if corrected else self._sure
        for thumbnail, read, value in zip(halves, likeliest_values(face.chances), values, strict=True):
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

        def known(value: int, but: Sequence[tuple[int, int]]) -> list[Array]:
            here = [] if value in misread else [each for each in plain.get(value, ()) if each not in but]
            learnt = [*self._sure.get(value, ()), *self._corrected.get(value, ())]
            seen = [halves_of(n)[half] for n, half in here[:_TAKEN_FROM_A_PICTURE]]
            return learnt + (_painted(seen) if value == DIMPLES else seen)

        compared, misread = list(faces), {read for read, _ in self._mistakes}
        for (n, half), chances in halves.items():
            read = int(chances.argmax())
            doubtful = chances[read] <= _BEYOND_DOUBT or read in misread
            nine = faces[n].marking is Marking.PIPS and read == DIMPLES
            if faces[n].marking is Marking.DOTS or not (doubtful or nine):
                continue  # no two dot cards need look alike
            pairs = compared[n].chances.swapaxes(0, half).copy()
            if doubtful:
                self._weigh(pairs, halves_of(n)[half], chances, partial(known, but=[(n, half)]))
            if nine:
                bare = pairs[DIMPLES] * _bare_chance(halves_of(n)[half], partial(known, but=[(n, 0), (n, 1)]))
                pairs[[0, DIMPLES]] += bare, -bare
            compared[n] = replace(faces[n], chances=pairs.swapaxes(0, half))
        return compared

    def _weigh(self, pairs: Array, thumbnail: Array, chances: Array, known: Known) -> None:
        """Takes a tile's chances with this half's values first, and keeps their sum."""
        read, total = int(chances.argmax()), pairs.sum()
        instead = [value for was, value in self._mistakes if was == read and value < len(pairs)]
        pairs[instead] = pairs[read]  # the nets have shown that they cannot tell these apart
        for value in {*np.flatnonzero(chances > _CONCEIVABLE).tolist(), *instead}:
            unknown = _USUAL_FOR_ONE_VALUE if instead and value == read else _TELLS_NOTHING
            distance = _distances(thumbnail, alike).min() if (alike := known(value)) else unknown
            pairs[value] *= ((_TELLS_NOTHING + _NOISE) / (distance + _NOISE)) ** _POWER
        pairs *= total / (pairs.sum() + 1e-30)


def _painted(nines: Sequence[Array]) -> list[Array]:
    """One that is far fainter than another may be bare dimples, and would teach that blanks are nines."""
    least = _BARE_CONTRAST * max(map(np.linalg.norm, nines), default=0.0)
    return [each for each in nines if np.linalg.norm(each) >= least]


def _bare_chance(nine: Array, known: Known) -> float:
    """The nets ignore contrast, so only the set's other tiles tell a 9-9 from a 0-0 with bare dimples."""
    nines, blanks = known(DIMPLES), known(0)
    if blanks and _distances(nine, blanks).min() > _LIKE_A_BLANK:
        return 0.0
    # Each number may have its own colour, so other values serve only where there is no nine.
    painted = nines or [each for value in range(DIMPLES // 2, DIMPLES) if blanks for each in known(value)]
    share = np.linalg.norm(nine) / (max(map(np.linalg.norm, painted), default=0.0) + _FLAT)
    faint = float(sigmoid((_BARE_CONTRAST - share) / _CONTRAST_STEP))
    return faint * (_BARE_PROVEN if blanks else _BARE_UNPROVEN)


def _each_half(face: Face) -> Array:
    return np.asarray(np.array([face.chances.sum(axis=n) for n in (1, 0)]) / (face.chances.sum() + 1e-30))
