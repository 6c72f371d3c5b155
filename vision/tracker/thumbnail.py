"""The small picture in which motion is looked for, with the light taken out of it."""

from collections.abc import Callable
from functools import cached_property

import cv2
import numpy as np

from vision.drawing.paint import Array
from vision.photos import Picture

LEVELS_A_DOUBLING = 60
FLAT = 128
"""The texture of a plain surface."""

_DARKEST_LEVEL = 14
"""Keeps the noise of a dark place from passing for texture."""
_LOGARITHM = (LEVELS_A_DOUBLING * np.log2(np.arange(256) / _DARKEST_LEVEL + 1)).clip(0, 255).astype(np.uint8)
_TEXTURE_PIXELS = 7
_KERNEL = np.ones((3, 3), np.uint8)


class Thumbnail:
    """Its levels are logarithms, so a change of light adds the same to all that it falls on."""

    def __init__(self, texture: Array, make_colour: Callable[[], Array]) -> None:
        self.texture = texture
        """Fine detail alone, which soft shadows, flicker and exposure leave as it is."""
        self._make_colour = make_colour

    @staticmethod
    def of(picture: Picture) -> "Thumbnail":
        grey = cv2.LUT(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), _LOGARITHM)
        texture = cv2.addWeighted(grey, 1.5, cv2.blur(grey, (_TEXTURE_PIXELS,) * 2), -1.5, FLAT)
        return Thumbnail(texture, lambda: _colour(picture))

    @cached_property
    def colour(self) -> Array:
        """Less the colour of the picture as a whole, which is the table's. Few frames are asked for it."""
        return self._make_colour()

    @property
    def size(self) -> tuple[int, int]:
        return self.texture.shape[1], self.texture.shape[0]

    def warped(self, homography: Array) -> "Thumbnail":
        return Thumbnail(warped(self.texture, homography), lambda: warped(self.colour, homography))

    @cached_property
    def contrast(self) -> Array:
        return np.asarray(cv2.morphologyEx(self.texture, cv2.MORPH_GRADIENT, _KERNEL))

    def texture_change(self, other: "Thumbnail") -> Array:
        """In levels, less what being out of register by a fraction of a pixel would explain."""
        explained = cv2.min(self.contrast, other.contrast)
        return np.asarray(cv2.addWeighted(cv2.absdiff(self.texture, other.texture), 1, explained, -0.3, 0))

    def colour_change(self, other: "Thumbnail") -> Array:
        """In levels. Brightness counts for a quarter of hue, since shadows change it."""
        blue, green, red = cv2.split(cv2.subtract(self.colour, other.colour, dtype=cv2.CV_16S))
        hue = cv2.max(cv2.max(blue, green), red) - cv2.min(cv2.min(blue, green), red)
        return np.asarray(hue + np.abs(green) // 4)


def _colour(picture: Picture) -> Array:
    sample = picture[4::12, 4::12].reshape(-1, 3)
    usual = _LOGARITHM[np.sort(sample, axis=0)[len(sample) // 2]].astype(float)
    return np.asarray(cv2.transform(cv2.LUT(picture, _LOGARITHM), np.column_stack([np.eye(3), FLAT - usual])))


def warped(picture: Array, homography: Array) -> Array:
    size = picture.shape[1], picture.shape[0]
    if not homography[2, :2].any():
        return np.asarray(cv2.warpAffine(picture, homography[:2], size, borderMode=cv2.BORDER_REPLICATE))
    return np.asarray(cv2.warpPerspective(picture, homography, size, borderMode=cv2.BORDER_REPLICATE))
