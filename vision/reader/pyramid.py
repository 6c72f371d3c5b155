"""One picture at every scale, so that anything cut from it is neither jagged nor blurred."""

import cv2
import numpy as np

from vision.drawing.paint import Array
from vision.reader.quads import CROP_HALF_PIXELS, half_size, rectified, rectified_half, sampled

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""

_ALIGN = 16
"""A part is shrunk to the same pixels as the whole would be."""
_MOST_SHRINKING = 1.42
"""Beyond this, plain interpolation skips pixels."""


def scaling(factor: float) -> Array:
    """The homography of a resize, which keeps the picture's edge in place, not its first pixel."""
    shift = (factor - 1) / 2
    return np.array([(factor, 0, shift), (0, factor, shift), (0, 0, 1)])


def shifting(x: float, y: float) -> Array:
    return np.array([(1, 0, x), (0, 1, y), (0, 0, 1.0)])


class Pyramid:
    def __init__(self, picture: Array, box: Box | None = None) -> None:
        """With a box, only that part can be sampled, which spares shrinking the rest."""
        self.size = (picture.shape[1], picture.shape[0])
        left, top, right, bottom = box or (0, 0, *self.size)
        left, top = (
            max(min(start, end - 1), 0) // _ALIGN * _ALIGN
            for start, end in zip((left, top), self.size, strict=True)
        )
        self._origin = np.array([left, top])
        self._levels = [picture[top : max(bottom, top + 1), left : max(right, left + 1)]]

    def _level(self, shrinking: float) -> tuple[Array, float]:
        """The level to sample when shrinking by this much, and its scale."""
        wanted = max(0, int(np.ceil(np.log2(max(shrinking, 1e-6) / _MOST_SHRINKING))))
        while len(self._levels) <= wanted and min(self._levels[-1].shape[:2]) >= 4:
            self._levels.append(
                cv2.resize(self._levels[-1], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
            )
        level = min(wanted, len(self._levels) - 1)
        return self._levels[level], 0.5**level

    def crop(self, quad: Array) -> Array:
        level, scale = self._level(half_size(quad) / CROP_HALF_PIXELS)
        return rectified(level, (quad - self._origin + 0.5) * scale - 0.5)

    def half_crop(self, quad: Array, half: int, pixels: int) -> Array:
        level, scale = self._level(1.2 * half_size(quad) / pixels)
        return rectified_half(level, (quad - self._origin + 0.5) * scale - 0.5, half, pixels)

    def view(self, to_picture: Array, size: tuple[int, int], shrinking: float) -> Array:
        level, scale = self._level(shrinking)
        return sampled(level, scaling(scale) @ shifting(*-self._origin) @ to_picture, size)
