"""A moulded set has nine dimples on every half and paints only some. The bare ones are not pips."""

import cv2
import numpy as np

from vision.drawing.paint import Array
from vision.reader.nets import sigmoid
from vision.reader.quads import CROP_MARGIN_PIXELS, DARKEST_LEVEL
from vision.reader.spots import Marks

DIMPLES = 9
_RIM_PIXELS = 5
_INSIDE_PIXELS = CROP_MARGIN_PIXELS + _RIM_PIXELS
_FAINT_CONTRAST = 0.32
_CONTRAST_STEP = 0.025
_BARE_SHARE, _BARE_SHARE_WITHOUT_NINES = 0.26, 0.55
"""A bare dimple stands out from the tile by less than this share of what the plainest pip does."""
_ALIKE_SHARES, _PAINTED_SHARE = (0.6, 1.35), 2.5
"""Of a faint nine's contrast: what a bare dimple on its partner has, and what a pip there has at least."""
_SHARE_STEP = 0.02
_MOST_TRUST = 0.99
_LOPSIDED_CELLS = 1.0


def without_faint_nines(chances: Array, crop: Array) -> None:
    """In a set with no nines, nine faint marks are the dimples of a blank."""
    face = cv2.blur(crop, (5, 5))[_INSIDE_PIXELS:-_INSIDE_PIXELS]
    for half, part in zip(
        chances, np.hsplit(face[:, CROP_MARGIN_PIXELS:-CROP_MARGIN_PIXELS], 2), strict=True
    ):
        low, high = np.percentile(part[:, _RIM_PIXELS:-_RIM_PIXELS].reshape(-1, 3), (5, 95), axis=0)
        contrast = (high - low).max() / (high.max() + DARKEST_LEVEL)
        _move(half, 0, sigmoid((_FAINT_CONTRAST - contrast) / _CONTRAST_STEP))


def without_bare_dimples(chances: Array, marks: Marks, partner: Marks, has_nines: bool) -> None:
    """Takes a nine for what it is without the marks that are far fainter than the tile's others."""
    if len(marks.strengths) < DIMPLES - 2:
        return
    marks = marks._replace(places=marks.places[np.argsort(marks.strengths)[-DIMPLES:]])
    shares = marks.strengths / (marks.strengths.max() + 1e-9)
    bare_share = _BARE_SHARE if has_nines else _BARE_SHARE_WITHOUT_NINES
    bare = shares < bare_share
    painted = marks.places[~bare]
    if not len(painted):
        return
    # Glare can hide any pip, but bare dimples leave a pattern balanced.
    lopsided = np.abs(painted.mean(axis=0) - (marks.places.min(axis=0) + marks.places.max(axis=0)) / 2).max()
    if bare.any() and lopsided < _LOPSIDED_CELLS:
        _move(chances, len(painted), sigmoid((bare_share - shares[bare].max()) / _SHARE_STEP))
    elif len(partner.strengths) and (not has_nines or _is_moulded(partner, marks)):
        share = marks.strengths.max() / (partner.strengths.max() + 1e-9)
        _move(chances, 0, sigmoid((bare_share - share) / _SHARE_STEP))


def _is_moulded(half: Marks, nine: Marks) -> bool:
    """Whether it has a pip, or a mark like the nine's, in all their places. If not, that is a pale nine."""
    rows, columns = nine.places.T
    faintest = half.contrasts[rows, -1 - columns].min() / (np.median(nine.strengths) + 1e-9)
    return bool(_ALIKE_SHARES[0] < faintest < _ALIKE_SHARES[1] or faintest > _PAINTED_SHARE)


def _move(chances: Array, value: int, trust: Array) -> None:
    moved = chances[DIMPLES] * min(float(trust), _MOST_TRUST)
    chances[[value, DIMPLES]] += moved, -moved
