"""What every camera gives, and what the rest of the product asks of a camera."""

import copy
from functools import cached_property
from typing import Protocol, runtime_checkable

import cv2
import numpy as np

from vision.photos import Picture

THUMBNAIL_PIXELS = 320
"""The longer side of the small picture in which change is looked for."""


class Frame:
    """One picture, and the second on its source's clock at which it was taken.

    `photo` names the file of a picture that stands alone, with no frames leading up to it.
    """

    def __init__(self, picture: Picture, at: float, photo: str | None = None) -> None:
        self._picture = picture
        self.size = picture.shape[1], picture.shape[0]
        self.at = at
        self.photo = photo

    @property
    def picture(self) -> Picture:
        return self._picture

    @cached_property
    def thumbnail(self) -> Picture:
        return self.reduced(round(self.size[0] * THUMBNAIL_PIXELS / max(self.size)))

    def reduced(self, width: int) -> Picture:
        """The picture at this width, or as it is if it is no wider."""
        if width >= self.size[0]:
            return self.picture
        return self._shrunk((max(1, width), max(1, round(self.size[1] * width / self.size[0]))))

    def retimed(self, at: float) -> "Frame":
        """The same picture at another second."""
        frame = copy.copy(self)
        frame.at = at
        return frame

    def _shrunk(self, size: tuple[int, int]) -> Picture:
        picture = self._at_least(size[0])
        # Halving averages every pixel, which quietens noise, and is far quicker than any other ratio.
        while picture.shape[1] >= 2 * size[0] and picture.shape[0] >= 2:
            half = picture.shape[1] // 2, picture.shape[0] // 2
            picture = np.asarray(cv2.resize(picture, half))
        return np.asarray(cv2.resize(picture, size))

    def _at_least(self, width: int) -> Picture:
        """The cheapest version of the picture that is this wide or wider."""
        return self.picture


class FrameSource(Protocol):
    """A live camera. It never raises once it is open: while it has no picture, it keeps trying."""

    @property
    def name(self) -> str:
        """What to call it in front of anybody: it holds no password."""

    def read(self, timeout: float) -> Frame | None:
        """The newest frame not yet read, or None if none comes within `timeout` seconds."""

    def close(self) -> None:
        """Let the camera go. It may be called from any thread, and more than once."""


@runtime_checkable
class Rewindable(Protocol):
    """A source that plays a recording, which a new game starts again."""

    def rewind(self) -> None: ...
