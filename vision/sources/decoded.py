"""Frames as a video decoder gives them, which become BGR only when somebody looks."""

import threading
from functools import cache, cached_property
from typing import Any

import av
import cv2
import numpy as np
from av.video.codeccontext import VideoCodecContext
from av.video.reformatter import VideoReformatter
from numpy.typing import NDArray

from vision.photos import Picture
from vision.sources.frames import Frame

ONE_THREAD: dict[str, Any] = {"threads": 1} if int(av.__version__.split(".")[0]) >= 17 else {}
"""For scaling. An Apple Mac with macOS 13 gets PyAV 15, which uses only one and has no such option."""
_TURNS = {90: cv2.ROTATE_90_COUNTERCLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_CLOCKWISE}
_PQ, _HLG = 16, 18
"""The two HDR transfer curves, as ITU-T H.273 numbers them."""
_BT2020_TO_BT709 = np.array([[1.119, -0.101, -0.018], [-0.008, 1.133, -0.125], [-0.073, -0.588, 1.661]])
"""In BGR order. It is meant for linear light, and is near enough on the encoded levels."""
_HALVED_PIXELS = 1920 * 1088
"""Up to this size, halving the whole picture is quicker than FFmpeg's scaling."""
_KNEE = 0.7
"""HDR light above this share of paper white is squeezed into the range that is left."""

Size = tuple[int, int]


class Scalers:
    """A video's converters, one for each size of picture: making one costs more than using it."""

    def __init__(self, codec: VideoCodecContext) -> None:
        self.codec = codec
        self._lock = threading.Lock()
        self._made: dict[tuple[Size, str], VideoReformatter] = {}

    def convert(self, frame: av.VideoFrame, size: Size, pixel_format: str) -> av.VideoFrame:
        with self._lock:
            if (size, pixel_format) not in self._made:
                self._made[size, pixel_format] = VideoReformatter()
            scaler = self._made[size, pixel_format]
            return scaler.reformat(frame, *size, pixel_format, interpolation="AREA", **ONE_THREAD)


class DecodedFrame(Frame):
    """It is upright, and in ordinary colours even if it was filmed in HDR."""

    def __init__(self, decoded: av.VideoFrame, at: float, scalers: Scalers) -> None:
        self._decoded, self._scalers = decoded, scalers
        self._curve = scalers.codec.color_trc
        self._degrees = round(decoded.rotation / 90) * 90 % 360
        self.size = self._turned((decoded.width, decoded.height))
        self.at = at
        self.photo = None

    @cached_property
    def picture(self) -> Picture:
        return self._converted(self.size)

    def _shrunk(self, size: Size) -> Picture:
        is_light = self.size[0] * self.size[1] <= _HALVED_PIXELS and self._curve not in (_PQ, _HLG)
        return super()._shrunk(size) if is_light and 2 * size[0] <= self.size[0] else self._converted(size)

    def _converted(self, size: Size) -> Picture:
        frame, stored = self._decoded, self._turned(size)
        if size == self.size and frame.format.components[0].bits > 8:
            frame = self._scalers.convert(frame, stored, "yuv420p")  # FFmpeg's quick way starts from here.
        picture: Picture = np.asarray(self._scalers.convert(frame, stored, "bgr24").to_ndarray(), np.uint8)
        if self._curve in (_PQ, _HLG):
            picture = np.asarray(
                cv2.transform(cv2.LUT(picture, _ordinary_levels(self._curve)), _BT2020_TO_BT709)
            )
        if self._degrees:
            picture = np.asarray(cv2.rotate(picture, _TURNS[self._degrees]))
        return np.ascontiguousarray(picture, np.uint8)

    def _turned(self, size: Size) -> Size:
        return size[::-1] if self._degrees % 180 else size


@cache
def _ordinary_levels(curve: int) -> NDArray[np.uint8]:
    """For each level of an HDR curve (ITU-R BT.2100), the level that looks like it on an ordinary screen."""
    signal = np.linspace(0, 1, 256)
    if curve == _HLG:
        bright = (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
        nits = 1000 * np.where(signal <= 0.5, signal**2 / 3, bright) ** 1.2
    else:
        root = signal ** (1 / 78.84375)
        nits = 10000 * (np.maximum(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)) ** (1 / 0.1593017578)
    light = nits / 203  # Paper white, by ITU-R BT.2408.
    squeezed = _KNEE + (1 - _KNEE) * np.tanh((light - _KNEE) / (1 - _KNEE) / 2)
    return np.round(255 * np.where(light <= _KNEE, light, squeezed) ** (1 / 2.4)).astype(np.uint8)
