"""What a tile's face looks like. Comparing that costs a fiftieth of reading it again."""

from enum import Enum, auto

import cv2
import numpy as np

from vision.drawing.paint import Array
from vision.photos import Picture

SIMILAR_CORRELATION = 0.55
SAME_CORRELATION = 0.85
SAME_CONTRAST_SHARE = 0.33
"""No spot may differ by more than this share of the face's contrast: one pip hardly lowers a correlation."""
UNCOVERED_CONTRAST_SHARE = 0.22
"""For a face that has been out of sight, and so may have been turned or swapped."""

_HALF_PIXELS = 24
_INSET_PIXELS = 10
"""From a half's centre toward the rim, which neighbours and shadows change."""
_OUTSET_PIXELS = 16
"""Past the rim, for a bare face has only its outline to be known by."""
_BARE_SPREAD = 0.05
_SLACK_PIXELS = 3
_DARKEST_LEVEL = 20
_FLAT = 0.01


class Likeness(Enum):
    SAME = auto()
    SIMILAR = auto()
    """Blurred, in glare, partly covered, or with a pip more or less."""
    OTHER = auto()


class Appearance:
    def __init__(self, picture: Picture, centres: Array, is_blank: bool = False) -> None:
        is_bare = is_blank and _spread(_face(picture, centres, _INSET_PIXELS)) < _BARE_SPREAD
        self._reach = (_OUTSET_PIXELS if is_bare else _INSET_PIXELS) + _SLACK_PIXELS
        inner = slice(_SLACK_PIXELS, -_SLACK_PIXELS)
        self._face = np.ascontiguousarray(_face(picture, centres, self._reach)[inner, inner])
        self._spread, self._contrast = _spread(self._face), np.ptp(self._face)

    def compare(self, picture: Picture, centres: Array, was_covered: bool) -> tuple[Likeness, Array]:
        """How like it the face at these half centres is, and how many pixels from them it fits best."""
        then, wider = self._face, _face(picture, centres, self._reach)
        if min(self._spread, _spread(wider)) < _FLAT:
            return Likeness.OTHER, np.zeros(2)
        _, correlation, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(wider, then, cv2.TM_CCOEFF_NORMED))
        shift = _levelling(centres, self._reach)[:, :2] @ (x - _SLACK_PIXELS, y - _SLACK_PIXELS)
        if correlation < SAME_CORRELATION:
            return Likeness.SIMILAR if correlation >= SIMILAR_CORRELATION else Likeness.OTHER, shift
        now = wider[y : y + then.shape[0], x : x + then.shape[1]]
        difference = cv2.blur(then - now * (self._spread / _spread(now)), (3, 3))
        share = UNCOVERED_CONTRAST_SHARE if was_covered else SAME_CONTRAST_SHARE
        same = cv2.norm(difference, cv2.NORM_INF) < share * self._contrast
        return Likeness.SAME if same else Likeness.SIMILAR, shift


def _spread(face: Array) -> float:
    """The root of the mean square: a face's levels lie about zero."""
    return float(cv2.norm(face) / face.size**0.5)


def _levelling(centres: Array, reach: int) -> Array:
    """From a face that lies level to the picture."""
    (x, y), (far_x, far_y) = centres.tolist()
    dx, dy = (far_x - x) / _HALF_PIXELS, (far_y - y) / _HALF_PIXELS
    return np.array([(dx, -dy, x - reach * (dx - dy)), (dy, dx, y - reach * (dy + dx))])


def _face(picture: Picture, centres: Array, reach: int) -> Array:
    """Without the light on it. It keeps its colours, for pale blue pips on yellow vanish in grey."""
    size, levelling = (_HALF_PIXELS + 2 * reach, 2 * reach), _levelling(centres, reach)
    face = cv2.warpAffine(picture, levelling, size, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
    levels = cv2.GaussianBlur(face.astype(np.float32), (5, 5), 1) + _DARKEST_LEVEL
    return np.asarray(levels / cv2.blur(levels, (15, 15)) - 1)
