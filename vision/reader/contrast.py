"""Tells the tiles that dim light or glare has made faint. The small nets misread those with confidence."""

import numpy as np

from vision.drawing.paint import Array

_MARGIN_SHARE = 0.16
_LEAST_LEVELS = 60


def on_faint_tiles(crops: Array) -> Array:
    """Takes each tile's two halves in turn, and judges them together, since a blank has no contrast."""
    margin = round(_MARGIN_SHARE * crops.shape[1])
    greys = crops[:, margin:-margin:2, margin:-margin:2].mean(axis=3)
    darkest, lightest = np.percentile(greys, (2, 98), axis=(1, 2))
    return np.repeat((lightest - darkest).reshape(-1, 2).max(axis=1) < _LEAST_LEVELS, 2)
