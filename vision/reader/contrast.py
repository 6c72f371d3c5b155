"""Tells the tiles that the light has made faint or burnt out. The small nets misread those confidently."""

import numpy as np

from vision.drawing.paint import Array
from vision.reader.quads import BURNT_LEVEL

_MARGIN_SHARE = 0.16
_LEAST_LEVELS = 60
_BURNT_SHARE = 0.25


def on_faint_tiles(crops: Array) -> Array:
    """Takes each tile's two halves in turn, and judges them together, since a blank has no contrast."""
    darkest, lightest = np.percentile(_faces(crops).mean(axis=3), (2, 98), axis=(1, 2))
    return np.repeat((lightest - darkest).reshape(-1, 2).max(axis=1) < _LEAST_LEVELS, 2)


def burnt(crops: Array) -> Array:
    """Whether each half is so white that a pale mark may be gone."""
    return np.asarray((_faces(crops).min(axis=3) >= BURNT_LEVEL).mean(axis=(1, 2)) >= _BURNT_SHARE)


def _faces(crops: Array) -> Array:
    margin = round(_MARGIN_SHARE * crops.shape[1])
    return crops[:, margin:-margin:2, margin:-margin:2]
