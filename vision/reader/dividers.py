"""A set's dividers are all alike, which tells them from the cracks between its tiles.

One crop cannot: a faint line is a divider in one set, and in a set that has none it is a crack.
"""

import numpy as np

from vision.drawing.paint import Array
from vision.reader.quads import CROP_HALF_PIXELS, CROP_MARGIN_PIXELS, DARKEST_LEVEL

_ALONG = slice(CROP_MARGIN_PIXELS, -CROP_MARGIN_PIXELS)
_ACROSS = slice(CROP_MARGIN_PIXELS + CROP_HALF_PIXELS - 5, CROP_MARGIN_PIXELS + CROP_HALF_PIXELS + 5)
_BANDS = 5
"""From the tile's edge to its middle. A crack runs right across, and most dividers stop short."""
FEATURES = 3 * _BANDS
_FEWEST_EXAMPLES = 3
_NOISE, _NOISE_SHARE = 0.012, 0.1
_USUAL_SURPRISE = 0.9
_LOGITS_A_SURPRISE = 2.5
_LOGITS = (-1.0, 3.0)
_LEAST_DIFFERENCE, _DIFFERENCE_SHARE = 0.004, 0.15
_EVEN_UNLIKENESS, _EVEN_EXAMPLES = 1.2, 0.7
"""A mean over few examples is drawn toward no opinion, as if by this many more."""


def divider_features(crops: Array) -> Array:
    """For each band of each crop's middle: its darkest line, its brightest, and its shade."""
    levels = np.log(crops[:, _ALONG, _ACROSS].mean(axis=3, dtype=np.float32) + DARKEST_LEVEL)
    bands = levels.reshape(len(crops), 2 * _BANDS, -1, levels.shape[2]).mean(axis=2)
    lines = bands[..., 2:-2] - (bands[..., :-4] + bands[..., 4:]) / 2
    shade = bands[..., 3:-3].mean(axis=2) - bands[..., [0, 1, -2, -1]].mean(axis=2)
    features = np.stack([lines.min(axis=2), lines.max(axis=2), shade], axis=2)
    return np.asarray((features + features[:, ::-1])[:, :_BANDS].reshape(-1, FEATURES) / 2)


def divider_logits(features: Array, examples: Array) -> Array:
    """Logits that each tile loses for a divider unlike those of the examples, or gains for one like them."""
    if len(examples) < _FEWEST_EXAMPLES:
        return np.zeros(len(features))
    usual = _middle(examples)
    spread = 1.5 * _middle(np.abs(examples - usual)) + _NOISE + _NOISE_SHARE * np.abs(usual).max()
    surprise = np.log1p((((features - usual) / spread) ** 2).mean(axis=1))
    return np.asarray(np.clip(_LOGITS_A_SURPRISE * (surprise - _USUAL_SURPRISE), *_LOGITS))


def unlike_examples(features: Array, weights: Array, tile_weights: Array) -> Array:
    """How unlike its examples each one's middle is. It takes a stack of `weights`, and answers for each.

    Their row n says how much each example counts for n.
    Differences are measured against the strength of the dividers on those that have `tile_weights`.
    """
    strength = np.average(np.abs(features).mean(axis=1), weights=tile_weights + 1e-9)
    unit = _LEAST_DIFFERENCE + _DIFFERENCE_SHARE * strength
    unlike = np.log1p(np.abs(features[:, None] - features).mean(axis=2) / unit) - _EVEN_UNLIKENESS
    return np.asarray((weights * unlike).sum(axis=-1) / (weights.sum(axis=-1) + _EVEN_EXAMPLES))


def _middle(rows: Array) -> Array:
    return np.asarray(np.sort(rows, axis=0)[len(rows) // 2])
