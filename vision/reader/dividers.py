"""A set's dividers are all alike, which tells them from the cracks between its tiles.

One crop cannot: a faint line is a divider in one set, and in a set that has none it is a crack.
"""

import numpy as np

from vision.drawing.paint import Array
from vision.reader.quads import CROP_HALF_PIXELS, CROP_MARGIN_PIXELS, DARKEST_LEVEL

_ACROSS = slice(CROP_MARGIN_PIXELS + CROP_HALF_PIXELS - 6, CROP_MARGIN_PIXELS + CROP_HALF_PIXELS + 6)
_INNER_ROWS = CROP_MARGIN_PIXELS + np.r_[8:17, 23:32]
"""Clear of a rivet."""
_END_ROWS = CROP_MARGIN_PIXELS + np.r_[1:5, 35:39]
"""A crack runs from edge to edge, and most dividers stop short."""
FEATURES = 5
_FEWEST_EXAMPLES = 3
_NOISE, _NOISE_SHARE = 0.012, 0.1
_USUAL_SURPRISE = 0.9
_LOGITS_A_SURPRISE = 2.5
_LOGITS = (-1.0, 3.0)


def divider_features(crops: Array, bodies: Array) -> Array:
    """Of each crop's middle: its darkest and brightest line, there and at its ends, and its shade."""
    inner, ends = (_profiles(crops[:, rows, _ACROSS]) for rows in (_INNER_ROWS, _END_ROWS))
    lines = [each[:, 3:9] - (each[:, 1:7] + each[:, 5:11]) / 2 for each in (inner, ends)]
    shade = inner[:, 4:8].mean(axis=1) - bodies.mean(axis=1)
    return np.column_stack([*np.min(lines, axis=2), *np.max(lines, axis=2), shade])


def divider_logits(features: Array, examples: Array) -> Array:
    """Logits that each tile loses for a divider unlike those of the examples, or gains for one like them."""
    if len(examples) < _FEWEST_EXAMPLES:
        return np.zeros(len(features))
    usual = _middle(examples)
    spread = 1.5 * _middle(np.abs(examples - usual)) + _NOISE + _NOISE_SHARE * np.abs(usual).max()
    surprise = np.log1p((((features - usual) / spread) ** 2).mean(axis=1))
    return np.asarray(np.clip(_LOGITS_A_SURPRISE * (surprise - _USUAL_SURPRISE), *_LOGITS))


def _profiles(strips: Array) -> Array:
    """The usual level of each column, which a pip or a glint on a few of its rows does not move."""
    levels = np.log(np.sort(strips.sum(axis=3, dtype=np.float32), axis=1) / 3 + DARKEST_LEVEL)
    middle = levels.shape[1] // 2
    return np.asarray(levels[:, middle - 2 : middle + 2].mean(axis=1))


def _middle(rows: Array) -> Array:
    return np.asarray(np.sort(rows, axis=0)[len(rows) // 2])
